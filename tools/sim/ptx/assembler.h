// Decodes a whole kernel: lays out its variables, resolves its labels and inlines its calls.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/syntax.h"

namespace attngen::sim::ptx {

using GlobalAddresses = std::map<std::string_view, std::uint64_t>;

Kernel assemble(const ModuleSyntax& syntax, const Function& entry, const GlobalAddresses& globals);

}  // namespace attngen::sim::ptx
