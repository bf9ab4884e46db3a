#include "tools/sim/ptx/module.h"

#include <array>
#include <cstring>

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/assembler.h"
#include "tools/sim/ptx/decoder.h"

namespace attngen::sim::ptx {
namespace {

void check_version(const ModuleSyntax& syntax) {
  struct Introduction {
    int sm;
    int version;
  };
  constexpr auto kIntroductions =
      std::to_array<Introduction>({{80, 70}, {86, 71}, {89, 78}, {100, 86}, {120, 87}});
  int needed = 0;
  for (const Introduction& each : kIntroductions) {
    if (syntax.target.sm >= each.sm) needed = each.version;
  }
  if (syntax.target.sm == 90 && syntax.target.suffix == 'a') needed = 80;
  if (syntax.target.suffix == 'f') needed = 88;
  if (syntax.version < needed) {
    throw LoadError(1, concat("this .target needs .version ", needed / 10, ".", needed % 10));
  }
}

void initialize(const Declaration& variable, std::byte* bytes) {
  if (variable.initializer.size() > variable.elements) {
    throw LoadError(variable.line, concat("'", variable.name, "' has too many initial values"));
  }
  std::memset(bytes, 0, variable.size_bytes());
  const int element_bytes = bits_of(variable.type) / 8;
  for (const Operand& value : variable.initializer) {
    if (value.kind == Operand::Kind::kName || value.kind >= Operand::Kind::kAddress) {
      throw LoadError(variable.line, "the simulator takes only numbers as initial values");
    }
    const std::uint64_t bits = literal_bits(value, storage_of(variable.type));
    std::memcpy(bytes, &bits, element_bytes);
    bytes += element_bytes;
  }
}

}  // namespace

Module::Module(const ModuleSyntax& syntax, DeviceMemory& memory) {
  check_version(syntax);
  GlobalAddresses globals;
  for (const Declaration& variable : syntax.variables) {
    if (variable.space != Space::kGlobal) continue;
    variables_.emplace_back(&memory.allocate(variable.size_bytes()), FreeAllocation{&memory});
    initialize(variable, variables_.back()->host);
    globals[variable.name] = variables_.back()->base;
  }
  for (const Function& function : syntax.functions) {
    if (function.is_kernel && function.body)
      kernels_.push_back(assemble(syntax, function, globals));
  }
}

}  // namespace attngen::sim::ptx
