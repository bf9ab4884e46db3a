"""PyTorch in place of the compiled operators that vLLM calls beside attention."""

import torch
from vllm import _custom_ops
from vllm.model_executor.custom_op import CustomOp
from vllm.model_executor.layers.fused_moe.unquantized_fused_moe_method import (
    UnquantizedFusedMoEMethod,
)


def gather_cache(src_cache, dst, block_table, cu_seq_lens, seq_starts, scale=None, **_):
    """Collects the earlier keys of latent prefill's requests."""
    for pages, first, begin, end in zip(block_table, seq_starts, cu_seq_lens, cu_seq_lens[1:]):
        rows = src_cache[pages.long()].flatten(0, 1)[first : first + end - begin]
        dst[begin:end] = rows.float() * scale if rows.element_size() == 1 else rows


def choose_experts(weights, experts, token_indices, logits, renormalize=False, *_, **__):
    best = logits.float().softmax(-1).topk(weights.shape[1])
    weights.copy_(best.values / best.values.sum(-1, keepdim=True) if renormalize else best.values)
    experts.copy_(best.indices)


class GptOssExperts(UnquantizedFusedMoEMethod):
    is_monolithic = False

    def apply(self, layer, x, topk_weights, topk_ids, **_):
        assert layer.activation.value == "swigluoai", layer.activation
        hidden = torch.einsum("td,ehd->teh", x, layer.w13_weight) + layer.w13_bias
        gate, linear = hidden[..., ::2].clamp(max=7), hidden[..., 1::2].clamp(-7, 7)
        hidden = gate * torch.sigmoid(1.702 * gate) * (linear + 1)
        each = torch.einsum("teh,edh->ted", hidden, layer.w2_weight) + layer.w2_bias
        chosen = each[torch.arange(len(x))[:, None], topk_ids.long()]
        return (chosen * topk_weights[..., None]).sum(1).to(x.dtype)


def install():
    _custom_ops.gather_and_maybe_dequant_cache = _custom_ops.cp_gather_cache = gather_cache
    _custom_ops.topk_softmax = choose_experts
    CustomOp.register_oot(GptOssExperts, name=UnquantizedFusedMoEMethod.__name__)
