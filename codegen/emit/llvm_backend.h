// From the LLVM dialect to a target's assembly.
#pragma once

#include <shared_mutex>
#include <string>

#include "mlir/IR/BuiltinOps.h"

#include "codegen/backend.h"

namespace attngen::codegen {

/// lld is not reentrant, and rewrites all of LLVM's options. It holds this; their readers share it.
std::shared_mutex& llvm_options_mutex();

/// The assembly, or the optimised LLVM IR. Whatever goes wrong inside LLVM is thrown as an Error.
std::string run_llvm(mlir::ModuleOp module, const Backend& backend, bool stop_at_ir);

}  // namespace attngen::codegen
