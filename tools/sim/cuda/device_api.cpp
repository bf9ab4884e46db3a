// Initialisation, and questions about the device.
#include <cstdio>

#include "tools/sim/cuda/driver.h"

namespace attngen::sim::cuda {
namespace {

int attribute_of(const Chip& chip, int attribute) {
  switch (attribute) {
    case 1:
      return kMostThreadsPerBlock;
    case 2:
    case 3:
    case 4:
      return static_cast<int>(kLargestBlock[attribute - 2]);
    case 5:
    case 6:
    case 7:
      return static_cast<int>(kLargestGrid[attribute - 5]);
    case 8:
      return kDefaultSharedBytes;
    case 10:
      return ptx::kWarpSize;
    case 12:  // Registers per block,
    case 82:  // and per SM.
      return 65536;
    case 16:
      return chip.sm_count;
    case 38:
      return chip.l2_bytes;
    case 39:
      return chip.threads_per_sm;
    case 75:
      return chip.sm / 10;
    case 76:
      return chip.sm % 10;
    case 81:
      return chip.shared_bytes_per_sm;
    case 97:
      return chip.most_shared_bytes_per_block();
    case 106:
      return chip.blocks_per_sm;
    case 111:
      return kReservedSharedBytes;
    default:
      fail(Result::kInvalidValue, "the simulator has no value for device attribute ", attribute);
  }
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuInit(unsigned flags) {
  return guarded_before_init(__func__, [&](Driver& driver) {
    if (flags != 0) fail(Result::kInvalidValue, "the flags must be 0");
    // One process may play several chips in turn, but a context keeps the chip that it was made on.
    if (driver.contexts.empty()) driver.chip = &chip_from_environment();
  });
}

ATTNGEN_SIM_EXPORT Result cuDriverGetVersion(int* version) {
  return guarded_before_init(__func__, [&](Driver&) { not_null(version) = kDriverVersion; });
}

ATTNGEN_SIM_EXPORT Result cuDeviceGetCount(int* count) {
  return guarded(__func__, [&](Driver&) { not_null(count) = 1; });
}

ATTNGEN_SIM_EXPORT Result cuDeviceGet(int* device, int ordinal) {
  return guarded(__func__, [&](Driver&) {
    check_device(ordinal);
    not_null(device) = ordinal;
  });
}

ATTNGEN_SIM_EXPORT Result cuDeviceGetName(char* name, int capacity, int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    if (capacity <= 0) fail(Result::kInvalidValue, "the name's buffer has no room");
    const std::string text = concat("Simulated ", driver.chip->product);
    std::snprintf(&not_null(name), capacity, "%s", text.c_str());
  });
}

ATTNGEN_SIM_EXPORT Result cuDeviceGetAttribute(int* value, int attribute, int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    not_null(value) = attribute_of(*driver.chip, attribute);
  });
}

ATTNGEN_SIM_EXPORT Result cuDeviceTotalMem_v2(std::size_t* bytes, int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    not_null(bytes) = driver.chip->memory_bytes;
  });
}

}  // namespace attngen::sim::cuda
