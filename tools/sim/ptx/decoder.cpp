#include "tools/sim/ptx/decoder.h"

#include <algorithm>
#include <bit>

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/symbols.h"
#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {
namespace {

std::string spelling(const Statement& statement) {
  std::string text(statement.opcode);
  for (const std::string_view modifier : statement.modifiers) text += concat(".", modifier);
  return text;
}

const Operand& unbraced(Operand&&) = delete;
const Operand& unbraced(const Operand& operand) {
  return operand.kind == Operand::Kind::kList && operand.parts.size() == 1 ? operand.parts[0]
                                                                           : operand;
}

void negate_predicate(const Instruction& instruction, Warp& warp, Mask /*active*/) {
  warp.predicate(instruction.operands[0]) = ~warp.predicate(instruction.operands[1]);
}

}  // namespace

std::uint64_t literal_bits(const Operand& literal, Storage storage) {
  if (storage == Storage::kPredicate) return literal.value != 0 ? kAllLanes : 0;
  if (storage == Storage::kWord && literal.kind == Operand::Kind::kFloat64) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(literal.value)));
  }
  const auto word = static_cast<std::uint32_t>(literal.value);
  if (storage == Storage::kDouble && literal.kind == Operand::Kind::kFloat32) {
    return std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(word)});
  }
  return storage == Storage::kWord ? word : literal.value;
}

Decoder::Decoder(const Statement& statement, Target target, Symbols& symbols,
                 std::vector<Instruction>& code)
    : statement_(statement),
      modifiers_(statement.modifiers),
      target_(target),
      symbols_(symbols),
      code_(code) {
  out.line = statement.line;
  out.guard = symbols.always();
  if (statement.guard) {
    const std::string_view name = statement.guard->name;
    out.guard = register_slot(lookup(name), name, Storage::kPredicate);
    out.guard_flip = statement.guard->negated ? kAllLanes : 0;
  }
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Decoder::take_one_of(std::initializer_list<std::string_view> choices) {
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (take(choices.begin()[index])) return static_cast<int>(index);
  }
  return std::nullopt;
}

void Decoder::require(std::string_view modifier) {
  if (!take(modifier)) unsupported();
}

int Decoder::require_one_of(std::initializer_list<std::string_view> choices) {
  const std::optional<int> choice = take_one_of(choices);
  if (!choice) unsupported();
  return *choice;
}

Type Decoder::take_type(std::initializer_list<Type> allowed) {
  for (const std::string_view modifier : modifiers_) {
    const std::optional<Type> type = type_named(modifier);
    if (!type) continue;
    if (allowed.size() > 0 && std::ranges::find(allowed, *type) == allowed.end()) break;
    take(modifier);
    return *type;
  }
  unsupported();
}

bool Decoder::take_rounding() {
  const std::optional<int> choice = take_one_of({"rn", "rz", "rm", "rp"});
  out.mode.rounding = static_cast<Rounding>(choice.value_or(0));
  return choice.has_value();
}

Space Decoder::take_space() {
  if (take("global") || take("const")) return Space::kGlobal;
  if (take("shared") || take("shared::cta")) return Space::kShared;
  if (take("local")) return Space::kLocal;
  if (take("param") || take("param::entry") || take("param::func")) return Space::kParam;
  return Space::kGeneric;
}

void Decoder::require_sm(int sm) const {
  if (target_.sm < sm) refuse(concat("needs sm_", sm, ", but the target is sm_", target_.sm));
}

void Decoder::require_operands(std::size_t count) const {
  if (operand_count() != count) refuse(concat("takes ", count, " operands, not ", operand_count()));
}

void Decoder::refuse(std::string_view reason) const {
  throw LoadError(statement_.line, concat("'", spelling(statement_), "' ", reason));
}

void Decoder::unsupported() const {
  throw LoadError(statement_.line, concat("unknown instruction '", spelling(statement_), "'"));
}

const Operand& Decoder::operand(std::size_t index) const {
  if (index >= operand_count()) refuse("has too few operands");
  return statement_.operands[index];
}

std::uint64_t Decoder::literal(std::size_t index) const {
  if (operand(index).kind != Operand::Kind::kInteger) refuse("needs a constant");
  return operand(index).value;
}

std::span<const Operand> Decoder::elements(std::size_t index, std::size_t count) const {
  const Operand& whole = operand(index);
  const auto parts = whole.kind == Operand::Kind::kList ? std::span<const Operand>(whole.parts)
                                                        : std::span<const Operand>(&whole, 1);
  if (parts.size() != count) refuse(concat("needs ", count, " elements in operand ", index + 1));
  return parts;
}

