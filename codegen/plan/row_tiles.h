// How a warp holds whole rows of new keys or values, in the kernels that only stream through them.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>

#include "codegen/plan/problem.h"
#include "dialect/layout/layout.h"

namespace attngen::codegen {

inline constexpr int kAppendWarps = 4;
/// Calibration acts once, so it takes one block and needs neither a workspace nor atomics.
inline constexpr int kCalibrateWarps = 8;

/// Each lane takes a run of columns that fills one widest access to rows of `stored`. A row that
/// has parts is taken in pieces as wide as its rotary part.
struct RowTile {
  static constexpr int kMostLaneColumns = 32;

  /// It has lanes enough for rows of `widest` columns, so that K and V can share their rows.
  RowTile(int columns, int widest, DType stored, int lanes, bool has_parts, int alignment = 16,
          int rope_dim = 0)
      : run(is_4_bit(stored)
                ? 16
                : std::min(alignment, layout::copy_piece_bytes(columns * size_bytes(stored))) /
                      size_bytes(stored)),
        lanes_per_row(has_parts
                          ? formats::kRopeColumns / run
                          : std::min<int>(lanes, std::bit_ceil<unsigned>(ceil_div(widest, run)))) {
    if (rope_dim > 0) {
      // The two halves of the rotated columns then lie in the same lanes.
      const int piece = std::gcd(rope_dim / 2, run * lanes_per_row);
      run = std::min(run, piece);
      // A lane's columns are unrolled, so shorter runs are better than too few lanes.
      while (!is_4_bit(stored) && run > 4 && columns * run / piece > kMostLaneColumns) run /= 2;
      lanes_per_row = piece / run;
    }
    padded_columns = round_up(columns, run * lanes_per_row);
    rows = lanes / lanes_per_row;
  }

  int run, lanes_per_row, padded_columns, rows;
};

/// The keys of a spec that shape an append.
struct NewRows {
  KvFormat format;
  DType new_type, kv_type;
  int head_dim, v_head_dim, kv_align, rope_dim;
};

/// A row is one head of one token, and a warp writes some neighbouring rows of both K and V. The
/// warps of later blocks rotate the queries.
struct AppendTiles {
  AppendTiles(const NewRows& given, int lanes)
      : stored(RowFormat::stored(given.format, given.kv_type, given.head_dim).front().type),
        widest(std::max(given.head_dim, given.v_head_dim)),
        keys(given.head_dim, widest, stored, lanes,
             RowFormat::unpacked(given.format, given.new_type, given.head_dim).is_split(),
             given.kv_align, given.rope_dim),
        values(given.v_head_dim, widest, stored, lanes, /*has_parts=*/false, given.kv_align),
        queries(given.rope_dim, given.rope_dim, given.new_type, lanes, /*has_parts=*/false, 16,
                given.rope_dim),
        rows(keys.rows) {
    if (formats::describe(given.format).values_are_keys) return;
    rows = std::max(keys.rows, values.rows);
    // Two rounds of loads halve what the slots and the scales add to the traffic.
    if (rows > 1 && given.rope_dim == 0) rows *= 2;
  }

  DType stored;  ///< The narrowest type in the cache.
  int widest;
  RowTile keys, values, queries;
  int rows;
};

}  // namespace attngen::codegen
