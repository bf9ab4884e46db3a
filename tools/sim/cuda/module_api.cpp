// Loading PTX, and the attributes of its kernels.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <span>

#include "tools/sim/cuda/driver.h"

namespace attngen::sim::cuda {
namespace {

enum JitOption { kInfoLog = 3, kInfoLogBytes = 4, kErrorLog = 5, kErrorLogBytes = 6 };

enum FunctionAttribute {
  kMaxThreadsPerBlock = 0,
  kStaticSharedBytes = 1,
  kLocalBytes = 3,
  kBinaryVersion = 6,
  kMaxDynamicSharedBytes = 8,
  kPreferredCarveout = 9,
};

void check_target(const ptx::ModuleSyntax& syntax, const Chip& chip) {
  if (syntax.version > kNewestPtxVersion) {
    fail(Result::kUnsupportedPtxVersion, "PTX ", syntax.version / 10, ".", syntax.version % 10,
         " is newer than this driver");
  }
  const auto [sm, suffix] = syntax.target;
  if (sm > chip.sm || (suffix == 'a' && sm != chip.sm) ||
      (suffix == 'f' && sm / 10 != chip.sm / 10)) {
    fail(Result::kInvalidPtx, "PTX for sm_", sm, std::string(suffix != 0 ? 1 : 0, suffix),
         " cannot run on ", chip.target);
  }
}

void check_limits(const ptx::Kernel& kernel) {
  if (kernel.static_shared_bytes > kDefaultSharedBytes) {
    fail(Result::kInvalidPtx, "'", kernel.name, "' has ", kernel.static_shared_bytes,
         " bytes of static shared memory, and ", kDefaultSharedBytes, " is the most");
  }
  if (kernel.parameter_bytes > kMostParameterBytes) {
    fail(Result::kInvalidPtx, "'", kernel.name, "' has ", kernel.parameter_bytes,
         " bytes of parameters, and ", kMostParameterBytes, " is the most");
  }
}

ptx::Module compile(Driver& driver, const char* image) {
  const bool is_cubin = std::strncmp(image, "\177ELF", 4) == 0;
  const bool is_fat_binary = std::strncmp(image, "\x50\xED\x55\xBA", 4) == 0;
  if (is_cubin || is_fat_binary) fail(Result::kNoBinaryForGpu, "the simulator runs PTX, not SASS");
  if (std::strstr(image, ".version") == nullptr)
    fail(Result::kInvalidImage, "the image is not PTX");
  try {
    const ptx::ModuleSyntax syntax = ptx::parse(image);
    check_target(syntax, *driver.chip);
    ptx::Module loaded(syntax, driver.memory);
    std::ranges::for_each(loaded.kernels(), check_limits);
    return loaded;
  } catch (const ptx::LoadError& error) {
    fail(Result::kInvalidPtx, error.what());
  }
}

Result load(const char* call, Handle* handle, const char* image) {
  return guarded(call, [&](Driver& driver) {
    Context& context = driver.current_context();
    Handle& result = not_null(handle);
    ptx::Module loaded = compile(driver, &not_null(image));
    result = driver.new_handle();
    for (const ptx::Kernel& kernel : loaded.kernels()) {
      const int dynamic_bytes = kDefaultSharedBytes - static_cast<int>(kernel.static_shared_bytes);
      context.functions[driver.new_handle()] = {result, &kernel, dynamic_bytes};
    }
    context.modules.emplace(result, std::move(loaded));
  });
}

// An option's value is a pointer, or a number in a pointer's place.
union OptionValue {
  char* text;
  std::uintptr_t number;
};

// The size option is updated to the length of what was written.
void write_log(std::span<const int> options, OptionValue* values, JitOption log,
               JitOption log_bytes, const char* text) {
  const auto buffer = std::ranges::find(options, log);
  const auto size = std::ranges::find(options, log_bytes);
  if (buffer == options.end() || size == options.end()) return;
  char* into = values[buffer - options.begin()].text;
  std::uintptr_t& bytes = values[size - options.begin()].number;
  if (into == nullptr || static_cast<unsigned>(bytes) == 0) return;
  std::snprintf(into, static_cast<unsigned>(bytes), "%s", text);
  bytes = std::strlen(into);
}

Context& context_of_module(Driver& driver, Handle handle) {
  Context& context = driver.current_context();
  if (!context.modules.contains(handle)) {
    fail(Result::kInvalidHandle, "the module is not loaded in the current context");
  }
  return context;
}

int attribute_of(const Function& function, const Chip& chip, int attribute) {
  const ptx::Kernel& kernel = *function.kernel;
  switch (attribute) {
    case kMaxThreadsPerBlock: {
      const Dim3 unbounded{kMostThreadsPerBlock, 1, 1};
      return static_cast<int>(
          volume(kernel.required_threads.value_or(kernel.max_threads.value_or(unbounded))));
    }
    case kStaticSharedBytes:
      return static_cast<int>(kernel.static_shared_bytes);
    case kLocalBytes:
      return static_cast<int>(kernel.local_bytes);
    case kBinaryVersion:
      return chip.sm;
    case kMaxDynamicSharedBytes:
      return function.most_dynamic_shared_bytes;
    case kPreferredCarveout:
      return function.preferred_carveout;
    default:
      fail(Result::kNotSupported, "the simulator has no value for function attribute ", attribute);
  }
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuModuleLoadData(Handle* handle, const char* image) {
  return load(__func__, handle, image);
}

ATTNGEN_SIM_EXPORT Result cuModuleLoadDataEx(Handle* handle, const char* image,
                                             unsigned option_count, const int* options,
                                             OptionValue* values) {
  if (option_count > 0 && (options == nullptr || values == nullptr)) {
    return guarded(__func__, [](Driver&) { fail(Result::kInvalidValue, "the options are null"); });
  }
  const Result result = load(__func__, handle, image);
  write_log({options, option_count}, values, kInfoLog, kInfoLogBytes, "");
  write_log({options, option_count}, values, kErrorLog, kErrorLogBytes,
            result == Result::kSuccess ? "" : last_error().c_str());
  return result;
}

ATTNGEN_SIM_EXPORT Result cuModuleUnload(Handle handle) {
  return guarded(__func__, [&](Driver& driver) {
    Context& context = context_of_module(driver, handle);
    std::erase_if(context.functions,
                  [&](const auto& entry) { return entry.second.owner == handle; });
    context.modules.erase(handle);
  });
}

ATTNGEN_SIM_EXPORT Result cuModuleGetFunction(Handle* function, Handle owner, const char* name) {
  return guarded(__func__, [&](Driver& driver) {
    const std::string_view wanted = &not_null(name);
    for (const auto& [handle, candidate] : context_of_module(driver, owner).functions) {
      if (candidate.owner != owner || candidate.kernel->name != wanted) continue;
      not_null(function) = handle;
      return;
    }
    fail(Result::kNotFound, "the module has no kernel '", wanted, "'");
  });
}

ATTNGEN_SIM_EXPORT Result cuFuncGetAttribute(int* value, int attribute, Handle function) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(value) = attribute_of(driver.function(function), *driver.chip, attribute);
  });
}

ATTNGEN_SIM_EXPORT Result cuFuncSetAttribute(Handle handle, int attribute, int value) {
  return guarded(__func__, [&](Driver& driver) {
    Function& function = driver.function(handle);
    if (attribute == kMaxDynamicSharedBytes) {
      const int room = driver.chip->most_shared_bytes_per_block() -
                       static_cast<int>(function.kernel->static_shared_bytes);
      if (value < 0 || value > room) {
        fail(Result::kInvalidValue, value, " bytes of dynamic shared memory were asked for, and ",
             driver.chip->target, " has room for ", room);
      }
      function.most_dynamic_shared_bytes = value;
    } else if (attribute == kPreferredCarveout && value >= -1 && value <= 100) {
      function.preferred_carveout = value;
    } else {
      fail(Result::kInvalidValue, "function attribute ", attribute, " cannot be set to ", value);
    }
  });
}

}  // namespace attngen::sim::cuda
