// Modules, and the attributes of their kernels.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <span>
#include <utility>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

enum JitOption { kInfoLog = 3, kInfoLogBytes = 4, kErrorLog = 5, kErrorLogBytes = 6 };

enum FunctionAttribute {
  kMaxThreadsPerBlock = 0,
  kStaticSharedBytes = 1,
  kLocalBytes = 3,
  kRegisters = 4,
  kBinaryVersion = 6,
  kMaxDynamicSharedBytes = 8,
  kPreferredCarveout = 9,
};

Result load(const char* call, Handle* handle, const char* image) {
  return guarded(call, [&](Driver& driver) {
    const Handle context = driver.current_context().handle;
    Handle& result = not_null(handle);
    check_unsafe_call(driver, "loading a module");
    std::vector<Function> functions =
        vendor::load_functions(&not_null(image), driver.chip_of(context), driver.memory);
    result = driver.new_handle();
    driver.modules[result] = {context};
    for (Function& function : functions) {
      function.module = result;
      function.context = context;
      driver.functions[driver.new_handle()] = std::move(function);
    }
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

void check_module_is_current(Driver& driver, Handle module) {
  if (find(driver.modules, module, "module").context != driver.current_context().handle) {
    fail(Result::kInvalidHandle, "the module is not loaded ",
         CUDA_OR_HIP("in the current context", "on the current device"));
  }
}

int attribute_of(const Function& function, const Chip& chip, int attribute) {
  if (attribute == kRegisters && function.registers) return static_cast<int>(*function.registers);
  switch (attribute) {
    case kMaxThreadsPerBlock:
      return static_cast<int>(function.most_block_threads);
    case kStaticSharedBytes:
      return static_cast<int>(function.static_shared_bytes);
    case kLocalBytes:
      return static_cast<int>(function.local_bytes);
    case kBinaryVersion:
      return chip.capability;
    case kMaxDynamicSharedBytes:
      return static_cast<int>(function.most_dynamic_shared_bytes);
    case kPreferredCarveout:
      return function.preferred_carveout;
    default:
      fail(Result::kNotSupported, "the simulator has no value for function attribute ", attribute);
  }
}

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuModuleLoadData, hipModuleLoadData)(Handle* handle,
                                                                           const char* image) {
  return load(__func__, handle, image);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuModuleLoadDataEx,
                                      hipModuleLoadDataEx)(Handle* handle, const char* image,
                                                           unsigned option_count,
                                                           const int* options,
                                                           OptionValue* values) {
  if (option_count > 0 && (options == nullptr || values == nullptr)) {
    return guarded(__func__, [](Driver&) { fail(Result::kInvalidValue, "the options are null"); });
  }
  const Result result = load(__func__, handle, image);
  if (CUDA_OR_HIP(false, true)) return result;  // HIP reads no options.
  write_log({options, option_count}, values, kInfoLog, kInfoLogBytes, "");
  write_log({options, option_count}, values, kErrorLog, kErrorLogBytes,
            result == Result::kSuccess ? "" : last_failure().message.c_str());
  return result;
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuModuleUnload, hipModuleUnload)(Handle module) {
  return guarded(__func__, [&](Driver& driver) {
    check_module_is_current(driver, module);
    check_unsafe_call(driver, "unloading a module");
    std::erase_if(driver.functions,
                  [&](const auto& entry) { return entry.second.module == module; });
    driver.modules.erase(module);
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuModuleGetFunction, hipModuleGetFunction)(Handle* function,
                                                                                 Handle module,
                                                                                 const char* name) {
  return guarded(__func__, [&](Driver& driver) {
    const std::string_view wanted = &not_null(name);
    check_module_is_current(driver, module);
    for (auto found = driver.functions.upper_bound(module);
         found != driver.functions.end() && found->second.module == module; ++found) {
      if (found->second.name != wanted) continue;
      not_null(function) = found->first;
      return;
    }
    fail(Result::kNotFound, "the module has no kernel '", wanted, "'");
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuFuncGetAttribute, hipFuncGetAttribute)(int* value,
                                                                               int attribute,
                                                                               Handle handle) {
  return guarded(__func__, [&](Driver& driver) {
    const Function& function = driver.function(handle);
    not_null(value) = attribute_of(function, driver.chip_of(function.context), attribute);
  });
}

#ifndef ATTNGEN_SIM_HIP  // There, a kernel may use all shared memory without asking.
ATTNGEN_SIM_EXPORT Result cuFuncSetAttribute(Handle handle, int attribute, int value) {
  return guarded(__func__, [&](Driver& driver) {
    Function& function = driver.function(handle);
    const Chip& chip = driver.chip_of(function.context);
    if (attribute == kMaxDynamicSharedBytes) {
      const int room =
          chip.most_shared_bytes_per_block() - static_cast<int>(function.static_shared_bytes);
      if (value < 0 || value > room) {
        fail(Result::kInvalidValue, value, " bytes of dynamic shared memory were asked for, and ",
             chip.target, " has room for ", room);
      }
      function.most_dynamic_shared_bytes = value;
    } else if (attribute == kPreferredCarveout && value >= -1 && value <= 100) {
      function.preferred_carveout = value;
    } else {
      fail(Result::kInvalidValue, "function attribute ", attribute, " cannot be set to ", value);
    }
  });
}
#endif

}  // namespace attngen::sim::host
