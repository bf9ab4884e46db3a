// Per-thread code in the ROCDL dialect.
#pragma once

#include <memory>

#include "codegen/amd/chips.h"
#include "codegen/backend.h"

namespace attngen::codegen::amd {

void register_rocdl(mlir::DialectRegistry& registry);
std::unique_ptr<Instructions> make_instructions(Builder& builder, const AmdChip& chip);

}  // namespace attngen::codegen::amd
