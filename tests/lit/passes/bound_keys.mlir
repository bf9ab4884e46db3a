// RUN: attngen-opt %s --split-input-file --attn-bound-keys --canonicalize --cse | FileCheck %s

// j <= p and p - j < 100: some query sees [first - 99, last + 1), and all see [last - 99, first + 1).
// CHECK-LABEL: @window
// CHECK-SAME: most_keys = 100
// CHECK: keys {
// CHECK-DAG: %[[FIRST_BACK:.*]] = arith.addi %first_q_pos, %c-99_i32
// CHECK-DAG: %[[BEGIN:.*]] = arith.maxsi %[[FIRST_BACK]], %c0_i32
// CHECK-DAG: %[[PAST_LAST:.*]] = arith.addi %last_q_pos, %c1_i32
// CHECK-DAG: %[[END:.*]] = arith.minsi %kv_len, %[[PAST_LAST]]
// CHECK-DAG: %[[LAST_BACK:.*]] = arith.addi %last_q_pos, %c-99_i32
// CHECK-DAG: %[[FULL_BEGIN:.*]] = arith.maxsi %[[LAST_BACK]], %c0_i32
// CHECK-DAG: %[[PAST_FIRST:.*]] = arith.addi %first_q_pos, %c1_i32
// CHECK-DAG: %[[FULL_END:.*]] = arith.minsi %kv_len, %[[PAST_FIRST]]
// CHECK: attn.yield %[[BEGIN]], %[[END]], %[[FULL_BEGIN]], %[[FULL_END]] :
attn.attention @window prefill heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  %c100 = arith.constant 100 : i32
  %causal = arith.cmpi sge, %p, %j : i32
  %back = arith.subi %p, %j : i32
  %near = arith.cmpi slt, %back, %c100 : i32
  %visible = arith.andi %causal, %near : i1
  attn.yield %visible : i1
}

// -----

// |p - j| < 8 or j < 4: 15 keys around the query, and a second interval [0, 4).
// CHECK-LABEL: @sinks
// CHECK-SAME: most_keys = 19
// CHECK: keys {
// CHECK-DAG: arith.addi %first_q_pos, %c-7_i32
// CHECK-DAG: arith.addi %last_q_pos, %c8_i32
// CHECK-DAG: %[[SINKS:.*]] = arith.minsi %kv_len, %c4_i32
// CHECK: attn.yield {{.*}}, %c0_i32, %[[SINKS]], %c0_i32, %[[SINKS]] :
attn.attention @sinks prefill heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %back = arith.subi %p, %j : i32
  %distance = math.absi %back : i32
  %near = arith.cmpi slt, %distance, %c8 : i32
  %sink = arith.cmpi slt, %j, %c4 : i32
  %visible = arith.ori %near, %sink : i1
  attn.yield %visible : i1
}

// -----

// floor(j / 96) == floor(p / 96): from the first query's chunk to the end of the last one's.
// CHECK-LABEL: @chunk
// CHECK-SAME: most_keys = 96
// CHECK: keys {
// CHECK: arith.floordivsi %first_q_pos, %c96_i32
// CHECK: %[[CHUNK:.*]] = arith.floordivsi %last_q_pos, %c96_i32
// CHECK: %[[START:.*]] = arith.muli %[[CHUNK]], %c96_i32
// CHECK: arith.addi %[[START]], %c96_i32
attn.attention @chunk prefill heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  %c96 = arith.constant 96 : i32
  %a = arith.floordivsi %j, %c96 : i32
  %b = arith.floordivsi %p, %c96 : i32
  %visible = arith.cmpi eq, %a, %b : i32
  attn.yield %visible : i1
}

// -----

// j <= p and j is even: the causal half still skips tiles, but no tile is free of the mask.
// CHECK-LABEL: @dilated
// CHECK-NOT: most_keys
// CHECK: keys {
// CHECK: %[[PAST_LAST:.*]] = arith.addi %last_q_pos, %c1_i32
// CHECK: %[[END:.*]] = arith.minsi %kv_len, %[[PAST_LAST]]
// CHECK: attn.yield %c0_i32, %[[END]], %c0_i32, %c0_i32 :
attn.attention @dilated prefill heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %causal = arith.cmpi sle, %j, %p : i32
  %parity = arith.remsi %j, %c2 : i32
  %even = arith.cmpi eq, %parity, %c0 : i32
  %visible = arith.andi %even, %causal : i1
  attn.yield %visible : i1
}

// -----

// CHECK-LABEL: @no_mask
// CHECK: attn.yield %c0_i32, %kv_len, %c0_i32, %kv_len :
attn.attention @no_mask prefill heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged
