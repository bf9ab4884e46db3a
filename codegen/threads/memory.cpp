// Lowers the tile operations that access global and shared memory.
#include <numeric>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include "codegen/threads/thread.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using layout::Swizzle;

constexpr int kWidestAccessBytes = 16;

int element_bytes(const TileType& type) { return type.element_bits() / 8; }

Value advance(Builder& b, Value pointer, Expr bytes) {
  const Value offset = bytes ? bytes.value() : b.i32(static_cast<int>(bytes.number())).value();
  return LLVM::GEPOp::create(b, pointer.getType(), b.getI8Type(), pointer, ValueRange{offset},
                             LLVM::GEPNoWrapFlags::none);
}

Value global_pointer(Builder& b, Expr address) {
  return LLVM::IntToPtrOp::create(b, LLVM::LLVMPointerType::get(b.getContext(), kGlobalSpace),
                                  address.value());
}

/// A tile's rows, cut into the widest vectors that its lanes hold.
struct Runs {
  Runs(const TileType& type, std::optional<std::uint32_t> limit)
      : length(std::min(type.layout.run_length(), kWidestAccessBytes / element_bytes(type))),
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

/// Loads each run. Lanes past the row's end read its last run instead, at `clamped` columns.
Words load_runs(Thread& thread, Operation* op, const Runs& runs,
                function_ref<Value(Coord start)> address,
                function_ref<Value(int row, Expr column)> clamped) {
  Fragment result{TileType::of(op->getResult(0).getType())};
  for (int column = 0; column < result.per_word(); ++column) {
    if (result.index_of({0, column}) == column) continue;
    op->emitOpError("must pack neighbouring columns into each word");
    return {};
  }
  const Value undefined =
      thread.b.fill({.element = thread.run_type(result, result.per_word())}, 0).value();
  result.words.assign(result.word_count(), undefined);
  for (Coord start : runs.starts) {
    const Value pointer =
        runs.overhangs(start)
            ? clamped(start.row, min(thread.lane_column(result.type.layout.lanes) + start.column,
                                     runs.columns - runs.length))
            : address(start);
    const Value loaded =
        LLVM::LoadOp::create(thread.b, thread.run_type(result, runs.length), pointer, runs.bytes);
    thread.split_run(loaded, result, start, runs.length);
  }
  return result.words;
}

/// Addresses in a shared tile: one term per lane, one for the whole warp, and a constant.
class SharedTile {
 public:
  SharedTile(Thread& thread, tile::SharedType type, const SharedPlace& place, int rows)
      : thread_(thread),
        place_(place),
        swizzle_(type.swizzle()),
        element_bytes_(swizzle_.row_bytes / type.getColumns()),
        row_twists_(rows < Swizzle::kPeriodRows) {}

  Value address(Expr row, Expr column, Coord position) const {
    const int slab = swizzle_.slab_bytes();
    const Expr bytes = column * element_bytes_;
    const Expr plain = (row_twists_ ? row + place_.row : row) * slab + bytes % slab;
    const Expr twist =
        plain / Swizzle::kLineBytes % (slab / Swizzle::kChunkBytes) * Swizzle::kChunkBytes;
    const int constant = swizzle_.offset_bytes(position.row, position.column * element_bytes_);
    const Expr own =
        bytes / slab * (swizzle_.rows * slab) + (plain ^ twist ^ (constant & Swizzle::kXorBits));
    const Expr common = row_twists_ ? place_.offset_bytes : place_.offset_bytes + place_.row * slab;
    Builder& b = thread_.b;
    return advance(b, advance(b, advance(b, place_.memory, own), common),
                   constant & ~Swizzle::kXorBits);
  }

  Value address(const std::vector<Coord>& lane_steps, Coord position) const {
    return address(thread_.lane_row(lane_steps), thread_.lane_column(lane_steps), position);
  }

 private:
  Thread& thread_;
  SharedPlace place_;
  Swizzle swizzle_;
  int element_bytes_;
  bool row_twists_;  ///< Whether the first row may lie inside the swizzle's period.
};

/// Parked words lie lane by lane, in the widest vectors that divide them.
void for_each_parked(Thread& thread, int words, const SharedPlace& place,
                     function_ref<void(int first, int count, Value pointer)> visit) {
  const int count = std::gcd(words, kWidestAccessBytes / 4);
  const Value own = advance(thread.b, advance(thread.b, place.memory, thread.lane * (4 * count)),
                            place.offset_bytes);
  for (int first = 0; first < words; first += count) {
    visit(first, count, advance(thread.b, own, 4 * first * thread.chip.lanes));
  }
}

}  // namespace

