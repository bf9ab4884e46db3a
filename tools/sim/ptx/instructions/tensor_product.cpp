// tcgen05.mma and tcgen05.commit, which one thread issues for the whole block.
//
// Of 128 rows, row m of A and of D is in lane m. Of 64, each 16 are in a quarter of their own. A
// word of A holds neighbouring elements of a row.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/instructions/mbarrier.h"
#include "tools/sim/ptx/instructions/shared_matrix.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

constexpr int kBand = TensorMemory::kBandLanes;

enum ProductOperand { kA, kAOffset, kB, kDescription, kKeepsSums, kDisabledLanes };
enum class Factors : std::uint8_t { kF16, kTF32, kF8 };

[[noreturn]] void refuse(int lane, const std::string& message) {
  throw Fault(FaultKind::kIllegalOperand, lane, message);
}

// The instruction descriptor.
struct Description {
  Description(std::uint32_t bits, Factors factors, int lane)
      : negated(((bits >> 13 ^ bits >> 14) & 1) != 0),
        a_is_transposed((bits >> 15 & 1) != 0),
        b_is_transposed((bits >> 16 & 1) != 0),
        columns(static_cast<int>(bits >> 17 & 63) * 8),
        rows(static_cast<int>(bits >> 24 & 31) * 16) {
    const auto type = [&](std::uint32_t code) {
      if (factors == Factors::kTF32 ? code != 2 : code > 1)
        refuse(lane, concat("the simulator lacks type ", code, " for this kind of product"));
      if (factors == Factors::kF8) return code == 0 ? Type::kE4M3 : Type::kE5M2;
      return std::array{Type::kF16, Type::kBF16, Type::kTF32}[code];
    };
    a_type = type(bits >> 7 & 7);
    b_type = type(bits >> 10 & 7);
    constexpr std::uint32_t kOtherBits = 0xE080007F, kDenseF32 = 0x10;
    if ((bits & kOtherBits) != kDenseF32)
      refuse(lane, concat("the descriptor ", hex(bits), " is not of a dense float32 product"));
    if (factors == Factors::kF16 && a_type != b_type) refuse(lane, "f16 cannot go with bf16");
    if ((rows != 64 && rows != 128) || columns == 0 || columns > kWidestProduct ||
        (b_is_transposed && is_fp8(b_type) && columns % 16 != 0)) {
      refuse(lane, concat("there is no product of ", rows, " rows and ", columns, " columns"));
    }
  }

  int depth() const { return 8 * kDepthBytes / bits_of(a_type); }
  // From a matrix's address to that of 16 of its rows.
  std::uint32_t offset_of(int row) const { return row * (TensorMemory::kLanes / rows) << 16; }

  bool negated, a_is_transposed, b_is_transposed;
  int columns, rows;
  Type a_type{}, b_type{};
};

struct Issue {
  std::uint32_t word(Slot slot) const { return warp.words(slot)[lane]; }

  void read_shared(Slot slot, Type type, bool transposed, const Matrix& into) const {
    const std::uint64_t bits = warp.doubles(slot)[lane];
    if ((bits >> 46 & 7) != 1 || (bits >> 52 & 0x3FF) != 0)
      refuse(lane, concat("the simulator lacks the matrix descriptor ", hex(bits)));
    Block& block = warp.block();
    read_matrix(Descriptor(bits), type, transposed, into, [&](std::uint32_t address) {
      return block.shared.read_on_clock(shared_access(warp, lane_bit(lane), address, kChunkBytes),
                                        block.tensor_memory.product_clock(warp.index()));
    });
  }

  void read_held(const TensorMemory::Access& access, std::uint32_t address,
                 const Description& product, float* into) const {
    if (product.a_is_transposed) refuse(lane, "an A in tensor memory cannot be transposed");
    with_widener(product.a_type, [&]<auto kWiden, int kCount>() {
      for (int first = 0; first < product.rows; first += kBand) {
        const std::uint32_t* words = warp.block().tensor_memory.touch(
            access, address + product.offset_of(first), kDepthBytes / 4, /*writes=*/false);
        for (int row = 0; row < kBand; ++row, words += TensorMemory::kColumns) {
          for (int k = 0; k < product.depth(); ++k)
            *into++ = kWiden(words[k / kCount] >> k % kCount * (32 / kCount));
        }
      }
    });
  }

  const Instruction& instruction;
  Warp& warp;
  int lane;
};

