#include "codegen/nvidia/instructions.h"

#include <bit>

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"

#include "codegen/nvidia/groups.h"

namespace attngen::codegen::nvidia {
namespace {

using namespace mlir;
using layout::column_step;
using layout::row_step;

/// What a warp holds of one 8 x 8 matrix of 16-bit units after ldmatrix: one word a lane.
Layout matrix_layout(int element_bytes, bool transposed) {
  const int unit = 2 / element_bytes;
  if (!transposed) return Layout::row_major(2 * unit, 4, 32);
  Layout layout{
      {row_step(1)},
      {row_step(2), row_step(4), column_step(unit), column_step(2 * unit), column_step(4 * unit)}};
  return unit == 1 ? layout : layout.packing({column_step(1)});
}

/// Whether each word of `layout` is such a matrix.
bool is_made_of(const Layout& layout, const Layout& matrix) {
  return layout.lanes == matrix.lanes && layout.registers.size() >= matrix.registers.size() &&
         std::equal(matrix.registers.begin(), matrix.registers.end(), layout.registers.begin());
}

/// The steps between the first 1, 2 or 4 of `matrices`, as many as one ldmatrix can read: they must
/// differ from the first in single bits, which lanes 8 to 31 then supply.
std::vector<Coord> matrix_steps(ArrayRef<Coord> matrices, int column) {
  const Coord first = matrices[0] + column_step(column);
  std::vector<Coord> steps;
  for (std::size_t count = 1; count < 4 && 2 * count <= matrices.size(); count *= 2) {
    const Coord step = matrices[count] - matrices[0];
    if (step.row < 0 || step.column < 0 || (step.row != 0 && step.column != 0) ||
        !std::has_single_bit(static_cast<unsigned>(step.row + step.column)) ||
        ((first.row & step.row) | (first.column & step.column)) != 0 ||
        matrices[2 * count - 1] != matrices[count - 1] + step) {
      break;
    }
    steps.push_back(step);
  }
  return steps;
}

class NvidiaInstructions : public Instructions {
 public:
  NvidiaInstructions(Builder& b, const NvidiaChip& chip) : Instructions(b), chip_(chip) {}

  void finish_kernel(Operation* function, int threads) override {
    function->setAttr(NVVM::NVVMDialect::getKernelFuncAttrName(), b_.getUnitAttr());
    function->setAttr(NVVM::NVVMDialect::getMaxntidAttrName(), b_.getDenseI32ArrayAttr({threads}));
    // Without this, ptxas may spill to reach an occupancy that shared memory rules out anyway.
    function->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(), b_.getI32IntegerAttr(1));
  }

  Value thread_id() override { return NVVM::ThreadIdXOp::create(b_, i32_); }
  Value block_id() override { return NVVM::BlockIdXOp::create(b_, i32_); }
  Value block_count() override { return NVVM::GridDimXOp::create(b_, i32_); }

  Value read_lane(Value value, Value lane) override {
    return shuffle(value, lane, NVVM::ShflKind::idx);
  }
  Value read_lane_xor(Value value, int bits) override {
    return shuffle(value, constant(bits), NVVM::ShflKind::bfly);
  }
  Value uniform(Value value) override { return read_lane(value, constant(0)); }
  Value read_lane_of_4(Value value, int lane) override {
    constexpr int kSegmentsOf4 = 0x1C1F;
    return NVVM::ShflOp::create(b_, i32_, all_lanes(), value, constant(lane),
                                constant(kSegmentsOf4), NVVM::ShflKind::idx, UnitAttr());
  }
  Value any_lane(Value condition) override {
    return NVVM::VoteSyncOp::create(b_, b_.getI1Type(), all_lanes(), condition,
                                    NVVM::VoteSyncKind::any);
  }

