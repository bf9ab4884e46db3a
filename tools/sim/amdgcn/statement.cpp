#include "tools/sim/amdgcn/statement.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "tools/sim/core/text.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr std::array<std::pair<std::string_view, RegisterRange>, 12> kNamedRegisters{{
    {"vcc_lo", {kVcc, 1}},
    {"vcc_hi", {kVcc + 1, 1}},
    {"exec_lo", {kExec, 1}},
    {"exec_hi", {kExec + 1, 1}},
    {"m0", {kM0, 1}},
    {"vcc", {kVcc, 2}},
    {"exec", {kExec, 2}},
    {"null", {kNull, 0}},
    {"ttmp6", {kFirstTemporary + 6, 1}},
    {"ttmp7", {kFirstTemporary + 7, 1}},
    {"ttmp8", {kFirstTemporary + 8, 1}},
    {"ttmp9", {kFirstTemporary + 9, 1}},
}};

bool unwrap(std::string_view& text, std::string_view before, std::string_view after = "") {
  if (!text.starts_with(before) || !text.substr(before.size()).ends_with(after)) return false;
  text = text.substr(before.size(), text.size() - before.size() - after.size());
  return true;
}

std::optional<RegisterRange> parse_registers(std::string_view text) {
  for (const auto& [name, range] : kNamedRegisters) {
    if (text == name) return range;
  }
  const RegisterRange file = unwrap(text, "s")   ? RegisterRange{0, kNumberedScalars}
                             : unwrap(text, "v") ? RegisterRange{kFirstVector, 256}
                             : unwrap(text, "a") ? RegisterRange{kFirstAccumulator, 256}
                                                 : RegisterRange{};
  unwrap(text, "[", "]");
  const auto first = parse_integer(text.substr(0, text.find(':')));
  const auto last = parse_integer(text.substr(text.find(':') + 1));
  if (!first || !last || *first < 0 || *last < *first || *first >= file.count) return std::nullopt;
  return RegisterRange{static_cast<Register>(file.first + *first),
                       static_cast<std::uint16_t>(*last - *first + 1)};
}

std::optional<Operand> parse_operand(std::string_view text) {
  if (text == "off") return Operand{.kind = Operand::Kind::kOff};
  Operand operand;
  const bool is_number = text.find_first_not_of("-0123456789") > 1;
  operand.negated = unwrap(text, "neg(", ")") || (!is_number && unwrap(text, "-"));
  operand.absolute = unwrap(text, "|", "|");
  operand.sign_extended = unwrap(text, "sext(", ")");
  unwrap(text, "lit(", ")");  // A literal that an inline constant could have held.
  const bool is_wide = unwrap(text, "lit64(", ")");
  if (unwrap(text, "", ".l")) operand.high_half = false;
  if (unwrap(text, "", ".h")) operand.high_half = true;
  if (const auto registers = parse_registers(text)) {
    operand.registers = *registers;
  } else if (const auto integer = parse_integer(text)) {
    const bool is_word = text.starts_with("0x") && !is_wide && *integer >> 32 == 0;
    operand.kind = is_word ? Operand::Kind::kLiteral : Operand::Kind::kInteger;
    operand.integer = *integer;
  } else if (std::from_chars(text.begin(), text.end(), operand.real).ptr == text.end()) {
    operand.kind = Operand::Kind::kFloat;
  } else {
    return std::nullopt;
  }
  return operand;
}

// Takes the text up to the next comma or space that is outside all brackets.
std::string_view take_word(std::string_view& text) {
  std::size_t end = 0;
  for (int depth = 0; end < text.size(); ++end) {
    const char letter = text[end];
    if (depth == 0 && (letter == ' ' || letter == ',')) break;
    depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(std::min(text.find_first_not_of(", ", end), text.size()));
  return word;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const bool negative = unwrap(text, "-");
  const int base = unwrap(text, "0x") ? 16 : 10;
  std::uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), magnitude, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return negative ? -magnitude : magnitude;
}

Statement parse_statement(std::string_view text) {
  std::string_view mnemonic = take_word(text);
  for (const char* suffix : {"_sdwa", "_dpp", "_e32", "_e64"}) unwrap(mnemonic, "", suffix);
  Statement statement{.mnemonic = std::string(mnemonic)};
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if (const std::optional<Operand> operand = parse_operand(word)) {
      statement.operands.push_back(*operand);
    } else {
      const std::string_view name = word.substr(0, word.find(':'));
      statement.modifiers.push_back({name, word.substr(std::min(name.size() + 1, word.size()))});
    }
  }
  return statement;
}

std::string name_of(Register index, const Chip& chip) {
  if (index >= kFirstAccumulator && !chip.has_32_lanes())
    return concat("a", index - kFirstAccumulator);
  if (index >= kFirstVector) return concat("v", index - kFirstVector);
  for (const auto& [name, range] : kNamedRegisters) {
    if (range.first == index) return std::string(name);
  }
  return concat("s", index);
}

}  // namespace attngen::sim::amdgcn
