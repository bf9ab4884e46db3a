// Lowers the tile operations that access global and shared memory.
#include <numeric>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include "codegen/threads/thread.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using layout::Swizzle;
using tile::kWidestAccessBytes;

int element_bytes(const TileType& type) { return type.element_bits() / 8; }

/// A tile's rows, cut into the widest vectors that its lanes hold.
struct Runs {
  Runs(const TileType& type, std::optional<std::uint32_t> limit)
      : length(std::gcd<int>(type.access_length(), limit.value_or(0))),
        bytes(length * element_bytes(type)),
        columns(static_cast<int>(limit.value_or(type.shape.column))),
        lane_reach(
            layout::position_of(type.layout.lanes, (1 << type.layout.lanes.size()) - 1).column) {
    for (Coord position : type.layout.register_positions(type.shape)) {
      if (position.column % length == 0 && position.column < columns) starts.push_back(position);
    }
  }

  /// Whether the run lies past the row's end in some lanes.
  bool overhangs(Coord start) const { return start.column + lane_reach >= columns; }

  int length, bytes, columns, lane_reach;
  std::vector<Coord> starts;
};

/// A tile of zeros for `op` to load into. It has no words if they would not hold whole runs.
Fragment empty_result(Thread& thread, Operation* op) {
  Fragment result{TileType::of(op->getResult(0).getType())};
  for (int column = 0; column < result.per_word(); ++column) {
    if (result.index_of({0, column}) == column) continue;
    op->emitOpError("must pack neighbouring columns into each word");
    return result;
  }
  result.words.assign(
      result.word_count(),
      thread.b.fill({.element = thread.run_type(result, result.per_word())}, 0).value());
  return result;
}

/// Loads each run. Lanes past the row's end read its last run instead, at `clamped` columns, and
/// drop it.
Words load_runs(Thread& thread, Operation* op, const Runs& runs,
                function_ref<Value(Coord start)> address,
                function_ref<Value(int row, Expr column)> clamped) {
  Builder& b = thread.b;
  Fragment result = empty_result(thread, op);
  if (result.words.empty()) return {};
  const Type type = thread.run_type(result, runs.length);
  for (Coord start : runs.starts) {
    if (!runs.overhangs(start)) {
      thread.split_run(LLVM::LoadOp::create(b, type, address(start), runs.bytes), result, start,
                       runs.length);
      continue;
    }
    const Expr column = thread.lane_column(result.type.layout.lanes) + start.column;
    const Value loaded = LLVM::LoadOp::create(
        b, type, clamped(start.row, min(column, runs.columns - runs.length)), runs.bytes);
    thread.split_run(LLVM::SelectOp::create(b, (column < runs.columns).value(), loaded,
                                            LLVM::ZeroOp::create(b, type)),
                     result, start, runs.length);
  }
  return result.words;
}

/// The masked reads of a tile whose rows lie `stride_bytes` apart, from each of some addresses on.
struct MaskedRows {
  /// The run at `start`, where this lane's columns begin `column` further on.
  GlobalRead read(Coord start, Expr column) const {
    const int run_rows = type.shape.row / static_cast<int>(addresses.size());
    const Fragment& address = addresses[start.row / run_rows];
    const int size = element_bytes(type);
    Expr valid = thread(mask.word_at(start));
    if (given.overhangs(start)) valid = valid & (column < given.columns - start.column);
    return {
        .base = thread(address.word_at(start)),
        .lane_bytes = wide(thread.lane_row(type.layout.lanes)) * stride_bytes + wide(column * size),
        .row_bytes = stride_bytes * (start.row % run_rows),
        .column_bytes = start.column * size,
        .gathers = !address.type.is_scalar(),
        .bytes = given.bytes,
        .valid = valid};
  }

  Thread& thread;
  TileType type;
  Runs given;
  ArrayRef<Fragment> addresses;
  Expr stride_bytes;
  const Fragment& mask;
};

/// Addresses in a shared tile: one term per lane, one for the whole warp, and a constant.
class SharedTile {
 public:
  SharedTile(Thread& thread, tile::SharedType type, const SharedPlace& place, int rows)
      : thread_(thread),
        place_(place),
        swizzle_(type.swizzle()),
        element_bytes_(swizzle_.row_bytes / type.getColumns()) {
    swizzle_.banks = thread.chip.shared_banks;
    if (const std::optional<std::int64_t> row = getConstantIntValue(place.row.value())) {
      first_row_ = static_cast<int>(*row);
      place_.row = thread.b.i32(0);
    } else {
      row_twists_ = rows % swizzle_.period_rows() != 0;
    }
  }

