#include "tools/sim/core/counters.h"

#include <utility>

#include "tools/sim/core/placement.h"
#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::size_t kMostLaunches = 1024;

template <class Items, class Render>
std::string json_array(const Items& items, Render render) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text += render(item);
  }
  return text + "]";
}

std::string fields_of(const Work& work) {
  return concat(R"("warp_instructions":)", work.warp_instructions, R"(,"matrix_flops":)",
                work.matrix_flops, R"(,"global_read_bytes":)", work.global_read_bytes);
}

std::string json_of(const LaunchCounters& launch) {
  std::uint64_t written_bytes = 0;
  const std::string allocations = json_array(launch.allocations, [&](const auto& entry) {
    const auto& [base, traffic] = entry;
    written_bytes += traffic.written.bytes;
    return concat(R"({"base":)", base, R"(,"size_bytes":)", traffic.size_bytes, R"(,"read_bytes":)",
                  traffic.read.bytes, R"(,"read_sectors":)", traffic.read.sectors,
                  R"(,"written_bytes":)", traffic.written.bytes, R"(,"written_sectors":)",
                  traffic.written.sectors, R"(,"loads_before_first_read":)",
                  traffic.loads_before_first_read, "}");
  });
  const std::string blocks =
      json_array(launch.blocks, [](const Work& work) { return concat("{", fields_of(work), "}"); });
  const std::string sms = json_array(
      place_blocks(launch.blocks, launch.sm_count, launch.blocks_per_sm).sms, [](const SmLoad& sm) {
        return concat("{", fields_of(sm.work), R"(,"blocks":)", sm.blocks, "}");
      });
  // A kernel's name is an identifier, so it needs no escaping.
  return concat(R"({"kernel":")", launch.kernel, R"(","grid":)", to_text(launch.grid),
                R"(,"block":)", to_text(launch.block), R"(,"shared_bytes":)", launch.shared_bytes,
                ",", fields_of(launch.total), R"(,"global_written_bytes":)", written_bytes,
                R"(,"dram_read_bytes":)",
                launch.dram_read_bytes ? concat(*launch.dram_read_bytes) : "null",
                R"(,"allocations":)", allocations, R"(,"bank_conflicts":)", launch.bank_conflicts,
                R"(,"inner_loop_bank_conflicts":)", launch.inner_loop_bank_conflicts,
                R"(,"inner_loop_drains":)", launch.inner_loop_drains, R"(,"blocks_per_sm":)",
                launch.blocks_per_sm, R"(,"blocks":)", blocks, R"(,"sms":)", sms, "}");
}

}  // namespace

void CounterLog::add(LaunchCounters launch) {
  held_blocks_ += launch.blocks.size();
  launches_.push_back(std::move(launch));
  while (launches_.size() > kMostLaunches || held_blocks_ > kMostCountedBlocks) {
    held_blocks_ -= launches_.front().blocks.size();
    launches_.pop_front();
    ++dropped_launches_;
  }
}

std::string CounterLog::to_json() const {
  return concat(R"({"dropped_launches":)", dropped_launches_, R"(,"launches":)",
                json_array(launches_, json_of), "}");
}

}  // namespace attngen::sim