Symbol Decoder::lookup(std::string_view name) {
  const std::optional<Symbol> symbol = symbols_.find(name);
  if (!symbol) refuse(concat("uses the unknown name '", name, "'"));
  return *symbol;
}

Slot Decoder::register_slot(const Symbol& symbol, std::string_view name, Storage storage) const {
  if (symbol.space || symbol.storage != storage) {
    refuse(concat("cannot take '", name, "', which has the wrong type"));
  }
  return symbol.slot;
}

std::optional<Storage> Decoder::register_storage(const Operand& operand) {
  const Operand& bare = unbraced(operand);
  if (bare.kind != Operand::Kind::kName || bare.name == "_") return std::nullopt;
  const Symbol symbol = lookup(bare.name);
  return symbol.space ? std::nullopt : std::optional(symbol.storage);
}

Slot Decoder::source(const Operand& operand, Storage storage) {
  const Operand& bare = unbraced(operand);
  if (bare.kind >= Operand::Kind::kAddress) refuse("needs a register or a number");
  if (bare.kind != Operand::Kind::kName) return constant(storage, literal_bits(bare, storage));
  const Symbol symbol = lookup(bare.name);
  if (symbol.space && storage != Storage::kPredicate) {
    return constant(storage, symbol.address + bare.value);
  }
  const Slot slot = register_slot(symbol, bare.name, storage);
  if (bare.value != 0 || (bare.negated && storage != Storage::kPredicate)) {
    refuse(concat("cannot compute with '", bare.name, "' inside an operand"));
  }
  if (!bare.negated) return slot;
  const Slot negated = temporary(Storage::kPredicate);
  emit_step({.run = negate_predicate, .operands = {negated, slot}});
  return negated;
}

Slot Decoder::destination(const Operand& operand, Storage storage) {
  const Operand& bare = unbraced(operand);
  if (bare.kind != Operand::Kind::kName) refuse("must write to a register");
  if (bare.name == "_") return temporary(storage);
  const Symbol symbol = lookup(bare.name);
  if (symbol.read_only) refuse(concat("cannot write to ", bare.name));
  return written_.emplace_back(register_slot(symbol, bare.name, storage));
}

void Decoder::bind_destination_pair(Storage storage) {
  const Operand& whole = operand(0);
  const bool paired = whole.kind == Operand::Kind::kPair;
  out.operands[0] = destination(paired ? whole.parts[0] : whole, storage);
  out.operands[1] =
      paired ? destination(whole.parts[1], Storage::kPredicate) : temporary(Storage::kPredicate);
}

bool Decoder::bind_address(const Operand& operand) {
  if (operand.kind != Operand::Kind::kAddress) refuse("needs an address in brackets");
  const Symbol base = operand.name.empty() ? Symbol{.space = out.mode.space} : lookup(operand.name);
  out.offset = static_cast<std::int64_t>(operand.value + base.address);
  out.mode.wide_address = base.storage == Storage::kDouble;
  if (!base.space) {
    out.address = register_slot(base, operand.name,
                                out.mode.wide_address ? Storage::kDouble : Storage::kWord);
    return false;
  }
  const bool call_parameter = out.mode.space == Space::kParam && base.space == Space::kLocal;
  if (out.mode.space != Space::kGeneric && out.mode.space != base.space && !call_parameter) {
    refuse(concat("cannot reach '", operand.name, "', which is in another state space"));
  }
  out.mode.space = *base.space;
  out.address = constant(Storage::kWord, 0);
  return true;
}

void Decoder::bind_members(const Operand& operand) {
  out.flow = Flow::kCollective;
  out.members = source(operand, Storage::kWord);
}

void Decoder::bind_whole_warp(Flow flow) {
  out.flow = flow;
  out.members = constant(Storage::kWord, kAllLanes);
}

Slot Decoder::constant(Storage storage, std::uint64_t bits) {
  return symbols_.constant(storage, bits);
}

Slot Decoder::temporary(Storage storage) { return symbols_.new_register(storage); }

Slot Decoder::carry() { return symbols_.carry(); }

void Decoder::emit_step(Instruction step) {
  step.guard = out.guard;
  step.guard_flip = out.guard_flip;
  step.line = out.line;
  step.counted = false;
  code_.push_back(step);
}

void Decoder::finish() {
  if (!modifiers_.empty()) unsupported();
  out.written_operands = 0;
  for (std::size_t i = 0; i < out.operands.size(); ++i) {
    const auto found = std::ranges::find(written_, out.operands[i]);
    if (found == written_.end()) continue;
    out.written_operands |= 1 << i;  // Destinations come first, so a later mention is a source.
    written_.erase(found);
  }
  code_.push_back(out);
}

}  // namespace attngen::sim::ptx
