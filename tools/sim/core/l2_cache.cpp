#include "tools/sim/core/l2_cache.h"

#include <algorithm>
#include <bit>
#include <list>
#include <tuple>
#include <unordered_map>

namespace attngen::sim {
namespace {

constexpr std::uint64_t kBurstInstructions = 256;

class Cache {
 public:
  explicit Cache(std::uint64_t bytes)
      : most_lines_(bytes / (kSectorBytes * Touches::kLineSectors)) {}

  // Gives the sectors that had to be read.
  int touch(Touches::Touch touch) {
    const auto [place, is_new] = places_.try_emplace(std::uint64_t{touch.line});
    if (is_new) {
      place->second = lines_.insert(lines_.begin(), {touch.line, 0});
    } else {
      lines_.splice(lines_.begin(), lines_, place->second);
    }
    const unsigned missing = touch.sectors & ~lines_.front().sectors;
    lines_.front().sectors |= missing;
    if (lines_.size() > most_lines_) {
      places_.erase(lines_.back().number);
      lines_.pop_back();
    }
    return touch.is_write ? 0 : std::popcount(missing);
  }

 private:
  struct Line {
    std::uint64_t number;
    unsigned sectors;
  };

  std::uint64_t most_lines_;
  std::list<Line> lines_;  // The last used first.
  std::unordered_map<std::uint64_t, std::list<Line>::iterator> places_;
};

}  // namespace

void Touches::add(std::uint64_t time, std::uint64_t sector, bool is_write) {
  const Touch touch{sector / kLineSectors, 1U << sector % kLineSectors, is_write};
  if (bursts.empty() || time >= bursts.back().time + kBurstInstructions) {
    bursts.push_back({time, touches.size()});
  } else if (Touch& last = touches.back();
             last.line == touch.line && last.is_write == touch.is_write) {
    last.sectors |= touch.sectors;
    return;
  }
  touches.push_back(touch);
}

std::uint64_t count_dram_read_bytes(std::span<const Touches> blocks,
                                    std::span<const std::uint64_t> start_times,
                                    std::uint64_t l2_bytes, int dies) {
  std::vector<std::tuple<std::uint64_t, std::size_t, std::size_t>> order;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (std::size_t burst = 0; burst < blocks[block].bursts.size(); ++burst) {
      order.emplace_back(start_times[block] + blocks[block].bursts[burst].time, block, burst);
    }
  }
  std::ranges::sort(order);
  std::vector<Cache> caches(dies, Cache(l2_bytes));
  std::uint64_t sectors = 0;
  for (const auto& [time, block, burst] : order) {
    const auto& [bursts, touches] = blocks[block];
    const std::size_t end = burst + 1 < bursts.size() ? bursts[burst + 1].first : touches.size();
    for (std::size_t i = bursts[burst].first; i < end; ++i)
      sectors += caches[block % dies].touch(touches[i]);
  }
  return sectors * kSectorBytes;
}

}  // namespace attngen::sim