  Value exp2(Value value) override { return intrinsic("llvm.nvvm.ex2.approx.ftz", value); }
  Value log2(Value value) override { return intrinsic("llvm.nvvm.lg2.approx.ftz.f", value); }
  Value tanh(Value value) override {
    return LLVM::TanhOp::create(b_, value, LLVM::FastmathFlags::afn);
  }

  void follow() override {
    if (!chip_.overlaps_launches) return;
    NVVM::GriddepcontrolOp::create(b_, NVVM::GridDepActionKind::wait);
    NVVM::GriddepcontrolOp::create(b_, NVVM::GridDepActionKind::launch_dependents);
  }

  GroupInstructions* groups() override { return groups_.get(); }

  Words mma(const Matrix& matrix, const Factor& a, const Factor& b, const Words& c) override {
    if (matrix.factors == Factors::Fp8) {
      // NVVM's operation refuses FP8.
      const std::string name = ("llvm.nvvm." + Twine(matrix.name) + ".row.col.f32." +
                                to_string(a.type) + "." + to_string(b.type) + ".f32")
                                   .str();
      return fields(intrinsic(name, llvm::to_vector(llvm::concat<const Value>(a.words, b.words, c)),
                              tuple(b_.getF32Type(), 4)));
    }
    const Type element = b_.type(a.type);
    const auto factors = [&](const Words& words) {
      return llvm::map_to_vector(
          words, [&](Value word) { return element.isF16() ? bitcast(word, halves_) : word; });
    };
    const NVVM::MMATypes type = element.isF16() ? NVVM::MMATypes::f16 : NVVM::MMATypes::bf16;
    const Words a_factors = factors(a.words);
    const Words b_factors = factors(b.words);
    return fields(NVVM::MmaOp::create(b_, tuple(b_.getF32Type(), 4), a_factors, b_factors, c,
                                      {16, 8, 16}, std::nullopt, std::nullopt, {{type, type}},
                                      {{NVVM::MMALayout::row, NVVM::MMALayout::col}}));
  }

  Value permute(Value low, Value high, std::array<int, 4> bytes) override {
    const int selector = bytes[0] | bytes[1] << 4 | bytes[2] << 8 | bytes[3] << 12;
    return intrinsic("llvm.nvvm.prmt", {low, high, constant(selector)});
  }

  Value quantise(std::array<Value, 4> values, DType type, bool roughly) override {
    if (!chip_.converts_fp8 || !fp8_format(type).has_negative_zero) {
      return Instructions::quantise(values, type, roughly);
    }
    const char* name =
        type == DType::E4M3 ? "llvm.nvvm.ff.to.e4m3x2.rn" : "llvm.nvvm.ff.to.e5m2x2.rn";
    const auto pair = [&](int low) {
      return intrinsic(name, {values[low + 1], values[low]}, b_.getI16Type());
    };
    return bitcast(vector_of(b_, {pair(0), pair(2)}), i32_);
  }

  std::array<Value, 2> widen(Value word, std::array<int, 4> order, DType type) override {
    if (!has_conversion(chip_, type)) {
      return {widen_by_bits(word, order[0], order[1], type),
              widen_by_bits(word, order[2], order[3], type)};
    }
    if (!llvm::is_sorted(order)) word = permute(word, constant(0), order);
    const Value pairs = bitcast(word, VectorType::get(2, b_.getI16Type()));
    const auto convert_pair = [&](int index) {
      const Value pair = LLVM::ExtractElementOp::create(b_, pairs, constant(index));
      return bitcast(intrinsic("llvm.nvvm.e4m3x2.to.f16x2.rn", pair, halves_), i32_);
    };
    return {convert_pair(0), convert_pair(1)};
  }

