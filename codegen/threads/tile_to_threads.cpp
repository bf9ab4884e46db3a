// The pass that replaces each tile by the values that one thread holds of it.
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

#include "codegen/backend.h"
#include "codegen/passes.h"
#include "codegen/threads/groups.h"
#include "dialect/attn/attn.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

constexpr StringLiteral kSharedMemory = "attngen_shared";
constexpr int kSharedAlignment = 1024;

bool is_place(Type type) { return isa<tile::SharedType, tile::TmemType, tile::ChannelType>(type); }

/// The types of the words that stand for a value.
SmallVector<Type> word_types(Type type) {
  const Type i32 = IntegerType::get(type.getContext(), 32);
  if (is_place(type)) return {i32};
  if (isa<tile::MapType>(type)) return {LLVM::LLVMPointerType::get(type.getContext())};
  const Fragment fragment{TileType::of(type)};
  return SmallVector<Type>(fragment.word_count(),
                           fragment.per_word() > 1 ? i32 : fragment.type.element);
}

class BlockLowering {
 public:
  BlockLowering(Thread& thread, Value shared_memory, DenseMap<Value, Words>& words)
      : thread_(thread), b_(thread.b), shared_memory_(shared_memory), words_(words) {}

  /// Fills `to`, whose arguments must be the words of those of `from`.
  LogicalResult lower_block(Block& from, Block& to) {
    if (from.getNumArguments() > 0) bind(from.getArguments(), to.getArguments());
    b_.setInsertionPointToEnd(&to);
    for (Operation& op : from) {
      b_.setLoc(op.getLoc());
      if (!llvm::all_of(op.getResultTypes(), [&](Type type) { return fits(type); })) {
        return op.emitOpError("gives a value that does not fit the target's lanes and registers");
      }
      const std::optional<Words> words = lower_op(op);
      if (!words || (words->empty() && op.getNumResults() > 0)) return failure();
      bind(op.getResults(), *words);
    }
    return success();
  }

 private:
  bool fits(Type type) const {
    if (is_place(type)) return true;
    if (!tile::is_tile(type)) return false;
    const Fragment fragment{TileType::of(type)};
    return fragment.positions().size() % fragment.per_word() == 0 &&
           (fragment.type.is_scalar() ||
            1 << fragment.type.layout.lanes.size() == thread_.chip.lanes);
  }

  void bind(ValueRange values, ValueRange words) {
    for (Value value : values) {
      const std::size_t count = word_types(value.getType()).size();
      words_[value] = words.take_front(count);
      words = words.drop_front(count);
    }
  }

  Fragment fragment(Value value) { return {TileType::of(value.getType()), words_.at(value)}; }
  SmallVector<Fragment, 1> fragments(ValueRange values) {
    return llvm::map_to_vector<1>(values, [&](Value value) { return fragment(value); });
  }
  Expr scalar(Value value) { return thread_(words_.at(value).front()); }
  SharedPlace place(Value offset, Value row = {}) {
    return {shared_memory_, scalar(offset), row ? scalar(row) : Expr()};
  }

  std::optional<Words> lower_op(Operation& op) {
    const auto words_of = [&](Value value) -> const Words& { return words_.at(value); };
    if (auto words = lower_group_op(thread_, op, shared_memory_, words_of)) return *words;
    if (auto roles = dyn_cast<tile::RolesOp>(op))
      return succeeded(lower_roles(roles, 0, 0)) ? std::optional(Words()) : std::nullopt;
    if (isa<tile::TileDialect>(op.getDialect())) {
      return op.getNumResults() > 0 ? std::optional(lower_tile_value(op)) : lower_tile_effect(op);
    }
    if (isa<scf::ForOp, scf::IfOp, scf::WhileOp, scf::YieldOp, scf::ConditionOp>(op)) {
      return lower_control(op);
    }
    if (isa<func::ReturnOp>(op)) {
      LLVM::ReturnOp::create(b_, ValueRange());
      return Words();
    }
    if (!isa<arith::ArithDialect, math::MathDialect>(op.getDialect()) || op.getNumResults() != 1 ||
        fragment_of_result(op).per_word() > 1) {
      op.emitOpError("has no per-thread form");
      return std::nullopt;
    }
    return lower_elementwise(op);
  }

