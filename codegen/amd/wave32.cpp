// The instructions of RDNA and gfx1250, whose waves have 32 lanes.
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"

#include "codegen/amd/instructions.h"

namespace attngen::codegen::amd {
namespace {

using namespace mlir;
using layout::column_step;

/// They also say that the range counts bytes. gfx1250 has none of these fields.
constexpr int kRdnaBufferFlags = 0x31027000;
constexpr int kUnitScales = 0x7F7F7F7F;

class Wave32Instructions : public AmdInstructions {
 public:
  Wave32Instructions(Builder& b, const AmdChip& chip)
      : AmdInstructions(b, chip, chip.generation == Generation::Gfx125 ? 0 : kRdnaBufferFlags) {}

  // So the thread's number need not stay in one of RDNA's few registers.
  Value fresh_lane() override {
    if (chip_.generation == Generation::Gfx125) return AmdInstructions::fresh_lane();
    return assembly(i32_, "v_mbcnt_lo_u32_b32 $0, -1, 0", "=v", {}, /*is_volatile=*/true);
  }

  Value read_lane_xor(Value value, int bits) override {
    constexpr int kXorInRow = 0x160;
    if (bits % 16 != 0) value = move_in_row(value, kXorInRow + bits % 16);
    if (bits < 16) return value;
    // Reading inactive lanes too frees it from keeping the destination's old value.
    return intrinsic("llvm.amdgcn.permlanex16",
                     {value, value, constant(0x76543210), constant(static_cast<int>(0xFEDCBA98)),
                      flag(true), flag(false)});
  }

  // For gfx1100, LLVM 22 folds the usual move into comparisons that do not exist.
  Value read_lane_of_16(Value value, int lane) override {
    if (chip_.generation != Generation::Gfx11) return AmdInstructions::read_lane_of_16(value, lane);
    return ROCDL::DsSwizzleOp::create(b_, i32_, value, constant(lane << 5 | 16));
  }

  Words mma(const Matrix& matrix, const Factor& a, const Factor& b, const Words& c) override {
    const bool takes_modifiers = chip_.generation == Generation::Gfx125;
    const bool is_fp8 = matrix.factors == Factors::Fp8;
    std::string name = "llvm.amdgcn." + matrix.name;
    Words operands;
    for (const Factor* x : {&a, &b}) {
      if (is_fp8) name += fp8_format(x->type).fraction_bits == 2 ? ".bf8" : ".fp8";
      if (takes_modifiers && !is_fp8) operands.push_back(flag(false));
      // RDNA's are older than LLVM's type for bf16.
      const Type half =
          x->type == DType::BF16 && !takes_modifiers ? b_.getI16Type() : b_.type(x->type);
      const Value words = vector_of(b_, x->words);
      operands.push_back(is_fp8 ? words
                                : bitcast(words, VectorType::get(2 * std::ssize(x->words), half)));
    }
    if (takes_modifiers) operands.push_back(short_constant(0));
    const Value sum = operands.emplace_back(vector_of(b_, c));
    if (takes_modifiers) operands.append(2, flag(false));
    return elements(intrinsic(name, operands, sum.getType()));
  }

  Words widen_all(ArrayRef<Bytes> words, DType type) override {
    if (!converts_eights() || !chip_.converts(type)) return Instructions::widen_all(words, type);
    const Words sorted = llvm::map_to_vector(words, [&](const Bytes& bytes) {
      return llvm::is_sorted(bytes.order) ? bytes.word
                                          : permute(bytes.word, bytes.word, bytes.order);
    });
    return convert_eights(sorted, Words(sorted.size(), constant(kUnitScales)), b_.getF16Type());
  }

  // The upper half of the wave takes its scales from the lower one.
  Words unpack_all(const Words& words, const Words& scales, const Layout& scale_layout,
                   int exponent) override {
    bool is_shared = converts_eights() && scale_layout.lanes.back() == Coord{};
    for (std::size_t i = 0; i + 1 < scales.size(); i += 2) is_shared &= scales[i] == scales[i + 1];
    if (!is_shared) return Instructions::unpack_all(words, scales, scale_layout, exponent);
    const Words exponents = llvm::map_to_vector(
        scales, [&](Value scale) { return (Expr(b_, bitcast(scale, i32_)) >> 23).value(); });
    return convert_eights(words, exponents, b_.getBF16Type());
  }

