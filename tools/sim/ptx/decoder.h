// Turns one statement into an Instruction. An opcode's function takes the modifiers that it
// understands; one that is left over makes the statement an error, so none is ever ignored.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/syntax.h"

namespace attngen::sim::ptx {

struct Symbol;
class Symbols;

class Decoder {
 public:
  Decoder(const Statement& statement, Target target, Symbols& symbols,
          std::vector<Instruction>& code);

  Instruction out;

  bool take(std::string_view modifier);
  // The position in `choices` of the modifier that is present.
  std::optional<int> take_one_of(std::initializer_list<std::string_view> choices);
  void require(std::string_view modifier);
  int require_one_of(std::initializer_list<std::string_view> choices);
  // The leftmost type that has not been taken, which must be among `allowed` if any are given.
  Type take_type(std::initializer_list<Type> allowed = {});
  bool take_rounding();
  Space take_space();

  Target target() const { return target_; }
  void require_sm(int sm) const;
  void require_operands(std::size_t count) const;
  [[noreturn]] void refuse(std::string_view reason) const;
  [[noreturn]] void unsupported() const;

  std::size_t operand_count() const { return statement_.operands.size(); }
  const Operand& operand(std::size_t index) const;
  // That of an operand which must be a whole number.
  std::uint64_t literal(std::size_t index) const;
  // The parts of a braced operand, or else the operand itself, of which there must be `count`.
  std::span<const Operand> elements(std::size_t index, std::size_t count) const;
  // That of the register named, if the operand names one.
  std::optional<Storage> register_storage(const Operand& operand);
  Slot source(const Operand& operand, Storage storage);
  Slot destination(const Operand& operand, Storage storage);
  // Sets `out.operands[0]` and `[1]` from `d|p`, or from `d` alone.
  void bind_destination_pair(Storage storage);
  // Sets `out.address`, `out.offset` and `out.mode.wide_address`, and settles `out.mode.space`.
  // Returns whether the address is known already, as that of a variable is.
  bool bind_address(const Operand& operand);
  void bind_members(const Operand& operand);
  void bind_whole_warp(Flow flow);

  Slot constant(Storage storage, std::uint64_t bits);
  Slot temporary(Storage storage);
  Slot carry();
  // Adds an uncounted step, under the statement's guard, that runs before `out`.
  void emit_step(Instruction step);
  void finish();

 private:
  Symbol lookup(std::string_view name);
  Slot register_slot(const Symbol& symbol, std::string_view name, Storage storage) const;

  const Statement& statement_;
  std::vector<std::string_view> modifiers_;
  Target target_;
  Symbols& symbols_;
  std::vector<Instruction>& code_;
  std::vector<Slot> written_;
};

// The bits of a literal as a register of this storage holds them.
std::uint64_t literal_bits(const Operand& literal, Storage storage);

}  // namespace attngen::sim::ptx
