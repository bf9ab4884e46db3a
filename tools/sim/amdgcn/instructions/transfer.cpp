#include "tools/sim/amdgcn/instructions/transfer.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/vector_run.h"
#include "tools/sim/amdgcn/wave.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

struct Width {
  std::string_view name;
  std::uint8_t bytes;
  bool is_signed = false;
};

constexpr Width kWidths[] = {
    {"byte", 1},     {"ubyte", 1},     {"sbyte", 1, true}, {"b8", 1},           {"u8", 1},
    {"i8", 1, true}, {"short", 2},     {"ushort", 2},      {"sshort", 2, true}, {"b16", 2},
    {"u16", 2},      {"i16", 2, true}, {"dword", 4},       {"b32", 4},          {"dwordx2", 8},
    {"b64", 8},      {"dwordx3", 12},  {"b96", 12},        {"dwordx4", 16},     {"b128", 16},
    {"dwordx8", 32}, {"dwordx16", 64}, {"b256", 32},       {"b512", 64},
};

template <int kWords>
void load_words(Row* rows, LaneMask lanes, const std::byte* const* data) {
  for (const int lane : Bits(lanes)) {
    std::array<U32, kWords> words;
    std::memcpy(words.data(), data[lane], sizeof(words));
    for (int word = 0; word < kWords; ++word) rows[word][lane] = words[word];
  }
}

template <class T, auto kFunction>
U64 update_as(U64 old, U64 operand, U64 /*expected*/) {
  const auto as_value = [](U64 bits) { return std::bit_cast<T>(static_cast<BitsOf<T>>(bits)); };
  return std::bit_cast<BitsOf<T>>(static_cast<T>(kFunction(as_value(old), as_value(operand))));
}

template <class T, auto kFunction>
constexpr Atomic atomic(std::string_view global_name, std::string_view lds_name) {
  return {global_name, lds_name, sizeof(T), update_as<T, kFunction>};
}

constexpr auto kSwap = [](auto, auto operand) { return operand; };
constexpr auto kMin = [](auto a, auto b) { return std::min(a, b); };
constexpr auto kMax = [](auto a, auto b) { return std::max(a, b); };
constexpr auto kCountUp = [](U32 old, U32 last) { return old >= last ? 0 : old + 1; };
constexpr auto kCountDown = [](U32 old, U32 last) {
  return old == 0 || old > last ? last : old - 1;
};
template <class Format>
constexpr auto kAddPairs = [](U32 a, U32 b) {
  return Format::narrow(Format::widen(a) + Format::widen(b)) |
         Format::narrow(Format::widen(a >> 16) + Format::widen(b >> 16)) << 16;
};

U64 compare_and_swap(U64 old, U64 operand, U64 expected) { return old == expected ? operand : old; }

constexpr Atomic kAtomics[] = {
    atomic<U32, kSwap>("swap", "wrxchg_b32"),
    atomic<U64, kSwap>("swap_x2", "wrxchg_b64"),
    {"cmpswap", "cmpst_b32", 4, compare_and_swap, true},
    {"cmpswap_x2", "cmpst_b64", 8, compare_and_swap, true},
    atomic<U32, std::plus{}>("add", "add_u32"),
    atomic<U64, std::plus{}>("add_x2", "add_u64"),
    atomic<U32, std::minus{}>("sub", "sub_u32"),
    atomic<U64, std::minus{}>("sub_x2", "sub_u64"),
    atomic<I32, kMin>("smin", "min_i32"),
    atomic<I64, kMin>("smin_x2", "min_i64"),
    atomic<U32, kMin>("umin", "min_u32"),
    atomic<U64, kMin>("umin_x2", "min_u64"),
    atomic<I32, kMax>("smax", "max_i32"),
    atomic<I64, kMax>("smax_x2", "max_i64"),
    atomic<U32, kMax>("umax", "max_u32"),
    atomic<U64, kMax>("umax_x2", "max_u64"),
    atomic<U32, std::bit_and{}>("and", "and_b32"),
    atomic<U64, std::bit_and{}>("and_x2", "and_b64"),
    atomic<U32, std::bit_or{}>("or", "or_b32"),
    atomic<U64, std::bit_or{}>("or_x2", "or_b64"),
    atomic<U32, std::bit_xor{}>("xor", "xor_b32"),
    atomic<U64, std::bit_xor{}>("xor_x2", "xor_b64"),
    atomic<U32, kCountUp>("inc", "inc_u32"),
    atomic<U32, kCountDown>("dec", "dec_u32"),
    atomic<float, std::plus{}>("add_f32", "add_f32"),
    atomic<double, std::plus{}>("add_f64", "add_f64"),
    atomic<float, [](float a, float b) { return std::fmin(a, b); }>("", "min_f32"),
    atomic<float, [](float a, float b) { return std::fmax(a, b); }>("", "max_f32"),
    atomic<U32, kAddPairs<Float16>>("pk_add_f16", "pk_add_f16"),
    atomic<U32, kAddPairs<BFloat16>>("pk_add_bf16", "pk_add_bf16"),
};

}  // namespace

Transfer find_transfer(const Decoder& decoder, std::string_view type) {
  const std::string_view name = type.substr(0, type.find('_'));
  const std::string_view half = type.substr(name.size());
  const Width* width = std::ranges::find(kWidths, name, &Width::name);
  decoder.require(width != std::end(kWidths) &&
                  (half.empty() || half == "_d16" || half == "_d16_hi"));
  return {width->bytes,
          {static_cast<std::uint8_t>(half == "_d16_hi" ? 16 : 0),
           static_cast<std::uint8_t>(half.empty() ? 32 : 16), width->is_signed}};
}

void load_registers(Wave& wave, Register first, const Transfer& transfer, LaneMask lanes,
                    const std::byte* const* data) {
  Row* rows = &wave.row(first);
  if (transfer.bytes >= 4) {
    constexpr std::array kLoaders{load_words<1>, load_words<2>, load_words<3>, load_words<4>};
    return kLoaders[transfer.registers() - 1](rows, lanes, data);
  }
  const Field in_memory{0, static_cast<std::uint8_t>(8 * transfer.bytes),
                        transfer.field.sign_extends};
  // With SRAM ECC, a load into one half of a register zeroes the other.
  const Field in_register{transfer.field.shift, transfer.field.bits};
  const U32 kept = wave.chip.has_ecc() ? 0 : ~place_in(~0U, in_register);
  for (const int lane : Bits(lanes)) {
    const U32 bits = std::to_integer<U32>(data[lane][0]) |
                     std::to_integer<U32>(data[lane][transfer.bytes - 1]) << 8;
    rows[0][lane] = place_in(extract(bits, in_memory), in_register) | (rows[0][lane] & kept);
  }
}

void store_lane(Wave& wave, Register first, const Transfer& transfer, int lane, std::byte* data) {
  if (transfer.bytes < 4) {
    const U32 bits = wave.row(first)[lane] >> transfer.field.shift;
    for (int byte = 0; byte < transfer.bytes; ++byte)
      data[byte] = static_cast<std::byte>(bits >> 8 * byte);
    return;
  }
  for (int word = 0; word < transfer.registers(); ++word) {
    std::memcpy(data + 4 * word, &wave.row(first + word)[lane], 4);
  }
}

std::span<const Atomic> atomics() { return kAtomics; }

}  // namespace attngen::sim::amdgcn