  // One multiplication serves two bf16.
  std::array<Value, 2> unpack(Value word, Value scale, int /*exponent*/) override {
    const auto times = [&](Value pair, Value factor) {
      return multiply(pair, factor, b_.getBF16Type());
    };
    const auto unscaled = [&](int half) {
      if (chip_.converts_fp8) return to_bf16(widen(word, {0, 1, 2, 3}, DType::E4M3)[half], {});
      constexpr unsigned kTwoTo120 = 0x7B80;
      const Expr moved = (sign_extended(word, 2 * half, 2 * half + 1) * (1 << 4)) & twice(0x87F0);
      return times(moved.value(), constant(twice(kTwoTo120)));
    };
    const Value factor = permute(bitcast(scale, i32_), constant(0), {2, 3, 2, 3});
    return {times(unscaled(0), factor), times(unscaled(1), factor)};
  }

  // No chip converts these to bf16, and moving their bits is cheaper than going through f16.
  Value unpack_nibbles(const Nibbles& nibbles, Type element, int exponent,
                       const Chip& chip) override {
    if (!element.isBF16()) return Instructions::unpack_nibbles(nibbles, element, exponent, chip);
    constexpr unsigned kTwoTo126 = 0x7E80;
    const Expr moved = (sign_extended(nibbles) * (1 << 2)) & twice(0x81C0);
    const auto scale = [&](const Nibble& nibble) {
      return bitcast(scale_of(nibble, nibbles.have_powers).value(), i32_);
    };
    const Value low = scale(nibbles.low);
    return multiply(multiply(moved.value(), constant(twice(kTwoTo126)), element),
                    permute(low, scale(nibbles.high), {2, 3, 6, 7}), element);
  }

  Value exchange_word(Value word, const Layout& from, const Layout& to) override {
    const Layout plain = matrix_layout(2, false);
    const Layout turned = matrix_layout(2, true);
    if (!(is_made_of(from, plain) && is_made_of(to, turned)) &&
        !(is_made_of(from, turned) && is_made_of(to, plain))) {
      return {};
    }
    // LLVM has no intrinsic for it. The side effect keeps it where all lanes run it together.
    auto move = assembly("movmatrix.sync.aligned.m8n8.trans.b16 $0, $1;", word);
    move.setHasSideEffects(true);
    return move.getRes();
  }

  Words read_matrices(const TileType& tile, int column, SharedAddress address) override {
    if (tile.element_bits() > 16) return {};
    const int bytes = tile.element_bits() / 8;
    const bool transposed = is_made_of(tile.layout, matrix_layout(bytes, true));
    if (!transposed && !is_made_of(tile.layout, matrix_layout(bytes, false))) return {};

    const std::vector<Coord> positions = tile.layout.register_positions(tile.shape);
    std::vector<Coord> matrices;
    for (std::size_t i = 0; i < positions.size(); i += 4 / bytes) matrices.push_back(positions[i]);
    Words words;
    while (words.size() < matrices.size()) {
      const std::vector<Coord> steps =
          matrix_steps(ArrayRef(matrices).drop_front(words.size()), column);
      std::vector<Coord> lanes{row_step(1), row_step(2), row_step(4)};
      llvm::append_range(lanes, steps);
      const int count = 1 << steps.size();
      words.append(fields(NVVM::LdMatrixOp::create(
          b_, tuple(i32_, count), address(lanes, matrices[words.size()]), count,
          transposed ? NVVM::MMALayout::col : NVVM::MMALayout::row,
          NVVM::LdStMatrixShapeAttr::get(b_.getContext(), 8, 8), NVVM::LdStMatrixEltType::B16)));
    }
    return words;
  }

  void copy(Value to, const GlobalRead& read) override {
    const int bytes = read.bytes;
    const Value from = advance(b_, global_pointer(read.row()), read.column_bytes);
    // Bytes that are read once should bypass L1, but only 16-byte copies can.
    const auto cache =
        bytes == 16 ? NVVM::LoadCacheModifierKind::CG : NVVM::LoadCacheModifierKind::CA;
    NVVM::CpAsyncOp::create(b_, to, from, bytes, cache, select(read.valid, bytes, 0).value());
  }
  void commit() override { NVVM::CpAsyncCommitGroupOp::create(b_); }
  void wait(int pending) override { NVVM::CpAsyncWaitGroupOp::create(b_, pending); }
  void barrier(tile::Scope scope) override {
    if (scope == tile::Scope::Warp) {
      NVVM::SyncWarpOp::create(b_, all_lanes());
    } else {
      NVVM::Barrier0Op::create(b_);
    }
  }

