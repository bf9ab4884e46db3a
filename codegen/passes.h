// The passes, in the order in which they run.
#pragma once

#include <memory>
#include <optional>

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include "attngen/compile.h"
#include "codegen/backend.h"
#include "codegen/plan/schedule.h"
#include "dialect/attn/attn.h"

namespace attngen::codegen {

std::unique_ptr<mlir::Pass> create_bound_keys();
std::unique_ptr<mlir::Pass> create_fold_scales();
std::unique_ptr<mlir::Pass> create_choose_tiles(Target target);
std::unique_ptr<mlir::Pass> create_attn_to_tile(Target target);
std::unique_ptr<mlir::Pass> create_tile_to_threads(Target target);

/// Every dialect that a pass reads or writes.
void register_dialects(mlir::DialectRegistry& registry);

/// Makes the passes known by name, for attngen-opt.
void register_passes();

struct Choice {
  Tiling tiling;
  std::optional<Tiling> short_tiling;
};

/// The plans for the operation's `tiles`. If it has none, it gets `config` or the chip's default.
/// Throws InvalidArgument.
Choice choose_tiles(attn::AttentionOp op, const Chip& chip,
                    const std::optional<jit::TileConfig>& config = {});

/// A pass with a `target` option. `Derived::run` may throw attngen's errors.
template <class Derived>
class TargetPass : public mlir::PassWrapper<Derived, mlir::OperationPass<mlir::ModuleOp>> {
 public:
  void getDependentDialects(mlir::DialectRegistry& registry) const override {
    register_dialects(registry);
  }

  void runOnOperation() override {
    const mlir::ModuleOp module = this->getOperation();
    // MLIR is built without exceptions, so none may pass through the pass manager.
    try {
      const Backend& backend = backend_for(parse_target(target_));
      if (succeeded(static_cast<Derived*>(this)->run(module, backend))) return;
    } catch (const Error& error) {
      mlir::emitError(module->getLoc(), error.what());
    }
    this->signalPassFailure();
  }

 private:
  friend Derived;
  explicit TargetPass(Target target) { target_ = std::string(to_string(target)); }
  TargetPass(const TargetPass& other)
      : mlir::PassWrapper<Derived, mlir::OperationPass<mlir::ModuleOp>>(other) {}

  mlir::Pass::Option<std::string> target_{*this, "target", llvm::cl::desc("The chip")};
};

}  // namespace attngen::codegen
