// How the columns of a key, or of a query, lie in memory.
#pragma once

#include <array>
#include <span>

#include "attngen/spec.h"

namespace attngen::codegen {

inline constexpr int kRopeColumns = 64;
/// A packed row's scales are read as this many words, whatever they hold.
inline constexpr int kScaleWords = 4;

struct RowPart {
  bool in_rope_tensor;
  int offset_bytes;
  DType type;
  int columns;
  int first_column;
};

/// A packed row has e4m3 codes, whose groups each have a scale, and then a bf16 rotary part.
struct RowFormat {
  /// A latent row that is not packed has `columns` of `type`.
  RowFormat(KvFormat format, DType type, int columns) : format(format) {
    const int main_columns = columns - kRopeColumns;
    if (is_packed(format)) {
      const bool apart = format == KvFormat::Dsv4;
      group_columns = apart ? 64 : 128;
      parts = {{{false, 0, DType::E4M3, main_columns, 0},
                {apart, apart ? 0 : main_columns + 4 * kScaleWords, DType::BF16, kRopeColumns,
                 main_columns}}};
      main_bytes = apart ? columns : parts[1].offset_bytes + 2 * kRopeColumns;
    } else if (format == KvFormat::Mla && !is_fp8(type) && main_columns > 0 &&
               columns % kRopeColumns == 0) {
      parts = {{{false, 0, type, main_columns, 0}, {true, 0, type, kRopeColumns, main_columns}}};
      main_bytes = 2 * main_columns;
    } else {
      parts[0] = {false, 0, type, columns, 0};
      main_bytes = columns * size_bytes(type);
      part_count = 1;
    }
  }

  std::span<const RowPart> all_parts() const { return std::span(parts).first(part_count); }
  bool has_rope_tensor() const { return all_parts().back().in_rope_tensor; }
  int scales_offset_bytes() const { return parts[0].columns; }

  KvFormat format;
  std::array<RowPart, 2> parts{};
  int part_count = 2;
  int main_bytes = 0;  ///< Of a row without what is in the rope tensor.
  int group_columns = 0;
};

/// The format of the unpacked rows that go with a cache: its queries, and its new keys.
constexpr KvFormat unpacked(KvFormat format) {
  return format == KvFormat::Plain ? format : KvFormat::Mla;
}

}  // namespace attngen::codegen