  Value address(Expr row, Expr column, Coord position) const {
    const int slab = swizzle_.slab_bytes();
    position.row += first_row_;
    if (row_twists_) row = row + place_.row + std::exchange(position.row, 0);
    const Expr bytes = column * element_bytes_;
    const int constant = swizzle_.offset_bytes(position.row, position.column * element_bytes_);
    const Expr own = bytes / slab * (swizzle_.rows * slab) +
                     ((row * slab + bytes % slab) ^ twist(row) ^ (constant & Swizzle::kXorBits));
    const Expr common = row_twists_ ? place_.offset_bytes : place_.offset_bytes + place_.row * slab;
    Builder& b = thread_.b;
    return advance(b, advance(b, advance(b, place_.memory, own), common),
                   constant & ~Swizzle::kXorBits);
  }

  Value address(const std::vector<Coord>& lane_steps, Coord position) const {
    return address(thread_.lane_row(lane_steps), thread_.lane_column(lane_steps), position);
  }

  /// Where the row of a slab begins, whose first element `position` is.
  Value slab_row(Coord position) const {
    const int slab = swizzle_.slab_bytes();
    const int constant =
        position.column * element_bytes_ * swizzle_.rows + (first_row_ + position.row) * slab;
    return advance(thread_.b, place_.memory, place_.offset_bytes + place_.row * slab + constant);
  }

  /// The column whose elements lie where `column`'s would without the swizzle.
  Expr untwisted(Expr row, Expr column) const {
    return column ^ (twist(row + place_.row + first_row_) / element_bytes_);
  }

 private:
  Expr twist(Expr row) const {
    const std::vector<int> steps = swizzle_.twist_steps();
    Expr twist = thread_.b.i32(0);
    for (Expr term : bit_terms(row, steps)) twist = twist ^ term;
    return twist;
  }

  Thread& thread_;
  SharedPlace place_;
  Swizzle swizzle_;
  int element_bytes_;
  int first_row_ = 0;        ///< In place of `place_.row`, if that is a constant.
  bool row_twists_ = false;  ///< Whether `place_.row` may lie inside the swizzle's period.
};

/// Parked words lie lane by lane, in the widest vectors that divide them.
void for_each_parked(Thread& thread, int words, bool as_operand, const SharedPlace& place,
                     function_ref<void(int first, int count, Value pointer)> visit) {
  const int count = as_operand ? 1 : std::gcd(words, kWidestAccessBytes / 4);
  const Value own = advance(thread.b, advance(thread.b, place.memory, thread.lane * (4 * count)),
                            place.offset_bytes);
  for (int first = 0; first < words; first += count) {
    visit(first, count, advance(thread.b, own, 4 * first * thread.chip.lanes));
  }
}

}  // namespace

namespace {

Words gather_packed(Thread& thread, const TileType& type, const Fragment& address) {
  Builder& b = thread.b;
  const int bits = type.element_bits();
  Words words;
  for (auto [index, position] : llvm::enumerate(type.layout.register_positions(type.shape))) {
    const Value element = LLVM::LoadOp::create(
        b, b.getIntegerType(bits), global_pointer(thread(address.word_at(position))), bits / 8);
    const int shift = static_cast<int>(index * bits % 32);
    const Expr placed = thread(LLVM::ZExtOp::create(b, b.getI32Type(), element)) * (1 << shift);
    words.push_back((shift == 0 ? placed : placed | thread(words.pop_back_val())).value());
  }
  return words;
}

}  // namespace

Words lower(Thread& thread, tile::LoadOp op, const Fragment& address) {
  Builder& b = thread.b;
  const TileType type = TileType::of(op.getType());
  if (address.type.shape == type.shape) {
    if (type.element_bits() < 32) return gather_packed(thread, type, address);
    return llvm::map_to_vector(address.words, [&](Value word) -> Value {
      const Type stored = op.getFrom().value_or(type.element);
      auto load = LLVM::LoadOp::create(b, stored, global_pointer(thread(word)),
                                       stored.getIntOrFloatBitWidth() / 8);
      if (op.getOwn()) thread.instructions.mark_own(load);
      if (stored == type.element) return load;
      if (stored.isInteger()) return LLVM::ZExtOp::create(b, type.element, load);
      return LLVM::FPExtOp::create(b, type.element, load);
    });
  }
  const auto at = [&](int row, Expr column) {
    return global_pointer(thread(address.word_at({row, 0})) + wide(column * element_bytes(type)));
  };
  return load_runs(
      thread, op, Runs(type, op.getColumns()),
      [&](Coord start) {
        return advance(b, at(start.row, thread.lane_column(type.layout.lanes)),
                       start.column * element_bytes(type));
      },
      at);
}