void multiply(const Issue& issue, bool holds_a) {
  const auto& operands = issue.instruction.operands;
  Block& block = issue.warp.block();
  const std::uint32_t description = issue.word(operands[kDescription]);
  const Description product(description, static_cast<Factors>(issue.instruction.mode.variant),
                            issue.lane);
  for (int i = kDisabledLanes; i < kDisabledLanes + 4; ++i) {
    if (issue.word(operands[i]) != 0) refuse(issue.lane, "the simulator lacks disabled lanes");
  }
  const std::uint32_t sums = issue.word(issue.instruction.address) + issue.instruction.offset;
  TensorMemory::Access access{TensorMemory::Kind::kProduct, issue.warp.index(), issue.warp.line(),
                              block.ordering.now()};
  access.pipeline = std::uint64_t{description >> 17} << 32 | sums;

  const int depth = product.depth();
  std::array<float, TensorMemory::kLanes * kDepthBytes> a;
  std::array<float, kDepthBytes * kWidestProduct> b;
  if (holds_a) {
    const std::uint32_t address = issue.word(operands[kA]) + issue.word(operands[kAOffset]);
    if (address >> 16 != sums >> 16) refuse(issue.lane, "A and D begin in different lanes");
    issue.read_held(access, address, product, a.data());
  } else {
    issue.read_shared(operands[kA], product.a_type, product.a_is_transposed,
                      {a.data(), 0, product.rows, depth, 1});
  }
  issue.read_shared(operands[kB], product.b_type, product.b_is_transposed,
                    {b.data(), 0, product.columns, 1, product.columns});

  const bool keeps_sums = (issue.warp.predicate(operands[kKeepsSums]) >> issue.lane & 1) != 0;
  for (int first = 0; first < product.rows; first += kBand) {
    std::uint32_t* words = block.tensor_memory.touch(access, sums + product.offset_of(first),
                                                     product.columns, /*writes=*/true);
    for (int row = first; row < first + kBand; ++row, words += TensorMemory::kColumns) {
      const std::span<float> own(reinterpret_cast<float*>(words), product.columns);
      const std::span<float> a_row(&a[row * depth], depth);
      if (product.negated) std::ranges::transform(a_row, a_row.begin(), std::negate());
      if (!keeps_sums) std::ranges::fill(own, 0);
      add_products(a_row, b.data(), own);
      for (float& sum : own) sum = canonical(sum);
    }
  }
  block.work.matrix_flops += 2 * product.rows * product.columns * depth;
  block.ordering.advance();
}

template <bool kHoldsA>
void multiply_for_each_lane(const Instruction& instruction, Warp& warp, Mask active) {
  for (const int lane : Bits(active)) multiply({instruction, warp, lane}, kHoldsA);
}

// The arrival vouches for the products so far, and for all that the thread had waited for.
void commit(const Instruction& instruction, Warp& warp, Mask active) {
  Block& block = warp.block();
  const Addresses addresses = addresses_of(instruction, warp);
  for (const int lane : Bits(active)) {
    VectorClock known = block.ordering.clock_of(warp.index());
    known[block.tensor_memory.product_clock(warp.index())] = block.ordering.advance();
    block.mbarriers.complete_on(mbarrier_access(instruction, warp, lane_bit(lane), addresses[lane]),
                                {.arrivals = 1, .vouches_for = known});
  }
}

}  // namespace

void decode_tensor_product(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.require("cta_group::1");
  out.mode.variant = decoder.require_one_of({"kind::f16", "kind::tf32", "kind::f8f6f4"});
  const bool has_mask = decoder.operand_count() == 6;
  decoder.require_operands(has_mask ? 6 : 5);
  const bool holds_a = decoder.operand(1).kind == Operand::Kind::kAddress;
  if (holds_a) {
    decoder.bind_address(decoder.operand(1));
    out.operands[kA] = out.address;
    out.operands[kAOffset] = decoder.constant(Storage::kWord, out.offset);
  } else {
    out.operands[kA] = decoder.source(decoder.operand(1), Storage::kDouble);
  }
  decoder.bind_address(decoder.operand(0));
  out.operands[kB] = decoder.source(decoder.operand(2), Storage::kDouble);
  out.operands[kDescription] = decoder.source(decoder.operand(3), Storage::kWord);
  out.operands[kKeepsSums] = decoder.source(decoder.operand(has_mask ? 5 : 4), Storage::kPredicate);
  for (int i = 0; i < 4; ++i) {
    out.operands[kDisabledLanes + i] =
        has_mask ? decoder.source(decoder.elements(4, 4)[i], Storage::kWord)
                 : decoder.constant(Storage::kWord, 0);
  }
  out.matrix_flops = 1;  // Its shape is known only when it runs.
  out.run = holds_a ? multiply_for_each_lane<true> : multiply_for_each_lane<false>;
}

void decode_tensor_commit(Decoder& decoder) {
  decoder.require("cta_group::1");
  decoder.require("mbarrier::arrive::one");
  decoder.require_operands(1);
  decoder.out.run = commit;
  bind_mbarrier(decoder, 0);
  decoder.out.mode.space = Space::kShared;  // Triton gives a shared address as a generic one.
}

}  // namespace attngen::sim::ptx
