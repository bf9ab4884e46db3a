#include "codegen/threads/groups.h"

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using namespace tile;
using layout::Swizzle;

constexpr int kStepBytes = 32;

class GroupLowering {
 public:
  GroupLowering(Thread& thread, Value memory, function_ref<const Words&(Value)> words_of)
      : thread_(thread),
        groups_(*thread.instructions.groups()),
        memory_(memory),
        words_of_(words_of) {}

  FailureOr<Words> lower(Operation& any) {
    if (auto op = dyn_cast<GroupMmaOp>(any)) return multiply(op);
    if (auto op = dyn_cast<FinishOp>(any)) {
      Words words;
      for (Value value : op.getValues()) words.append(words_of_(value));
      return groups_.finish_products(words, static_cast<int>(op.getPending()));
    }
    if (isa<ChannelOp, ViewTmemOp>(any)) return words_of_(any.getOperand(0));
    if (isa<LoadTmemOp, StoreTmemOp>(any)) return move(any);
    if (auto op = dyn_cast<TmemAddressOp>(any)) {
      return Words{thread_.instructions.uniform(
          LLVM::LoadOp::create(thread_.b, op.getType(), at(op.getOffsetBytes())))};
    }
    if (auto op = dyn_cast<IssueMmaOp>(any)) return issue(op);
    TypeSwitch<Operation*>(&any)
        .Case([&](OpenOp op) { open(op); })
        .Case([&](PublishSignalsOp) { groups_.publish_signals(); })
        .Case([&](ArriveOp op) {
          groups_.arrive(signal(op, op.getState()), op.getAfter(),
                         op.getChannel().getType().getMemory());
        })
        .Case([&](AwaitOp op) {
          const ChannelType type = op.getChannel().getType();
          const Expr parity = thread_(word(op.getUse())) / type.getStages() % 2;
          groups_.await(signal(op, op.getState()),
                        (op.getState() == State::Full ? parity : parity ^ 1).value(),
                        type.getMemory());
        })
        .Case([&](CopyBoxesOp op) { copy(op); })
        .Case([&](TurnOp op) { groups_.turn(word(op.getGroup()), op.getGives()); })
        .Case([&](AllocateTmemOp op) { groups_.allocate_tmem(at(op.getOffsetBytes())); })
        .Case([&](FreeTmemOp op) { groups_.free_tmem(word(op.getAddress())); });
    return Words();
  }

 private:
  Value word(Value value) const { return words_of_(value).front(); }
  Value at(Value offset, Expr bytes = 0) const {
    return advance(thread_.b, memory_, thread_(word(offset)) + bytes);
  }

  /// All stages' first signals say that they are full, and then come their others.
  Value signal(TypedValue<ChannelType> channel, Expr stage, State state) const {
    const int first = state == State::Full ? 0 : channel.getType().getStages();
    return at(channel, stage * ChannelPlan::kSignalBytes + first * ChannelPlan::kSignalBytes);
  }
  Value signal(auto op, State state) const {
    const Expr stage = thread_(word(op.getUse())) % op.getChannel().getType().getStages();
    return signal(op.getChannel(), stage, state);
  }

  void open(OpenOp op) {
    const ChannelType type = op.getChannel().getType();
    for (int stage = 0; stage < type.getStages(); ++stage) {
      const Expr index = thread_.b.i32(stage);
      groups_.init_signal(signal(op.getChannel(), index, State::Full), type.getFillers());
      groups_.init_signal(signal(op.getChannel(), index, State::Empty), type.getFreers());
    }
  }

