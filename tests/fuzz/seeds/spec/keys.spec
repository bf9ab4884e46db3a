op=prefill heads=8 kv_heads=2 head_dim=64 v_head_dim=32 dtype=torch.float16 kv_dtype=fp8_e5m2 kv_layout=ragged causal=no chunk=16 alibi=on scale=0.5 lse=1
