// Why operands do not fit, and errors that point at a column.
#pragma once

#include <string>
#include <string_view>

#include "runtime/expression/tree.h"

namespace attngen::expression {

/// "a condition", "an int" or "a float".
std::string_view describe(Type type);

/// Why `form` cannot take these operands, or nothing if it can.
std::string objection(const Form& form, const std::vector<Node>& operands);

/// Throws InvalidArgument with `message`, and the line of `text` with a mark under `offset`.
[[noreturn]] void refuse_at(std::string_view key, std::string_view text, std::size_t offset,
                            std::string_view message);

}  // namespace attngen::expression
