#include "codegen/amd/instructions.h"

#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVMIR/Dialect/ROCDL/ROCDLToLLVMIRTranslation.h"

#include "codegen/threads/instructions.h"

namespace attngen::codegen::amd {
namespace {

using namespace mlir;
using layout::column_step;

constexpr int kConstantSpace = 4;
constexpr int kBufferSpace = 8;
constexpr int kRawBufferFlags = 0x00027000;
constexpr StringLiteral kZeros = "attngen_zeros";
constexpr int kZerosBytes = 2048;  // Longer than any row.

/// The operand of s_waitcnt.
constexpr int counts(int memory_loads, int shared_accesses) {
  constexpr int kNoExportWait = 7 << 4;
  return (memory_loads & 15) | kNoExportWait | shared_accesses << 8 | (memory_loads >> 4) << 14;
}
constexpr int kMostLoads = 63;
constexpr int kMostSharedAccesses = 15;

class AmdInstructions : public Instructions {
 public:
  AmdInstructions(Builder& b, const AmdChip& chip) : Instructions(b), chip_(chip) {}

  void finish_kernel(Operation* function, int threads) override {
    auto kernel = cast<LLVM::LLVMFuncOp>(function);
    kernel->setAttr("rocdl.kernel", b_.getUnitAttr());
    kernel->setAttr("rocdl.reqd_work_group_size", b_.getDenseI32ArrayAttr({threads, 1, 1}));
    kernel->setAttr("rocdl.max_flat_work_group_size", b_.getI32IntegerAttr(threads));
    // In IEEE mode, each operand of a maximum takes an instruction to quiet signalling NaNs.
    // The matrix unit's sums stay in ordinary registers, where the softmax can reach them. A warp
    // with a register file to itself may spill to the accumulators.
    const char* accumulators = threads <= kRegisterFiles * chip_.lanes ? "0,256" : "0";
    kernel.setPassthroughAttr(
        b_.getArrayAttr({b_.getStrArrayAttr({"amdgpu-ieee", "false"}),
                         b_.getStrArrayAttr({"amdgpu-agpr-alloc", accumulators})}));
    request_code_object_v5(kernel->getParentOfType<ModuleOp>());
    kernel.walk([&](LLVM::LoadOp load) {
      if (load.getAddr().getType().getAddressSpace() == kSharedSpace) {
        load.setNoaliasScopesAttr(copies_);
      } else if (!own_loads_.contains(load)) {
        load.setInvariant(true);  // Then an address that all lanes share takes a scalar load.
      }
    });
  }

  Value thread_id() override { return ROCDL::ThreadIdXOp::create(b_, i32_); }
  Value block_id() override { return ROCDL::BlockIdXOp::create(b_, i32_); }
  Value block_count() override {
    // The first hidden argument. ROCDL's operation would call ROCm's device library.
    const Value hidden = intrinsic("llvm.amdgcn.implicitarg.ptr", {}, pointer(kConstantSpace));
    return LLVM::LoadOp::create(b_, i32_, hidden, 4);
  }

  Value read_lane(Value value, Value lane) override {
    return ROCDL::DsBpermuteOp::create(b_, i32_, (Expr(b_, lane) * 4).value(), value);
  }
  Value read_lane_xor(Value value, int bits) override {
    constexpr int kHalf = 32;
    if (bits >= kHalf) return read_lane(value, (Expr(b_, thread_id()) ^ bits).value());
    return ROCDL::DsSwizzleOp::create(b_, i32_, value, constant(bits << 10 | (kHalf - 1)));
  }
  Value read_lane_of_16(Value value, int lane) override {
    constexpr int kBroadcast =
        0x150;  // row_newbcast, which folds into the instruction that uses it
    constexpr int kAll = 0xF;
    return ROCDL::DPPUpdateOp::create(b_, i32_, constant(0), value, kBroadcast + lane, kAll, kAll,
                                      true);
  }
  Value uniform(Value value) override { return ROCDL::ReadfirstlaneOp::create(b_, i32_, value); }
  Value any_lane(Value condition) override {
    const Expr votes(b_, ROCDL::BallotOp::create(b_, b_.getI64Type(), condition));
    return (~equal(votes, 0)).value();
  }