  // Eight lanes read a row of eight elements each, and eight lanes then hold a column each.
  Words read_matrices(const TileType& tile, int /*column*/, SharedAddress address) override {
    const Layout& layout = tile.layout;
    const int bits = tile.element_bits();
    if (chip_.transposed_read_bytes == 0 || bits > 16 || layout.registers.size() < 3) return {};
    for (int bit = 0; bit < 3; ++bit) {
      if (layout.registers[bit].row == 0 || layout.lanes[bit] != column_step(1 << bit)) return {};
    }
    std::vector<Coord> lanes = layout.lanes;
    std::copy_n(layout.registers.begin(), 3, lanes.begin());
    if (bits == 8) std::swap(lanes[2], lanes[3]);

    const std::vector<Coord> positions = layout.register_positions(tile.shape);
    const Type type = VectorType::get(bits / 4, i32_);
    Words words;
    for (std::size_t i = 0; i < positions.size(); i += 8) {
      const Value from = address(lanes, positions[i]);
      const Value read = bits == 8 ? intrinsic("llvm.amdgcn.ds.load.tr8.b64", from, type)
                                   : intrinsic("llvm.amdgcn.ds.load.tr16.b128", from,
                                               VectorType::get(8, b_.getI16Type()));
      words.append(elements(bitcast(read, type)));
    }
    return words;
  }

  void copy(Value to, const GlobalRead& from) override {
    to = begin_copy(to, from);
    effect("llvm.amdgcn.global.load.async.to.lds.b" + std::to_string(8 * from.bytes),
           {row_or_zeros(from), to, constant(from.column_bytes), constant(0)});
  }

  void wait(int pending) override {
    if (chip_.least_copy_bytes > 0)
      effect("llvm.amdgcn.s.wait.asynccnt", short_constant(copies_in(pending)));
    waits_for_all_ = pending == 0;
  }

  // A fence also waits for every load in flight, so only a barrier after a wait for all has them.
  // Stores have a counter of their own here, and each of a block's two compute units a cache.
  void barrier(tile::Scope scope) override {
    constexpr int kOnlySharedAccesses = 0xFC07;
    const bool fences = std::exchange(waits_for_all_, false) && scope == tile::Scope::Block;
    if (fences) LLVM::FenceOp::create(b_, LLVM::AtomicOrdering::release, "workgroup");
    if (chip_.generation == Generation::Gfx11) {
      ROCDL::SWaitcntOp::create(b_, kOnlySharedAccesses);
      if (scope == tile::Scope::Warp) hold_order();  // The products of those reads stay behind too.
    } else {
      effect("llvm.amdgcn.s.wait.dscnt", short_constant(0));
    }
    if (scope == tile::Scope::Block) ROCDL::SBarrierOp::create(b_);
    if (fences) LLVM::FenceOp::create(b_, LLVM::AtomicOrdering::acquire, "workgroup");
  }

 protected:
  Value convert_pair(Value word, bool upper, DType type) override {
    if (!converts_eights()) return AmdInstructions::convert_pair(word, upper, type);
    return convert_eights({word}, {constant(kUnitScales)}, b_.getF16Type())[upper ? 1 : 0];
  }

  Value widen_nibbles(const Nibbles& nibbles) override {
    if (!converts_eights()) return AmdInstructions::widen_nibbles(nibbles);
    return convert_eight(in_one_byte(nibbles).value(), constant(kUnitScales),
                         b_.getF16Type())[nibbles.low.index / 2];
  }

 private:
  bool converts_eights() const { return chip_.conversions == Conversions::Eights; }
  Value flag(bool value) { return b_.fill({.element = b_.getI1Type()}, value ? 1 : 0).value(); }
  Value short_constant(int value) { return b_.fill({.element = b_.getI16Type()}, value).value(); }
  void effect(const std::string& name, ValueRange operands) {
    LLVM::CallIntrinsicOp::create(b_, b_.getStringAttr(name), operands);
  }

  /// A word of 4-bit codes, or a vector of two words of e4m3.
  Words convert_eight(Value codes, Value exponent, Type element) {
    const std::string name = std::string("llvm.amdgcn.cvt.scale.pk8.") +
                             (element.isF16() ? "f16" : "bf16") +
                             (codes.getType() == i32_ ? ".fp4" : ".fp8");
    return elements(
        bitcast(intrinsic(name, {codes, exponent, constant(0)}, VectorType::get(8, element)),
                VectorType::get(4, i32_)));
  }

  /// Words of e4m3, of which each two share an exponent.
  Words convert_eights(const Words& words, const Words& exponents, Type element) {
    Words halves;
    for (std::size_t i = 0; i < words.size(); i += 2) {
      const Value codes = vector_of(b_, {words[i], words[std::min(i + 1, words.size() - 1)]});
      halves.append(convert_eight(codes, exponents[i], element));
    }
    halves.truncate(2 * words.size());
    return halves;
  }

  bool waits_for_all_ = false;
};

}  // namespace

std::unique_ptr<Instructions> make_wave32_instructions(Builder& builder, const AmdChip& chip) {
  return std::make_unique<Wave32Instructions>(builder, chip);
}

}  // namespace attngen::codegen::amd
