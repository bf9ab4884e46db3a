// wgmma and setmaxnreg, which the four warps of a warpgroup run alike. Each warp does its own part.
//
// Warp w of the group holds rows 16w to 16w + 15. With g = lane / 4 and t = lane % 4, register i of
// D is row g + 8 (i / 2 % 2), column 8 (i / 4) + 2t + i % 2. A in registers is laid out as for mma.
#include <algorithm>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/fp8_sums.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/instructions/shared_matrix.h"
#include "tools/sim/ptx/instructions/whole_warp.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

constexpr int kRows = 16;  // Of one warp.

enum WgmmaOperand { kADescriptor, kBDescriptor, kKeepsSums };

// What does not fit an Instruction.
struct Wgmma {
  std::vector<Slot> accumulator;
  std::vector<Slot> a_fragment;  // Empty if A is in shared memory.
  Type a_type;
  Type b_type;
  bool negated = false;
  bool a_is_transposed = false;  // Then M is contiguous, and not K.
  bool b_is_transposed = false;
};

void check_warpgroup(const Warp& warp, Mask active) {
  check_whole_warp(active);
  const std::uint64_t group_end = (warp.index() / kGroupWarps + 1) * kGroupWarps * kWarpSize;
  if (group_end > volume(warp.block().shape.block)) {
    throw Fault(FaultKind::kDivergence, 0, "the warp is in no whole warpgroup of 128 threads");
  }
}

void read_shared(Warp& warp, Slot slot, Type type, bool transposed, const Matrix& into) {
  const std::uint64_t* bits = warp.doubles(slot);
  if (const Mask other = lanes_where([&](int lane) { return bits[lane] != bits[0]; }); other != 0) {
    throw Fault(FaultKind::kDivergence, first_lane(other), "the lanes have different descriptors");
  }
  const Time issued = warp.block().ordering.advance();
  read_matrix(Descriptor(bits[0]), type, transposed, into, [&](std::uint32_t address) {
    return warp.wgmmas().reads().begin(
        warp.block().shared, shared_access(warp, kAllLanes, address, kChunkBytes), issued);
  });
}

void read_fragment(Warp& warp, std::span<const Slot> fragment, Type type, const Matrix& into) {
  with_widener(type, [&]<auto kWiden, int kCount>() {
    for (int index = 0; index < 4; ++index) {
      for (int lane = 0; lane < kWarpSize; ++lane) {
        float* first = into.data + (lane / 4 + 8 * (index % 2)) * into.row_step +
                       (index / 2 * 4 + lane % 4) * kCount;
        for (int element = 0; element < kCount; ++element) {
          first[element] = kWiden(warp.words(fragment[index])[lane] >> element * (32 / kCount));
        }
      }
    }
  });
}

void multiply_add(const Instruction& instruction, Warp& warp, Mask active) {
  const auto& wgmma = *static_cast<const Wgmma*>(instruction.details.get());
  check_warpgroup(warp, active);
  warp.wgmmas().hold(wgmma.accumulator, wgmma.a_fragment, instruction.line);
  warp.block().work.matrix_flops += instruction.matrix_flops;

  const int columns = 2 * static_cast<int>(wgmma.accumulator.size());
  const int depth = 8 * kDepthBytes / bits_of(wgmma.a_type);
  std::array<float, kRows * kDepthBytes> a;
  std::array<float, kDepthBytes * kWidestProduct> b;
  const Matrix a_matrix{a.data(), warp.index() % kGroupWarps * kRows, kRows, depth, 1};
  if (wgmma.a_fragment.empty()) {
    read_shared(warp, instruction.operands[kADescriptor], wgmma.a_type, wgmma.a_is_transposed,
                a_matrix);
  } else {
    read_fragment(warp, wgmma.a_fragment, wgmma.a_type, a_matrix);
  }
  read_shared(warp, instruction.operands[kBDescriptor], wgmma.b_type, wgmma.b_is_transposed,
              {b.data(), 0, columns, 1, columns});

  const Mask keeps_sums = warp.predicate(instruction.operands[kKeepsSums]);
  if (keeps_sums != 0 && keeps_sums != kAllLanes) {
    throw Fault(FaultKind::kDivergence, 0, "the lanes differ in whether they keep the accumulator");
  }
  for (int row = 0; row < kRows; ++row) {
    const auto place = [&](int column) -> float& {
      const Slot slot = wgmma.accumulator[column / 8 * 4 + row / 8 * 2 + column % 2];
      return reinterpret_cast<float*>(warp.words(slot))[row % 8 * 4 + column % 8 / 2];
    };
    std::array<float, kWidestProduct> storage;
    const std::span<float> sums(storage.data(), columns);
    const std::span<float> a_row(&a[row * depth], depth);
    if (wgmma.negated) std::ranges::transform(a_row, a_row.begin(), std::negate());
    for (int column = 0; column < columns; ++column)
      sums[column] = keeps_sums != 0 ? place(column) : 0;
    if (is_fp8(wgmma.a_type)) {
      add_fp8_products(a_row, wgmma.a_type, b.data(), wgmma.b_type, sums);
    } else {
      add_products(a_row, b.data(), sums);
    }
    for (int column = 0; column < columns; ++column) place(column) = canonical(sums[column]);
  }
}

