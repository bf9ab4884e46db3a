#include "tools/sim/ptx/warp.h"

#include <algorithm>
#include <tuple>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {
namespace {

constexpr std::uint32_t kSampledBlocks = 4;

}  // namespace

Warp::Warp(Block& block, int index)
    : block_(block),
      index_(index),
      rows_(block.kernel.register_words / kWarpSize),
      local_(std::size_t{block.kernel.local_bytes} * kWarpSize, std::byte{0xFF}),
      wgmmas_(block.kernel),
      current_(block.kernel.code.data()) {
  // A register that is read before it is written holds NaN, or what an earlier block left.
  std::fill_n(words(0), block.kernel.register_words, ~0U);
  for (const Constant& constant : block.kernel.constants) {
    if (constant.storage == Storage::kDouble) {
      std::fill_n(doubles(constant.slot), kWarpSize, constant.bits);
    } else {
      std::fill_n(words(constant.slot), constant.storage == Storage::kWord ? kWarpSize : 1,
                  static_cast<std::uint32_t>(constant.bits));
    }
  }
}

void Warp::begin_block() {
  const std::uint32_t first_thread = index_ * kWarpSize;
  const auto threads =
      std::min<std::uint64_t>(volume(block_.shape.block) - first_thread, kWarpSize);
  live_ = kAllLanes >> (kWarpSize - threads);
  paths_ = {{0, live_}};
  copies_.committed_groups.fill(0);
  copies_.batches.clear();
  wgmmas_.begin_block();
  failed_wait_ = {};
  early_lanes = block_.shape.overlapped != nullptr ? live_ : 0;
  // Following every register is slow, so only a sample of the blocks does.
  trips_.reset();
  const std::uint32_t apart = block_.shape.grid[0] / kSampledBlocks + 1;
  if (block_.position[0] % apart == 0) trips_.emplace();
  for (const SpecialRegister& special : block_.kernel.special_registers) {
    ThreadPlace place{block_.shape, block_.position, first_thread};
    for (int lane = 0; lane < kWarpSize; ++lane, ++place.thread) {
      words(special.slot)[lane] = special.value(place, special.axis);
    }
  }
}

std::span<std::byte> Warp::local_memory(int lane) {
  const std::size_t bytes = block_.kernel.local_bytes;
  return std::span(local_).subspan(lane * bytes, bytes);
}

void Warp::run(std::uint64_t instructions) {
  const std::uint64_t turn_end = block_.work.warp_instructions + instructions;
  while (live_ != 0 && run_path(take_next_path(), turn_end)) {
  }
  if (live_ == 0) exit_warp();
}

void Warp::exit_warp() {
  wgmmas_.reads().check_none_at_exit("a wgmma");
  for (const AsyncReads& stores : copies_.bulk_stores) stores.check_none_at_exit("a bulk store");
  if (block_.kernel.has_wgmma) {
    const std::uint64_t own = wgmmas_.issued();
    const std::uint64_t other =
        block_.wgmmas_by_warpgroup.try_emplace(index_ / kGroupWarps, own).first->second;
    if (own != other) {
      throw Fault(FaultKind::kDivergence, 0,
                  concat("the warp ran ", own, " wgmmas, and another of its warpgroup ", other));
    }
  }
  block_.scheduler.exit(index_);
  if (!block_.scheduler.all_have_exited()) return;
  block_.mbarriers.end_block();
  block_.tensor_memory.end_block();
  block_.registers.reset();
  block_.wgmmas_by_warpgroup.clear();
}

Warp::Path Warp::take_next_path() {
  const auto& code = block_.kernel.code;
  const auto next = std::ranges::min_element(paths_, {}, [&](const Path& path) {
    return std::tuple(path.waits_for_lanes, code[path.pc].rank);
  });
  const Path path = *next;
  paths_.erase(next);
  if (path.waits_for_lanes) {
    current_ = &code[path.pc];
    throw Fault(
        FaultKind::kDeadlock, first_lane(path.lanes),
        concat("lanes ", hex(path.lanes), " wait here for the rest of their warp, but lanes ",
               hex(paths_.front().lanes), " wait at line ", code[paths_.front().pc].line));
  }
  return path;
}