  static Fragment fragment_of_result(Operation& op) {
    return {TileType::of(op.getResult(0).getType())};
  }

  Words lower_tile_value(Operation& op) {
    using namespace tile;
    Instructions& instructions = thread_.instructions;
    return TypeSwitch<Operation*, Words>(&op)
        .Case([&](WarpIdOp) { return Words{thread_.warp.value()}; })
        .Case([&](BlockIdOp) { return Words{instructions.block_id()}; })
        .Case([&](BlockCountOp) { return Words{instructions.block_count()}; })
        .Case([&](UniformOp op) {
          return Words{instructions.uniform(scalar(op.getSource()).value())};
        })
        .Case([&](TogetherOp op) {
          return instructions.together(llvm::map_to_vector(
              op.getSources(), [&](Value source) { return scalar(source).value(); }));
        })
        .Case([&](IotaOp op) { return lower(thread_, op); })
        .Case([&](BroadcastOp op) {
          return select_words(TileType::of(op.getType()), fragment(op.getSource()), {});
        })
        .Case([&](SliceOp op) {
          return select_words(TileType::of(op.getType()), fragment(op.getSource()),
                              {static_cast<int>(op.getRow()), static_cast<int>(op.getColumn())});
        })
        .Case([&](RepeatOp op) {
          return repeat_words(TileType::of(op.getType()), fragment(op.getSource()));
        })
        .Case([&](RecastOp op) { return recast(op); })
        .Case([&](JoinOp op) {
          return join_words(TileType::of(op.getType()), fragments(op.getSources()));
        })
        .Case<ConvertOp, ExchangeOp, ReduceOp, ScanOp>(
            [&](auto op) { return lower(thread_, op, fragment(op.getSource())); })
        .Case([&](AnyOp op) {
          Expr some = scalar(op.getSource());
          for (Value word : llvm::drop_begin(words_.at(op.getSource())))
            some = some | thread_(word);
          return Words{instructions.any_lane(some.value())};
        })
        .Case([&](MmaOp op) {
          return lower(thread_, op, fragment(op.getLhs()), fragment(op.getRhs()),
                       fragment(op.getSum()));
        })
        .Case([&](UnpackOp op) {
          return lower(thread_, op, fragment(op.getCodes()), fragment(op.getScales()));
        })
        .Case([&](UnpackNibblesOp op) {
          return lower(thread_, op, fragment(op.getWords()), fragment(op.getScales()));
        })
        .Case([&](GatherOp op) {
          return lower(thread_, op, fragments(op.getAddresses()), fragment(op.getOffsets()),
                       fragment(op.getMask()));
        })
        .Case([&](ScaledMmaOp op) { return lower(thread_, op, fragments(op.getOperands())); })
        .Case([&](LoadOp op) { return lower(thread_, op, fragment(op.getAddress())); })
        .Case([&](FetchOp op) {
          return lower(thread_, op, fragments(op.getAddresses()), scalar(op.getStrideBytes()),
                       fragment(op.getMask()));
        })
        .Case([&](ViewOp op) { return words_.at(op.getOffsetBytes()); })
        .Case(
            [&](LoadSharedOp op) { return lower(thread_, op, place(op.getBuffer(), op.getRow())); })
        .Case([&](UnparkOp op) {
          return unpark(thread_, TileType::of(op.getType()), place(op.getOffsetBytes()));
        });
  }

  Words recast(tile::RecastOp op) {
    Words words;
    for (Value source : op.getSources()) words.append(words_.at(source));
    std::size_t count = 0;
    for (Type type : op.getResultTypes()) count += word_types(type).size();
    words.resize(count, LLVM::PoisonOp::create(b_, b_.getI32Type()));
    return words;
  }

