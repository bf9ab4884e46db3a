// One operation, in the schedule of each kind of chip.
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_90a | FileCheck %s --check-prefix=GROUPS
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_100a | attngen-opt | FileCheck %s --check-prefix=TMEM
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_100a | not attngen-opt --tile-to-threads=target=sm_90a 2>&1 | FileCheck %s --check-prefix=ELSEWHERE
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=gfx942 | FileCheck %s --check-prefix=STAGED
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=gfx950 --tile-to-threads=target=gfx950 | FileCheck %s --check-prefix=GFX950
// RUN: not attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_90a --tile-to-threads=target=sm_80 2>&1 | FileCheck %s --check-prefix=LACKS

// In its turn a group starts Q K^T and the last step's P V. It takes the exponentials once the first
// is done, and only then waits for the second. The loading group copies boxes, or else rows.
// GROUPS: tile.roles warps [8, 4] registers [224, 56]
// GROUPS: tile.finish {{.*}} pending 0
// GROUPS: scf.for
// GROUPS: tile.turn %
// GROUPS: tile.group_mma {{.*}} transposed depth 128
// GROUPS: tile.group_mma {{.*}} depth 128 into
// GROUPS: tile.turn gives
// GROUPS-NEXT: tile.finish {{.*}} pending 1
// GROUPS: math.exp2 {{.*}} tensor<16x128xf32
// GROUPS: tile.finish {{.*}} pending 0
// GROUPS: tile.copy_boxes
// GROUPS: } else {
// GROUPS: tile.copy %

// The scores are free again as soon as they are loaded. The weights stay in tensor memory.
// TMEM: tile.allocate_tmem
// TMEM: tile.roles warps [8, 4, 4]
// TMEM: tile.load_tmem {{.*}} !tile.tmem<128x128xf32> -> tensor<32x128xf32
// TMEM: tile.arrive {{.*}} empty after loads : !tile.channel<tensor
// TMEM: math.exp2 {{.*}} tensor<32x120xf32
// TMEM: tile.store_tmem {{.*}} !tile.tmem<128x128xbf16>
// TMEM: tile.issue_mma {{.*}} transposed depth 128
// TMEM: tile.issue_mma {{.*}} !tile.tmem<128x128xbf16>
// TMEM: tile.free_tmem
// TMEM: tile.copy_boxes

// ELSEWHERE: keeps sums where the target's groups do not

// A step's keys go from the registers to shared memory, and the next step's start to load.
// STAGED: tile.fetch
// STAGED: tile.fetch
// STAGED: scf.for
// STAGED: tile.store_shared
// STAGED: tile.fetch
// STAGED: tile.barrier block
// STAGED: tile.mma
// STAGED-NOT: tile.exchange

// GFX950: rocdl.raw.ptr.buffer.load.lds
// GFX950: rocdl.mfma.f32.32x32x16.bf16
// GFX950: rocdl.ds.read.tr16.b64

// LACKS: is no kernel
attn.attention @prefill prefill heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, bf16) -> bf16 ragged split_k = 1
