#include "tools/sim/ptx/live_registers.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace attngen::sim::ptx {
namespace {

constexpr int kMostRegisters = 255;

struct Mentions {
  std::vector<std::uint32_t> reads, writes;
};

}  // namespace

int estimate_registers(const Kernel& kernel) {
  if (kernel.sets_registers) return static_cast<int>(kernel.entry_registers);
  const std::vector<Instruction>& code = kernel.code;
  std::vector<std::vector<std::uint32_t>> predecessors(code.size() + 1);
  std::unordered_map<Slot, Mentions> mentions;
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    const Instruction& instruction = code[at];
    const bool is_guarded = instruction.guard != 0 || instruction.guard_flip != 0;
    if (instruction.flow == Flow::kBranch) predecessors[instruction.target].push_back(at);
    if (is_guarded || (instruction.flow != Flow::kBranch && instruction.flow != Flow::kExit)) {
      predecessors[at + 1].push_back(at);
    }
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      if (instruction.operands[i] == 0) continue;
      Mentions& of_slot = mentions[instruction.operands[i]];
      ((instruction.written_operands >> i & 1) != 0 ? of_slot.writes : of_slot.reads).push_back(at);
    }
    if (instruction.address != 0) mentions[instruction.address].reads.push_back(at);
  }

  // A value is live on every way back from a read to a write.
  std::vector<int> live(code.size());
  std::vector<Slot> reached_for(code.size()), written_for(code.size());
  for (const auto& [slot, storage] : kernel.registers) {
    auto& [pending, writes] = mentions[slot];
    if (writes.empty() || code[writes.front()].reads_parameter) continue;
    for (const std::uint32_t at : writes) written_for[at] = slot;
    while (!pending.empty()) {
      const std::uint32_t at = pending.back();
      pending.pop_back();
      if (std::exchange(reached_for[at], slot) == slot) continue;
      live[at] += storage == Storage::kDouble ? 2 : 1;
      for (const std::uint32_t before : predecessors[at]) {
        if (written_for[before] != slot) pending.push_back(before);
      }
    }
  }
  const int most =
      kernel.entry_registers > 0 ? static_cast<int>(kernel.entry_registers) : kMostRegisters;
  return std::min({std::ranges::max(live), most, kMostRegisters});
}

}  // namespace attngen::sim::ptx
