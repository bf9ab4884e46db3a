# Each request's first prefix[batch] tokens see each other both ways, and the rest is causal.
causal = false
mask = 'kv_pos <= q_pos or kv_pos < int.prefix[batch]'
