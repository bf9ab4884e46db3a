# Speculative decoding over a tree of drafts, which are the request's last q_len keys.
# Bit j of ancestors[batch, i] says that draft i sees draft j. Every draft sees the context.
mask = 'kv_pos < kv_len - q_len
        or (int.ancestors[batch, q_pos - (kv_len - q_len)] >> (kv_pos - (kv_len - q_len))) & 1 == 1'
