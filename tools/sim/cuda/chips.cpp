#include "tools/sim/cuda/chips.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "tools/sim/cuda/driver.h"

namespace attngen::sim::cuda {
namespace {

constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;

constexpr auto kChips = std::to_array<Chip>({
    {"sm_80", "A100", 80, 108, 164 << 10, 2048, 32, 40 << 20, 80 * kGiB},
    {"sm_86", "A40", 86, 84, 100 << 10, 1536, 16, 6 << 20, 48 * kGiB},
    {"sm_89", "L40S", 89, 142, 100 << 10, 1536, 24, 96 << 20, 48 * kGiB},
    {"sm_90a", "H100", 90, 132, 228 << 10, 2048, 32, 50 << 20, 80 * kGiB},
    {"sm_100a", "B200", 100, 148, 228 << 10, 2048, 32, 126 << 20, 180 * kGiB},
    {"sm_120", "RTX 5090", 120, 170, 100 << 10, 1536, 24, 96 << 20, 32 * kGiB},
});

}  // namespace

int Chip::resident_blocks(std::uint64_t threads, std::uint64_t shared_bytes) const {
  const auto round_up = [](std::uint64_t value, std::uint64_t unit) {
    return (value + unit - 1) / unit * unit;
  };
  return static_cast<int>(
      std::min({static_cast<std::uint64_t>(blocks_per_sm), threads_per_sm / round_up(threads, 32),
                shared_bytes_per_sm / round_up(shared_bytes + kReservedSharedBytes, 128)}));
}

const Chip& chip_from_environment() {
  const char* variable = std::getenv("ATTNGEN_SIM_TARGET");
  const std::string name = variable != nullptr && *variable != '\0' ? variable : "sm_90a";
  std::string known;
  for (const Chip& chip : kChips) {
    if (chip.target == name || chip.target == name + "a") return chip;
    known += concat(known.empty() ? "" : ", ", chip.target);
  }
  fail(Result::kNoDevice, "ATTNGEN_SIM_TARGET is '", name, "'; use one of ", known);
}

}  // namespace attngen::sim::cuda
