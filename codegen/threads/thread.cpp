#include "codegen/threads/thread.h"

#include <numeric>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace attngen::codegen {

using namespace mlir;

SmallVector<Expr> bit_terms(Expr number, const std::vector<int>& steps) {
  SmallVector<Expr> terms;
  for (std::size_t first = 0, end = 1; first < steps.size(); first = end++) {
    while (end < steps.size() && steps[end] == 2 * steps[end - 1]) ++end;
    terms.push_back(number / (1 << first) % (1 << (end - first)) * steps[first]);
  }
  return terms;
}

Thread::Thread(Builder& b, Instructions& instructions, const Chip& chip)
    : b(b),
      instructions(instructions),
      chip(chip),
      pairs_floats(chip.pairs_floats && !chip.has_groups()) {
  const Expr id(b, instructions.thread_id());
  warp = {b, instructions.uniform((id / chip.lanes).value())};
  lane = id % chip.lanes;
}

void Thread::forget() {
  lane = Expr(b, instructions.fresh_lane()) % chip.lanes;
  lane_sums_.clear();
}

Expr Thread::lane_sum(const std::vector<int>& steps) {
  Expr& sum = lane_sums_[steps];
  if (sum) return sum;
  const OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointAfterValue(lane.value());
  sum = b.i32(0);
  for (Expr term : bit_terms(lane, steps)) sum = sum | term;
  return sum;
}

Expr Thread::lane_row(const std::vector<Coord>& steps) {
  std::vector<int> rows(steps.size());
  llvm::transform(steps, rows.begin(), [](Coord step) { return step.row; });
  return lane_sum(rows);
}

Expr Thread::lane_column(const std::vector<Coord>& steps) {
  return lane_row(Layout{.lanes = steps}.transposed().lanes);
}

Expr Thread::is_first_copy(const Layout& layout) {
  int copies = chip.lanes - 1;
  for (auto [bit, step] : llvm::enumerate(layout.lanes)) {
    if (step != Coord{}) copies &= ~(1 << bit);
  }
  return equal(lane & copies, 0);
}

Value Thread::bitcast(Value value, Type type) {
  return value.getType() == type ? value : LLVM::BitcastOp::create(b, type, value);
}

Value Thread::pack(const Fragment& fragment, ArrayRef<Coord> positions) {
  const int per_word = fragment.per_word();
  const int first = fragment.index_of(positions.front());
  bool in_place = first % per_word == 0 && std::ssize(positions) == per_word;
  for (auto [i, position] : llvm::enumerate(positions)) {
    in_place &= std::cmp_equal(fragment.index_of(position), first + i);
  }
  if (in_place) return fragment.words[first / per_word];

  SmallVector<Value, 2> sources;
  std::array<int, 4> bytes{};
  const int size = 4 / per_word;
  for (auto [i, position] : llvm::enumerate(positions)) {
    const Value word = fragment.word_at(position);
    if (!llvm::is_contained(sources, word)) sources.push_back(word);
    const auto source = static_cast<int>(llvm::find(sources, word) - sources.begin());
    std::iota(&bytes[i * size], &bytes[i * size] + size,
              4 * source + fragment.index_of(position) % per_word * size);
  }
  if (std::ssize(positions) == per_word && sources.size() <= 2) {
    return instructions.permute(sources.front(), sources.back(), bytes);
  }

  const Type parts = VectorType::get(per_word, b.getIntegerType(fragment.type.element_bits()));
  const Words elements = llvm::map_to_vector(positions, [&](Coord position) {
    return element_of(bitcast(fragment.word_at(position), parts),
                      fragment.index_of(position) % per_word);
  });
  return bitcast(vector_of(elements),
                 b.getIntegerType(positions.size() * fragment.type.element_bits()));
}

Type Thread::run_type(const Fragment& fragment, int run) const {
  const Type word = fragment.per_word() > 1 ? b.getI32Type() : fragment.type.element;
  const int words = run / fragment.per_word();
  return words == 1 ? word : VectorType::get(words, word);
}

Value Thread::join_run(const Fragment& fragment, Coord first, int run) {
  const int per_word = std::min(run, fragment.per_word());
  Words words;
  for (int column = 0; column < run; column += per_word) {
    SmallVector<Coord> positions;
    for (int i = 0; i < per_word; ++i) positions.push_back(first + layout::column_step(column + i));
    words.push_back(pack(fragment, positions));
  }
  return vector_of(words);
}

void Thread::split_run(Value loaded, Fragment& fragment, Coord first, int run) {
  for (int column = 0; column < run; column += fragment.per_word()) {
    fragment.word_at(first + layout::column_step(column)) =
        element_of(loaded, column / fragment.per_word());
  }
}

}  // namespace attngen::codegen
