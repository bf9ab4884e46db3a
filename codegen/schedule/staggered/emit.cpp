// Two sets of warps share the matrix units, one barrier apart: one takes its softmax while the
// other multiplies. A phase of products reads one stage of V and K, and fills the other, which the
// late set has left by then.
#include "codegen/schedule/warps/emit.h"

namespace attngen::codegen {
namespace {

void loop(WarpAttention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const CacheReader& keys = attention.keys;
  const CacheReader& values = attention.values;
  const auto phase = [&](bool multiplies) { tile::PhaseOp::create(b, multiplies); };
  const Expr is_late = b.warp() >= tiling.config.warps / 2;
  const Expr late_step = uniform(select(is_late, 0, b.i32(-1)));

  // K is a step ahead of V, and pages are looked up a step before their loads.
  const StepPages first(attention, b.i32(0));
  const StepPages second(attention, b.i32(1));
  StepPages ahead(attention, b.i32(2));
  CacheReader::Pages value_pages = second.values;
  const std::vector<Expr> first_keys = keys.fetch(b.i32(0), first.keys);
  std::vector<Expr> next_keys = keys.fetch(b.i32(1), second.keys);
  std::vector<Expr> next_values = values.fetch(b.i32(0), first.values);
  b.commit();
  attention.queries.prepare();
  attention.publish(keys, first_keys);

  const auto load_for = [&](Expr step) {
    attention.publish(keys, next_keys, (step + 1) % 2);
    llvm::copy(keys.fetch(step + 2, ahead.keys), next_keys.begin());
    b.commit();
    attention.publish(values, next_values, step % 2);
    llvm::copy(values.fetch(step + 1, value_pages), next_values.begin());
    b.commit();
    llvm::copy(ahead.values, value_pages.begin());
    ahead.assign({attention, step + 3});
  };
  load_for(b.i32(0));
  b.barrier(tile::Scope::Block);

  Variables variables;
  for (auto* carried : {&next_keys, &next_values, &ahead.keys, &ahead.values, &value_pages})
    carry(*carried, variables);
  attention.for_each_step(0, attention.output, variables, [&](Expr step) {
    // Behind a branch before the loop, Q would load last, and each step's wait for it would drain K
    // and V.
    b.when(equal(step, late_step), {}, [&] { phase(/*multiplies=*/false); });
    const int count = attention.slice_keys();
    const Expr dot_products = attention.dot_products(step % 2);
    phase(/*multiplies=*/false);
    Scores scores = attention.scores(step, dot_products);
    attention.make_room(scores, attention.output);
    std::vector<Expr> weights;
    for (int key = 0; key < tiling.warp_keys; key += count)
      weights.push_back(attention.narrow(attention.weigh(scores, key, count)));
    phase(/*multiplies=*/true);
    for (int key = 0; key < tiling.warp_keys; key += count)
      attention.add_values(weights[key / count], key, step % 2);
    load_for(step + 1);
  });
  b.when(~is_late, {}, [&] { phase(/*multiplies=*/false); });
}

}  // namespace

void emit_staggered(const Kernel& kernel) { emit_warps(kernel, /*copies_keys=*/false, loop); }

}  // namespace attngen::codegen
