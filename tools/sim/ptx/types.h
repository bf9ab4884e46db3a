// PTX's fundamental types, packed types and state spaces.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace attngen::sim::ptx {

// clang-format off
enum class Type : std::uint8_t {
  kPred,
  kB8, kB16, kB32, kB64,
  kU8, kU16, kU32, kU64,
  kS8, kS16, kS32, kS64,
  kF16, kF16x2, kBF16, kBF16x2, kTF32, kF32, kF32x2, kF64,
  kE4M3, kE4M3x2, kE5M2, kE5M2x2,
};

struct TypeInfo {
  std::string_view name;
  int bits;
};

inline constexpr std::array<TypeInfo, 25> kTypes{{
    {"pred", 1},
    {"b8", 8}, {"b16", 16}, {"b32", 32}, {"b64", 64},
    {"u8", 8}, {"u16", 16}, {"u32", 32}, {"u64", 64},
    {"s8", 8}, {"s16", 16}, {"s32", 32}, {"s64", 64},
    {"f16", 16}, {"f16x2", 32}, {"bf16", 16}, {"bf16x2", 32},
    {"tf32", 32}, {"f32", 32}, {"f32x2", 64}, {"f64", 64},
    {"e4m3", 8}, {"e4m3x2", 16}, {"e5m2", 8}, {"e5m2x2", 16},
}};
// clang-format on

constexpr std::optional<Type> type_named(std::string_view name) {
  for (std::size_t index = 0; index < kTypes.size(); ++index) {
    if (kTypes[index].name == name) return static_cast<Type>(index);
  }
  return std::nullopt;
}

constexpr int bits_of(Type type) { return kTypes[static_cast<std::size_t>(type)].bits; }
constexpr bool is_float(Type type) { return type >= Type::kF16; }
constexpr bool is_signed(Type type) { return type >= Type::kS8 && type <= Type::kS64; }
constexpr bool is_integer(Type type) { return type != Type::kPred && !is_float(type); }
constexpr bool is_half(Type type) { return type >= Type::kF16 && type <= Type::kBF16x2; }
constexpr bool is_bfloat(Type type) { return type == Type::kBF16 || type == Type::kBF16x2; }
constexpr bool is_fp8(Type type) { return type >= Type::kE4M3; }
// Of the pairs that fit a 32-bit register.
constexpr bool is_pair(Type type) {
  return type == Type::kF16x2 || type == Type::kBF16x2 || type == Type::kE4M3x2 ||
         type == Type::kE5M2x2;
}

// Constant memory is held as global memory, and the parameters of calls as local memory.
enum class Space : std::uint8_t { kGeneric, kGlobal, kShared, kLocal, kParam };

// Generic addresses of the small spaces lie in windows far above every global address.
constexpr std::uint64_t window_of(Space space) {
  return space <= Space::kGlobal ? 0 : static_cast<std::uint64_t>(space) << 60;
}

constexpr Space space_of(std::uint64_t generic_address) {
  for (const Space space : {Space::kShared, Space::kLocal, Space::kParam}) {
    if (generic_address >> 32 == window_of(space) >> 32) return space;
  }
  return Space::kGlobal;
}

// The system reserves the first KiB of a block's shared memory, so a null address is an error.
inline constexpr std::uint32_t kSharedBase = 1024;

}  // namespace attngen::sim::ptx
