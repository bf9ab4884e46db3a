#include "codegen/amd/instructions.h"

#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVMIR/Dialect/ROCDL/ROCDLToLLVMIRTranslation.h"

namespace attngen::codegen::amd {
namespace {

using namespace mlir;

constexpr int kConstantSpace = 4;
constexpr int kBufferSpace = 8;
constexpr StringLiteral kZeros = "attngen_zeros";
constexpr int kZerosBytes = 2048;  // Longer than any row.

}  // namespace

void register_rocdl(DialectRegistry& registry) { registerROCDLDialectTranslation(registry); }

AmdInstructions::AmdInstructions(Builder& b, const AmdChip& chip, int buffer_flags)
    : Instructions(b),
      chip_(chip),
      copies_(b.getArrayAttr(
          {LLVM::AliasScopeAttr::get(LLVM::AliasScopeDomainAttr::get(b.getContext()))})),
      buffer_flags_(buffer_flags) {}

void AmdInstructions::finish_kernel(Operation* function, int threads) {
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

Value AmdInstructions::thread_id() { return ROCDL::ThreadIdXOp::create(b_, i32_); }
Value AmdInstructions::block_id() { return ROCDL::BlockIdXOp::create(b_, i32_); }
Value AmdInstructions::block_count() {
  // The first hidden argument. ROCDL's operation would call ROCm's device library.
  const Value hidden = intrinsic("llvm.amdgcn.implicitarg.ptr", {}, pointer(kConstantSpace));
  return LLVM::LoadOp::create(b_, i32_, hidden, 4);
}

Value AmdInstructions::read_lane(Value value, Value lane) {
  return ROCDL::DsBpermuteOp::create(b_, i32_, (Expr(b_, lane) * 4).value(), value);
}
Value AmdInstructions::move_in_row(Value value, int control) {
  constexpr int kAll = 0xF;
  return ROCDL::DPPUpdateOp::create(b_, i32_, constant(0), value, control, kAll, kAll, true);
}
Value AmdInstructions::read_lane_of_16(Value value, int lane) {
  constexpr int kBroadcast = 0x150;  // It folds into the instruction that uses it.
  return move_in_row(value, kBroadcast + lane);
}
Value AmdInstructions::uniform(Value value) {
  return ROCDL::ReadfirstlaneOp::create(b_, i32_, value);
}
Value AmdInstructions::any_lane(Value condition) {
  const Expr votes(b_, ROCDL::BallotOp::create(b_, b_.getIntegerType(chip_.lanes), condition));
  return (~equal(votes, 0)).value();
}

Value AmdInstructions::exp2(Value value) { return ROCDL::ROCDLExp2::create(b_, f32_, value); }
Value AmdInstructions::log2(Value value) { return ROCDL::ROCDLLog::create(b_, f32_, value); }
Value AmdInstructions::tanh(Value value) {
  const Expr x(b_, value);
  const Expr power(b_, exp2((x * (2 * llvm::numbers::log2e)).value()));
  const Expr inverse(b_, ROCDL::ROCDLRcp::create(b_, f32_, (power + 1).value()));
  // Near 0 the formula cancels, and x itself is closer.
  constexpr double kLinearBelow = 1.0 / 128;
  return select(abs(x) < kLinearBelow, x, fma(inverse, -2, 1)).value();
}

Value AmdInstructions::permute(Value low, Value high, std::array<int, 4> bytes) {
  const int selector = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
  return intrinsic("llvm.amdgcn.perm", {high, low, constant(selector)});
}

Value AmdInstructions::narrow(Value low, Value high, Type element, bool roughly) {
  if (!roughly && element.isF16() && !chip_.converts_to_halves()) {
    // LLVM would fuse an FMA with this rounding, and so give other bits than other chips do.
    for (Value* value : {&low, &high}) *value = assembly(f32_, "", "=v,0", *value);
  }
  if (!roughly || !element.isBF16() || chip_.converts_to_halves()) {
    return Instructions::narrow(low, high, element, roughly);
  }
  const auto biased = [&](Value value) {
    return (Expr(b_, bitcast(value, i32_)) + 0x8000).value();
  };
  return permute(biased(low), biased(high), {2, 3, 6, 7});
}

Value AmdInstructions::quantise(std::array<Value, 4> values, DType type, bool roughly) {
  if (!chip_.converts(type)) return Instructions::quantise(values, type, roughly);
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

std::array<Value, 2> AmdInstructions::widen(Value word, std::array<int, 4> order, DType type) {
  // e5m2 needs only its bytes moved, which no conversion beats.
  const bool converts =
      chip_.converts(type) || (type == DType::E5M2FNUZ && chip_.e4m3_encoding == DType::E4M3FNUZ);
  if (!converts) {
    return {widen_by_bits(word, order[0], order[1], type),
            widen_by_bits(word, order[2], order[3], type)};
  }
  if (!llvm::is_sorted(order)) word = permute(word, word, order);
  return {convert_pair(word, false, type), convert_pair(word, true, type)};
}

Value AmdInstructions::fetch(const GlobalRead& from, Type type) {
  open_group();
  if (from.gathers) {
    return LLVM::LoadOp::create(b_, type, advance(b_, row_or_zeros(from), from.column_bytes),
                                from.alignment());
  }
  return ROCDL::RawPtrBufferLoadOp::create(
      b_, type, buffer(from), (lane_offset(from) + from.column_bytes).value(),
      codegen::narrow(from.row_bytes).value(), constant(0), {}, {}, {});
}

Value AmdInstructions::begin_copy(Value to, const GlobalRead& from) {
  open_group();
  ++group_copies_;
  return advance(b_, to, -from.column_bytes);  // The instruction's offset moves both ends.
}

// Scalar loads return in any order, so one use among them would wait for all that came before.
Words AmdInstructions::together(const Words& scalars) {
  if (scalars.size() < 2) return scalars;
  std::vector<std::string> constraints(scalars.size(), "=s");
  for (std::size_t i = 0; i < scalars.size(); ++i) constraints.push_back(std::to_string(i));
  const Type type = LLVM::LLVMStructType::getLiteral(
      b_.getContext(), llvm::to_vector(ValueRange(scalars).getTypes()));
  const Value tie = assembly(type, "", llvm::join(constraints, ","), scalars);
  return llvm::map_to_vector(
      llvm::seq<std::int64_t>(std::ssize(scalars)),
      [&](std::int64_t i) -> Value { return LLVM::ExtractValueOp::create(b_, tie, i); });
}

void AmdInstructions::commit() {
  if (group_copies_ > 0) {
    least_copies_ = std::min(least_copies_.value_or(group_copies_), group_copies_);
  }
  group_copies_ = 0;
  if (std::exchange(group_is_open_, false)) hold_order();
}

Value AmdInstructions::widen_nibbles(const Nibbles& nibbles) {
  const int byte = nibbles.low.index / 2;
  const Value low = raised(nibbles.low).value();
  const Value bytes = permute(low, raised(nibbles.high).value(), {byte, byte, byte + 4, byte + 4});
  return (shifted_right(bytes, 3) & twice(0x8E00)).value();
}

/// Each half of a word, with its sign.
Expr AmdInstructions::shifted_right(Value word, int bits) {
  const Type shorts = VectorType::get(2, b_.getI16Type());
  const Value halves = bitcast(word, shorts);
  return {b_,
          bitcast(LLVM::AShrOp::create(b_, halves, bitcast(constant(twice(bits)), shorts)), i32_)};
}

Value AmdInstructions::assembly(Type result, StringRef text, StringRef constraints,
                                ValueRange operands, bool is_volatile) {
  auto op = LLVM::InlineAsmOp::create(
      b_, TypeRange{result}, operands,
      ArrayRef{b_.getNamedAttr("asm_string", b_.getStringAttr(text)),
               b_.getNamedAttr("constraints", b_.getStringAttr(constraints))});
  op.setHasSideEffects(is_volatile);
  return op.getRes();
}

Type AmdInstructions::pointer(int space) {
  return LLVM::LLVMPointerType::get(b_.getContext(), space);
}

Words AmdInstructions::elements(Value vector) {
  const auto count = static_cast<int>(cast<VectorType>(vector.getType()).getNumElements());
  return llvm::map_to_vector(llvm::seq(count), [&](int i) { return element_of(b_, vector, i); });
}

/// ROCm 6 loads no later version.
void AmdInstructions::request_code_object_v5(ModuleOp module) {
  if (!module.getOps<LLVM::ModuleFlagsOp>().empty()) return;
  OpBuilder at_end = OpBuilder::atBlockEnd(module.getBody());
  const auto flag = LLVM::ModuleFlagAttr::get(b_.getContext(), LLVM::ModFlagBehavior::Error,
                                              b_.getStringAttr("amdhsa_code_object_version"),
                                              b_.getI32IntegerAttr(500));
  LLVM::ModuleFlagsOp::create(at_end, b_.getLoc(), b_.getArrayAttr({flag}));
}

/// LLVM would move loads to where they need the fewest registers, which undoes a prefetch.
void AmdInstructions::hold_order() { ROCDL::SchedBarrier::create(b_, 0); }
void AmdInstructions::open_group() {
  if (!std::exchange(group_is_open_, true)) hold_order();
}

/// Each run of rows gets a buffer of its own, so a cache may have any size.
Value AmdInstructions::buffer(const GlobalRead& from) {
  const Value no_stride = b_.fill({.element = b_.getI16Type()}, 0).value();
  return ROCDL::MakeBufferRsrcOp::create(
      b_, pointer(kBufferSpace), global_pointer(from.base), no_stride,
      b_.fill({.element = b_.getI64Type()}, kRunSpanBytes).value(), constant(buffer_flags_));
}

/// An offset past the buffer's end reads zeros.
Expr AmdInstructions::lane_offset(const GlobalRead& from) {
  return select(from.valid, codegen::narrow(from.lane_bytes), -kRunSpanBytes);
}

/// Skipping the load of a masked row would upset the count of loads in flight.
Value AmdInstructions::row_or_zeros(const GlobalRead& from) {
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

Value AmdInstructions::convert_pair(Value word, bool upper, DType type) {
  const Type floats = VectorType::get(2, f32_);
  // The short form that LLVM takes reaches only 128 of RDNA4's registers, and so makes it spill.
  const bool needs_long_form = chip_.generation == Generation::Gfx12 && !upper;
  const Words pair =
      elements(needs_long_form ? assembly(floats, "v_cvt_pk_f32_fp8_e64 $0, $1", "=v,v", word)
               : type == chip_.e4m3_encoding
                   ? ROCDL::CvtPkF32Fp8Op::create(b_, floats, word, upper).getResult()
                   : ROCDL::CvtPkF32Bf8Op::create(b_, floats, word, upper).getResult());
  return bitcast(ROCDL::CvtPkRtz::create(b_, halves_, pair[0], pair[1]), i32_);
}

Value AmdInstructions::widen_by_bits(Value word, int low, int high, DType type) {
  if (type == DType::E5M2 || type == DType::E5M2FNUZ) return widen_e5m2(word, low, high, type);
  // The sign stays in bit 15. Subnormals stay subnormal, so every finite code is exact.
  return (shifted_right(spread(word, low, high).value(), 1) & twice(0xBF80)).value();
}

}  // namespace attngen::codegen::amd
