// Prefix-LM, which no spec key gives: every query sees the first 64 keys, and the rest causally.
// RUN: attngen emit %s --target sm_89 | FileCheck %s

// CHECK: .target sm_89
// CHECK: .entry prefix_lm(
// CHECK: mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32
attn.attention @prefix_lm prefill heads = 8 kv_heads = 2 head_dim = 64 v_head_dim = 64
    types(bf16, bf16) -> bf16 paged page_size = 16
mask {
^bb0(%q_pos: i32, %kv_pos: i32):
  %prefix_length = arith.constant 64 : i32
  %in_prefix = arith.cmpi slt, %kv_pos, %prefix_length : i32
  %causal = arith.cmpi sle, %kv_pos, %q_pos : i32
  %visible = arith.ori %causal, %in_prefix : i1
  attn.yield %visible : i1
}
