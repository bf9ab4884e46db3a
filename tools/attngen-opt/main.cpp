// Runs single passes on MLIR text, for tests and for reading what each one does.
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

#include "codegen/passes.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only on exhausted memory.
  mlir::DialectRegistry registry;
  attngen::codegen::register_dialects(registry);
  attngen::codegen::register_passes();
  mlir::registerCanonicalizerPass();
  mlir::registerCSEPass();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "attngen's passes\n", registry));
}
