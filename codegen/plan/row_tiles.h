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

/// Each lane takes a run of columns that fills one widest access to rows of `stored`.
struct RowTile {
  /// It has lanes enough for rows of `widest` columns, so that K and V can share their rows.
  RowTile(int columns, int widest, DType stored, int lanes)
      : run(layout::copy_piece_bytes(columns * size_bytes(stored)) / size_bytes(stored)),
        lanes_per_row(std::min<int>(lanes, std::bit_ceil<unsigned>(ceil_div(widest, run)))),
        padded_columns(round_up(columns, run * lanes_per_row)),
        rows(lanes / lanes_per_row) {}

  int run, lanes_per_row, padded_columns, rows;
};

/// A warp writes some heads of one token, in both K and V.
struct AppendTiles {
  AppendTiles(int kv_heads, int head_dim, int v_head_dim, DType kv_type, int lanes)
      : keys(head_dim, std::max(head_dim, v_head_dim), kv_type, lanes),
        values(v_head_dim, std::max(head_dim, v_head_dim), kv_type, lanes),
        heads_per_warp(std::max(keys.rows, values.rows)) {
    // Two rounds of loads halve what the slot and the scales add to the traffic.
    if (kv_heads > heads_per_warp && heads_per_warp > 1) heads_per_warp *= 2;
    warps_per_token = ceil_div(kv_heads, heads_per_warp);
  }

  RowTile keys, values;
  int heads_per_warp, warps_per_token;
};

}  // namespace attngen::codegen
