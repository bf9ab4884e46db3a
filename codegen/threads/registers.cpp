// Lowers the tile operations that work within a warp's registers, but for the matrix product.
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include "codegen/threads/thread.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

/// Applies a move of i32 among lanes to a value of any 32- or 64-bit type.
Expr move(Thread& thread, Expr value, function_ref<Value(Value)> move_word) {
  const Type type = value.value().getType();
  const Type i32 = thread.b.getI32Type();
  const int count = value.type().element_bits() / 32;
  const Value words = thread.bitcast(value.value(), count == 1 ? i32 : VectorType::get(count, i32));
  Words moved;
  for (int i = 0; i < count; ++i) moved.push_back(move_word(thread.element_of(words, i)));
  return thread(thread.bitcast(thread.vector_of(moved), type));
}

Expr from_lane_xor(Thread& thread, Expr value, int bits) {
  return move(thread, value,
              [&](Value word) { return thread.instructions.read_lane_xor(word, bits); });
}

Words narrow_floats(Thread& thread, const Fragment& source, const Fragment& result, bool roughly) {
  const std::vector<Coord> positions = result.positions();
  Words words;
  for (std::size_t i = 0; i < positions.size(); i += 2) {
    words.push_back(thread.instructions.narrow(source.word_at(positions[i]),
                                               source.word_at(positions[i + 1]),
                                               result.type.element, roughly));
  }
  return words;
}

Words quantise_floats(Thread& thread, tile::ConvertOp op, const Fragment& source,
                      const Fragment& result) {
  const std::optional<DType> type = dtype_of(result.type.element);
  if (!type) {
    op.emitOpError("has a type that no cache holds");
    return {};
  }
  const std::vector<Coord> positions = result.positions();
  Words words;
  for (std::size_t i = 0; i < positions.size(); i += 4) {
    const auto at = [&](int byte) { return source.word_at(positions[i + byte]); };
    words.push_back(
        thread.instructions.quantise({at(0), at(1), at(2), at(3)}, *type, op.getRoughly()));
  }
  return words;
}

/// The same narrow elements in the same lanes, but in other words.
Fragment repacked(Thread& thread, const Fragment& source, const Layout& layout) {
  Fragment packed{{source.type.shape, source.type.element, layout}};
  const std::vector<Coord> positions = packed.positions();
  for (std::size_t i = 0; i < positions.size(); i += source.per_word()) {
    packed.words.push_back(thread.pack(source, ArrayRef(positions).slice(i, source.per_word())));
  }
  return packed;
}

/// The same bytes, packed so that each word holds both ends of `step`.
Fragment with_step_in_words(Thread& thread, const Fragment& source, Coord step) {
  const std::vector<Coord>& steps = source.type.layout.registers;
  if (!llvm::is_contained(ArrayRef(steps).drop_front(std::min<std::size_t>(2, steps.size())), step))
    return source;
  return repacked(thread, source, source.type.layout.packing({step, steps.front()}));
}

Words widen_halves(Thread& thread, const Fragment& source, const Fragment& result) {
  return llvm::map_to_vector(result.positions(), [&](Coord position) -> Value {
    const Value pair =
        thread.bitcast(source.word_at(position), VectorType::get(2, source.type.element));
    return LLVM::FPExtOp::create(thread.b, result.type.element,
                                 thread.element_of(pair, source.index_of(position) % 2));
  });
}

Words widen_bytes(Thread& thread, tile::ConvertOp op, const Fragment& source, Fragment result) {
  const std::optional<DType> type = dtype_of(source.type.element);
  if (!type || op.getExponent() != thread.chip.widening_exponent(thread.chip.target, *type)) {
    op.emitOpError("has a type or an exponent that the target does not widen by");
    return {};
  }
  const std::vector<Coord> from = source.positions();
  SmallVector<Instructions::Bytes> bytes;
  SmallVector<int> places;
  for (auto [index, word] : llvm::enumerate(source.words)) {
    const auto target = [&](int byte) { return result.index_of(from[4 * index + byte]); };
    std::array order{0, 1, 2, 3};
    llvm::sort(order, [&](int a, int b) { return target(a) < target(b); });
    bytes.push_back({word, order});
    for (int half = 0; half < 2; ++half) {
      const int word_index = target(order[2 * half]) / 2;
      if (target(order[2 * half + 1]) / 2 != word_index) {
        op.emitOpError("must take both halves of a word from one source word");
        return {};
      }
      places.push_back(word_index);
    }
  }
  result.words.resize(result.word_count());
  for (auto [place, word] : llvm::zip_equal(places, thread.instructions.widen_all(bytes, *type)))
    result.words[place] = word;
  return result.words;
}

