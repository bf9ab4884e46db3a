"""Other libraries' keywords, and what attngen calls them."""

from ._native import InvalidArgument

_OURS = {
    "causal": "is_causal",
    "scale": "softmax_scale sm_scale scaling",
    "window, a count of keys that includes the query's own": (
        "window_size window_left sliding_window local_window_size"
    ),
    "softcap": "logits_soft_cap logit_cap soft_cap attn_logit_softcapping",
    "chunk": "attention_chunk attention_chunk_size",
    "split_k": "num_splits",
    "lse": "return_lse return_softmax_lse return_attn_probs",
    "mask, an expression that may read inputs": (
        "attn_mask attention_mask custom_mask mask_mod block_mask"
    ),
    "score, an expression that may read inputs": "score_mod attn_bias bias position_bias",
    "sink_logits": "s_aux sinks learnable_sink",
    "q_start": "cu_seqlens_q qo_indptr query_start_loc",
    "q_len": "seqused_q",
    "kv_start and kv_len": "cu_seqlens_k",
    "kv_len": "seqused_k cache_seqlens seq_lens context_lens",
    "kv_start": "cache_leftpad",
    "page_table": "block_table block_tables kv_indices paged_kv_indices",
    "page_start": "kv_indptr paged_kv_indptr",
    "max_q_len": "max_seqlen_q max_query_len",
    "max_kv_len": "max_seqlen_k max_seq_len",
    "q_scale": "q_descale",
    "k_scale": "k_descale",
    "v_scale": "v_descale",
    "kv_dtype": "kv_cache_dtype kv_data_type",
    "slots": "slot_mapping",
    "out": "output",
}
_ADVICE = {theirs: f"use {ours}" for ours, names in _OURS.items() for theirs in names.split()} | {
    "enable_gqa": "leave it out, as kv_heads follows from the shapes",
    "dropout_p": "leave it out, as there is no dropout",
}


def refuse_keyword(name: str) -> None:
    if name in _ADVICE:
        raise InvalidArgument(f"{name} is another library's keyword; {_ADVICE[name]}")