  std::optional<Words> lower_tile_effect(Operation& op) {
    using namespace tile;
    LogicalResult result = success();
    Instructions& instructions = thread_.instructions;
    TypeSwitch<Operation*>(&op)
        .Case([&](StoreOp op) {
          const Fragment mask = op.getMask() ? fragment(op.getMask()) : Fragment();
          lower(thread_, op, fragment(op.getValue()), fragment(op.getAddress()),
                op.getMask() ? &mask : nullptr);
        })
        .Case([&](ScatterOp op) {
          lower(thread_, op, fragment(op.getValue()), fragment(op.getAddress()),
                fragment(op.getMask()));
        })
        .Case([&](StoreSharedOp op) {
          lower(thread_, op, fragment(op.getValue()), place(op.getBuffer(), op.getRow()));
        })
        .Case([&](ParkOp op) {
          park(thread_, fragment(op.getValue()), op.getAsOperand(), place(op.getOffsetBytes()));
        })
        .Case([&](CopyOp op) {
          result = lower(thread_, op, fragment(op.getAddress()), scalar(op.getStrideBytes()),
                         fragment(op.getMask()), place(op.getBuffer(), op.getRow()));
        })
        .Case([&](CountOp op) { count(thread_, scalar(op.getAmount()), scalar(op.getAddress())); })
        .Case([&](FollowOp) { instructions.follow(); })
        .Case([&](ForgetOp) { thread_.forget(); })
        .Case([&](PhaseOp op) { instructions.phase(op.getMultiplies()); })
        .Case([&](CommitOp) { instructions.commit(); })
        .Case([&](WaitOp op) { instructions.wait(static_cast<int>(op.getPending())); })
        .Case([&](BarrierOp op) { instructions.barrier(op.getScope()); });
    return succeeded(result) ? std::optional(Words()) : std::nullopt;
  }

  /// Those from `index` on, whose first warp that is.
  LogicalResult lower_roles(tile::RolesOp op, std::size_t index, int first_warp) {
    if (!thread_.chip.has_groups())
      return op.emitOpError("needs warp groups, which the target lacks");
    const ArrayRef<int> warps = op.getWarps();
    LogicalResult result = success();
    const auto own = [&] {
      const int registers = op.getRegisters()[index];
      const int at_start = thread_.chip.available_registers(llvm::sum_of(warps)) / 8 * 8;
      thread_.instructions.groups()->set_registers(registers, registers >= at_start);
      Thread inner = thread_;
      inner.pairs_floats = thread_.chip.pairs_floats;
      result = BlockLowering(inner, shared_memory_, words_)
                   .lower_block(op.getRoles()[index].front(), *b_.getInsertionBlock());
    };
    if (index + 1 == warps.size()) {
      own();
      return result;
    }
    const int end = first_warp + warps[index];
    b_.when(thread_.warp < end, {}, own, [&] {
      if (succeeded(result)) result = lower_roles(op, index + 1, end);
    });
    return result;
  }

  /// The same operation, on all the words of its operands, arguments and results.
  std::optional<Words> lower_control(Operation& op) {
    OperationState state(op.getLoc(), op.getName());
    for (Value operand : op.getOperands()) state.addOperands(words_.at(operand));
    for (Type type : op.getResultTypes()) state.addTypes(word_types(type));
    state.addAttributes(op.getAttrs());
    for (Region& region : op.getRegions()) {
      Region* copy = state.addRegion();
      if (region.empty()) continue;
      Block& block = copy->emplaceBlock();
      for (Type type : region.getArgumentTypes()) {
        for (Type word : word_types(type)) block.addArgument(word, op.getLoc());
      }
    }
    Operation* lowered = b_.OpBuilder::create(state);
    for (auto [from, to] : llvm::zip_equal(op.getRegions(), lowered->getRegions())) {
      if (from.empty()) continue;
      Thread inner = thread_;  // What it learns is not visible outside the region.
      if (failed(
              BlockLowering(inner, shared_memory_, words_).lower_block(from.front(), to.front()))) {
        return std::nullopt;
      }
    }
    b_.setInsertionPointAfter(lowered);
    return Words(lowered->getResults());
  }