/// Each result register comes from one source register, in a lane that the position names.
Words exchange_elements(Thread& thread, tile::ExchangeOp op, const Fragment& source,
                        const Fragment& result) {
  const std::vector<Coord>& source_lanes = source.type.layout.lanes;
  const auto lane_of = [&](Coord position) {
    int lane = 0;
    for (auto [bit, step] : llvm::enumerate(source_lanes)) {
      if (((position.row & step.row) | (position.column & step.column)) != 0) lane |= 1 << bit;
    }
    return lane;
  };
  std::vector<int> lane_steps;
  for (Coord step : result.type.layout.lanes) {
    lane_steps.push_back(lane_of(step));
    if (step != Coord{} && lane_steps.back() == 0) {
      op.emitOpError("cannot move elements from a register's bits to a lane's");
      return {};
    }
  }
  const auto stays_within = [&](int lanes) {
    return llvm::all_of(llvm::enumerate(lane_steps),
                        [&](auto step) { return step.value() == (1 << step.index() & -lanes); });
  };
  return llvm::map_to_vector(result.positions(), [&](Coord position) {
    const int lane = lane_of(position);
    const Expr from = thread.lane_sum(lane_steps) | lane;
    const Expr held = thread(source.word_at(position - layout::position_of(source_lanes, lane)));
    return move(thread, held,
                [&](Value word) {
                  Value near;
                  if (stays_within(16) && lane < 16)
                    near = thread.instructions.read_lane_of_16(word, lane);
                  if (stays_within(4) && lane < 4)
                    near = thread.instructions.read_lane_of_4(word, lane);
                  return near ? near : thread.instructions.read_lane(word, from.value());
                })
        .value();
  });
}

/// If the result's halves of the warp hold copies of what the source's hold between them, and
/// nothing else moves: each word comes from this lane, or from the one in the other half.
Words share_between_halves(Thread& thread, const Fragment& source, const Fragment& result) {
  std::vector<Coord> lanes = source.type.layout.lanes;
  const Coord step = std::exchange(lanes.back(), {});
  if (lanes != result.type.layout.lanes || step.column < result.per_word()) return {};
  const int distance = thread.chip.lanes / 2;
  const std::vector<Coord> positions = result.positions();
  Words words;
  for (std::size_t i = 0; i < positions.size(); i += result.per_word()) {
    const int upper = positions[i].column & step.column;
    const Expr own = thread(thread.pack(
        source,
        llvm::map_to_vector(ArrayRef(positions).slice(i, result.per_word()), [&](Coord position) {
          return position - layout::column_step(upper);
        })));
    const Expr other = from_lane_xor(thread, own, distance);
    words.push_back(
        select(thread.lane < distance, upper != 0 ? other : own, upper != 0 ? own : other).value());
  }
  return words;
}

constexpr std::size_t kChains = 4;

/// So few warps share a scheduler in a role that one long chain would wait on itself. A sum takes
/// two chains in one instruction, and a maximum two terms of one.
SmallVector<Expr> ends_of_chains(Thread& thread, ArrayRef<Expr> terms, tile::Combine combine) {
  const std::size_t count = combine == tile::Combine::Sum ? 2 : 1;
  SmallVector<Expr> ends;
  for (std::size_t chain = 0; chain < kChains; chain += count) {
    Value total;
    for (std::size_t i = chain; i < terms.size(); i += kChains) {
      const Value term = thread.vector_of(
          llvm::map_to_vector(terms.slice(i, count), [](Expr each) { return each.value(); }));
      total = !total      ? term
              : count > 1 ? LLVM::FAddOp::create(thread.b, total, term).getResult()
                          : max(thread(total), thread(term)).value();
    }
    for (std::size_t i = 0; i < count; ++i)
      ends.push_back(thread(thread.element_of(total, static_cast<int>(i))));
  }
  return ends;
}

}  // namespace

Words select_words(const TileType& result, const Fragment& source, Coord shift) {
  const std::vector<Coord> positions = result.layout.register_positions(result.shape);
  Words words;
  for (std::size_t i = 0; i < positions.size(); i += source.per_word()) {
    words.push_back(source.word_at(positions[i] + shift));
  }
  return words;
}

Words join_words(const TileType& result, ArrayRef<Fragment> sources) {
  Fragment joined{result};
  joined.words.resize(joined.word_count());
  int column = 0;
  for (const Fragment& source : sources) {
    for (Coord position : source.positions()) {
      joined.word_at(position + layout::column_step(column)) = source.word_at(position);
    }
    column += source.type.shape.column;
  }
  return joined.words;
}

Words lower(Thread& thread, tile::IotaOp op) {
  const Fragment result{TileType::of(op.getType())};
  const bool rows = op.getAxis() == tile::Axis::Rows;
  const std::vector<Coord>& lanes = result.type.layout.lanes;
  const Expr own = rows ? thread.lane_row(lanes) : thread.lane_column(lanes);
  return llvm::map_to_vector(result.positions(), [&](Coord position) {
    return (own + (rows ? position.row : position.column)).value();
  });
}

