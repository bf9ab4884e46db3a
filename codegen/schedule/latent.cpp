// A latent key is its own value, so it is loaded once and stays for both products.
#include "codegen/schedule/schedule.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

void run_with_copies(Attention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const CacheReader& keys = attention.keys;
  const int ahead = tiling.config.stages - 1;
  for (int step = 0; step < ahead; ++step) {
    keys.copy(b.i32(step), keys.look_up(b.i32(step)), step);
    b.commit();
  }
  CacheReader::Pages pages = keys.look_up(b.i32(ahead));
  b.wait(ahead);
  b.barrier(tiling.splits_keys() ? Scope::Block : Scope::Warp);
  attention.queries.prepare();

  Expr stage = b.i32(0);
  Variables variables{&stage};
  carry(pages, variables);
  attention.for_each_step(0, variables, [&](Expr step) {
    b.wait(ahead - 1);
    b.barrier(tiling.splits_keys() ? Scope::Warp : Scope::Block);
    keys.copy(step + ahead, pages, select(stage > 0, stage - 1, ahead));
    b.commit();
    llvm::copy(keys.look_up(step + (ahead + 1)), pages.begin());
    attention.accumulate(attention.scores(step, attention.dot_products(stage)), stage);
    stage = select(stage < ahead, stage + 1, 0);
  });
}

void run_through_registers(Attention& attention) {
  Builder& b = attention.kernel.b;
  const CacheReader& keys = attention.keys;
  std::vector<Expr> fetched = keys.fetch(b.i32(0), keys.look_up(b.i32(0)));
  b.commit();
  CacheReader::Pages pages = keys.look_up(b.i32(1));
  if (attention.kernel.tiling.copies_queries()) {
    b.wait(0);
    b.barrier(Scope::Warp);
  }
  attention.queries.prepare();

  Variables variables;
  for (auto* carried : {&fetched, &pages}) carry(*carried, variables);
  attention.for_each_step(0, variables, [&](Expr step) {
    b.barrier(Scope::Block);
    attention.publish_latent_keys(fetched);
    llvm::copy(keys.fetch(step + 1, pages), fetched.begin());
    b.commit();
    llvm::copy(keys.look_up(step + 2), pages.begin());
    b.barrier(Scope::Block);
    attention.accumulate(attention.scores(step, attention.dot_products(0)), 0);
  });
}

}  // namespace

void run_latent(Attention& attention) {
  (attention.kernel.tiling.route == Route::Copies ? run_with_copies
                                                  : run_through_registers)(attention);
}

}  // namespace attngen::codegen
