// From the LLVM dialect to a target's assembly.
#pragma once

#include <string>

#include "mlir/IR/BuiltinOps.h"

#include "codegen/backend.h"

namespace attngen::codegen {

/// The assembly, or the optimised LLVM IR. Whatever goes wrong inside LLVM is thrown as an Error.
std::string run_llvm(mlir::ModuleOp module, const Backend& backend, bool stop_at_ir);

}  // namespace attngen::codegen
