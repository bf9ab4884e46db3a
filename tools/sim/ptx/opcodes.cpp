#include "tools/sim/ptx/opcodes.h"

#include <algorithm>

namespace attngen::sim::ptx {

const Opcode* find_opcode(const Statement& statement) {
  // Integer and floating-point arithmetic share names, and differ by their type.
  const bool floating = std::ranges::any_of(statement.modifiers, [](std::string_view modifier) {
    return is_float(type_named(modifier).value_or(Type::kB32));
  });
  for (const std::span<const Opcode> family :
       {floating ? float_opcodes() : integer_opcodes(), move_opcodes(), bit_opcodes(),
        load_store_opcodes(), compare_opcodes(), convert_opcodes(), matrix_multiply_opcodes(),
        matrix_move_opcodes(), async_copy_opcodes(), collective_opcodes(),
        synchronization_opcodes(), atomic_opcodes(), mbarrier_opcodes(), warpgroup_opcodes(),
        tensor_memory_opcodes()}) {
    const auto found = std::ranges::find(family, statement.opcode, &Opcode::name);
    if (found != family.end()) return &*found;
  }
  return nullptr;
}

}  // namespace attngen::sim::ptx
