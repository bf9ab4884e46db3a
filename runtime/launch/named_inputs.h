// Checks the tensors and scalars that expressions name, and turns them into kernel parameters.
#pragma once

#include <span>

#include "codegen/plan/abi.h"
#include "runtime/expression/parse.h"

namespace attngen::jit {

using InputParameter = codegen::InputParameter<std::int64_t, std::int32_t>;

/// Fills one parameter for each of `declared`. If `unread`, tensors may have no elements.
void bind_named_inputs(std::span<const expression::Declaration> declared,
                       std::span<const NamedTensor> tensors, std::span<const NamedScalar> scalars,
                       bool unread, std::span<InputParameter> parameters);

}  // namespace attngen::jit
