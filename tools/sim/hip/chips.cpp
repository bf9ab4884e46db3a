// AMD's chips, and their attributes and properties.
#include <array>
#include <cstring>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

// HIP reports the L2 cache of one die, and not the larger cache behind all of them.
constexpr auto kChips = std::to_array<Chip>({
    {"gfx942", "MI300X", 94, 304, 64 << 10, 2048, 32, 4 << 20, 192 * kGiB, 64, 512, 0, 8},
    {"gfx950", "MI355X", 95, 256, 160 << 10, 2048, 32, 4 << 20, 288 * kGiB, 64, 1280, 0, 8},
    // On RDNA, an SM is a work-group processor: two compute units.
    {"gfx1100", "RX 7900 XTX", 110, 48, 128 << 10, 2048, 32, 6 << 20, 24 * kGiB, 32, 512, 0, 1,
     64 << 10},
    {"gfx1102", "RX 7600", 110, 16, 128 << 10, 2048, 32, 2 << 20, 8 * kGiB, 32, 512, 0, 1,
     64 << 10},
    {"gfx1150", "Radeon 890M", 115, 8, 128 << 10, 2048, 32, 2 << 20, 32 * kGiB, 32, 512, 0, 1,
     64 << 10},
    {"gfx1151", "Radeon 8060S", 115, 20, 128 << 10, 2048, 32, 2 << 20, 96 * kGiB, 32, 512, 0, 1,
     64 << 10},
    {"gfx1200", "RX 9060 XT", 120, 16, 128 << 10, 2048, 32, 4 << 20, 16 * kGiB, 32, 512, 0, 1,
     64 << 10},
    {"gfx1201", "R9700", 120, 32, 128 << 10, 2048, 32, 8 << 20, 32 * kGiB, 32, 512, 0, 1, 64 << 10},
    {"gfx1250", "MI455X", 125, 256, 320 << 10, 2048, 32, 96 << 20, 432 * kGiB, 32, 2048, 0},
});

// ROCm 6 rearranged hipDeviceProp_t, and kept the old layout for programs built before.
enum Layout { kRocm5, kRocm6 };
using ByLayout = std::array<std::size_t, 2>;
constexpr ByLayout kPropertiesBytes{792, 1472};
constexpr ByLayout kMemoryOffset{256, 288};
constexpr ByLayout kArchitectureOffset{396, 1160};

struct Attribute {
  int number;
  ByLayout offset;  // Of the same value among the properties, or 0. It is the low half of a size_t.
  int value;
};

auto attributes_of(const Chip& chip) {
  const auto [block_x, block_y, block_z] = vendor::kLargestBlock;
  const auto [grid_x, grid_y, grid_z] = vendor::kLargestGrid;
  return std::to_array<Attribute>({
      {19, {340, 616}, chip.l2_bytes},
      {23, {328, 360}, chip.capability / 10},
      {26, {284, 324}, static_cast<int>(block_x)},
      {27, {288, 328}, static_cast<int>(block_y)},
      {28, {292, 332}, static_cast<int>(block_z)},
      {29, {296, 336}, static_cast<int>(grid_x)},
      {30, {300, 340}, static_cast<int>(grid_y)},
      {31, {304, 344}, static_cast<int>(grid_z)},
      {56, {280, 320}, kMostThreadsPerBlock},
      {57, {344, 624}, chip.threads_per_sm},
      {61, {332, 364}, chip.capability % 10},
      {63, {336, 388}, chip.sm_count},
      {74, {264, 296}, chip.most_shared_bytes_per_block()},
      {75, {0, 696}, chip.most_shared_bytes_per_block()},  // With opting in.
      {76, {0, 640}, chip.shared_bytes_per_sm},
      {87, {276, 308}, chip.warp_size},
      {10002, {376, 1416}, chip.shared_bytes_per_sm},
  });
}

Result describe(const char* call, Layout layout, char* properties, int device) {
  return guarded(call, [&](Driver& driver) {
    const Chip& chip = *driver.device(device).chip;
    std::memset(&not_null(properties), 0, kPropertiesBytes[layout]);
    chip.device_name().copy(properties, 255);
    concat(chip.target, chip.warp_size == 64 ? ":sramecc+:xnack-" : "")
        .copy(properties + kArchitectureOffset[layout], 255);
    std::memcpy(properties + kMemoryOffset[layout], &chip.memory_bytes, sizeof(chip.memory_bytes));
    for (const auto& [number, offset, value] : attributes_of(chip)) {
      if (offset[layout] != 0) std::memcpy(properties + offset[layout], &value, sizeof(value));
    }
  });
}

}  // namespace

const Dim3 vendor::kLargestBlock{1024, 1024, 1024};
const Dim3 vendor::kLargestGrid{0x7FFFFFFF, 65536, 65536};

std::vector<const Chip*> vendor::chosen_chips() { return chips_from_environment(kChips, "gfx942"); }

ATTNGEN_SIM_EXPORT Result hipDeviceGetAttribute(int* value, int number, int device) {
  return guarded(__func__, [&](Driver& driver) {
    for (const Attribute& attribute : attributes_of(*driver.device(device).chip)) {
      if (attribute.number != number) continue;
      not_null(value) = attribute.value;
      return;
    }
    fail(Result::kInvalidValue, "the simulator has no value for device attribute ", number);
  });
}

ATTNGEN_SIM_EXPORT Result hipGetDeviceProperties(char* properties, int device) {
  return describe(__func__, kRocm5, properties, device);
}

ATTNGEN_SIM_EXPORT Result hipGetDevicePropertiesR0000(char* properties, int device) {
  return describe(__func__, kRocm5, properties, device);
}

ATTNGEN_SIM_EXPORT Result hipGetDevicePropertiesR0600(char* properties, int device) {
  return describe(__func__, kRocm6, properties, device);
}

}  // namespace attngen::sim::host
