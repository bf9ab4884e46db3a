// NVIDIA's chips, and their attributes.
#include <array>

#include "tools/sim/cuda/limits.h"
#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

constexpr auto kChips = std::to_array<Chip>({
    {"sm_80", "A100", 80, 108, 164 << 10, 2048, 32, 40 << 20, 80 * kGiB},
    {"sm_86", "A40", 86, 84, 100 << 10, 1536, 16, 6 << 20, 48 * kGiB},
    {"sm_89", "L40S", 89, 142, 100 << 10, 1536, 24, 96 << 20, 48 * kGiB},
    {"sm_90a", "H100", 90, 132, 228 << 10, 2048, 32, 50 << 20, 80 * kGiB},
    {"sm_100a", "B200", 100, 148, 228 << 10, 2048, 32, 126 << 20, 180 * kGiB},
    {"sm_100f", "B300", 103, 148, 228 << 10, 2048, 32, 126 << 20, 288 * kGiB},
    {"sm_120", "RTX 5090", 120, 170, 100 << 10, 1536, 24, 96 << 20, 32 * kGiB},
});

int attribute_of(const Chip& chip, int attribute) {
  switch (attribute) {
    case 1:
      return kMostThreadsPerBlock;
    case 2:
    case 3:
    case 4:
      return static_cast<int>(vendor::kLargestBlock[attribute - 2]);
    case 5:
    case 6:
    case 7:
      return static_cast<int>(vendor::kLargestGrid[attribute - 5]);
    case 8:
      return kDefaultSharedBytes;
    case 10:
      return chip.warp_size;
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
      return chip.capability / 10;
    case 76:
      return chip.capability % 10;
    case 81:
      return chip.shared_bytes_per_sm;
    case 97:
      return chip.most_shared_bytes_per_block();
    case 106:
      return chip.blocks_per_sm;
    case 111:
      return chip.reserved_shared_bytes;
    default:
      fail(Result::kInvalidValue, "the simulator has no value for device attribute ", attribute);
  }
}

}  // namespace

const Dim3 vendor::kLargestBlock{1024, 1024, 64};
const Dim3 vendor::kLargestGrid{0x7FFFFFFF, 65535, 65535};

std::vector<const Chip*> vendor::chosen_chips() { return chips_from_environment(kChips, "sm_90a"); }

ATTNGEN_SIM_EXPORT Result cuDeviceGetAttribute(int* value, int attribute, int device) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(value) = attribute_of(*driver.device(device).chip, attribute);
  });
}

}  // namespace attngen::sim::host
