// A PTX module as it was written. Names are views of the source text.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tools/sim/core/dim3.h"
#include "tools/sim/ptx/types.h"

namespace attngen::sim::ptx {

// PTX that is malformed, or that the simulator cannot run.
class LoadError : public std::runtime_error {
 public:
  LoadError(std::uint32_t line, const std::string& message)
      : std::runtime_error("PTX line " + std::to_string(line) + ": " + message) {}
};

struct Operand {
  enum class Kind {
    kName,     // name, name+value or !name
    kInteger,  // value
    kFloat32,  // value holds the bits
    kFloat64,
    kAddress,  // [name+value], where the name may be empty
    kList,     // {parts}, (parts), or [an address, more parts]
    kPair,     // parts[0]|parts[1]
  };

  Kind kind = Kind::kName;
  std::string_view name;
  std::uint64_t value = 0;
  bool negated = false;
  std::vector<Operand> parts;
};

struct Statement {
  std::uint32_t line = 0;
  std::optional<Operand> guard;
  std::string_view opcode;
  std::vector<std::string_view> modifiers;
  std::vector<Operand> operands;
};

struct Declaration {
  std::uint32_t line = 0;
  std::optional<Space> space;  // None for a register.
  Type type = Type::kB8;
  std::string_view name;
  std::uint32_t range = 0;     // name<range> declares name0, name1 and so on.
  std::uint64_t elements = 1;  // 0 for name[].
  std::uint32_t alignment_bytes = 1;
  std::vector<Operand> initializer;

  std::uint64_t size_bytes() const { return elements * bits_of(type) / 8; }
};

struct Label {
  std::uint32_t line = 0;
  std::string_view name;
  std::vector<Operand> branch_targets;  // Set if it names a jump table and not a place.
};

struct Scope {
  std::vector<std::variant<Statement, Declaration, Label, Scope>> items;
};

struct Function {
  std::uint32_t line = 0;
  std::string_view name;
  bool is_kernel = false;
  std::vector<Declaration> results;
  std::vector<Declaration> parameters;
  std::optional<Dim3> max_threads;
  std::optional<Dim3> required_threads;
  std::uint32_t most_registers = 0;
  std::uint32_t least_blocks_per_sm = 0;
  std::optional<Scope> body;
};

struct Target {
  int sm = 0;       // 90 for sm_90a.
  char suffix = 0;  // 'a' runs on that chip alone, and 'f' on its family.
};

struct ModuleSyntax {
  int version = 0;  // 87 for 8.7.
  Target target;
  std::vector<Declaration> variables;
  std::vector<Function> functions;
};

ModuleSyntax parse(std::string_view text);

}  // namespace attngen::sim::ptx
