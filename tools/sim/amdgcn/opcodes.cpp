#include "tools/sim/amdgcn/opcodes.h"

#include <string>
#include <unordered_map>

namespace attngen::sim::amdgcn {

const Opcode* find_opcode(std::string_view mnemonic) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Opcode*> table;
    for (const auto family :
         {compare_opcodes, control_opcodes, convert_opcodes, cross_lane_opcodes, dual_opcodes,
          float_opcodes, global_memory_opcodes, integer_opcodes, lds_opcodes, matrix_opcodes,
          scalar_alu_opcodes, scaled_convert_opcodes, wait_opcodes}) {
      for (const Opcode& opcode : family()) table.emplace(opcode.name, &opcode);
    }
    return table;
  }();
  auto found = by_name.find(mnemonic);
  for (std::size_t size = mnemonic.size(); found == by_name.end() && size > 0; --size) {
    found = by_name.find(std::string(mnemonic.substr(0, size)) + '*');
  }
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace attngen::sim::amdgcn
