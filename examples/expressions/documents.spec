# A request packs several documents, and a token sees only the earlier tokens of its own.
mask = 'int.document[batch, q_pos] == int.document[batch, kv_pos]'
