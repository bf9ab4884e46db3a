#include "codegen/builder/builder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

SmallVector<Value> values_of(const Variables& variables) {
  return llvm::map_to_vector(variables, [](Expr* variable) { return variable->value(); });
}

SmallVector<Value> values_of(ArrayRef<Expr> tiles) {
  return llvm::map_to_vector(tiles, [](Expr tile) { return tile.value(); });
}

}  // namespace

Type element_type(MLIRContext* context, DType type) {
  switch (type) {
    case DType::BF16:
      return BFloat16Type::get(context);
    case DType::F16:
      return Float16Type::get(context);
    case DType::E4M3:
    case DType::FP8:
      return Float8E4M3FNType::get(context);
    case DType::E5M2:
      return Float8E5M2Type::get(context);
    case DType::E4M3FNUZ:
      return Float8E4M3FNUZType::get(context);
    case DType::E5M2FNUZ:
      return Float8E5M2FNUZType::get(context);
    case DType::F32:
      return Float32Type::get(context);
    case DType::INT8:
      return IntegerType::get(context, 8);
    case DType::NVFP4:
    case DType::MXFP4:
      return Float4E2M1FNType::get(context);
  }
  return {};
}

std::optional<DType> dtype_of(Type type) {
  using enum DType;
  for (DType candidate : {BF16, F16, E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, F32, INT8, NVFP4}) {
    if (element_type(type.getContext(), candidate) == type) return candidate;
  }
  return std::nullopt;
}

ValueRange Builder::begin_function(const Twine& name, TypeRange types, int warps,
                                   int shared_bytes) {
  auto function = func::FuncOp::create(*this, name.str(), getFunctionType(types, {}));
  function->setAttr(tile::kWarpsAttr, getI32IntegerAttr(warps));
  function->setAttr(tile::kSharedBytesAttr, getI32IntegerAttr(shared_bytes));
  setInsertionPointToStart(function.addEntryBlock());
  setInsertionPoint(func::ReturnOp::create(*this));
  tile::FollowOp::create(*this);
  return function.getArguments();
}

Location Builder::source() const {
  const auto name = dyn_cast<NameLoc>(getLoc());
  return name ? name.getChildLoc() : getLoc();
}

Location Builder::named(const Twine& name) { return NameLoc::get(getStringAttr(name), source()); }

Expr Builder::fill(const TileType& type, Expr value) {
  if (!value) {
    const TypedAttr number =
        isa<FloatType>(type.element)
            ? TypedAttr(getFloatAttr(type.element, value.number()))
            : getIntegerAttr(type.element, static_cast<std::int64_t>(value.number()));
    if (type.is_scalar()) return constant(number);
    return make<arith::ConstantOp>(DenseElementsAttr::get(cast<ShapedType>(type.get()), number));
  }
  if (value.value().getType() == type.get()) return value;
  return make<tile::BroadcastOp>(type.get(), value.value());
}

Expr Builder::constant(TypedAttr number) {
  Block* top = getInsertionBlock();
  while (!top->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
    top = top->getParentOp()->getBlock();
  }
  Value& value = constants_[{top, number}];
  if (!value) {
    const InsertionGuard guard(*this);
    setInsertionPointToStart(top);
    value = arith::ConstantOp::create(*this, source(), number);
  }
  return {*this, value};
}

Expr Builder::iota(const TileType& type, tile::Axis axis) {
  if (type.is_scalar()) return i32(0);
  return make<tile::IotaOp>(type.with(getI32Type()).get(), axis);
}

void Builder::assign(const Variables& variables, ValueRange values) {
  for (auto [variable, value] : llvm::zip_equal(variables, values)) *variable = {*this, value};
}

