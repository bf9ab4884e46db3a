# A learned bias for each head and distance. Column `centre` is the query's own key, and as indices
# are clamped, the first and last columns serve every greater distance.
score = 'score + float.bias[head, kv_pos - q_pos + int.centre]'
