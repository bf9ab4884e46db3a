// The instructions of gfx942 and gfx950, whose waves have 64 lanes.
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"

#include "codegen/amd/instructions.h"

namespace attngen::codegen::amd {
namespace {

using namespace mlir;
using layout::column_step;

constexpr int kRawBufferFlags = 0x00027000;

/// The operand of s_waitcnt.
constexpr int counts(int memory_loads, int shared_accesses) {
  constexpr int kNoExportWait = 7 << 4;
  return (memory_loads & 15) | kNoExportWait | shared_accesses << 8 | (memory_loads >> 4) << 14;
}
constexpr int kMostSharedAccesses = 15;

class CdnaInstructions : public AmdInstructions {
 public:
  CdnaInstructions(Builder& b, const AmdChip& chip) : AmdInstructions(b, chip, kRawBufferFlags) {}

  Value read_lane_xor(Value value, int bits) override {
    constexpr int kHalf = 32;
    if (bits >= kHalf) return read_lane(value, (Expr(b_, thread_id()) ^ bits).value());
    return ROCDL::DsSwizzleOp::create(b_, i32_, value, constant(bits << 10 | (kHalf - 1)));
  }

  Words mma(const Matrix& matrix, const Factor& a, const Factor& b, const Words& c) override {
    const auto words = static_cast<std::int64_t>(a.words.size());
    const auto is_e5m2 = [](const Factor& x) { return fp8_format(x.type).fraction_bits == 2; };
    const Value none = constant(0);
    Words modifiers(3, none);
    std::string name = matrix.name;
    Type factor = b_.getI64Type();
    if (name.ends_with(".f8f6f4")) {
      // With scales of 0, LLVM takes the form that has none.
      factor = VectorType::get(words, i32_);
      modifiers = {constant(is_e5m2(a) ? 1 : 0),
                   constant(is_e5m2(b) ? 1 : 0),
                   none,
                   a.scale ? a.scale : none,
                   none,
                   b.scale ? b.scale : none};
    } else if (matrix.factors == Factors::Fp8) {
      for (const Factor* x : {&a, &b}) name += is_e5m2(*x) ? ".bf8" : ".fp8";
    } else {
      // These are older than LLVM's type for bf16.
      factor =
          VectorType::get(2 * words, name.ends_with(".1k") ? b_.getI16Type() : b_.type(a.type));
    }
    const Value sum = vector_of(b_, c);
    Words operands{bitcast(vector_of(b_, a.words), factor), bitcast(vector_of(b_, b.words), factor),
                   sum};
    operands.append(modifiers);
    return elements(b_.OpBuilder::create(b_.getLoc(), b_.getStringAttr("rocdl." + name), operands,
                                         sum.getType())
                        ->getResult(0));
  }

  std::array<Value, 2> unpack(Value word, Value scale, int exponent) override {
    if (!chip_.converts_to_halves()) return Instructions::unpack(word, scale, exponent);
    const auto pair = [&](bool upper) {
      return bitcast(ROCDL::CvtScaleF32PkBf16Fp8Op::create(b_, VectorType::get(2, b_.getBF16Type()),
                                                           word, scale, upper),
                     i32_);
    };
    return {pair(false), pair(true)};
  }

  Value unpack_nibbles(const Nibbles& nibbles, Type element, int exponent,
                       const Chip& chip) override {
    if (!chip_.converts_to_halves() || !nibbles.have_powers || !nibbles.share_scale() ||
        exponent != 0) {
      return Instructions::unpack_nibbles(nibbles, element, exponent, chip);
    }
    return convert_nibbles(nibbles, scale_of(nibbles.low, /*is_power=*/true), element);
  }

