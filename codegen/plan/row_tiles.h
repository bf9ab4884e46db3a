// How a warp holds whole rows of new keys or values, in the kernels that only stream through them.
#pragma once

#include <algorithm>
#include <bit>

#include "codegen/plan/problem.h"
#include "dialect/layout/layout.h"

namespace attngen::codegen {

inline constexpr int kAppendWarps = 4;
/// Calibration acts once, so it takes one block and needs neither a workspace nor atomics.
inline constexpr int kCalibrateWarps = 8;

/// Each lane takes a run of columns that fills one widest access to rows of `stored`. A row that
/// has parts is taken in pieces as wide as its rotary part.
struct RowTile {
  /// It has lanes enough for rows of `widest` columns, so that K and V can share their rows.
  RowTile(int columns, int widest, DType stored, int lanes, bool has_parts)
      : run(layout::copy_piece_bytes(columns * size_bytes(stored)) / size_bytes(stored)),
        lanes_per_row(has_parts
                          ? formats::kRopeColumns / run
                          : std::min<int>(lanes, std::bit_ceil<unsigned>(ceil_div(widest, run)))),
        padded_columns(round_up(columns, run * lanes_per_row)),
        rows(lanes / lanes_per_row) {}

  int run, lanes_per_row, padded_columns, rows;
};

/// A row is one head of one token, and a warp writes some neighbouring rows of both K and V.
struct AppendTiles {
  AppendTiles(KvFormat format, DType new_type, DType kv_type, int head_dim, int v_head_dim,
              int lanes)
      : stored(RowFormat::stored(format, kv_type, head_dim).front().type),
        keys(head_dim, std::max(head_dim, v_head_dim), stored, lanes,
             RowFormat::unpacked(format, new_type, head_dim).is_split()),
        values(v_head_dim, std::max(head_dim, v_head_dim), stored, lanes, /*has_parts=*/false),
        rows(keys.rows) {
    if (formats::describe(format).values_are_keys) return;
    rows = std::max(keys.rows, values.rows);
    // Two rounds of loads halve what the slots and the scales add to the traffic.
    if (rows > 1) rows *= 2;
  }

  DType stored;  ///< The narrowest type in the cache.
  RowTile keys, values;
  int rows;
};

}  // namespace attngen::codegen
