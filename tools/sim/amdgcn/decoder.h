// Turns one statement into an instruction. An opcode's `decode` takes the operands in order, and
// the modifiers that it knows. Anything left over is refused, so nothing is silently ignored.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tools/sim/amdgcn/disassembler.h"
#include "tools/sim/amdgcn/instruction.h"
#include "tools/sim/amdgcn/statement.h"

namespace attngen::sim::amdgcn {

class Decoder {
 public:
  // Throws LoadError.
  static Instruction decode(const Disassembled& machine, const Chip& chip, std::uint8_t banks);
  // Half of a dual instruction.
  Instruction decode_part(std::string_view text) const;
  // Goes on as if the statement had this mnemonic.
  void decode_as(std::string mnemonic);

  std::string_view mnemonic() const { return statement_.mnemonic; }
  bool mentions(std::string_view part) const { return mnemonic().find(part) != std::string::npos; }
  // The low half of the first word, which s_waitcnt and others use for their fields.
  std::uint16_t short_immediate() const { return machine_.first_word; }

  std::size_t operands_left() const { return statement_.operands.size() - next_operand_; }
  const Operand& peek_operand() const;
  Operand take_operand();
  void append_operand(const Operand& operand) { statement_.operands.push_back(operand); }
  void prepend_operand(const Operand& operand) {
    statement_.operands.insert(statement_.operands.begin(), operand);
  }
  bool take_off();
  // These three check the operand's size, and record its registers as used or loaded.
  Register take_vectors(int count);
  Register take_scalars(int count);
  Register take_loaded(int count);
  // A source of this type. It records nothing, since a caller may select one half of a pair.
  Source to_source(const Operand& operand, Type type) const;
  void use(const Source& source);
  // Takes a register or constant that has no modifiers, as the next of `out.sources`.
  void take_source(Type type);
  void add_source(const Source& source);

  std::optional<std::string_view> take_modifier(std::string_view name);
  bool take_flag(std::string_view name) { return take_modifier(name).has_value(); }
  std::int64_t take_number(std::string_view name, std::int64_t absent = 0);
  // A list such as [0,1,1], with its first entry lowest.
  std::uint32_t take_list(std::string_view name, std::uint32_t absent = 0, int entry_bits = 1);
  void take_cache_hints();
  // For an instruction whose handler has no need of them, or reads them from the encoding.
  void take_everything();

  void require(bool supported) const;

  const Chip& chip;
  Instruction out;
  bool has_scalar_result = false;  // Though it is decoded as a vector instruction.

 private:
  Decoder(const Disassembled& machine, const Chip& target, std::uint8_t banks);
  RegisterRange take_registers(int count);

  const Disassembled& machine_;
  Statement statement_;
  std::size_t next_operand_ = 0;
};

}  // namespace attngen::sim::amdgcn
