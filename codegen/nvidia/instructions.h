// Per-thread code in the NVVM dialect.
#pragma once

#include <memory>

#include "codegen/backend.h"
#include "codegen/nvidia/chips.h"

namespace attngen::codegen::nvidia {

void register_nvvm(mlir::DialectRegistry& registry);
std::unique_ptr<Instructions> make_instructions(Builder& builder, const NvidiaChip& chip);

}  // namespace attngen::codegen::nvidia