Words lower(Thread& thread, tile::FetchOp op, ArrayRef<Fragment> addresses, Expr stride_bytes,
            const Fragment& mask) {
  Fragment result = empty_result(thread, op);
  if (result.words.empty()) return {};
  const MaskedRows rows{thread,    result.type,  Runs(result.type, op.getColumns()),
                        addresses, stride_bytes, mask};
  const int length = rows.given.length;
  for (Coord start : rows.given.starts) {
    GlobalRead read = rows.read(start, thread.lane_column(result.type.layout.lanes));
    read.is_word_aligned = op.getWordAligned();
    const Type type = thread.run_type(result, length);
    thread.split_run(op.getSkipping() ? thread.instructions.load_or_skip(read, type)
                                      : thread.instructions.fetch(read, type),
                     result, start, length);
  }
  return result.words;
}

void lower(Thread& thread, tile::StoreOp op, const Fragment& value, const Fragment& address,
           const Fragment* mask) {
  Builder& b = thread.b;
  const Runs runs(value.type, op.getColumns());
  const Expr column = thread.lane_column(value.type.layout.lanes);
  const Expr writes = thread.is_first_copy(value.type.layout);
  for (Coord row : address.positions()) {
    b.when(mask ? writes & thread(mask->word_at(row)) : writes, {}, [&] {
      const Value own =
          global_pointer(thread(address.word_at(row)) + wide(column * element_bytes(value.type)));
      for (Coord start : runs.starts) {
        if (start.row != row.row) continue;
        const auto store = [&] {
          LLVM::StoreOp::create(b, thread.join_run(value, start, runs.length),
                                advance(b, own, start.column * element_bytes(value.type)),
                                runs.bytes);
        };
        runs.overhangs(start) ? b.when(column < runs.columns - start.column, {}, store) : store();
      }
    });
  }
}

Words lower(Thread& thread, tile::GatherOp op, ArrayRef<Fragment> addresses,
            const Fragment& offsets, const Fragment& mask) {
  Builder& b = thread.b;
  const int bytes = static_cast<int>(op.getBytes());
  const int run_rows = offsets.type.shape.row / static_cast<int>(addresses.size());
  return llvm::map_to_vector(offsets.positions(), [&](Coord position) -> Value {
    const Fragment& address = addresses[position.row / run_rows];
    const Value loaded = thread.instructions.fetch({.base = thread(address.word_at(position)),
                                                    .lane_bytes = thread(offsets.word_at(position)),
                                                    .row_bytes = b.i64(0),
                                                    .column_bytes = 0,
                                                    .gathers = !address.type.is_scalar(),
                                                    .bytes = bytes,
                                                    .valid = thread(mask.word_at(position))},
                                                   b.getIntegerType(8 * bytes));
    return bytes == 4 ? loaded : LLVM::ZExtOp::create(b, b.getI32Type(), loaded).getResult();
  });
}

void lower(Thread& thread, tile::ScatterOp op, const Fragment& value, const Fragment& address,
           const Fragment& mask) {
  Builder& b = thread.b;
  const Expr writes = thread.is_first_copy(value.type.layout);
  for (Coord position : value.positions()) {
    b.when(writes & thread(mask.word_at(position)), {}, [&] {
      Value word = thread.bitcast(value.word_at(position), b.getI32Type());
      if (op.getBytes() < 4)
        word = LLVM::TruncOp::create(b, b.getIntegerType(8 * op.getBytes()), word);
      LLVM::StoreOp::create(b, word, global_pointer(thread(address.word_at(position))),
                            op.getBytes());
    });
  }
}

void count(Thread& thread, Expr amount, Expr address) {
  thread.b.when(equal(thread.lane, 0), {}, [&] {
    LLVM::AtomicRMWOp::create(thread.b, LLVM::AtomicBinOp::add, global_pointer(address),
                              amount.value(), LLVM::AtomicOrdering::monotonic);
  });
}