  FailureOr<Words> move(Operation& op) {
    const bool loads = isa<LoadTmemOp>(op);
    const Fragment tile{TileType::of((loads ? op.getResult(0) : op.getOperand(0)).getType())};
    const int rows = tile.type.shape.row;
    const auto suits = [&](const Matrix& matrix) {
      return matrix.warps == kGroupWarps && matrix.c.atom().row == rows &&
             tile.type.layout == (tile.per_word() == 1 ? matrix.c.sorted() : matrix.a);
    };
    if (llvm::none_of(thread_.chip.matrices, suits))
      return op.emitOpError("has a tile whose layout is not the instruction's");
    const Value address = (thread_(word(op.getOperands().back())) +
                           thread_.warp % kGroupWarps * (thread_.chip.lanes << 16))
                              .value();
    if (loads) return groups_.load_tmem(address, rows, tile.word_count());
    groups_.store_tmem(address, rows, words_of_(op.getOperand(0)));
    return Words();
  }

  FailureOr<Words> issue(IssueMmaOp op) {
    const auto held = dyn_cast<TmemType>(op.getLhs().getType());
    const std::optional<DType> lhs_type = dtype_of(
        held ? held.getElementType() : cast<SharedType>(op.getLhs().getType()).getElementType());
    const std::optional<DType> rhs_type = dtype_of(op.getRhs().getType().getElementType());
    if (!multiplies(lhs_type, rhs_type))
      return op.emitOpError("has a factor of a type that the target does not multiply");
    const TmemType sums = op.getSums().getType();
    const int steps = static_cast<int>(op.getDepth()) * size_bytes(*lhs_type) / kStepBytes;
    IssuedProduct product{
        {.lhs_type = *lhs_type,
         .rhs_type = *rhs_type,
         .rhs = shared_factor(op.getRhs(), thread_.b.i32(0), steps, op.getTransposed()),
         .columns = sums.getColumns()},
        sums.getRows(),
        word(op.getSums()),
        word(op.getKeeps())};
    if (held) {
      product.lhs_words = words_of_(op.getLhs());
    } else {
      product.lhs = shared_factor(op.getLhs(), thread_(word(op.getRow())), steps, true);
    }
    groups_.issue_product(product);
    return Words();
  }

  bool multiplies(std::optional<DType> lhs, std::optional<DType> rhs) const {
    const Chip& chip = thread_.chip;
    return lhs && rhs &&
           (size_bits(*lhs) == 16 ||
            (chip.multiplies_as_fp8(*lhs) && chip.multiplies_as_fp8(*rhs)));
  }

  void copy(CopyBoxesOp op) {
    const SharedType type = op.getBuffer().getType();
    const Swizzle swizzle = type.swizzle();
    const int slab = swizzle.slab_bytes();
    Words slabs;
    for (int bytes = 0; bytes < swizzle.row_bytes; bytes += slab) {
      slabs.push_back(at(op.getBuffer(), thread_(word(op.getRow())) * slab + bytes * swizzle.rows));
    }
    groups_.copy_boxes(word(op.getMap()),
                       {word(op.getSlot()), word(op.getHead()), word(op.getOuter())}, slabs,
                       type.getColumns() / static_cast<int>(slabs.size()),
                       static_cast<int>(op.getRows()) * swizzle.row_bytes, signal(op, State::Full));
  }

  SharedFactor shared_factor(Value buffer, Expr row, int steps, bool along_rows) const {
    const auto type = cast<SharedType>(buffer.getType());
    const Swizzle swizzle = type.swizzle();
    const int slab = swizzle.slab_bytes();
    const int step_rows = kStepBytes * type.getColumns() / swizzle.row_bytes;
    SharedFactor factor{at(buffer, row * slab), slab, swizzle.rows * slab, along_rows};
    for (int step = 0; step < steps; ++step) {
      factor.step_offsets_bytes.push_back(along_rows ? swizzle.offset_bytes(0, step * kStepBytes)
                                                     : step * step_rows * slab);
    }
    return factor;
  }

  /// The tile's registers in the order of the instruction's sums, if its lanes suit that. Parked
  /// columns come in twos, as the reads that transpose them move pairs of bytes.
  static std::vector<int> sum_order(const Fragment& tile, const Layout& sums, int unit) {
    std::vector<int> order;
    const auto widened = [&](Coord step) { return Coord{step.row, step.column * unit}; };
    if (!llvm::equal(llvm::map_range(sums.lanes, widened), tile.type.layout.lanes)) return order;
    const int columns = sums.atom().column;
    for (int block = 0; block < tile.type.shape.column / columns; ++block) {
      for (Coord position : sums.register_positions(sums.atom())) {
        order.push_back(tile.index_of(
            widened(position) + layout::column_step(block / unit * unit * columns + block % unit)));
      }
    }
    return order;
  }

