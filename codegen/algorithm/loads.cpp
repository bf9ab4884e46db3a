#include "codegen/algorithm/loads.h"

namespace attngen::codegen {
namespace {

void tie(Builder& b, llvm::MutableArrayRef<Expr> numbers) {
  if (!llvm::all_of(numbers, [](Expr number) { return number.type().is_scalar(); })) return;
  const auto sources = llvm::map_to_vector(numbers, [](Expr number) { return number.value(); });
  auto op = tile::TogetherOp::create(b, mlir::ValueRange(sources).getTypes(), sources);
  for (auto [number, result] : llvm::zip_equal(numbers, op.getResults())) number = {b, result};
}

}  // namespace

// If ptxas saw that this is 0, it would keep each comparison with it through every step.
Loads::Loads(const Kernel& kernel)
    : kernel_(kernel), null_(wide(uniform(kernel.args.tokens) >> 31)) {}

void Loads::add(Expr& value, Expr array, Expr offset_bytes) {
  addresses_.push_back(array + offset_bytes);
  values_.emplace_back(&value, Expr());
}

// Behind a branch, a load would be waited for before the next starts. So it reads something else.
void Loads::add_if_given(Expr& value, Expr array, Expr offset_bytes) {
  const auto& args = kernel_.args;
  const Expr spare = kernel_.problem.is_indexed() ? select(equal(args.share.stretches, 0),
                                                           args.q.address, args.share.stretches)
                                                  : args.q_start;
  addresses_.push_back(select(is_given(array), array + offset_bytes, spare));
  values_.emplace_back(&value, is_given(array));
}

void Loads::run() {
  Builder& b = kernel_.b;
  auto loaded = llvm::map_to_vector(addresses_,
                                    [&](Expr address) { return b.load(address, b.getI32Type()); });
  tie(b, loaded);
  for (auto [entry, number] : llvm::zip_equal(values_, loaded)) {
    const auto& [value, given] = entry;
    *value = given ? select(given, number, *value) : number;
  }
}

}  // namespace attngen::codegen
