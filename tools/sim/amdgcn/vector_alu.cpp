#include "tools/sim/amdgcn/vector_alu.h"

#include <algorithm>

#include "tools/sim/amdgcn/data_parallel.h"
#include "tools/sim/amdgcn/vector_run.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr bool has_bit(std::uint32_t list, int entry) { return (list >> entry & 1) != 0; }

void take_sdwa_field(Decoder& decoder, std::string_view modifier, Field& field) {
  const std::string_view name = decoder.take_modifier(modifier).value_or("DWORD");
  if (name == "DWORD") return;
  field.bits = name.starts_with("BYTE_") ? 8 : 16;
  field.shift = field.bits * (name.back() - '0');
}

void take_sdwa(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_sdwa_field(decoder, "src0_sel", out.sources[0].field);
  take_sdwa_field(decoder, "src1_sel", out.sources[1].field);
  take_sdwa_field(decoder, "dst_sel", out.destination.field);
  const std::optional<std::string_view> unused = decoder.take_modifier("dst_unused");
  out.destination.field.sign_extends = unused == "UNUSED_SEXT";
  out.destination.keeps_other_bits |= unused == "UNUSED_PRESERVE";
}

void take_result_modifiers(Decoder& decoder) {
  Destination& destination = decoder.out.destination;
  const Type type = decoder.out.operation->result;
  if (type == Type::kF16 || type == Type::kF32 || type == Type::kF64) {
    destination.clamps = decoder.take_flag("clamp");
  }
  if (type == Type::kF32) {
    destination.multiplier = static_cast<float>(decoder.take_number("mul", 1)) /
                             static_cast<float>(decoder.take_number("div", 1));
  }
}

// Beside `.l` and `.h`, op_sel says the same again. It alone picks the half of a scalar or a
// constant.
void take_repeated_halves(Decoder& decoder) {
  const std::uint32_t high = decoder.take_list("op_sel");
  for (int index = 0; index < decoder.out.source_count; ++index) {
    Source& source = decoder.out.sources[index];
    if (has_bit(high, index) && is_half(source.type) && source.field.bits == 32)
      source.field = half(true);
  }
}

// The second register of a pair, or the high half of one.
Source select_half(Source source, Type type, bool high, bool negated) {
  source.type = type;
  source.negated = negated;
  if (is_half(type)) {
    if (high) source.field = half(true);
  } else if (high) {
    ++source.index;
    source.constant >>= 32;
  }
  return source;
}

}  // namespace

void append_register(Decoder& decoder, RegisterRange registers) {
  decoder.append_operand({.registers = registers});
}

void append_constant(Decoder& decoder, std::int64_t value) {
  decoder.append_operand({.kind = Operand::Kind::kInteger, .integer = value});
}

void decode_vector(Decoder& decoder) {
  Instruction& out = decoder.out;
  const Operation& operation = *out.operation;
  const int mask_registers = decoder.chip.mask_registers();
  bool names_halves = decoder.peek_operand().high_half.has_value();
  out.run = decoder.has_scalar_result ? run_on_scalars : run_vector;
  out.destination.index = operation.result == Type::kLaneMask ? decoder.take_scalars(mask_registers)
                          : decoder.has_scalar_result
                              ? decoder.take_scalars(1)
                              : decoder.take_vectors(registers_of(operation.result));
  if (operation.carries) out.second_destination = decoder.take_scalars(mask_registers);
  for (int index = 0; index < operation.source_count; ++index) {
    names_halves |= decoder.peek_operand().high_half.has_value();
    decoder.add_source(decoder.to_source(decoder.take_operand(), operation.sources[index]));
  }
  if (names_halves) take_repeated_halves(decoder);
  take_sdwa(decoder);
  take_dpp(decoder);
  take_result_modifiers(decoder);
}

void decode_accumulating(Decoder& decoder) {
  decoder.append_operand(Operand(decoder.peek_operand()));
  decode_vector(decoder);
}

void decode_selecting(Decoder& decoder) {
  const int printed_sources = std::min<int>(decoder.operands_left() - 1, 3);
  decode_vector(decoder);
  Instruction& out = decoder.out;
  const std::uint32_t high = decoder.take_list("op_sel");
  for (int index = 0; index < printed_sources; ++index) {
    if (has_bit(high, index)) out.sources[index].field = half(true);
  }
  if (is_half(out.operation->result) && !out.destination.keeps_other_bits &&
      !decoder.has_scalar_result) {
    out.destination.field = half(has_bit(high, printed_sources));
    out.destination.keeps_other_bits = true;
  }
}

void decode_packed(Decoder& decoder) {
  Instruction& out = decoder.out;
  const Operation& operation = *out.operation;
  const bool of_halves = is_half(operation.result);
  out.run = run_packed;
  out.destination.index = decoder.take_vectors(of_halves ? 1 : 2);
  std::uint32_t low_from_high = decoder.take_list("op_sel");
  std::uint32_t high_from_high = decoder.take_list("op_sel_hi", ~0U);
  const std::uint32_t low_negated = decoder.take_list("neg_lo");
  const std::uint32_t high_negated = decoder.take_list("neg_hi");
  for (int index = 0; index < operation.source_count; ++index) {
    const Type type = operation.sources[index];
    const Operand operand = decoder.take_operand();
    const bool is_pair = !of_halves && operand.kind == Operand::Kind::kRegisters;
    const Source whole = decoder.to_source(operand, is_pair ? Type::kB64 : type);
    // gfx1250 reads one word of a scalar pair, for both.
    if (is_pair && whole.kind == Source::Kind::kScalar && decoder.chip.is(Family::kCdna5)) {
      for (std::uint32_t* list : {&low_from_high, &high_from_high}) *list &= ~(1U << index);
    }
    decoder.add_source(
        select_half(whole, type, has_bit(low_from_high, index), has_bit(low_negated, index)));
    out.high_sources[index] =
        select_half(whole, type, has_bit(high_from_high, index), has_bit(high_negated, index));
    decoder.use(out.high_sources[index]);
  }
  take_result_modifiers(decoder);
}

void decode_on_scalars(Decoder& decoder) {
  const std::string_view name = decoder.mnemonic();
  decoder.require(decoder.mentions("f32") || decoder.mentions("f16"));
  decoder.has_scalar_result = true;
  if (name.starts_with("s_cmp_")) decoder.prepend_operand({.registers = {kNull, 0}});
  decoder.decode_as("v_" + std::string(name.substr(name.starts_with("v_s_") ? 4 : 2)));
}

void decode_mixed(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = run_vector;
  out.destination.index = decoder.take_vectors(1);
  const std::uint32_t high = decoder.take_list("op_sel");
  const std::uint32_t halves = decoder.take_list("op_sel_hi");
  for (int index = 0; index < out.operation->source_count; ++index) {
    const bool widens = has_bit(halves, index);
    const Type narrow = decoder.mentions("bf16") ? Type::kBF16 : Type::kF16;
    Source source = decoder.to_source(decoder.take_operand(), widens ? narrow : Type::kF32);
    source.widens_half = widens;
    if (widens) source.field = half(has_bit(high, index));
    decoder.add_source(source);
  }
  if (is_half(out.operation->result)) {
    out.destination.field = half(decoder.mentions("mixhi"));
    out.destination.keeps_other_bits = true;
  }
  take_result_modifiers(decoder);
}

}  // namespace attngen::sim::amdgcn
