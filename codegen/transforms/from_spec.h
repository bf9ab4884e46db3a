// The first step: a spec becomes one attn operation.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include "attngen/spec.h"

namespace attngen::codegen {

/// The spec must be resolved.
mlir::OwningOpRef<mlir::ModuleOp> module_from_spec(mlir::MLIRContext& context, const Spec& spec);

}  // namespace attngen::codegen
