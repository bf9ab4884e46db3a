// The parts of an instruction, as LLVM prints it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/sim/amdgcn/registers.h"

namespace attngen::sim::amdgcn {

struct Operand {
  enum class Kind { kRegisters, kInteger, kLiteral, kFloat, kOff };

  Kind kind = Kind::kRegisters;
  RegisterRange registers;
  std::int64_t integer = 0;  // An inline constant, or the word of a literal, or a wider one whole.
  double real = 0;
  bool absolute = false;
  bool negated = false;
  bool sign_extended = false;
  std::optional<bool> high_half;  // If it names half of a register.

  bool is_null() const { return kind == Kind::kRegisters && registers.count == 0; }
};

// Such as `nt`, `offset:16` or `op_sel:[0,1]`.
struct Modifier {
  std::string_view name;
  std::string_view value;
};

struct Statement {
  std::string mnemonic;  // Without the encoding's suffix.
  std::vector<Operand> operands;
  std::vector<Modifier> modifiers;  // Also whatever else is no operand.
};

// The result points into `text`.
Statement parse_statement(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
std::string name_of(Register index, const Chip& chip);

}  // namespace attngen::sim::amdgcn
