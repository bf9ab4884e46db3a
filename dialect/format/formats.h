// The cache formats, one row each, and how the columns of a key or a query lie in memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>

#include "attngen/spec.h"

namespace attngen::formats {

inline constexpr int kRopeColumns = 64;

/// The tensor that holds part of a row: its own, or one for its rotary part or its block scales.
enum class Plane : std::uint8_t { Main, Rope, Scales };

/// An Exponent is a byte n that stands for 2^(n - 127).
enum class ScaleType : std::uint8_t { Float32, Exponent, E4M3 };

/// A field with one scale for each group of a segment's columns.
struct BlockScales {
  ScaleType type;
  int group_columns;
  int offset_bytes;
  int stride_bits;  ///< A narrower scale is repeated to fill this.
  int field_bytes;  ///< What follows the last scale is written as zeros.
  float least;      ///< A writer's smallest scale.
  Plane plane = Plane::Main;
  bool is_one_for_zeros = false;  ///< A writer's scale for a group of zeros is 1.
};

/// One byte for each group, in a plane of their own.
constexpr BlockScales scale_bytes(ScaleType type, int group_columns, int columns, float least,
                                  bool is_one_for_zeros = false) {
  return {type,          group_columns,   0, 8, columns / group_columns, least,
          Plane::Scales, is_one_for_zeros};
}

/// Those that go with a type of cache. The codes of both are E2M1.
constexpr std::optional<BlockScales> scales_of_type(DType type, int columns) {
  if (type == DType::NVFP4) return scale_bytes(ScaleType::E4M3, 16, columns, 0);
  if (type != DType::MXFP4) return std::nullopt;
  return scale_bytes(ScaleType::Exponent, 32, columns, 0x1p-126F, /*is_one_for_zeros=*/true);
}

/// Neighbouring columns of one type.
struct Segment {
  Plane plane{};
  int offset_bytes = 0;
  DType type{};
  int first_column = 0;
  int columns = 0;
  std::optional<BlockScales> scales;

  constexpr int bytes() const { return columns * size_bits(type) / 8; }
};

using Segments = std::array<Segment, 2>;

struct Format {
  KvFormat id;
  std::string_view name;
  /// Whether a value is the leading columns of its key. There is then one KV head.
  bool values_are_keys = false;
  /// Whether e4m3 queries are packed like the keys.
  bool packs_queries = false;
  /// Of a packed format, whose rows are the same whatever the spec's types. The codes come first.
  Segments segments{};

  constexpr bool is_packed() const { return segments[0].columns > 0; }
  constexpr int packed_columns() const { return segments[0].columns + segments[1].columns; }
};

inline constexpr Format kFormats[] = {
    {KvFormat::Plain, "plain"},
    {KvFormat::Mla, "mla", true},
    {KvFormat::Dsv32, "dsv32", true, false,
     Segments{
         {{Plane::Main, 0, DType::E4M3, 0, 512, {{ScaleType::Float32, 128, 512, 32, 16, 1e-4F}}},
          {Plane::Main, 528, DType::BF16, 512, kRopeColumns}}}},
    {KvFormat::Dsv4, "dsv4", true, true,
     Segments{
         {{Plane::Main, 0, DType::E4M3, 0, 448, {{ScaleType::Exponent, 64, 448, 16, 64, 1e-4F}}},
          {Plane::Rope, 0, DType::BF16, 448, kRopeColumns}}}},
    {KvFormat::Dsv4With584, "dsv4_584", true, false,
     Segments{{{Plane::Main, 0, DType::E4M3, 0, 448,
                scale_bytes(ScaleType::Exponent, 64, 512, 1e-4F / 448)},
               {Plane::Main, 448, DType::BF16, 448, kRopeColumns}}}},
    {KvFormat::Dsv41Fp8, "dsv41_fp8", true, false,
     Segments{{{Plane::Main, 0, DType::E4M3, 0, 512,
                scale_bytes(ScaleType::Exponent, 32, 512, 1e-4F / 448)}}}},
    {KvFormat::Dsv41Fp4, "dsv41_fp4", true, false,
     Segments{
         {{Plane::Main, 0, DType::NVFP4, 0, 512, scale_bytes(ScaleType::E4M3, 16, 512, 0x1p-9F)}}}},
};

constexpr const Format& describe(KvFormat id) { return kFormats[static_cast<int>(id)]; }

static_assert(std::ranges::all_of(kFormats, [](const Format& format) {
  return describe(format.id).name == format.name && format.is_packed() == is_packed(format.id);
}));

/// The rows of one tensor, with those of its rotary part.
class RowFormat {
 public:
  /// As the cache holds them.
  static constexpr RowFormat stored(KvFormat id, DType type, int columns) {
    return is_packed(id) ? RowFormat(describe(id).segments) : unpacked(id, type, columns);
  }

  /// Those that go with such a cache: its new keys, and queries.
  static constexpr RowFormat unpacked(KvFormat id, DType type, int columns) {
    const int main = columns - kRopeColumns;
    if (!describe(id).values_are_keys || size_bits(type) != 16 || main <= 0 ||
        main % kRopeColumns != 0) {
      return RowFormat(
          Segments{{{Plane::Main, 0, type, 0, columns, scales_of_type(type, columns)}}});
    }
    return RowFormat(
        Segments{{{Plane::Main, 0, type, 0, main}, {Plane::Rope, 0, type, main, kRopeColumns}}});
  }

  static constexpr RowFormat of_queries(KvFormat id, DType type, int columns) {
    const bool packs = describe(id).packs_queries && type == DType::E4M3;
    return packs ? stored(id, type, columns) : unpacked(id, type, columns);
  }

  constexpr std::span<const Segment> segments() const {
    return std::span(segments_).first(is_split() ? 2 : 1);
  }
  constexpr const Segment& front() const { return segments_[0]; }
  constexpr bool is_split() const { return segments_[1].columns > 0; }
  constexpr bool has_rope_plane() const { return segments_[1].plane == Plane::Rope; }
  /// Only packed and 4-bit rows have them.
  constexpr const std::optional<BlockScales>& scales() const { return front().scales; }
  constexpr bool has_scales_in(Plane plane) const { return scales() && scales()->plane == plane; }
  constexpr bool has_nibbles() const { return is_4_bit(front().type); }
  constexpr int scale_count() const { return front().columns / scales()->group_columns; }
  constexpr int scale_words() const { return (scale_count() * scales()->stride_bits + 31) / 32; }

  constexpr int plane_bytes(Plane plane) const {
    int end = has_scales_in(plane) ? scales()->offset_bytes + scales()->field_bytes : 0;
    for (const Segment& segment : segments()) {
      if (segment.plane == plane) end = std::max(end, segment.offset_bytes + segment.bytes());
    }
    return end;
  }

  /// The most bytes of a plane of scales that are sure to be aligned.
  constexpr int scale_alignment() const { return std::gcd(plane_bytes(Plane::Scales), 4); }

  /// What a reader loads of a row.
  constexpr int loaded_bytes() const {
    return segments_[0].bytes() + segments_[1].bytes() + (scales() ? 4 * scale_words() : 0);
  }

 private:
  explicit constexpr RowFormat(const Segments& segments) : segments_(segments) {}

  Segments segments_;
};

}  // namespace attngen::formats
