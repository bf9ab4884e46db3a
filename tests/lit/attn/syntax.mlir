// RUN: attngen-opt %s | attngen-opt | FileCheck %s

// CHECK: attn.attention @windowed decode heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 64
// CHECK-SAME: types(bf16, f8E4M3FN) -> bf16 paged page_size = 16 q_tokens = 4 split_k = 8 sink_logits lse mask {
// CHECK-NEXT: ^bb0(%q_pos: i32, %kv_pos: i32):
// CHECK: score {
// CHECK-NEXT: ^bb0(%score: f32, %head: i32, %q_pos: i32, %kv_pos: i32):
// CHECK-NEXT: attn.lookup alibi_slopes[%head]
attn.attention @windowed decode heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 64
    types(bf16, f8E4M3FN) -> bf16 paged lse split_k = 8 sink_logits page_size = 16 q_tokens = 4
mask {
^bb0(%p: i32, %j: i32):
  %visible = arith.cmpi sle, %j, %p : i32
  attn.yield %visible : i1
} score {
^bb0(%s: f32, %h: i32, %p: i32, %j: i32):
  %slope = attn.lookup alibi_slopes[%h]
  %biased = arith.addf %s, %slope : f32
  attn.yield %biased : f32
}

// CHECK: attn.merge @join heads = 8 v_head_dim = 96 -> f16 lse
attn.merge @join heads = 8 v_head_dim = 96 -> f16 lse

// CHECK: -> bf16 ring invariant kv_scale = token kept_slots = 4
attn.attention @ring decode heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f8E4M3FN, f8E5M2) -> bf16 ring kept_slots = 4 kv_scale = token invariant

// CHECK: attn.append @write kv_heads = 8 head_dim = 64 v_head_dim = 32 types(bf16) -> f8E4M3FN dense kv_scale = head
attn.append @write kv_heads = 8 head_dim = 64 v_head_dim = 32 types(bf16) -> f8E4M3FN dense kv_scale = head

// CHECK: attn.calibrate @scales {{.*}} types(f16) k_range = 2.000000e+02 {{.*}} per_head
attn.calibrate @scales heads = 8 kv_heads = 2 head_dim = 64 v_head_dim = 64 types(f16)
    k_range = 200.0 v_range = 100.0 q_range = 200.0 per_head
