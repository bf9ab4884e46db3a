"""The calls of vLLM's fork: import this in place of vllm_flash_attn."""

from .. import flash_attn as _calls
from . import flash_attn_with_kvcache, get_scheduler_metadata
from ._versions import reordered

__all__ = [
    "flash_attn_varlen_func",
    "flash_attn_with_kvcache",
    "get_scheduler_metadata",
    "is_fa_version_supported",
]

flash_attn_varlen_func = reordered(
    _calls.flash_attn_varlen_func,
    """q k v max_seqlen_q cu_seqlens_q max_seqlen_k cu_seqlens_k seqused_k q_v dropout_p
    softmax_scale causal window_size softcap alibi_slopes deterministic return_attn_probs
    block_table return_softmax_lse out scheduler_metadata q_descale k_descale v_descale
    num_splits""",
    2,
)


def is_fa_version_supported(fa_version: int, device: object = None) -> bool:
    return fa_version in (2, 3)
