#include "dialect/layout/layout.h"

#include <algorithm>
#include <bit>

namespace attngen::layout {
namespace {

template <class Change>
Layout map_steps(Layout layout, Change change) {
  for (Coord& step : layout.registers) step = change(step);
  for (Coord& step : layout.lanes) step = change(step);
  std::erase(layout.registers, Coord{});
  return layout;
}

}  // namespace

Coord position_of(const std::vector<Coord>& steps, int index) {
  Coord position;
  for (Coord step : steps) {
    if (index % 2 == 1) position = position + step;
    index /= 2;
  }
  return position;
}

Layout Layout::row_major(int run, int lanes_per_row, int lane_count) {
  Layout layout;
  for (int step = 1; step < run; step *= 2) layout.registers.push_back(column_step(step));
  for (int lane = 1; lane < lane_count; lane *= 2) {
    layout.lanes.push_back(lane < lanes_per_row ? column_step(run * lane)
                                                : row_step(lane / lanes_per_row));
  }
  return layout;
}

std::string Layout::problem_with(Coord shape) const {
  if (std::ranges::count(registers, Coord{}) > 0) return "a register step is 0";
  Coord seen;
  for (const auto* steps : {&registers, &lanes}) {
    for (Coord step : *steps) {
      if (step == Coord{}) continue;
      if ((step.row != 0 && step.column != 0) ||
          !std::has_single_bit(static_cast<unsigned>(step.row + step.column))) {
        return "a step is not a power of two along one axis";
      }
      if ((seen.row & step.row) != 0 || (seen.column & step.column) != 0) return "a step repeats";
      seen = seen + step;
    }
  }
  if ((seen.row & (seen.row + 1)) != 0 || (seen.column & (seen.column + 1)) != 0) {
    return "the steps leave a gap";
  }
  const Coord size = atom();
  if (shape.row < 1 || shape.column < 1 || shape.row % size.row != 0 ||
      shape.column % size.column != 0) {
    return "the shape is no multiple of the layout's " + std::to_string(size.row) + "x" +
           std::to_string(size.column) + " atom";
  }
  return "";
}

Coord Layout::atom() const {
  Coord size{1, 1};
  for (Coord step : registers) size = size + step;
  for (Coord step : lanes) size = size + step;
  return size;
}

std::vector<Coord> Layout::register_positions(Coord shape) const {
  const Coord size = atom();
  std::vector<Coord> positions;
  for (int row = 0; row < shape.row; row += size.row) {
    for (int column = 0; column < shape.column; column += size.column) {
      for (int index = 0; index < 1 << registers.size(); ++index) {
        positions.push_back(Coord{row, column} + position_of(registers, index));
      }
    }
  }
  return positions;
}

int Layout::register_at(Coord shape, Coord position) const {
  if (position.row >= shape.row || position.column >= shape.column) return -1;
  const Coord size = atom();
  const Coord within{position.row % size.row, position.column % size.column};
  int index = 0;
  for (int bit = 0; bit < std::ssize(registers); ++bit) {
    const Coord step = registers[bit];
    if (((within.row & step.row) | (within.column & step.column)) != 0) index |= 1 << bit;
  }
  if (position_of(registers, index) != within) return -1;
  const int repeat =
      position.row / size.row * (shape.column / size.column) + position.column / size.column;
  return (repeat << registers.size()) + index;
}

int Layout::run_length() const {
  int run = 1;
  while (std::ranges::count(registers, column_step(run)) > 0) run *= 2;
  return run;
}

int Layout::lanes_per_row() const {
  return 1 << std::ranges::count_if(lanes, [](Coord step) { return step.column != 0; });
}

int Layout::copies() const { return 1 << std::ranges::count(lanes, Coord{}); }

int Layout::lane_rows() const {
  int rows = 1;
  for (Coord step : lanes) rows = std::max(rows, 2 * step.row);
  return rows;
}

bool Layout::has_lane_axes_of(const Layout& other) const {
  return std::ranges::equal(lanes, other.lanes,
                            [](Coord a, Coord b) { return (a.row == 0) == (b.row == 0); });
}

Layout Layout::transposed() const {
  return map_steps(*this, [](Coord step) { return step.transposed(); });
}

Layout Layout::per_row() const {
  return map_steps(*this, [](Coord step) { return row_step(step.row); }).sorted();
}

Layout Layout::per_column() const {
  return map_steps(*this, [](Coord step) { return column_step(step.column); }).sorted();
}

Layout Layout::per_row_and_lane() const {
  Layout result = per_row();
  int columns = 1;
  for (std::size_t bit = 0; bit < lanes.size(); ++bit) {
    if (lanes[bit].column == 0) continue;
    result.lanes[bit] = column_step(columns);
    columns *= 2;
  }
  return result;
}

Layout Layout::grouped(int columns) const {
  return map_steps(*this, [&](Coord step) { return Coord{step.row, step.column / columns}; })
      .sorted();
}

Layout Layout::ungrouped(int columns) const {
  Layout result =
      map_steps(*this, [&](Coord step) { return Coord{step.row, step.column * columns}; });
  for (int step = 1; step < columns; step *= 2) result.registers.push_back(column_step(step));
  return result.sorted();
}

Layout Layout::outer(const Layout& rows, const Layout& columns) {
  Layout result = rows;
  result.registers.insert(result.registers.end(), columns.registers.begin(),
                          columns.registers.end());
  for (std::size_t bit = 0; bit < result.lanes.size(); ++bit) {
    result.lanes[bit] = result.lanes[bit] + columns.lanes[bit];
  }
  return result.sorted();
}

Layout Layout::sorted() const {
  Layout result = *this;
  std::ranges::sort(result.registers);
  return result;
}

Layout Layout::packing(const std::vector<Coord>& steps) const {
  Layout result{steps, lanes};
  for (Coord step : registers) {
    if (std::ranges::count(steps, step) == 0) result.registers.push_back(step);
  }
  return result;
}

Layout Layout::widened_to(int columns) const {
  Layout result = *this;
  for (int step = atom().column; step < columns; step *= 2) {
    result.registers.push_back(column_step(step));
  }
  return result;
}

Layout Layout::without_copies(int columns) const {
  Layout result = sorted().widened_to(columns & -columns);
  for (Coord& step : result.lanes) {
    if (step != Coord{} || result.registers.empty()) continue;
    step = result.registers.front();
    result.registers.erase(result.registers.begin());
  }
  return result;
}

Layout Layout::with_column_order(const std::vector<int>& order) const {
  return map_steps(*this, [&](Coord step) {
    const auto found = std::ranges::find(order, step.column);
    return found == order.end() ? step : column_step(1 << (found - order.begin()));
  });
}

std::vector<int> Layout::register_columns_first() const {
  std::vector<int> order;
  for (const auto* steps : {&registers, &lanes}) {
    for (Coord step : *steps) {
      if (step.column != 0) order.push_back(step.column);
    }
  }
  return order;
}

std::vector<int> Layout::lane_columns_as_in(const Layout& other) const {
  std::vector<int> order;
  for (Coord step : registers) {
    if (step.column != 0) order.push_back(step.column);
  }
  for (std::size_t bit = 0; bit < lanes.size(); ++bit) {
    if (lanes[bit].column == 0) continue;
    const auto place = std::countr_zero(static_cast<unsigned>(other.lanes[bit].column));
    order.insert(order.begin() + place, lanes[bit].column);
  }
  return order;
}

std::vector<int> Swizzle::twist_steps() const {
  // 64 banks hold two rows at once. Their steps also part the rows that a transposing read, and
  // the scattered lanes of a 16-byte read's phase, take together.
  std::vector<int> steps = banks == 64                     ? std::vector{0, 4, 2, 3, 1}
                           : slab_bytes() == kMaxSlabBytes ? std::vector{1, 2, 4}
                                                           : std::vector{0, 1, 2};
  for (int& step : steps) step = step * kChunkBytes % slab_bytes();
  return steps;
}

int Swizzle::offset_bytes(int row, int column_bytes) const {
  const int slab = slab_bytes();
  int offset = row * slab + column_bytes % slab;
  for (int step : twist_steps()) {
    if (row % 2 == 1) offset ^= step;
    row /= 2;
  }
  return column_bytes / slab * rows * slab + offset;
}

}  // namespace attngen::layout
