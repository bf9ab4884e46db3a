// Writes a kernel in the tile dialect: its control flow and memory accesses. expr.h has the rest.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "codegen/builder/expr.h"
#include "codegen/plan/abi.h"
#include "codegen/plan/tiling.h"

namespace attngen::codegen {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// The variables that a branch or a loop assigns to. They hold its results afterwards.
using Variables = std::vector<Expr*>;

inline Variables joined(Variables variables, const Variables& more) {
  llvm::append_range(variables, more);
  return variables;
}

mlir::Type element_type(mlir::MLIRContext* context, DType type);
std::optional<DType> dtype_of(mlir::Type type);

class Builder : public mlir::ImplicitLocOpBuilder {
 public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Body = llvm::function_ref<void()>;

  template <class Op, class... Arguments>
  Expr make(Arguments&&... arguments) {
    return {*this, createOrFold<Op>(std::forward<Arguments>(arguments)...)};
  }

  /// Appends a kernel whose parameters are the fields of `Parameters`, and moves into its body.
  template <template <class, class, class> class Parameters>
  Parameters<Expr, Expr, Expr> begin_kernel(const llvm::Twine& name, int warps, int shared_bytes,
                                            int maps = 0, int inputs = 0) {
    Parameters<std::int64_t, std::int32_t, float> numbers;
    Parameters<Expr, Expr, Expr> parameters;
    if constexpr (requires { numbers.input_count; }) {
      numbers.input_count = parameters.input_count = inputs;
    }
    llvm::SmallVector<mlir::Type> types;
    for_each_number(numbers, [&](auto number) { types.push_back(type_of(number)); });
    types.append(maps, getType<tile::MapType>());
    mlir::ValueRange arguments = begin_function(name, types, warps, shared_bytes);
    take_arguments(parameters, "", arguments);
    maps_ = arguments;
    for (mlir::Value map : maps_) map.setLoc(named("tensor_map"));
    return parameters;
  }

  /// One of the tensor maps that follow those parameters.
  Expr map(int index) { return {*this, maps_[index]}; }

  /// Moves into a new block of `region`, and gives its arguments.
  template <std::size_t N>
  std::array<Expr, N> begin_region(mlir::Region& region, const std::array<mlir::Type, N>& types) {
    mlir::Block* block = createBlock(&region);
    std::array<Expr, N> arguments;
    for (std::size_t i = 0; i < N; ++i)
      arguments[i] = {*this, block->addArgument(types[i], getLoc())};
    return arguments;
  }

  /// A location that gives values this name when the IR is printed.
  mlir::Location named(const llvm::Twine& name);

  mlir::Type type(DType type) { return element_type(getContext(), type); }
  Expr i32(int value) { return fill({.element = getI32Type()}, value); }
  Expr i64(int value) { return fill({.element = getI64Type()}, value); }
  Expr f32(float value) { return fill({.element = getF32Type()}, value); }
  /// Repeats a number, a scalar, a row or a column.
  Expr fill(const TileType& type, Expr value);
  /// Each row's number, or each column's.
  Expr row_numbers(const TileType& type) { return iota(type.per_row(), tile::Axis::Rows); }
  Expr column_numbers(const TileType& type) { return iota(type.per_column(), tile::Axis::Columns); }

  Expr warp() { return make<tile::WarpIdOp>(getI32Type()); }
  Expr block() { return make<tile::BlockIdOp>(getI32Type()); }
  Expr blocks() { return make<tile::BlockCountOp>(getI32Type()); }
  void forget() { tile::ForgetOp::create(*this); }

  void when(Expr condition, const Variables& variables, Body then, Body otherwise = [] {});
  void loop(Expr begin, Expr end, Expr step, const Variables& variables,
            llvm::function_ref<void(Expr)> body);
  void loop_while(llvm::function_ref<Expr()> condition, const Variables& variables, Body body);

  /// One element at each address.
  Expr load(Expr address, mlir::Type element, bool own = false);
  /// Gives i32 for bytes, and f32 for any float.
  Expr load_widened(Expr address, mlir::Type stored);
  Expr load_i32(Expr array, Expr index) { return load(array + wide(index) * 4, getI32Type()); }
  Expr load_f32(Expr array, Expr index) { return load(array + wide(index) * 4, getF32Type()); }
  Expr load_rows(Expr address, const TileType& type, int columns);
  Expr fetch(llvm::ArrayRef<Expr> addresses, Expr stride_bytes, Expr mask, int columns,
             const TileType& type, bool skipping = false, bool word_aligned = false);
  Expr gather(llvm::ArrayRef<Expr> addresses, Expr offsets, Expr mask, int bytes);
  void scatter(Expr value, Expr address, Expr mask, int bytes);
  std::vector<Expr> recast(llvm::ArrayRef<Expr> tiles, mlir::TypeRange types);
  void store_rows(Expr value, Expr address, int columns, Expr mask = {});
  void store(Expr value, Expr address, Expr mask = {}) { store_rows(value, address, 1, mask); }
  void count(Expr amount, Expr address) {
    tile::CountOp::create(*this, amount.value(), address.value());
  }