void Builder::when(Expr condition, const Variables& variables, Body then, Body otherwise) {
  const SmallVector<Value> before = values_of(variables);
  auto branch = scf::IfOp::create(*this, ValueRange(before).getTypes(), condition.value(),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (auto [block, body] :
       {std::pair(branch.thenBlock(), then), {branch.elseBlock(), otherwise}}) {
    setInsertionPointToStart(block);
    assign(variables, before);
    body();
    scf::YieldOp::create(*this, values_of(variables));
  }
  setInsertionPointAfter(branch);
  assign(variables, branch.getResults());
}

void Builder::loop(Expr begin, Expr end, Expr step, const Variables& variables,
                   function_ref<void(Expr)> body) {
  const Value first = index(begin);
  const Value last = index(end);
  // The empty callback keeps the op from adding a terminator of its own.
  auto loop = scf::ForOp::create(*this, first, last, index(step), values_of(variables),
                                 [](OpBuilder&, Location, Value, ValueRange) {});
  setInsertionPointToStart(loop.getBody());
  assign(variables, loop.getRegionIterArgs());
  body({*this, loop.getInductionVar()});
  scf::YieldOp::create(*this, values_of(variables));
  setInsertionPointAfter(loop);
  assign(variables, loop.getResults());
}

void Builder::loop_while(function_ref<Expr()> condition, const Variables& variables, Body body) {
  const SmallVector<Value> before = values_of(variables);
  const SmallVector<Type> types(ValueRange(before).getTypes());
  const SmallVector<Location> locations(types.size(), getLoc());
  auto loop = scf::WhileOp::create(*this, types, before);
  assign(variables, createBlock(&loop.getBefore(), {}, types, locations)->getArguments());
  scf::ConditionOp::create(*this, condition().value(), values_of(variables));
  assign(variables, createBlock(&loop.getAfter(), {}, types, locations)->getArguments());
  body();
  scf::YieldOp::create(*this, values_of(variables));
  setInsertionPointAfter(loop);
  assign(variables, loop.getResults());
}

Expr Builder::load(Expr address, Type element, bool own) {
  return make<tile::LoadOp>(address.type().with(element).get(), address.value(), IntegerAttr(), own,
                            TypeAttr());
}

Expr Builder::load_widened(Expr address, Type stored) {
  const Expr loaded = load(address, stored.isInteger() ? Type(getI32Type()) : getF32Type());
  if (stored != loaded.type().element) loaded.value().getDefiningOp<tile::LoadOp>().setFrom(stored);
  return loaded;
}

Expr Builder::load_rows(Expr address, const TileType& type, int columns) {
  return make<tile::LoadOp>(type.get(), address.value(), getI32IntegerAttr(columns), /*own=*/false,
                            TypeAttr());
}

Expr Builder::fetch(ArrayRef<Expr> addresses, Expr stride_bytes, Expr mask, int columns,
                    const TileType& type, bool skipping, bool word_aligned) {
  const Value stride = fill({.element = getI64Type()}, stride_bytes).value();
  return make<tile::FetchOp>(type.get(), values_of(addresses), stride, mask.value(), columns,
                             skipping, word_aligned);
}

Expr Builder::gather(ArrayRef<Expr> addresses, Expr offsets, Expr mask, int bytes) {
  return make<tile::GatherOp>(offsets.type().with(getI32Type()).get(), values_of(addresses),
                              offsets.value(), mask.value(), bytes);
}

void Builder::scatter(Expr value, Expr address, Expr mask, int bytes) {
  Expr all[] = {address, mask, value};
  unify(all, value);
  tile::ScatterOp::create(*this, all[2].value(), all[0].value(), all[1].value(), bytes);
}

std::vector<Expr> Builder::recast(ArrayRef<Expr> tiles, TypeRange types) {
  std::vector<Expr> results;
  for (const Value result : tile::RecastOp::create(*this, types, values_of(tiles)).getResults())
    results.emplace_back(*this, result);
  return results;
}

void Builder::store_rows(Expr value, Expr address, int columns, Expr mask) {
  const bool whole = columns == value.type().shape.column;
  tile::StoreOp::create(*this, value.value(), address.value(), mask.value(),
                        whole ? IntegerAttr() : getI32IntegerAttr(columns));
}

Expr Builder::view(const SharedRegion& region, Type element, Expr index) {
  return view(region, element, index, 0, region.columns);
}

Expr Builder::view(const SharedRegion& region, Type element, Expr index, Expr first_column,
                   int columns) {
  const Expr offset =
      Expr(*this, this->index(index)) * region.size_bytes() +
      (Expr(*this, this->index(first_column)) * (region.rows * region.element_bytes) +
       region.offset_bytes);
  const Label label(*this, region.name);
  return make<tile::ViewOp>(tile::SharedType::get(getContext(), region.rows, columns, element),
                            offset.value());
}

Expr Builder::load_shared(Expr buffer, Expr row, int column, Coord shape, const Layout& layout) {
  const Type element = cast<tile::SharedType>(buffer.value().getType()).getElementType();
  return make<tile::LoadSharedOp>(TileType{shape, element, layout}.get(), buffer.value(),
                                  index(row), column, IntegerAttr());
}

Expr Builder::load_shared_rows(Expr buffer, Expr row, const TileType& type, int columns) {
  return make<tile::LoadSharedOp>(type.get(), buffer.value(), index(row), 0,
                                  getI32IntegerAttr(columns));
}

void Builder::store_shared(Expr value, Expr buffer, Expr row, std::optional<int> rows) {
  const bool whole = !rows || rows == value.type().shape.row;
  tile::StoreSharedOp::create(*this, value.value(), buffer.value(), index(row),
                              whole ? IntegerAttr() : getI32IntegerAttr(*rows));
}

void Builder::park(Expr value, Expr offset_bytes, bool as_operand) {
  tile::ParkOp::create(*this, value.value(), index(offset_bytes), as_operand);
}

Expr Builder::unpark(Type type, Expr offset_bytes) {
  return make<tile::UnparkOp>(type, index(offset_bytes));
}

void Builder::copy_boxes(Expr map, std::array<Expr, 3> place, Expr buffer, Expr row, int rows,
                         Expr channel, Expr use) {
  tile::CopyBoxesOp::create(*this, map.value(), index(place[0]), index(place[1]), index(place[2]),
                            buffer.value(), index(row), rows, channel.value(), index(use));
}

void Builder::roles(ArrayRef<Role> roles, function_ref<void(const Role&)> body) {
  auto op = tile::RolesOp::create(
      *this, llvm::map_to_vector(roles, [](const Role& role) { return role.warps; }),
      llvm::map_to_vector(roles, [](const Role& role) { return role.registers; }), roles.size());
  for (auto [role, region] : llvm::zip_equal(roles, op.getRoles())) {
    createBlock(&region);
    body(role);
  }
  setInsertionPointAfter(op);
}

void Builder::finish(const Variables& tiles, int pending) {
  const SmallVector<Value> values = values_of(tiles);
  assign(
      tiles,
      tile::FinishOp::create(*this, ValueRange(values).getTypes(), values, pending).getResults());
}

void Builder::copy(Expr address, Expr stride_bytes, Expr mask, int columns, Expr buffer, Expr row,
                   bool word_aligned) {
  const Value stride = fill({.element = getI64Type()}, stride_bytes).value();
  tile::CopyOp::create(*this, address.value(), stride, mask.value(), buffer.value(), index(row),
                       columns, word_aligned);
}

}  // namespace attngen::codegen