void fence(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  check_warpgroup(warp, active);
  warp.wgmmas().fence();
}

void commit_group(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  check_warpgroup(warp, active);
  warp.wgmmas().reads().commit();
}

void wait_group(const Instruction& instruction, Warp& warp, Mask active) {
  check_warpgroup(warp, active);
  warp.wgmmas().reads().wait(warp.block().shared, instruction.offset);
}

int take_columns(Decoder& decoder, int depth) {
  for (int columns = 8; columns <= kWidestProduct; columns += 8) {
    if (decoder.take(concat("m64n", columns, "k", depth))) return columns;
  }
  decoder.unsupported();
}

// Whether a constant that must be one of two is the second.
bool is_second(Decoder& decoder, std::size_t index, std::int64_t first, std::int64_t second) {
  const auto value = static_cast<std::int64_t>(decoder.literal(index));
  if (value != first && value != second) {
    decoder.refuse(concat("needs ", first, " or ", second, " as operand ", index + 1));
  }
  return value == second;
}

void decode_multiply(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.take_type({Type::kF32});
  Wgmma wgmma{.a_type = decoder.take_type(
                  {Type::kF16, Type::kBF16, Type::kTF32, Type::kE4M3, Type::kE5M2})};
  wgmma.b_type = is_fp8(wgmma.a_type) ? decoder.take_type({Type::kE4M3, Type::kE5M2})
                                      : decoder.take_type({wgmma.a_type});
  const int depth = 8 * kDepthBytes / bits_of(wgmma.a_type);
  const int columns = take_columns(decoder, depth);
  for (const Operand& each : decoder.elements(0, columns / 2)) {
    wgmma.accumulator.push_back(decoder.destination(each, Storage::kWord));
  }
  const bool a_is_shared = decoder.operand(1).kind != Operand::Kind::kList;
  if (a_is_shared) {
    out.operands[kADescriptor] = decoder.source(decoder.operand(1), Storage::kDouble);
  } else {
    for (const Operand& each : decoder.elements(1, 4)) {
      wgmma.a_fragment.push_back(
          decoder.destination(each, Storage::kWord));  // No constant will do.
    }
  }
  out.operands[kBDescriptor] = decoder.source(decoder.operand(2), Storage::kDouble);
  out.operands[kKeepsSums] = decoder.source(decoder.operand(3), Storage::kPredicate);
  wgmma.negated = is_second(decoder, 4, 1, -1) != is_second(decoder, 5, 1, -1);
  std::size_t operands = 6;
  if (is_half(wgmma.a_type)) {  // Only 16-bit matrices can be transposed.
    if (a_is_shared) wgmma.a_is_transposed = is_second(decoder, operands++, 0, 1);
    wgmma.b_is_transposed = is_second(decoder, operands++, 0, 1);
  }
  decoder.require_operands(operands);
  out.details = std::make_shared<const Wgmma>(std::move(wgmma));
  out.matrix_flops = 2 * kRows * columns * depth;
  out.run = multiply_add;
}

void decode_wgmma(Decoder& decoder) {
  if (decoder.target().sm != 90 || decoder.target().suffix != 'a') decoder.refuse("needs sm_90a");
  take_sync_aligned(decoder);
  if (decoder.take("mma_async")) return decode_multiply(decoder);
  const int which = decoder.require_one_of({"fence", "commit_group", "wait_group"});
  decoder.out.run = std::array<Handler, 3>{fence, commit_group, wait_group}[which];
  if (decoder.out.run == wait_group)
    decoder.out.offset = static_cast<std::int64_t>(decoder.literal(0));
}

template <bool kGrows>
void set_registers(const Instruction& instruction, Warp& warp, Mask active) {
  check_warpgroup(warp, active);
  warp.block().registers.resize(warp.index(), instruction.offset, kGrows);
}

void decode_set_registers(Decoder& decoder) {
  decoder.require_sm(90);
  if (decoder.target().suffix == 0) decoder.refuse("needs a target such as sm_90a");
  take_sync_aligned(decoder);
  decoder.take_type({Type::kU32});
  const std::uint64_t registers = decoder.literal(0);
  if (registers < 24 || registers > 256 || registers % 8 != 0) {
    decoder.refuse("needs a multiple of 8 from 24 to 256");
  }
  decoder.out.offset = static_cast<std::int64_t>(registers);
  decoder.out.flow = Flow::kBarrier;
  decoder.out.run =
      decoder.require_one_of({"dec", "inc"}) == 1 ? set_registers<true> : set_registers<false>;
}

constexpr auto kOpcodes =
    std::to_array<Opcode>({{"wgmma", decode_wgmma}, {"setmaxnreg", decode_set_registers}});

}  // namespace

std::span<const Opcode> warpgroup_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
