// From an expression's text to its tree. Failures throw InvalidArgument, and give the column.
#pragma once

#include <optional>

#include "attngen/spec.h"
#include "runtime/expression/tree.h"

namespace attngen::expression {

inline constexpr std::size_t kMaxTextBytes = 16384;
inline constexpr std::size_t kMaxNameBytes = 32;
inline constexpr int kMaxNodes = 256;
inline constexpr int kMaxHeight = 64;

/// A named input, as an expression declares it by using it.
struct Declaration {
  bool operator==(const Declaration&) const = default;

  std::string name;
  Type type;
  std::size_t axes;  ///< 0 for a scalar.
  bool is_byte = false;
};

/// The expressions of one spec.
struct Expressions {
  explicit Expressions(const Spec& spec);

  /// An input's place in `inputs`, which is also its place among the kernel's parameters.
  std::size_t slot_of(std::string_view name) const;

  std::optional<Node> mask, score;
  std::vector<Declaration> inputs;  ///< In the order of their first use.
};

/// Checks the whole text, as the value of `key`: "mask" or "score".
void check(std::string_view key, std::string_view text);

/// Checks as much of the text as the grammar takes, and gives that many bytes.
std::size_t check_prefix(std::string_view key, std::string_view text);

}  // namespace attngen::expression
