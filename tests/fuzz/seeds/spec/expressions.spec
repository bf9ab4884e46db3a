op=prefill heads=2 head_dim=64 mask='kv_pos < int.n' score=score + float.b[head, q_pos] lse=true