Words lower(Thread& thread, tile::ConvertOp op, const Fragment& source) {
  const Fragment result{TileType::of(op.getType())};
  switch (source.type.element_bits()) {
    case 8:
      return widen_bytes(thread, op, with_step_in_words(thread, source, result.positions()[1]),
                         result);
    case 16:
      return widen_halves(thread, source, result);
    default:
      if (result.type.element_bits() == 8) return quantise_floats(thread, op, source, result);
      return narrow_floats(thread, source, result, op.getRoughly());
  }
}

Words lower(Thread& thread, tile::UnpackOp /*op*/, const Fragment& codes, const Fragment& scales) {
  const std::vector<Coord> positions = codes.positions();
  const int exponent = thread.chip.widening_exponent(thread.chip.target, DType::E4M3);
  Words of_words;
  for (std::size_t i = 0; i < positions.size(); i += 4) {
    of_words.push_back(scales.group_at(positions[i], codes.type.shape.column));
  }
  return thread.instructions.unpack_all(codes.words, of_words, scales.type.layout, exponent);
}

Words lower(Thread& thread, tile::UnpackNibblesOp op, const Fragment& words,
            const Fragment& scales) {
  const Fragment result{TileType::of(op.getType())};
  const std::vector<Coord> positions = result.positions();
  const int columns = result.type.shape.column;
  const int packed = static_cast<int>(op.getPacked());
  const int group = columns / scales.type.shape.column / packed;
  const auto nibble = [&](Coord position) -> Instructions::Nibble {
    return {words.group_at(position, columns), position.column % tile::kNibblesPerWord,
            scales.group_at(position, columns), position.column / group % packed};
  };
  Words pairs;
  for (std::size_t i = 0; i < positions.size(); i += 2) {
    pairs.push_back(thread.instructions.unpack_nibbles(
        {nibble(positions[i]), nibble(positions[i + 1]), op.getPowers()}, result.type.element,
        op.getExponent(), thread.chip));
  }
  return pairs;
}

Words repeat_words(const TileType& result, const Fragment& source) {
  return llvm::map_to_vector(Fragment{result}.positions(), [&](Coord position) {
    return source.group_at(position, result.shape.column);
  });
}

Words lower(Thread& thread, tile::ExchangeOp op, const Fragment& source) {
  const Fragment result{TileType::of(op.getType())};
  if (source.type.element_bits() >= 32) return exchange_elements(thread, op, source, result);
  if (source.type.layout.lanes == result.type.layout.lanes) {
    return repacked(thread, source, result.type.layout).words;
  }
  Words words = share_between_halves(thread, source, result);
  if (!words.empty()) return words;
  const std::vector<Coord> positions = result.positions();
  for (std::size_t i = 0; i < positions.size(); i += result.per_word()) {
    if (source.type.element_bits() == 16 && source.index_of(positions[i]) >= 0) {
      words.push_back(thread.instructions.exchange_word(source.word_at(positions[i]),
                                                        source.type.layout, result.type.layout));
      if (words.back()) continue;
    }
    op.emitOpError("has layouts between which the target cannot move packed elements");
    return {};
  }
  return words;
}

Words lower(Thread& thread, tile::ReduceOp op, const Fragment& source) {
  const Fragment result{TileType::of(op.getType())};
  const auto combine = [&](Expr a, Expr b) {
    return op.getCombine() == tile::Combine::Sum ? a + b : max(a, b);
  };
  const bool keeps_rows = result.type.shape.row > 1;
  const bool keeps_columns = !keeps_rows && source.type.shape.row > 1 && !result.type.is_scalar();
  const int group =
      static_cast<int>(op.getGroup().value_or(keeps_columns ? 1 : source.type.shape.column));
  std::map<Coord, SmallVector<Expr>> terms;
  for (Coord position : source.positions()) {
    terms[{keeps_rows ? position.row : 0, position.column / group}].push_back(
        thread(source.word_at(position)));
  }
  return llvm::map_to_vector(result.positions(), [&](Coord position) {
    SmallVector<Expr>& own = terms[position];
    if (thread.takes_pairs(source.type) && own.size() % kChains == 0)
      own = ends_of_chains(thread, own, op.getCombine());
    Expr total = own.front();
    for (Expr element : llvm::drop_begin(own)) total = combine(total, element);
    for (auto [bit, step] : llvm::enumerate(source.type.layout.lanes)) {
      if (step != Coord{} && (result.type.is_scalar() || result.type.layout.lanes[bit] == Coord{}))
        total = combine(total, from_lane_xor(thread, total, 1 << bit));
    }
    if (!result.type.is_scalar()) return total.value();
    return move(thread, total, [&](Value word) { return thread.instructions.uniform(word); })
        .value();
  });
}

Words lower(Thread& thread, tile::ScanOp /*op*/, const Fragment& source) {
  Expr prefix = thread(source.words.front());
  Expr total = prefix;
  for (int bit = 1; bit < thread.chip.lanes; bit *= 2) {
    const Expr other = from_lane_xor(thread, total, bit);
    prefix = prefix + select(equal(thread.lane & bit, 0), 0, other);
    total = total + other;
  }
  return {prefix.value()};
}

}  // namespace attngen::codegen
