// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=gfx950 | FileCheck %s --check-prefix=SCALED
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_90a | FileCheck %s --check-prefix=GROUPS

// The 448 codes take four scaled products, and are unpacked, 64 at a time, for the second product.
// SCALED: tile.unpack
// SCALED-COUNT-4: tile.scaled_mma
// SCALED-NOT: tile.scaled_mma

// One group takes all 512 columns of a key, and 256 of them as values. The second takes only the
// other 256, and the third unpacks.
// GROUPS: tile.roles warps [4, 4, 4] registers [192, 176, 136]
// GROUPS: tile.group_mma {{.*}} transposed depth 512
// GROUPS: tile.group_mma {{.*}} !tile.shared<64x256xbf16> -> tensor<16x256xf32
// GROUPS: }, {
// GROUPS-NOT: transposed
// GROUPS: tile.group_mma {{.*}} !tile.shared<64x256xbf16> -> tensor<16x256xf32
// GROUPS: }, {
// GROUPS: tile.unpack
attn.attention @v4 decode heads = 64 kv_heads = 1 head_dim = 512 v_head_dim = 512
    types(f8E4M3FN, bf16) -> bf16 indexed kv_format = dsv4
