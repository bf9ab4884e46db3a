// The C functions: null checks, and exceptions turned into statuses.
#include "attngen/c_api.h"

#include <fmt/format.h>

#include <cstdio>

#include "attngen/warnings.h"
#include "runtime/c_api/named_launch.h"

namespace {

using namespace attngen;

/// Fixed in size, so that even running out of memory can be reported.
thread_local char last_error[2048];

attngen_status fail(attngen_status status, const char* message) {
  std::snprintf(last_error, sizeof last_error, "%s", message);
  return status;
}

template <class Action>
attngen_status guarded(Action action) {
  try {
    action();
    return ATTNGEN_OK;
  } catch (const InvalidArgument& error) {
    return fail(ATTNGEN_INVALID_ARGUMENT, error.what());
  } catch (const DriverError& error) {
    return fail(ATTNGEN_DRIVER_ERROR, error.what());
  } catch (const CacheMiss& error) {
    return fail(ATTNGEN_CACHE_MISS, error.what());
  } catch (const std::exception& error) {
    return fail(ATTNGEN_ERROR, error.what());
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw InvalidArgument(fmt::format("{} is null", name));
  return pointer;
}

template <class T>
std::span<T> array_of(T* first, std::size_t count, const char* name) {
  return {count == 0 ? first : required(first, name), count};
}

jit::Options options_of(unsigned flags) {
  jit::Options options{.strict = (flags & ATTNGEN_FLAG_STRICT) != 0};
  const unsigned device = flags & ~unsigned{ATTNGEN_FLAG_STRICT};
  if (device == ATTNGEN_FLAG_GPU) {
    options.device = jit::Device::Gpu;
  } else if (device == ATTNGEN_FLAG_SIMULATOR) {
    options.device = jit::Device::Simulator;
  } else if (device != 0) {
    throw InvalidArgument(fmt::format(
        "flags is {}, but may hold only ATTNGEN_FLAG_STRICT and one device's flag", flags));
  }
  return options;
}

}  // namespace

const char* attngen_version() { return ATTNGEN_VERSION; }

const char* attngen_last_error() { return last_error; }

attngen_status attngen_set_warning_handler(attngen_warning_handler handler, void* user_data) {
  return guarded([&] {
    if (handler == nullptr) return set_warning_handler({});
    set_warning_handler(
        [=](std::string_view message) { handler(std::string(message).c_str(), user_data); });
  });
}

attngen_status attngen_precompile(const char* const* specs, size_t spec_count, const char* target) {
  return guarded([&] {
    std::vector<Spec> parsed;
    for (const char* spec : array_of(specs, spec_count, "specs")) {
      parsed.push_back(parse_spec(required(spec, "a spec")));
    }
    jit::precompile(parsed, parse_target(required(target, "target")));
  });
}

attngen_status attngen_get_kernel(const char* spec, unsigned flags, attngen_kernel** kernel) {
  return guarded([&] {
    *required(kernel, "kernel") = nullptr;
    *kernel =
        new attngen_kernel{jit::get_kernel(parse_spec(required(spec, "spec")), options_of(flags))};
  });
}

void attngen_release_kernel(attngen_kernel* kernel) { delete kernel; }

attngen_status attngen_workspace_bytes(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                       size_t* bytes) {
  return guarded([&] {
    const Limits limits = c_api::limits_of(*required(sizes, "sizes"));
    *required(bytes, "bytes") = required(kernel, "kernel")->kernel.workspace_bytes(limits);
  });
}

attngen_status attngen_launch(const attngen_kernel* kernel, const attngen_sizes* sizes,
                              const attngen_tensor* tensors, size_t tensor_count, void* workspace,
                              size_t workspace_bytes, void* stream) {
  return guarded([&] {
    c_api::launch(*required(kernel, "kernel"), *required(sizes, "sizes"),
                  array_of(tensors, tensor_count, "tensors"), workspace, workspace_bytes, stream);
  });
}

attngen_status attngen_plan_bytes(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                  size_t* bytes) {
  return guarded([&] {
    const Limits limits = c_api::limits_of(*required(sizes, "sizes"));
    *required(bytes, "bytes") = required(kernel, "kernel")->kernel.plan_bytes(limits);
  });
}

attngen_status attngen_make_plan(const attngen_kernel* kernel, const attngen_sizes* sizes,
                                 const attngen_tensor* tensors, size_t tensor_count, void* buffer,
                                 size_t buffer_bytes, void* stream, attngen_plan* plan) {
  return guarded([&] {
    *required(plan, "plan") = {};
    *plan =
        c_api::make_plan(*required(kernel, "kernel"), *required(sizes, "sizes"),
                         array_of(tensors, tensor_count, "tensors"), buffer, buffer_bytes, stream);
  });
}

attngen_status attngen_launch_planned(const attngen_kernel* kernel, const attngen_plan* plan,
                                      const attngen_sizes* sizes, const attngen_tensor* tensors,
                                      size_t tensor_count, void* workspace, size_t workspace_bytes,
                                      void* stream) {
  return guarded([&] {
    required(required(plan, "plan")->data, "the plan's data");
    c_api::launch(*required(kernel, "kernel"), *required(sizes, "sizes"),
                  array_of(tensors, tensor_count, "tensors"), workspace, workspace_bytes, stream,
                  *plan);
  });
}