  /// The `index`th of several regions that follow each other.
  Expr view(const SharedRegion& region, mlir::Type element, Expr index = 0);
  /// Some whole slabs of it.
  Expr view(const SharedRegion& region, mlir::Type element, Expr index, Expr first_column,
            int columns);
  Expr load_shared(Expr buffer, Expr row, int column, Coord shape, const Layout& layout);
  Expr load_shared_rows(Expr buffer, Expr row, const TileType& type, int columns);
  /// Only the first `rows`, if given.
  void store_shared(Expr value, Expr buffer, Expr row, std::optional<int> rows = {});
  void park(Expr value, Expr offset_bytes, bool as_operand = false);
  Expr unpark(mlir::Type type, Expr offset_bytes);

  void copy(Expr address, Expr stride_bytes, Expr mask, int columns, Expr buffer, Expr row,
            bool word_aligned = false);
  void commit() { tile::CommitOp::create(*this); }
  void wait(int pending) { tile::WaitOp::create(*this, pending); }
  void barrier(tile::Scope scope) { tile::BarrierOp::create(*this, scope); }

  void copy_boxes(Expr map, std::array<Expr, 3> place, Expr buffer, Expr row, int rows,
                  Expr channel, Expr use);
  /// Runs `body` for each of the roles, in the warps that have it.
  void roles(llvm::ArrayRef<Role> roles, llvm::function_ref<void(const Role&)> body);
  /// Waits for all of a group's products but the newest. `tiles` may be used afterwards.
  void finish(const Variables& tiles, int pending);

 private:
  /// Gives each number in a field the next argument, and that the field's name.
  template <class Field>
  void take_arguments(Field& field, const llvm::Twine& name, mlir::ValueRange& arguments) {
    if constexpr (std::is_same_v<Field, Expr>) {
      field = {*this, arguments.front()};
      field.value().setLoc(named(name));
      arguments = arguments.drop_front();
    } else if constexpr (requires { field.begin(); }) {
      for (std::size_t i = 0; i < field.size(); ++i) {
        take_arguments(field[i], name + "." + llvm::Twine(i), arguments);
      }
    } else {
      field.for_each([&](llvm::StringRef names, auto&... fields) {
        const auto take = [&](auto& inner) {
          const auto [own, rest] = names.split(", ");
          names = rest;
          take_arguments(inner, name + (name.isTriviallyEmpty() ? "" : ".") + own, arguments);
        };
        (take(fields), ...);
      });
    }
  }

  /// The location without a name.
  mlir::Location source() const;
  mlir::Type type_of(std::int64_t /*field*/) { return getI64Type(); }
  mlir::Type type_of(std::int32_t /*field*/) { return getI32Type(); }
  mlir::Type type_of(float /*field*/) { return getF32Type(); }
  mlir::ValueRange begin_function(const llvm::Twine& name, mlir::TypeRange types, int warps,
                                  int shared_bytes);
  /// Each number stands once, at the top of its kernel or region.
  Expr constant(mlir::TypedAttr number);
  Expr iota(const TileType& type, tile::Axis axis);
  mlir::Value index(Expr value) { return fill({.element = getI32Type()}, value).value(); }
  void assign(const Variables& variables, mlir::ValueRange values);

  mlir::ValueRange maps_;
  llvm::DenseMap<std::pair<mlir::Block*, mlir::Attribute>, mlir::Value> constants_;
};

/// While it lives, new values are named after a step of the algorithm.
class Label {
 public:
  Label(Builder& b, const char* name) : b_(b), outer_(b.getLoc()) { b.setLoc(b.named(name)); }
  Label(const Label&) = delete;
  Label& operator=(const Label&) = delete;
  ~Label() { b_.setLoc(outer_); }

 private:
  Builder& b_;
  mlir::Location outer_;
};

inline void carry(std::vector<Expr>& tiles, Variables& variables) {
  for (Expr& tile : tiles) variables.push_back(&tile);
}

}  // namespace attngen::codegen
