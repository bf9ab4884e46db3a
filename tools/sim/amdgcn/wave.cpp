#include "tools/sim/amdgcn/wave.h"

#include <algorithm>

namespace attngen::sim::amdgcn {
namespace {

constexpr int kThreadAxisBits = 10;  // All three axes are packed into v0.

std::vector<Row> make_rows(const KernelSetup& setup) {
  // A register that is read before it is written holds NaN, or what an earlier block left.
  Row poison;
  poison.fill(~0U);
  const std::size_t count = setup.accumulators == 0
                                ? setup.vector_registers
                                : kFirstAccumulator - kFirstVector + setup.accumulators;
  return {count, poison};
}

}  // namespace

Wave::Wave(Block& owner, int wave_index)
    : block(owner),
      chip(owner.kernel.program->chip),
      index(wave_index),
      waits(owner, wave_index),
      all_lanes_(chip.all_lanes()),
      rows_(make_rows(owner.kernel.program->setup)),
      scratch_(std::size_t{owner.kernel.scratch_bytes} * kMaxLanes, std::byte{0xFF}),
      current_(owner.kernel.program->entry) {}

std::uint32_t Wave::initial_scalar(KernelSetup::Scalar kind, std::uint32_t& preload_offset) const {
  using enum KernelSetup::Scalar;
  switch (kind) {
    case kDispatchLow:
    case kDispatchHigh:
      return ArgumentSegment::kPacketAddress >> (kind == kDispatchHigh ? 32 : 0);
    case kArgumentsLow:
    case kArgumentsHigh:
      return ArgumentSegment::kAddress >> (kind == kArgumentsHigh ? 32 : 0);
    case kPreloaded:
      preload_offset += 4;
      return block.arguments.word_at(preload_offset - 4);
    case kBlockX:
      return block.position[0];
    case kBlockY:
      return block.position[1];
    case kBlockZ:
      return block.position[2];
    case kUnused:
      break;
  }
  return ~0U;
}

void Wave::begin_block() {
  const Program& program = *block.kernel.program;
  next_ = program.entry;
  waits.clear();

  scalars_.fill(~0U);
  std::uint32_t preload_offset = program.setup.preload_offset_bytes;
  for (std::size_t number = 0; number < program.setup.scalars.size(); ++number) {
    scalars_[number] = initial_scalar(program.setup.scalars[number], preload_offset);
  }
  scalars_[kMode] = program.setup.mode;
  has_signalled = false;
  if (chip.has_split_counters()) {
    constexpr int kWaveShift = 25;
    const auto [x, y, z] = block.position;
    std::ranges::copy(
        std::array<std::uint32_t, 4>{0, y | z << 16,
                                     static_cast<std::uint32_t>(index) << kWaveShift, x},
        &scalars_[kFirstTemporary + 6]);
  }

  const std::uint32_t first_thread = index * chip.lanes();
  const auto threads =
      std::min<std::uint64_t>(volume(block.shape.block) - first_thread, chip.lanes());
  set_pair(kExec, kAllLanes >> (kMaxLanes - threads));
  const std::uint32_t axes_mask =
      (1U << kThreadAxisBits * std::min(program.setup.thread_axes, 3)) - 1;
  for (const int lane : Bits(exec())) {
    const auto [x, y, z] = position_in(block.shape.block, first_thread + lane);
    row(kFirstVector)[lane] = (x | y << kThreadAxisBits | z << 2 * kThreadAxisBits) & axes_mask;
  }
}

void Wave::run(std::uint64_t instructions) {
  std::uint64_t& issued = block.work.warp_instructions;
  for (turn_end_ = issued + instructions; issued < turn_end_; ++issued) {
    const Instruction& instruction = *(current_ = next_++);
    waits.check(instruction);
    if (instruction.queue == Queue::kNone) {
      instruction.run(instruction, *this);
      continue;
    }
    const std::uint64_t read_bytes = block.work.global_read_bytes;
    waits.issue(instruction);
    block.global.round_trips = waits.round_trips();
    instruction.run(instruction, *this);
    if (block.work.global_read_bytes > read_bytes) waits.count_trip(instruction);
  }
}

std::string Wave::place() const {
  return concat("'", current_->text, "' at ", hex(current_->address));
}

bool Wave::runs_as_a_whole() const {
  if (exec() != 0 && exec() != all_lanes_) {
    throw Fault(FaultKind::kDivergence, first_lane(exec()),
                concat("all ", chip.lanes(), " lanes must take part, but EXEC is ", hex(exec())));
  }
  return exec() != 0;
}

std::span<std::byte> Wave::scratch(int lane) {
  const std::size_t bytes = block.kernel.scratch_bytes;
  return std::span(scratch_).subspan(lane * bytes, bytes);
}

}  // namespace attngen::sim::amdgcn