  // Sixteen lanes read 8 bytes each, from 4 or 8 rows. Each then holds one column of them.
  Words read_matrices(const TileType& tile, int /*column*/, SharedAddress address) override {
    const Layout& layout = tile.layout;
    const std::size_t row_bits = tile.element_bits() == 8 ? 3 : 2;
    if (chip_.transposed_read_bytes == 0 || tile.element_bits() > 16 ||
        layout.registers.size() < row_bits) {
      return {};
    }
    for (std::size_t bit = 0; bit < row_bits; ++bit) {
      if (layout.registers[bit].row == 0 || layout.lanes[bit] != column_step(1 << bit)) return {};
    }
    std::vector<Coord> lanes(layout.lanes.begin() + static_cast<int>(row_bits),
                             layout.lanes.begin() + 4);
    llvm::append_range(lanes, ArrayRef(layout.registers).take_front(row_bits));
    llvm::append_range(lanes, ArrayRef(layout.lanes).drop_front(4));

    const std::vector<Coord> positions = layout.register_positions(tile.shape);
    const Type pair = VectorType::get(2, i32_);
    Words words;
    for (std::size_t i = 0; i < positions.size(); i += 1U << row_bits) {
      const Value from = address(lanes, positions[i]);
      const Value read =
          tile.element_bits() == 8
              ? ROCDL::ds_read_tr8_b64::create(b_, pair, from, {}, copies_, {}).getResult()
              : ROCDL::ds_read_tr16_b64::create(b_, VectorType::get(4, b_.getI16Type()), from, {},
                                                copies_, {})
                    .getResult();
      words.append(elements(bitcast(read, pair)));
    }
    return words;
  }

  void copy(Value to, const GlobalRead& from) override {
    to = begin_copy(to, from);
    if (from.gathers) {
      ROCDL::LoadToLDSOp::create(b_, row_or_zeros(from), to, from.bytes, from.column_bytes, 0,
                                 copies_, {}, {});
    } else {
      ROCDL::RawPtrBufferLoadLdsOp::create(
          b_, buffer(from), to, constant(from.bytes), lane_offset(from).value(),
          codegen::narrow(from.row_bytes).value(), constant(from.column_bytes), constant(0),
          copies_, {}, {});
    }
  }

  void wait(int pending) override {
    ROCDL::SWaitcntOp::create(b_, counts(copies_in(pending), kMostSharedAccesses));
  }

  // A fence would also wait for every load in flight.
  void barrier(tile::Scope scope) override {
    ROCDL::SWaitcntOp::create(b_, counts(kMostLoads, 0));
    if (scope == tile::Scope::Block) ROCDL::SBarrierOp::create(b_);
  }

  void phase(bool multiplies) override {
    hold_order();
    barrier(tile::Scope::Block);
    ROCDL::SetPrioOp::create(b_, multiplies ? 1 : 0);
    hold_order();
  }

 protected:
  Value convert_pair(Value word, bool upper, DType type) override {
    if (!chip_.converts_to_halves()) return AmdInstructions::convert_pair(word, upper, type);
    return bitcast(
        ROCDL::CvtScaleF32PkF16Fp8Op::create(b_, halves_, word, b_.f32(1).value(), upper), i32_);
  }

  Value widen_nibbles(const Nibbles& nibbles) override {
    if (!chip_.converts_to_halves()) return AmdInstructions::widen_nibbles(nibbles);
    return convert_nibbles(nibbles, b_.f32(1), b_.getF16Type());
  }

 private:
  Value convert_nibbles(const Nibbles& nibbles, Expr scale, Type element) {
    return bitcast(
        intrinsic(element.isF16() ? "llvm.amdgcn.cvt.scalef32.pk.f16.fp4"
                                  : "llvm.amdgcn.cvt.scalef32.pk.bf16.fp4",
                  {in_one_byte(nibbles).value(), scale.value(), constant(nibbles.low.index / 2)},
                  VectorType::get(2, element)),
        i32_);
  }
};

}  // namespace

std::unique_ptr<Instructions> make_cdna_instructions(Builder& builder, const AmdChip& chip) {
  return std::make_unique<CdnaInstructions>(builder, chip);
}

}  // namespace attngen::codegen::amd