 protected:
  Value widen_nibbles(const Nibbles& nibbles) override {
    if (!chip_.converts_fp4) return ((sign_extended(nibbles) * (1 << 5)) & twice(0x8E00)).value();
    // With LLVM's intrinsic, picking the byte would be an instruction of its own.
    const Twine byte(nibbles.low.index / 2);
    return assembly(
               "{ .reg .b8 byte<4>; mov.b32 {byte0, byte1, byte2, byte3}, $1; "
               "cvt.rn.f16x2.e2m1x2 $0, byte" +
                   byte + "; }",
               in_one_byte(nibbles).value())
        .getRes();
  }

 private:
  LLVM::InlineAsmOp assembly(const Twine& text, Value word) {
    return LLVM::InlineAsmOp::create(
        b_, TypeRange{i32_}, ValueRange{word},
        ArrayRef{b_.getNamedAttr("asm_string", b_.getStringAttr(text)),
                 b_.getNamedAttr("constraints", b_.getStringAttr("=r,r"))});
  }

  Value all_lanes() { return constant(-1); }

  Value shuffle(Value value, Value lane, NVVM::ShflKind kind) {
    return NVVM::ShflOp::create(b_, i32_, all_lanes(), value, lane, constant(chip_.lanes - 1), kind,
                                UnitAttr());
  }

  Type tuple(Type element, int count) {
    if (count == 1) return element;
    return LLVM::LLVMStructType::getLiteral(b_.getContext(), SmallVector<Type>(count, element));
  }

  Words fields(Value value) {
    auto type = dyn_cast<LLVM::LLVMStructType>(value.getType());
    if (!type) return {value};
    return llvm::map_to_vector(
        llvm::seq<std::int64_t>(std::ssize(type.getBody())),
        [&](std::int64_t i) -> Value { return LLVM::ExtractValueOp::create(b_, value, i); });
  }

  Value widen_by_bits(Value word, int low, int high, DType type) {
    if (type == DType::E5M2 || type == DType::E5M2FNUZ) return widen_e5m2(word, low, high, type);
    // The sign extends into bit 15. Subnormals stay subnormal, so every finite code is exact.
    return ((sign_extended(word, low, high) * (1 << 7)) & twice(0xBF80)).value();
  }

  /// Bytes `low` and `high` of a word, as two 16-bit integers.
  Expr sign_extended(Value word, int low, int high) {
    return {b_, permute(word, constant(0), {low, kSignOf + low, high, kSignOf + high})};
  }
  /// The same of the bytes whose upper halves the codes are.
  Expr sign_extended(const Nibbles& nibbles) {
    const int low = nibbles.low.index / 2;
    const int high = low + 4;
    const Value first = raised(nibbles.low).value();
    return {b_, permute(first, raised(nibbles.high).value(),
                        {low, kSignOf + low, high, kSignOf + high})};
  }

  static constexpr int kSignOf = 8;

  const NvidiaChip& chip_;
  std::unique_ptr<GroupInstructions> groups_ =
      chip_.has_groups() ? make_group_instructions(b_, *this) : nullptr;
};

}  // namespace

void register_nvvm(DialectRegistry& registry) { registerNVVMDialectTranslation(registry); }

std::unique_ptr<Instructions> make_instructions(Builder& builder, const NvidiaChip& chip) {
  return std::make_unique<NvidiaInstructions>(builder, chip);
}

}  // namespace attngen::codegen::nvidia
