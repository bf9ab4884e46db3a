#include "tools/sim/core/placement.h"

#include <functional>
#include <queue>
#include <utility>

namespace attngen::sim {

Placement place_blocks(std::span<const Work> blocks, int sm_count, int blocks_per_sm) {
  // (instructions run so far, slot). Slot s is on SM s % sm_count, so ties go round-robin.
  using Slot = std::pair<std::uint64_t, int>;
  std::priority_queue<Slot, std::vector<Slot>, std::greater<>> slots;
  for (int slot = 0; slot < sm_count * blocks_per_sm; ++slot) slots.emplace(0, slot);

  Placement placement{std::vector<SmLoad>(sm_count)};
  auto& [sms, start_times] = placement;
  for (const Work& block : blocks) {
    const auto [busy_until, slot] = slots.top();
    start_times.push_back(busy_until);
    slots.pop();
    slots.emplace(busy_until + block.warp_instructions, slot);
    sms[slot % sm_count].work += block;
    ++sms[slot % sm_count].blocks;
  }
  return placement;
}

}  // namespace attngen::sim
