#include "tools/sim/amdgcn/decoder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tools/sim/amdgcn/module.h"
#include "tools/sim/amdgcn/opcodes.h"
#include "tools/sim/amdgcn/spelling.h"
#include "tools/sim/core/float_formats.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr std::uint64_t kInverseTwoPiF64 = 0x3FC45F306DC9C882;

std::uint64_t float_constant(double value, Type type) {
  const auto single = static_cast<float>(value);
  if (type == Type::kF16 || type == Type::kHalfPair) return Float16::narrow(single);
  if (type == Type::kBF16 || type == Type::kBFloatPair)
    return std::bit_cast<std::uint32_t>(single) >> 16;
  if (registers_of(type) == 1) return std::bit_cast<std::uint32_t>(single);
  // The only inline constant that is no multiple of a half is 1/(2 pi), which is printed rounded.
  return std::fmod(value, 0.5) == 0 ? std::bit_cast<std::uint64_t>(value) : kInverseTwoPiF64;
}

std::uint64_t literal_constant(std::uint32_t word, Type type) {
  if (type == Type::kF64) return std::uint64_t{word} << 32;
  if (type == Type::kI64) return std::int64_t{static_cast<std::int32_t>(word)};
  return word;
}

bool is_dual(std::string_view text) { return text.find(" :: ") != text.npos; }

}  // namespace

Decoder::Decoder(const Disassembled& machine, const Chip& target, std::uint8_t banks)
    : chip(target),
      out{.banks = banks, .address = machine.address, .bytes = machine.bytes, .text = machine.text},
      machine_(machine),
      statement_(parse_statement(machine.text)) {
  if (is_dual(machine.text)) statement_.mnemonic = "v_dual";
  if (chip.has_32_lanes()) respell(statement_);
  if (banks != 0 && !is_dual(machine.text)) apply_banks(statement_, banks);
}

Instruction Decoder::decode(const Disassembled& machine, const Chip& chip, std::uint8_t banks) {
  Decoder decoder(machine, chip, banks);
  decoder.decode_as(std::string(decoder.mnemonic()));
  decoder.require(decoder.operands_left() == 0 && decoder.statement_.modifiers.empty());
  return std::move(decoder.out);
}

Instruction Decoder::decode_part(std::string_view text) const {
  Disassembled part = machine_;
  part.text = text;
  return decode(part, chip, out.banks);
}

void Decoder::decode_as(std::string mnemonic) {
  statement_.mnemonic = std::move(mnemonic);
  const Opcode* opcode = find_opcode(statement_.mnemonic);
  require(opcode != nullptr);
  out.operation = &opcode->operation;
  opcode->decode(*this);
}

void Decoder::require(bool supported) const {
  if (supported) return;
  throw LoadError(
      concat("the simulator lacks the instruction '", machine_.text, "', at ", hex(out.address)));
}

const Operand& Decoder::peek_operand() const {
  require(operands_left() > 0);
  return statement_.operands[next_operand_];
}

Operand Decoder::take_operand() {
  const Operand operand = peek_operand();
  ++next_operand_;
  return operand;
}

bool Decoder::take_off() {
  if (peek_operand().kind != Operand::Kind::kOff) return false;
  ++next_operand_;
  return true;
}

RegisterRange Decoder::take_registers(int count) {
  const Operand operand = take_operand();
  require(operand.kind == Operand::Kind::kRegisters && !operand.negated && !operand.absolute &&
          (operand.registers.count == count || operand.is_null()) &&
          operand.registers.first + count <= kRegisterCount);
  if (operand.high_half) {
    out.destination.field = half(*operand.high_half);
    out.destination.keeps_other_bits = true;
  }
  return operand.registers;
}

Register Decoder::take_vectors(int count) {
  const RegisterRange range = take_registers(count);
  require(range.first >= kFirstVector);
  out.uses.add(range);
  return range.first;
}

Register Decoder::take_scalars(int count) {
  const RegisterRange range = take_registers(count);
  require(range.first < kFirstVector);
  out.uses.add(range);
  return range.first;
}

Register Decoder::take_loaded(int count) {
  const RegisterRange range = take_registers(count);
  out.loads.add(range);
  out.is_load = true;
  return range.first;
}

Source Decoder::to_source(const Operand& operand, Type type) const {
  if (type == Type::kLaneMask && chip.has_32_lanes()) type = Type::kShortLaneMask;
  Source source{.type = type, .absolute = operand.absolute, .negated = operand.negated};
  source.field.sign_extends = operand.sign_extended;
  require(operand.kind != Operand::Kind::kOff);
  require(!source.is_modified() || (type != Type::kHalfPair && type != Type::kBFloatPair));
  if (operand.is_null()) return source;
  if (operand.kind == Operand::Kind::kRegisters) {
    require(operand.registers.count == registers_of(type));
    if (operand.high_half) source.field = half(*operand.high_half);
    source.index = operand.registers.first;
    source.kind = source.index < kFirstVector ? Source::Kind::kScalar : Source::Kind::kVector;
  } else if (operand.kind == Operand::Kind::kFloat) {
    source.constant = float_constant(operand.real, type);
  } else if (operand.kind == Operand::Kind::kLiteral) {
    source.constant = literal_constant(operand.integer, type);
  } else {
    source.constant = operand.integer;
  }
  return source;
}

void Decoder::use(const Source& source) {
  if (source.kind == Source::Kind::kConstant) return;
  out.uses.add({source.index, static_cast<std::uint16_t>(registers_of(source.type))});
}

void Decoder::add_source(const Source& source) {
  use(source);
  out.sources.at(out.source_count++) = source;
}

void Decoder::take_source(Type type) {
  const Source source = to_source(take_operand(), type);
  require(!source.is_modified());
  add_source(source);
}

std::optional<std::string_view> Decoder::take_modifier(std::string_view name) {
  const auto found = std::ranges::find(statement_.modifiers, name, &Modifier::name);
  if (found == statement_.modifiers.end()) return std::nullopt;
  const std::string_view value = found->value;
  statement_.modifiers.erase(found);
  return value;
}

std::int64_t Decoder::take_number(std::string_view name, std::int64_t absent) {
  const std::optional<std::string_view> text = take_modifier(name);
  if (!text) return absent;
  const std::optional<std::int64_t> value = parse_integer(*text);
  require(value.has_value());
  return *value;
}

std::uint32_t Decoder::take_list(std::string_view name, std::uint32_t absent, int entry_bits) {
  const std::optional<std::string_view> text = take_modifier(name);
  if (!text) return absent;
  std::uint32_t list = 0;
  for (std::size_t entry = 0; 2 * entry + 1 < text->size(); ++entry) {
    list |= static_cast<std::uint32_t>((*text)[2 * entry + 1] - '0') << entry * entry_bits;
  }
  return list;
}

void Decoder::take_cache_hints() {
  for (const char* hint : {"sc0", "sc1", "nt", "glc", "slc", "dlc", "th", "scope", "nv"})
    take_flag(hint);
}

void Decoder::take_everything() {
  next_operand_ = statement_.operands.size();
  statement_.modifiers.clear();
}

}  // namespace attngen::sim::amdgcn
