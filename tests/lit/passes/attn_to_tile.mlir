// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_80 | FileCheck %s --check-prefixes=CHECK,BITS
// RUN: attngen-opt %s --attn-bound-keys --attn-to-tile=target=sm_100a | FileCheck %s --check-prefixes=CHECK,CVT
// RUN: not attngen-opt %s --attn-to-tile 2>&1 | FileCheck %s --check-prefix=UNBOUNDED

// UNBOUNDED: has no 'keys' region; run attn-bound-keys

// The loop waits for K, starts V's copy, forms the scores; then waits for V, starts K's copy, and
// adds P V. Warps have their own keys, so only their lanes synchronise. FP8 stays bytes until it is
// in registers, and the rescale sits behind a vote.
// CHECK-LABEL: func.func @fp8_decode(
// CHECK-SAME: tile.warps = 4
// CHECK: tile.wait pending 3
// CHECK: scf.for
// CHECK-NEXT: tile.wait pending 2
// CHECK-NEXT: tile.barrier warp
// CHECK: tile.copy {{.*}} !tile.shared<128x128xf8E4M3FN>
// CHECK: tile.commit
// CHECK: %[[BYTES:.*]] = tile.load_shared {{.*}} -> tensor<32x32xf8E4M3FN
// BITS-NEXT: %[[K:.*]] = tile.convert %[[BYTES]] exponent -8 :
// CVT-NEXT: %[[K:.*]] = tile.convert %[[BYTES]] :
// CHECK-NEXT: tile.mma %{{.*}}, %[[K]] transposed {{.*}} -> tensor<8x32xf32
// CHECK: tile.wait pending 2
// CHECK-NEXT: tile.barrier warp
// CHECK: tile.copy
// CHECK: %[[GROWS:.*]] = tile.any
// CHECK-NEXT: scf.if %[[GROWS]]
// CHECK: %[[EXPONENT:.*]] = math.fma {{.*}} : tensor<8x16xf32
// CHECK-NEXT: math.exp2 %[[EXPONENT]]
// CHECK: tile.exchange {{.*}} -> tensor<8x16xf16
// CHECK: tile.mma {{.*}} -> tensor<8x128xf32
// CHECK-LABEL: func.func @fp8_decode_combine(
attn.attention @fp8_decode decode heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, f8E4M3FN) -> bf16 paged page_size = 16

// Warps share keys, P stays in its lanes, and with one part there is nothing to combine.
// CHECK-LABEL: func.func @prefill(
// BITS: tile.park
// BITS: tile.barrier block
// BITS: tile.unpark
// BITS: tile.mma {{.*}} -> tensor<32x64xf32
// BITS-NOT: tile.exchange {{.*}} -> tensor<32x
// CHECK-NOT: @prefill_combine
attn.attention @prefill prefill heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
    types(bf16, bf16) -> bf16 ragged split_k = 1

// CHECK-LABEL: func.func @join(
// CHECK: tile.load {{.*}} columns 96 : i64 -> tensor<1x128xf16
attn.merge @join heads = 8 v_head_dim = 96 -> f16
