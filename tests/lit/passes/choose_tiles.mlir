// RUN: split-file %s %t
// RUN: attngen-opt %t/free.mlir --attn-choose-tiles=target=sm_90a | FileCheck %s --check-prefix=HOPPER
// RUN: attngen-opt %t/free.mlir --attn-choose-tiles=target=gfx942 | FileCheck %s --check-prefix=CDNA
// RUN: attngen emit %t/pinned.mlir --target sm_90a --format tile | FileCheck %s --check-prefix=PINNED
// RUN: not attngen emit %t/pinned.mlir --target gfx942 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: not attngen emit %t/pinned.mlir --target sm_80 --config query_tile=32,key_tile=32,warps=2,stages=1,warp_split=queries 2>&1 | FileCheck %s --check-prefix=BOTH
// RUN: not attngen emit %t/short.mlir --target sm_90a 2>&1 | FileCheck %s --check-prefix=SHORT

//--- free.mlir
// HOPPER: tiles = #attn.tiles<schedule = "warp-specialised", query_tile = 128, key_tile = 128, warps = 8, stages = 2, warp_split = "groups">
// CDNA: tiles = #attn.tiles<schedule = "staggered", query_tile = 256,
attn.attention @free prefill heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, bf16) -> bf16 ragged

//--- pinned.mlir
// Arguments, buffers and the algorithm's steps go by their names.
// PINNED: func.func @pinned(%q.address: i64, %q.outer_stride: i64,
// PINNED-SAME: %cache.k.row_stride: i64
// PINNED-SAME: tile.warps = 2
// PINNED: %key_buffer{{.*}} = tile.view
// PINNED: %dot_products{{.*}} = tile.mma {{.*}} -> tensor<16x32xf32
// PINNED: %weights{{.*}} = math.exp2
// PINNED: %output{{.*}} = tile.mma
// OTHER: the schedule is "multistage", but on gfx942 these tiles imply "prefetch through registers"
// BOTH: has its tiles, so it takes no configuration
attn.attention @pinned prefill heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, bf16) -> bf16 ragged
    tiles = #attn.tiles<schedule = "multistage", query_tile = 32, key_tile = 32, warps = 2, stages = 1, warp_split = "queries">

//--- short.mlir
// SHORT: the warp_split of short_tiles must be queries or keys
attn.attention @short prefill heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, bf16) -> bf16 ragged
    tiles = #attn.tiles<schedule = "warp-specialised", query_tile = 128, key_tile = 128, warps = 8, stages = 2, warp_split = "groups">
    short_tiles = #attn.tiles<schedule = "warp-specialised", query_tile = 128, key_tile = 128, warps = 8, stages = 2, warp_split = "groups">