Words lower(Thread& thread, tile::LoadOp op, const Fragment& address) {
  Builder& b = thread.b;
  const TileType type = TileType::of(op.getType());
  if (address.type.shape == type.shape) {
    if (type.element_bits() < 32) {
      op.emitOpError("cannot gather packed elements");
      return {};
    }
    return llvm::map_to_vector(address.words, [&](Value word) -> Value {
      return LLVM::LoadOp::create(b, type.element, global_pointer(b, thread(word)),
                                  element_bytes(type));
    });
  }
  const auto at = [&](int row, Expr column) {
    return global_pointer(b,
                          thread(address.word_at({row, 0})) + wide(column * element_bytes(type)));
  };
  return load_runs(
      thread, op, Runs(type, op.getColumns()),
      [&](Coord start) {
        return advance(b, at(start.row, thread.lane_column(type.layout.lanes)),
                       start.column * element_bytes(type));
      },
      at);
}

void lower(Thread& thread, tile::StoreOp op, const Fragment& value, const Fragment& address,
           const Fragment* mask) {
  Builder& b = thread.b;
  const Runs runs(value.type, op.getColumns());
  const Expr column = thread.lane_column(value.type.layout.lanes);
  const Expr writes = thread.is_first_copy(value.type.layout);
  for (Coord row : address.positions()) {
    b.when(mask ? writes & thread(mask->word_at(row)) : writes, {}, [&] {
      const Value own = global_pointer(
          b, thread(address.word_at(row)) + wide(column * element_bytes(value.type)));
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
  const SharedTile buffer(thread, op.getBuffer().getType(), place, value.type.shape.row);
  const Runs runs(value.type, {});
  thread.b.when(thread.is_first_copy(value.type.layout), {}, [&] {
    for (Coord start : runs.starts) {
      const Value pointer = buffer.address(value.type.layout.lanes, start);
      LLVM::StoreOp::create(thread.b, thread.join_run(value, start, runs.length), pointer,
                            runs.bytes);
    }
  });
}

void lower(Thread& thread, tile::CopyOp op, const Fragment& address, Expr stride_bytes,
           const Fragment& mask, const SharedPlace& place) {
  Builder& b = thread.b;
  const tile::SharedType shared = op.getBuffer().getType();
  const SharedTile buffer(thread, shared, place, mask.type.shape.row);
  const int size = shared.swizzle().row_bytes / shared.getColumns();
  const int piece_bytes = op.piece_bytes();
  const TileType type{
      {mask.type.shape.row, shared.getColumns()},
      shared.getElementType(),
      Layout::row_major(piece_bytes / size, shared.swizzle().slab_bytes() / piece_bytes,
                        thread.chip.lanes)};
  const Runs given(type, op.getColumns());
  const std::vector<Coord>& lanes = type.layout.lanes;
  const Expr column = thread.lane_column(lanes);
  const Expr own = wide(thread.lane_row(lanes)) * stride_bytes + wide(column * size);
  for (Coord start : Runs(type, {}).starts) {
    const Expr row = thread(address.word_at(start)) + own + stride_bytes * start.row;
    Expr valid = thread(mask.word_at(start));
    if (given.overhangs(start)) valid = valid & (column < given.columns - start.column);
    const Value to = buffer.address(lanes, start);
    thread.instructions.copy(to, advance(b, global_pointer(b, row), start.column * size),
                             piece_bytes, valid.value());
  }
}

void park(Thread& thread, const Fragment& value, const SharedPlace& place) {
  for_each_parked(thread, value.word_count(), place, [&](int first, int count, Value pointer) {
    LLVM::StoreOp::create(thread.b, thread.vector_of(ArrayRef(value.words).slice(first, count)),
                          pointer, 4 * count);
  });
}

Words unpark(Thread& thread, const TileType& type, const SharedPlace& place) {
  Fragment result{type};
  for_each_parked(thread, result.word_count(), place, [&](int /*first*/, int count, Value pointer) {
    const Value loaded = LLVM::LoadOp::create(
        thread.b, thread.run_type(result, count * result.per_word()), pointer, 4 * count);
    for (int i = 0; i < count; ++i) result.words.push_back(thread.element_of(loaded, i));
  });
  return result.words;
}

}  // namespace attngen::codegen
