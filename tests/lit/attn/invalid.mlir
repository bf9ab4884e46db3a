// RUN: attngen-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{heads is 6, not a multiple of kv_heads, 4}}
attn.attention @a decode heads = 6 kv_heads = 4 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged

// -----

// expected-error @+1 {{v_head_dim is 20, not a multiple of 8}}
attn.attention @a decode heads = 1 kv_heads = 1 head_dim = 16 v_head_dim = 20
    types(f16, f16) -> f16 ragged

// -----

// expected-error @+1 {{attribute 'head_dim' failed to satisfy constraint}}
attn.attention @a decode heads = 1 kv_heads = 1 head_dim = 584 v_head_dim = 16
    types(f16, f16) -> f16 ragged

// -----

// expected-error @+1 {{a paged cache needs a page_size}}
attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 paged

// -----

// expected-error @+1 {{only decode takes q_tokens}}
attn.attention @a prefill heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged q_tokens = 2

// -----

// expected-error @+1 {{f16 queries cannot meet a bf16 cache}}
attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, bf16) -> f16 ragged

// -----

// expected-error @+1 {{need a 'score' region}}
attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged score_in = 2.0

// -----

// expected-error @+1 {{must be a letter followed by}}
attn.attention @"a.b" decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged

// -----

// expected-error @+1 {{'mask' must yield ('i1')}}
attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  attn.yield %p : i32
}

// -----

// expected-error @+1 {{'score' must take ('f32', 'i32', 'i32', 'i32')}}
attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged score {
^bb0(%s: f32):
  attn.yield %s : f32
}

// -----

attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  // expected-error @+1 {{must divide by a positive constant}}
  %x = arith.divsi %j, %p : i32
  %true = arith.constant true
  attn.yield %true : i1
}

// -----

attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  // expected-error @+1 {{must give an i1, i32 or f32}}
  %x = arith.constant 1 : i64
  %true = arith.constant true
  attn.yield %true : i1
}

// -----

attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  // expected-error @+1 {{is not allowed in a region}}
  %x = arith.shli %j, %p : i32
  %true = arith.constant true
  attn.yield %true : i1
}

// -----

attn.attention @a decode heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16
    types(f16, f16) -> f16 ragged mask {
^bb0(%p: i32, %j: i32):
  // expected-error @+1 {{must be indexed by the 'score' region's head}}
  %x = attn.lookup alibi_slopes[%j]
  %true = arith.constant true
  attn.yield %true : i1
}
