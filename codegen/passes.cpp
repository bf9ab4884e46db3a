#include "codegen/passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"

#include "dialect/tile/tile.h"

namespace attngen::codegen {

void register_dialects(mlir::DialectRegistry& registry) {
  registry.insert<attn::AttnDialect, tile::TileDialect, mlir::arith::ArithDialect,
                  mlir::cf::ControlFlowDialect, mlir::func::FuncDialect, mlir::LLVM::LLVMDialect,
                  mlir::math::MathDialect, mlir::scf::SCFDialect>();
  mlir::registerBuiltinDialectTranslation(registry);
  mlir::registerLLVMDialectTranslation(registry);
  for (const TargetInfo& info : targets()) backend_for(info.target).register_dialects(registry);
}

void register_passes() {
  mlir::registerPass(create_bound_keys);
  mlir::registerPass(create_fold_scales);
  mlir::registerPass([] { return create_choose_tiles(Target::Sm90a); });
  mlir::registerPass([] { return create_attn_to_tile(Target::Sm90a); });
  mlir::registerPass([] { return create_tile_to_threads(Target::Sm90a); });
}

}  // namespace attngen::codegen