void Warp::add_path(Path path) {
  if (path.lanes == 0) return;
  const auto same = std::ranges::find(paths_, path.pc, &Path::pc);
  if (same == paths_.end()) {
    paths_.push_back(path);
  } else {
    *same = {path.pc, same->lanes | path.lanes};
  }
}

void Warp::exit_lanes(Mask lanes) {
  live_ &= ~lanes;
  for (Path& path : paths_) path.waits_for_lanes = false;  // No one waits for a lane that exited.
}

bool Warp::members_have_arrived(const Instruction& instruction, Mask lanes, Mask active) {
  const std::uint32_t* members = words(instruction.members);
  Mask wanted = 0;
  Mask outsiders = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const Mask own = active & Mask{1} << lane;
    wanted |= members[lane] & -(own >> lane);
    outsiders |= own & ~members[lane];
  }
  if (outsiders != 0) {
    throw Fault(FaultKind::kIllegalOperand, first_lane(outsiders),
                "the thread is not in its own member mask");
  }
  if (const Mask excluded = wanted & lanes & ~active; excluded != 0) {
    throw Fault(FaultKind::kDivergence, first_lane(active),
                concat("the guard excludes lanes ", hex(excluded), ", which must take part"));
  }
  return (wanted & live_ & ~active) == 0;
}

void Warp::run_and_count_trips(const Instruction& instruction, Mask active) {
  const std::uint64_t read_bytes = block_.work.global_read_bytes;
  const int trips = trips_->begin(instruction);
  block_.global.round_trips = trips;
  instruction.run(instruction, *this, active);
  block_.global.round_trips.reset();
  trips_->end(instruction, trips + (block_.work.global_read_bytes > read_bytes ? 1 : 0));
  if (instruction.matrix_flops > 0) trips_.reset();
}

bool Warp::run_path(Path path, std::uint64_t turn_end) {
  const Instruction* const code = block_.kernel.code.data();
  const bool has_wgmma = block_.kernel.has_wgmma;
  const bool alone = paths_.empty();
  const Mask lanes = path.lanes;
  std::uint64_t& issued = block_.work.warp_instructions;
  const Instruction* next = code + path.pc;
  const auto pc = [&] { return static_cast<std::uint32_t>(next - code); };

  do {
    const Instruction& instruction = *next;
    current_ = next;
    const Mask active = lanes & (predicate(instruction.guard) ^ instruction.guard_flip);
    if (instruction.flow >= Flow::kCollective &&
        !members_have_arrived(instruction, lanes, active)) {
      add_path({pc(), lanes, true});
      return true;
    }
    issued += instruction.counted ? 1 : 0;
    ++next;
    if (trips_ && (active == 0 || instruction.flow == Flow::kBranch)) trips_->begin(instruction);
    if (active == 0) continue;
    if (has_wgmma && !instruction.details) wgmmas_.observe(instruction, first_lane(active));

    switch (instruction.flow) {
      case Flow::kPlain:
      case Flow::kCollective:
        trips_ ? run_and_count_trips(instruction, active)
               : instruction.run(instruction, *this, active);
        break;
      case Flow::kMaySleep:
      case Flow::kBarrier:
        instruction.run(instruction, *this, active);
        if (instruction.flow == Flow::kMaySleep && !block_.scheduler.is_waiting(index_)) break;
        add_path({pc(), lanes});
        return false;
      case Flow::kExit:
        exit_lanes(active);
        add_path({pc(), lanes & ~active});
        return true;
      case Flow::kBranch:
        if (active == lanes && issued < turn_end) {
          next = code + instruction.target;
          break;
        }
        add_path({instruction.target, active});
        add_path({pc(), lanes & ~active});
        return issued < turn_end;
    }
  } while (alone || !next->starts_basic_block);
  add_path({pc(), lanes});
  return true;
}

}  // namespace attngen::sim::ptx