Words lower(Thread& thread, tile::LoadSharedOp op, const SharedPlace& place) {
  const TileType type = TileType::of(op.getType());
  const SharedTile buffer(thread, op.getBuffer().getType(), place, type.shape.row);
  const int column = static_cast<int>(op.getColumn());
  const auto address = [&](const std::vector<Coord>& lane_steps, Coord position) {
    return buffer.address(lane_steps, position + Coord{0, column});
  };
  if (!op.getColumns()) {
    Words words = thread.instructions.read_matrices(type, column, address);
    if (!words.empty()) return words;
  }
  return load_runs(
      thread, op, Runs(type, op.getColumns()),
      [&](Coord start) { return address(type.layout.lanes, start); },
      [&](int row, Expr clamped) {
        return buffer.address(thread.lane_row(type.layout.lanes) + row, clamped + column, {});
      });
}

void lower(Thread& thread, tile::StoreSharedOp op, const Fragment& value,
           const SharedPlace& place) {
  const int rows = static_cast<int>(op.getRows().value_or(value.type.shape.row));
  const SharedTile buffer(thread, op.getBuffer().getType(), place, rows);
  const Runs runs(value.type, {});
  const Layout& layout = value.type.layout;
  for (Coord row : layout.per_row().register_positions({value.type.shape.row, 1})) {
    if (row.row >= rows) continue;
    Expr writes = thread.is_first_copy(layout);
    if (op.getRows()) writes = writes & (thread.lane_row(layout.lanes) < rows - row.row);
    thread.b.when(writes, {}, [&] {
      for (Coord start : runs.starts) {
        if (start.row != row.row) continue;
        LLVM::StoreOp::create(thread.b, thread.join_run(value, start, runs.length),
                              buffer.address(layout.lanes, start), runs.bytes);
      }
    });
  }
}

LogicalResult lower(Thread& thread, tile::CopyOp op, const Fragment& address, Expr stride_bytes,
                    const Fragment& mask, const SharedPlace& place) {
  const tile::SharedType shared = op.getBuffer().getType();
  const SharedTile buffer(thread, shared, place, mask.type.shape.row);
  const int size = shared.swizzle().row_bytes / shared.getColumns();
  const int piece_bytes = op.piece_bytes();
  if (thread.chip.least_copy_bytes == 0 || piece_bytes < thread.chip.least_copy_bytes) {
    return op.emitOpError() << "needs copies of " << piece_bytes
                            << " bytes, which the target lacks";
  }
  const TileType type{
      {mask.type.shape.row, shared.getColumns()},
      shared.getElementType(),
      Layout::row_major(piece_bytes / size, shared.swizzle().slab_bytes() / piece_bytes,
                        thread.chip.lanes)};
  const MaskedRows rows{thread, type, Runs(type, op.getColumns()), address, stride_bytes, mask};
  const std::vector<Coord>& lanes = type.layout.lanes;
  const Expr column = thread.lane_column(lanes);
  for (Coord start : Runs(type, {}).starts) {
    if (thread.chip.copies_in_lane_order) {
      thread.instructions.copy(
          buffer.slab_row(start),
          rows.read(start, buffer.untwisted(thread.lane_row(lanes) + start.row, column)));
    } else {
      thread.instructions.copy(buffer.address(lanes, start), rows.read(start, column));
    }
  }
  return success();
}

void park(Thread& thread, const Fragment& value, bool as_operand, const SharedPlace& place) {
  for_each_parked(
      thread, value.word_count(), as_operand, place, [&](int first, int count, Value pointer) {
        LLVM::StoreOp::create(thread.b, thread.vector_of(ArrayRef(value.words).slice(first, count)),
                              pointer, 4 * count);
      });
}

Words unpark(Thread& thread, const TileType& type, const SharedPlace& place) {
  Fragment result{type};
  for_each_parked(thread, result.word_count(), /*as_operand=*/false, place,
                  [&](int /*first*/, int count, Value pointer) {
                    const Value loaded = LLVM::LoadOp::create(
                        thread.b, thread.run_type(result, count * result.per_word()), pointer,
                        4 * count);
                    for (int i = 0; i < count; ++i)
                      result.words.push_back(thread.element_of(loaded, i));
                  });
  return result.words;
}

}  // namespace attngen::codegen
