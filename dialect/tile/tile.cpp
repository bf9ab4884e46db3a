// The tile dialect's layouts and types.
#include "dialect/tile/tile.h"

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"

#include "dialect/tile/tile_dialect.cpp.inc"
#include "dialect/tile/tile_enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "dialect/tile/tile_attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialect/tile/tile_types.cpp.inc"

llvm::hash_code attngen::layout::hash_value(const Layout& layout) {
  llvm::hash_code hash = llvm::hash_value(layout.registers.size());
  for (Coord step : llvm::concat<const Coord>(layout.registers, layout.lanes)) {
    hash = llvm::hash_combine(hash, step.row, step.column);
  }
  return hash;
}

namespace attngen::tile {
namespace {

using namespace mlir;
using layout::Coord;

struct LayoutAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Attribute attribute, raw_ostream& out) const override {
    if (!isa<LayoutAttr>(attribute)) return AliasResult::NoAlias;
    out << "layout";
    return AliasResult::FinalAlias;
  }
};

ParseResult parse_steps(AsmParser& parser, StringRef name, std::vector<Coord>& steps) {
  if (parser.parseKeyword(name) || parser.parseEqual()) return failure();
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&]() -> ParseResult {
    const SMLoc where = parser.getCurrentLocation();
    StringRef word;
    if (parser.parseKeyword(&word)) return failure();
    uint16_t size = 0;
    if (word != "copy" &&
        (!StringRef("rc").contains(word.front()) || word.drop_front().getAsInteger(10, size))) {
      return parser.emitError(where, "expected a step such as r8, c1 or copy");
    }
    steps.push_back(word.front() == 'r' ? layout::row_step(size) : layout::column_step(size));
    return success();
  });
}

void print_steps(AsmPrinter& printer, StringRef name, const std::vector<Coord>& steps) {
  printer << name << " = [";
  llvm::interleaveComma(steps, printer, [&](Coord step) {
    if (step == Coord{}) {
      printer << "copy";
    } else {
      printer << (step.row != 0 ? "r" : "c") << step.row + step.column;
    }
  });
  printer << "]";
}

template <class Buffer>
Type parse_buffer(AsmParser& parser) {
  const SMLoc where = parser.getCurrentLocation();
  SmallVector<int64_t> shape;
  Type element;
  if (parser.parseLess() || parser.parseDimensionList(shape, /*allowDynamic=*/false) ||
      parser.parseType(element) || parser.parseGreater()) {
    return {};
  }
  if (shape.size() != 2) {
    parser.emitError(where, "a buffer has two axes");
    return {};
  }
  return parser.getChecked<Buffer>(where, parser.getContext(), static_cast<int>(shape[0]),
                                   static_cast<int>(shape[1]), element);
}

void print_buffer(AsmPrinter& printer, auto type) {
  printer << "<" << type.getRows() << "x" << type.getColumns() << "x" << type.getElementType()
          << ">";
}

}  // namespace

void TileDialect::initialize() {
  addAttributes<LayoutAttr>();
  addTypes<ChannelType, MapType, SharedType, TmemType>();
  addOperations<
#define GET_OP_LIST
#include "dialect/tile/tile_ops.cpp.inc"
      >();
  addInterfaces<LayoutAliases>();
}

Attribute LayoutAttr::parse(AsmParser& parser, Type /*type*/) {
  const SMLoc where = parser.getCurrentLocation();
  layout::Layout value;
  if (parser.parseLess() || parse_steps(parser, "registers", value.registers) ||
      parser.parseComma() || parse_steps(parser, "lanes", value.lanes) || parser.parseGreater()) {
    return {};
  }
  if (const std::string problem = value.problem_with(value.atom()); !problem.empty()) {
    parser.emitError(where, problem);
    return {};
  }
  return get(parser.getContext(), value);
}

void LayoutAttr::print(AsmPrinter& printer) const {
  print_steps(printer, "<registers", getValue().registers);
  print_steps(printer, ", lanes", getValue().lanes);
  printer << ">";
}

Type SharedType::parse(AsmParser& parser) { return parse_buffer<SharedType>(parser); }
void SharedType::print(AsmPrinter& printer) const { print_buffer(printer, *this); }

LogicalResult SharedType::verify(function_ref<InFlightDiagnostic()> emit_error, int rows,
                                 int columns, Type element) {
  using layout::Swizzle;
  const int slab =
      rows % Swizzle::kLeastRows == 0 ? Swizzle::kMinSlabBytes : Swizzle::kMaxSlabBytes;
  if (!element.isIntOrFloat() || rows < 1 || columns < 1 ||
      columns * element.getIntOrFloatBitWidth() % (8 * slab) != 0) {
    return emit_error() << "a shared tile needs a multiple of 8 rows, each a multiple of 64 bytes, "
                           "or any number, each a multiple of 128";
  }
  return success();
}

layout::Swizzle SharedType::swizzle() const {
  return {getRows(), getColumns() * static_cast<int>(getElementType().getIntOrFloatBitWidth()) / 8};
}

Type TmemType::parse(AsmParser& parser) { return parse_buffer<TmemType>(parser); }
void TmemType::print(AsmPrinter& printer) const { print_buffer(printer, *this); }

LogicalResult TmemType::verify(function_ref<InFlightDiagnostic()> emit_error, int rows, int columns,
                               Type element) {
  if ((rows == 64 || rows == 128) && columns > 0 && isa<FloatType>(element) &&
      columns * element.getIntOrFloatBitWidth() % 256 == 0) {
    return success();
  }
  return emit_error() << "a tile in tensor memory has 64 or 128 rows, each a multiple of 32 bytes";
}

LogicalResult ChannelType::verify(function_ref<InFlightDiagnostic()> emit_error, Memory /*memory*/,
                                  int stages, int fillers, int freers) {
  if (std::min({stages, fillers, freers}) > 0) return success();
  return emit_error() << "a channel needs a stage, and warps at both ends";
}

bool is_tile(Type type) {
  if (type.isIntOrFloat()) return true;
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getRank() != 2 || !tensor.hasStaticShape() ||
      !tensor.getElementType().isIntOrFloat() ||
      !isa_and_present<LayoutAttr>(tensor.getEncoding())) {
    return false;
  }
  const TileType tile = TileType::of(type);
  return !tile.is_scalar() && tile.layout.problem_with(tile.shape).empty();
}

TileType TileType::of(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor) return {.element = type};
  return {{static_cast<int>(tensor.getDimSize(0)), static_cast<int>(tensor.getDimSize(1))},
          tensor.getElementType(),
          cast<LayoutAttr>(tensor.getEncoding()).getValue()};
}

Type TileType::get() const {
  if (is_scalar()) return element;
  return RankedTensorType::get({shape.row, shape.column}, element,
                               LayoutAttr::get(element.getContext(), layout));
}

TileType TileType::per_row_and_lane() const {
  const layout::Layout partial = layout.per_row_and_lane();
  return {{shape.row, partial.atom().column}, element, partial};
}

}  // namespace attngen::tile