  std::optional<Words> lower_elementwise(Operation& op) {
    const Fragment result = fragment_of_result(op);
    if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
      Attribute value = constant.getValue();
      if (auto splat = dyn_cast<SplatElementsAttr>(value)) value = splat.getSplatValue<Attribute>();
      if (isa<ElementsAttr>(value)) {
        op.emitOpError("must hold the same value in every element");
        return std::nullopt;
      }
      return Words(result.word_count(), arith::ConstantOp::create(b_, cast<TypedAttr>(value)));
    }
    const bool pairs = thread_.takes_pairs(result.type) &&
                       isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, math::FmaOp>(op);
    const int count = pairs ? 2 : 1;
    Words words;
    for (int i = 0; i < result.word_count(); i += count) {
      const Words operands = llvm::map_to_vector(op.getOperands(), [&](Value operand) {
        const Words& held = words_.at(operand);
        // A select may have a scalar condition.
        return thread_.vector_of(ArrayRef(held).slice(held.size() == 1 ? 0 : i, count));
      });
      const Value lowered =
          lower_element(op, operands, pairs ? operands[0].getType() : result.type.element);
      for (int j = 0; j < count; ++j) words.push_back(thread_.element_of(lowered, j));
    }
    return words;
  }

  Value lower_element(Operation& op, const Words& operands, Type type) {
    if (isa<math::Exp2Op>(op)) return thread_.instructions.exp2(operands[0]);
    if (isa<math::Log2Op>(op)) return thread_.instructions.log2(operands[0]);
    if (isa<math::TanhOp>(op)) return thread_.instructions.tanh(operands[0]);
    Operation* copy = b_.clone(op);
    copy->setOperands(operands);
    copy->getResult(0).setType(type);
    return copy->getResult(0);
  }

  Thread& thread_;
  Builder& b_;
  Value shared_memory_;
  DenseMap<Value, Words>& words_;
};

LogicalResult lower_kernel(func::FuncOp kernel, const Backend& backend, LLVM::GlobalOp shared) {
  const auto warps = kernel->getAttrOfType<IntegerAttr>(tile::kWarpsAttr);
  const auto is_parameter = [&](Type type) {
    return type.isF32() || type.isInteger() ||
           (isa<tile::MapType>(type) && backend.chip().has_groups());
  };
  if (!warps || kernel.isDeclaration() || kernel.getNumResults() > 0 ||
      !llvm::all_of(kernel.getArgumentTypes(), is_parameter)) {
    return kernel.emitOpError(
        "is no kernel: it needs tile.warps, a body, scalar parameters and no result");
  }
  Builder b(kernel.getLoc(), kernel);
  const SmallVector<Type> parameters = llvm::map_to_vector(
      kernel.getArgumentTypes(), [](Type type) { return word_types(type).front(); });
  auto lowered = LLVM::LLVMFuncOp::create(
      b, kernel.getName(),
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(b.getContext()), parameters));
  Block* entry = lowered.addEntryBlock(b);
  b.setInsertionPointToStart(entry);
  const std::unique_ptr<Instructions> instructions = backend.instructions(b);
  for (BlockArgument parameter : kernel.getArguments()) {
    if (isa<tile::MapType>(parameter.getType())) {
      instructions->groups()->mark_map(lowered, parameter.getArgNumber());
    }
  }
  Thread thread(b, *instructions, backend.chip());
  DenseMap<Value, Words> words;
  const LogicalResult result = BlockLowering(thread, LLVM::AddressOfOp::create(b, shared), words)
                                   .lower_block(kernel.front(), *entry);
  instructions->finish_kernel(lowered, static_cast<int>(warps.getInt()) * backend.chip().lanes);
  kernel.erase();
  return result;
}

struct TileToThreads : TargetPass<TileToThreads> {
  explicit TileToThreads(Target target) : TargetPass(target) {}

  StringRef getArgument() const override { return "tile-to-threads"; }
  StringRef getDescription() const override {
    return "Replace tiles by each thread's registers, and tile operations by a target's "
           "instructions";
  }

  LogicalResult run(ModuleOp module, const Backend& backend) {
    Builder b(module.getLoc(), module.getBody(), module.getBody()->begin());
    auto shared = LLVM::GlobalOp::create(b, LLVM::LLVMArrayType::get(b.getI8Type(), 0), false,
                                         LLVM::Linkage::External, kSharedMemory, Attribute(),
                                         kSharedAlignment, kSharedSpace);
    for (func::FuncOp kernel : llvm::to_vector(module.getOps<func::FuncOp>())) {
      if (failed(lower_kernel(kernel, backend, shared))) return failure();
    }
    return success();
  }
};

}  // namespace

std::unique_ptr<Pass> create_tile_to_threads(Target target) {
  return std::make_unique<TileToThreads>(target);
}

}  // namespace attngen::codegen
