// RUN: attngen-opt %s --split-input-file --attn-fold-scales | FileCheck %s

// 4 * tanh(s / 4) leaves only the tanh.
// CHECK-LABEL: @softcap
// CHECK-SAME: score_in = 2.500000e-01 score_out = 4.000000e+00
// CHECK: %[[TANH:.*]] = math.tanh %score
// CHECK-NEXT: attn.yield %[[TANH]]
attn.attention @softcap decode heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged score {
^bb0(%s: f32, %h: i32, %p: i32, %j: i32):
  %quarter = arith.constant 0.25 : f32
  %four = arith.constant 4.0 : f32
  %0 = arith.mulf %s, %quarter : f32
  %1 = math.tanh %0 : f32
  %2 = arith.mulf %1, %four : f32
  attn.yield %2 : f32
}

// -----

// -2 * (2 s + s): the score has a second use, and a negative factor would turn the maximum over.
// CHECK-LABEL: @kept
// CHECK-SAME: ragged score {
// CHECK-COUNT-2: arith.mulf
attn.attention @kept decode heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged score {
^bb0(%s: f32, %h: i32, %p: i32, %j: i32):
  %two = arith.constant 2.0 : f32
  %minus_two = arith.constant -2.0 : f32
  %0 = arith.mulf %s, %two : f32
  %1 = arith.addf %0, %s : f32
  %2 = arith.mulf %1, %minus_two : f32
  attn.yield %2 : f32
}