  Value exp2(Value value) override { return ROCDL::ROCDLExp2::create(b_, f32_, value); }
  Value log2(Value value) override { return ROCDL::ROCDLLog::create(b_, f32_, value); }
  Value tanh(Value value) override {
    const Expr x(b_, value);
    const Expr power(b_, exp2((x * (2 * llvm::numbers::log2e)).value()));
    const Expr inverse(b_, ROCDL::ROCDLRcp::create(b_, f32_, (power + 1).value()));
    // Near 0 the formula cancels, and x itself is closer.
    constexpr double kLinearBelow = 1.0 / 128;
    return select(abs(x) < kLinearBelow, x, fma(inverse, -2, 1)).value();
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

  Value permute(Value low, Value high, std::array<int, 4> bytes) override {
    const int selector = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
    return intrinsic("llvm.amdgcn.perm", {high, low, constant(selector)});
  }

  Value narrow(Value low, Value high, Type element, bool roughly) override {
    if (!roughly && element.isF16()) {
      // LLVM would fuse an FMA with this rounding, and so give other bits than other chips do.
      for (Value* value : {&low, &high}) *value = intrinsic("llvm.arithmetic.fence", *value);
    }
    if (!roughly || !element.isBF16() || chip_.converts_pairs) {
      return Instructions::narrow(low, high, element, roughly);
    }
    const auto biased = [&](Value value) {
      return (Expr(b_, bitcast(value, i32_)) + 0x8000).value();
    };
    return permute(biased(low), biased(high), {2, 3, 6, 7});
  }

  Value quantise(std::array<Value, 4> values, DType type, bool roughly) override {
    if (type != chip_.e4m3_encoding) return Instructions::quantise(values, type, roughly);
    // The conversion turns overflow into NaN, and a minimum would hide a NaN.
    const float largest = fp8_format(type).largest;
    for (Value& value : roughly ? MutableArrayRef<Value>() : values) {
      const Expr x(b_, value);
      value = select(x > largest, largest, select(x < -largest, -largest, x)).value();
    }
    const Value low =
        ROCDL::CvtPkFp8F32Op::create(b_, i32_, values[0], values[1], constant(0), false);
    return ROCDL::CvtPkFp8F32Op::create(b_, i32_, values[2], values[3], low, true);
  }

  std::array<Value, 2> widen(Value word, std::array<int, 4> order, DType type) override {
    // e5m2 needs only its bytes moved, which no conversion beats.
    const bool converts = type == chip_.e4m3_encoding ||
                          (type == DType::E5M2FNUZ && chip_.e4m3_encoding == DType::E4M3FNUZ);
    if (!converts) {
      return {widen_by_bits(word, order[0], order[1], type),
              widen_by_bits(word, order[2], order[3], type)};
    }
    if (!llvm::is_sorted(order)) word = permute(word, word, order);
    return {convert_pair(word, false, type), convert_pair(word, true, type)};
  }

  std::array<Value, 2> unpack(Value word, Value scale, int exponent) override {
    if (!chip_.converts_pairs) return Instructions::unpack(word, scale, exponent);
    const auto pair = [&](bool upper) {
      return bitcast(ROCDL::CvtScaleF32PkBf16Fp8Op::create(b_, VectorType::get(2, b_.getBF16Type()),
                                                           word, scale, upper),
                     i32_);
    };
    return {pair(false), pair(true)};
  }

  Value unpack_nibbles(const Nibbles& nibbles, Type element, int exponent,
                       const Chip& chip) override {
    if (!chip_.converts_pairs || !nibbles.have_powers || !nibbles.share_scale() || exponent != 0) {
      return Instructions::unpack_nibbles(nibbles, element, exponent, chip);
    }
    return convert_nibbles(nibbles, scale_of(nibbles.low, /*is_power=*/true), element);
  }

  Value exchange_word(Value /*word*/, const Layout& /*from*/, const Layout& /*to*/) override {
    return {};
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

  Value fetch(const GlobalRead& from, Type type) override {
    open_group();
    if (from.gathers) {
      return LLVM::LoadOp::create(b_, type, advance(b_, row_or_zeros(from), from.column_bytes),
                                  from.alignment());
    }
    return ROCDL::RawPtrBufferLoadOp::create(
        b_, type, buffer(from), (lane_offset(from) + from.column_bytes).value(),
        codegen::narrow(from.row_bytes).value(), constant(0), {}, {}, {});
  }

  void copy(Value to, const GlobalRead& from) override {
    open_group();
    ++group_copies_;
    to = advance(b_, to, -from.column_bytes);  // The instruction's offset moves both ends.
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

  // Scalar loads return in any order, so one use among them would wait for all that came before.
  Words together(const Words& scalars) override {
    if (scalars.size() < 2) return scalars;
    std::vector<std::string> constraints(scalars.size(), "=s");
    for (std::size_t i = 0; i < scalars.size(); ++i) constraints.push_back(std::to_string(i));
    const Type type = LLVM::LLVMStructType::getLiteral(
        b_.getContext(), llvm::to_vector(ValueRange(scalars).getTypes()));
    auto tie = LLVM::InlineAsmOp::create(
        b_, TypeRange{type}, scalars,
        ArrayRef{b_.getNamedAttr("asm_string", b_.getStringAttr("")),
                 b_.getNamedAttr("constraints", b_.getStringAttr(llvm::join(constraints, ",")))});
    return llvm::map_to_vector(
        llvm::seq<std::int64_t>(std::ssize(scalars)),
        [&](std::int64_t i) -> Value { return LLVM::ExtractValueOp::create(b_, tie.getRes(), i); });
  }

  void mark_own(Operation* load) override { own_loads_.insert(load); }

  void commit() override {
    if (group_copies_ > 0) {
      least_copies_ = std::min(least_copies_.value_or(group_copies_), group_copies_);
    }
    group_copies_ = 0;
    if (std::exchange(group_is_open_, false)) hold_order();
  }

  void wait(int pending) override {
    const int loads = std::min(pending * least_copies_.value_or(0), kMostLoads);
    ROCDL::SWaitcntOp::create(b_, counts(loads, kMostSharedAccesses));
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
  Value widen_nibbles(const Nibbles& nibbles) override {
    if (chip_.converts_pairs) return convert_nibbles(nibbles, b_.f32(1), b_.getF16Type());
    const int byte = nibbles.low.index / 2;
    const Value low = raised(nibbles.low).value();
    const Value bytes =
        permute(low, raised(nibbles.high).value(), {byte, byte, byte + 4, byte + 4});
    return (shifted_right(bytes, 3) & twice(0x8E00)).value();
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

  /// Each half of a word, with its sign.
  Expr shifted_right(Value word, int bits) {
    const Type shorts = VectorType::get(2, b_.getI16Type());
    const Value halves = bitcast(word, shorts);
    return {b_, bitcast(LLVM::AShrOp::create(b_, halves, bitcast(constant(twice(bits)), shorts)),
                        i32_)};
  }

  Type pointer(int space) { return LLVM::LLVMPointerType::get(b_.getContext(), space); }

  Words elements(Value vector) {
    const auto count = static_cast<int>(cast<VectorType>(vector.getType()).getNumElements());
    return llvm::map_to_vector(llvm::seq(count), [&](int i) { return element_of(b_, vector, i); });
  }

  /// ROCm 6 loads no later version.
  void request_code_object_v5(ModuleOp module) {
    if (!module.getOps<LLVM::ModuleFlagsOp>().empty()) return;
    OpBuilder at_end = OpBuilder::atBlockEnd(module.getBody());
    const auto flag = LLVM::ModuleFlagAttr::get(b_.getContext(), LLVM::ModFlagBehavior::Error,
                                                b_.getStringAttr("amdhsa_code_object_version"),
                                                b_.getI32IntegerAttr(500));
    LLVM::ModuleFlagsOp::create(at_end, b_.getLoc(), b_.getArrayAttr({flag}));
  }

  /// LLVM would move loads to where they need the fewest registers, which undoes a prefetch.
  void hold_order() { ROCDL::SchedBarrier::create(b_, 0); }
  void open_group() {
    if (!std::exchange(group_is_open_, true)) hold_order();
  }

  /// Each run of rows gets a buffer of its own, so a cache may have any size.
  Value buffer(const GlobalRead& from) {
    const Value no_stride = b_.fill({.element = b_.getI16Type()}, 0).value();
    return ROCDL::MakeBufferRsrcOp::create(
        b_, pointer(kBufferSpace), global_pointer(from.base), no_stride,
        b_.fill({.element = b_.getI64Type()}, kRunSpanBytes).value(), constant(kRawBufferFlags));
  }

  /// An offset past the buffer's end reads zeros.
  static Expr lane_offset(const GlobalRead& from) {
    return select(from.valid, codegen::narrow(from.lane_bytes), -kRunSpanBytes);
  }

  /// Skipping the load of a masked row would upset the count of loads in flight.
  Value row_or_zeros(const GlobalRead& from) {
    auto module = b_.getInsertionBlock()->getParentOp()->getParentOfType<ModuleOp>();
    auto zeros = module.lookupSymbol<LLVM::GlobalOp>(kZeros);
    if (!zeros) {
      OpBuilder at_start = OpBuilder::atBlockBegin(module.getBody());
      zeros = LLVM::GlobalOp::create(
          at_start, b_.getLoc(), LLVM::LLVMArrayType::get(b_.getI8Type(), kZerosBytes), true,
          LLVM::Linkage::Internal, kZeros, b_.getStringAttr(std::string(kZerosBytes, '\0')), 16,
          kGlobalSpace);
    }
    return LLVM::SelectOp::create(b_, from.valid.value(), global_pointer(from.row()),
                                  LLVM::AddressOfOp::create(b_, zeros));
  }

  Value convert_pair(Value word, bool upper, DType type) {
    if (chip_.converts_pairs) {
      return bitcast(
          ROCDL::CvtScaleF32PkF16Fp8Op::create(b_, halves_, word, b_.f32(1).value(), upper), i32_);
    }
    const Type floats = VectorType::get(2, f32_);
    const Words pair =
        elements(type == DType::E4M3FNUZ
                     ? ROCDL::CvtPkF32Fp8Op::create(b_, floats, word, upper).getResult()
                     : ROCDL::CvtPkF32Bf8Op::create(b_, floats, word, upper).getResult());
    return bitcast(ROCDL::CvtPkRtz::create(b_, halves_, pair[0], pair[1]), i32_);
  }

  Value widen_by_bits(Value word, int low, int high, DType type) {
    if (type == DType::E5M2 || type == DType::E5M2FNUZ) return widen_e5m2(word, low, high, type);
    // The sign stays in bit 15. Subnormals stay subnormal, so every finite code is exact.
    return (shifted_right(spread(word, low, high).value(), 1) & twice(0xBF80)).value();
  }

  const AmdChip& chip_;
  Type f32_ = b_.getF32Type();
  /// Reads of shared memory claim not to alias the copies. Otherwise LLVM would wait for all copies
  /// before each read, and not only for those that the schedule names.
  ArrayAttr copies_ = b_.getArrayAttr(
      {LLVM::AliasScopeAttr::get(LLVM::AliasScopeDomainAttr::get(b_.getContext()))});
  llvm::DenseSet<Operation*> own_loads_;
  bool group_is_open_ = false;
  int group_copies_ = 0;
  std::optional<int> least_copies_;
};

}  // namespace

void register_rocdl(DialectRegistry& registry) { registerROCDLDialectTranslation(registry); }

std::unique_ptr<Instructions> make_instructions(Builder& builder, const AmdChip& chip) {
  return std::make_unique<AmdInstructions>(builder, chip);
}

}  // namespace attngen::codegen::amd
