#include "codegen/threads/groups.h"

#include "llvm/ADT/TypeSwitch.h"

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
    TypeSwitch<Operation*>(&any)
        .Case([&](InitSignalOp op) {
          groups_.init_signal(at(op.getSignal()), static_cast<int>(op.getWarps()));
        })
        .Case([&](PublishSignalsOp) { groups_.publish_signals(); })
        .Case([&](ArriveOp op) { groups_.arrive(at(op.getSignal()), op.getAfter()); })
        .Case([&](AwaitOp op) { groups_.await(at(op.getSignal()), word(op.getParity())); })
        .Case([&](CopyBoxesOp op) { copy(op); })
        .Case([&](TurnOp op) { groups_.turn(word(op.getGroup()), op.getGives()); })
        .Case([&](RegistersOp op) {
          groups_.set_registers(static_cast<int>(op.getCount()), op.getTakes());
        });
    return Words();
  }

 private:
  Value word(Value value) const { return words_of_(value).front(); }
  Value at(Value offset, Expr bytes = 0) const {
    return advance(thread_.b, memory_, thread_(word(offset)) + bytes);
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
                       static_cast<int>(op.getRows()) * swizzle.row_bytes, at(op.getSignal()));
  }

  SharedFactor shared_factor(Value buffer, Expr row, int steps, bool along_rows) const {
    const Swizzle swizzle = cast<SharedType>(buffer.getType()).swizzle();
    const int slab = swizzle.slab_bytes();
    SharedFactor factor{at(buffer, row * slab), slab, swizzle.rows * slab, along_rows};
    for (int step = 0; step < steps; ++step) {
      constexpr int kStepRows = kStepBytes / 2;
      factor.step_offsets_bytes.push_back(along_rows ? swizzle.offset_bytes(0, step * kStepBytes)
                                                     : step * kStepRows * slab);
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
    if (!lhs_type || !rhs_type ||
        (is_fp8(*lhs_type) &&
         !(chip.multiplies_as_fp8(*lhs_type) && chip.multiplies_as_fp8(*rhs_type)))) {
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
  if (!isa<InitSignalOp, PublishSignalsOp, ArriveOp, AwaitOp, CopyBoxesOp, TurnOp, RegistersOp,
           GroupMmaOp, FinishOp>(op)) {
    return std::nullopt;
  }
  if (thread.instructions.groups() == nullptr) {
    return FailureOr<Words>(op.emitOpError("needs warp groups, which the target lacks"));
  }
  return GroupLowering(thread, shared_memory, words_of).lower(op);
}

}  // namespace attngen::codegen