  FailureOr<Words> multiply(GroupMmaOp op) {
    const std::optional<DType> lhs_type = dtype_of(op.element_of(op.getLhs()));
    const std::optional<DType> rhs_type = dtype_of(op.element_of(op.getRhs()));
    const Chip& chip = thread_.chip;
    if (!multiplies(lhs_type, rhs_type)) {
      return op.emitOpError("has a factor of a type that the target does not multiply");
    }
    const Matrix& matrix = *chip.matrices_for(factors_of(*lhs_type), kGroupWarps).front();
    Fragment result{TileType::of(op.getType())};
    GroupProduct product{
        .lhs_type = *lhs_type, .rhs_type = *rhs_type, .columns = result.type.shape.column};
    const int steps = static_cast<int>(op.getDepth()) * size_bytes(*lhs_type) / kStepBytes;
    const bool parked = op.getParked().has_value();

    if (isa<SharedType>(op.getLhs().getType())) {
      product.lhs = shared_factor(op.getLhs(), thread_(word(op.getRow())), steps, true);
    } else {
      const Layout& expected = matrix.a;
      if (TileType::of(op.getLhs().getType()).layout !=
          (parked ? expected.with_column_order(expected.lane_columns_as_in(matrix.c)) : expected)) {
        return op.emitOpError("has a left factor whose layout is not the instruction's");
      }
      product.lhs_words = words_of_(op.getLhs());
    }
    if (parked) {
      product.rhs = {.start = at(op.getRhs()), .slab_size_bytes = product.columns * kStepBytes / 2};
      for (int step = 0; step < steps; ++step) {
        product.rhs.step_offsets_bytes.push_back(step * product.columns * kStepBytes);
      }
    } else {
      product.rhs = shared_factor(op.getRhs(), thread_.b.i32(0), steps, op.getTransposed());
    }

    const std::vector<int> order = sum_order(result, matrix.c, parked ? 2 : 1);
    if (std::ssize(order) != result.word_count() || llvm::is_contained(order, -1)) {
      return op.emitOpError("has a result whose layout is not the instruction's");
    }
    for (int index : op.getSum() ? order : std::vector<int>()) {
      product.sums.push_back(words_of_(op.getSum())[index]);
    }
    result.words.resize(order.size());
    for (auto [index, sum] : llvm::zip_equal(order, groups_.start_product(product)))
      result.words[index] = sum;
    return result.words;
  }

  Thread& thread_;
  GroupInstructions& groups_;
  Value memory_;
  function_ref<const Words&(Value)> words_of_;
};

}  // namespace

std::optional<FailureOr<Words>> lower_group_op(Thread& thread, Operation& op, Value shared_memory,
                                               function_ref<const Words&(Value)> words_of) {
  const bool in_registers = isa<GroupMmaOp, FinishOp>(op);
  const bool in_tmem = isa<AllocateTmemOp, TmemAddressOp, FreeTmemOp, ViewTmemOp, LoadTmemOp,
                           StoreTmemOp, IssueMmaOp>(op);
  if (!in_registers && !in_tmem &&
      !isa<ChannelOp, OpenOp, PublishSignalsOp, ArriveOp, AwaitOp, CopyBoxesOp, TurnOp>(op)) {
    return std::nullopt;
  }
  if (thread.instructions.groups() == nullptr) {
    return FailureOr<Words>(op.emitOpError("needs warp groups, which the target lacks"));
  }
  if (thread.chip.tmem_columns > 0 ? in_registers : in_tmem)
    return FailureOr<Words>(op.emitOpError("keeps sums where the target's groups do not"));
  return GroupLowering(thread, shared_memory, words_of).lower(op);
}

}  // namespace attngen::codegen
