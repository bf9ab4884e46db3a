"""The arguments that FlashAttention's calls share, as one call of attngen.torch.attention."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._native import InvalidArgument
from .._spec import ENDLESS
from .._visibility import Positions
from ..torch import attention
from ._checks import check_shape, either, number, warn
from ._rows import Rows, dense, is_readable, readable

Keywords = dict[str, Any]
_OWN = Positions()


def sides_of(causal: bool, window_size: Any) -> tuple[int | None, int | None]:
    """How many keys a query sees before and after its own. None is all."""
    if window_size is None:
        return None, 0 if causal else None
    if len(window_size) != 2:
        raise InvalidArgument(f"window_size is {window_size}, but must be (left, right)")
    left, right = number(window_size[0]), number(window_size[1])
    return (
        left if 0 <= left < ENDLESS - 1 else None,
        0 if causal else right if 0 <= right < ENDLESS - 1 else None,
    )


def _add_mask(
    keys: Keywords, at: Positions, left: int | None, right: int | None, chunk: int
) -> None:
    conditions = [keys["mask"]] if "mask" in keys else []
    if at is _OWN and right in (0, left):
        keys.update(causal=right == 0, window=0 if left is None else left + 1)
    else:
        keys["causal"] = False
        conditions += at.within(left, right)
    if chunk and at is _OWN:
        keys["chunk"] = chunk
    elif chunk:
        conditions.append(f"{at.key} // {chunk} == {at.query} // {chunk}")
    if conditions:
        keys["mask"] = " && ".join(conditions)


def _add_slopes(keys: Keywords, at: Positions, slopes: Tensor, q: Rows) -> None:
    if slopes.ndim == 1 and at is _OWN and "score" not in keys:
        keys["alibi_slopes"] = dense(slopes)
        return
    if slopes.ndim != 1:
        check_shape("alibi_slopes", slopes, q.requests, q.given.shape[-2])
    keys["inputs"]["slopes"] = dense(slopes).expand(q.requests, -1)
    keys["score"] = f"{keys.get('score', 'score')} - float.slopes[batch, head] * {at.distance()}"


def _add_descales(
    keys: Keywords, q: Rows, k: Tensor, descales: list[Tensor | None]
) -> Tensor | None:
    """Gives V's, if they differ between requests, for the result to be multiplied by."""
    has_fp8_queries, kv_heads = q.given.element_size() == 1, k.shape[-2]
    one = torch.ones(1, dtype=torch.float32, device=k.device)
    if not has_fp8_queries:
        descales[0] = None
    for name, descale in zip(("q_descale", "k_descale", "v_descale"), descales):
        if descale is not None:
            check_shape(name, descale, q.requests, kv_heads)
    of_q, of_k, of_v = (one.expand(q.requests, kv_heads) if d is None else d for d in descales)
    keys.update(q_scale=one if has_fp8_queries else None, k_scale=one, v_scale=one)
    if q.requests == 0:
        return None
    if q.requests == 1 or of_q.stride(0) == of_k.stride(0) == of_v.stride(0) == 0:
        keys.update(k_scale=of_q[0] * of_k[0], v_scale=of_v[0].contiguous())
        return None
    # The cap and the slopes come after this factor, and so join it in the expression.
    keys["inputs"]["descale"] = (of_q * of_k).contiguous()
    score = f"score * float.descale[batch, head // {q.given.shape[-2] // kv_heads}]"
    cap = keys.pop("softcap")
    keys["score"] = f"{float(cap)} * tanh({score} / {float(cap)})" if cap else score
    return of_v


def _operands(q: Tensor, k: Tensor, v: Tensor, qv: Tensor | None, is_cache: bool) -> Keywords:
    if qv is not None:
        check_shape("qv", qv, *q.shape[:-1], v.shape[-1])
        if k.shape[-2:] == (1, 64) and v.shape[-1] % 64 == 0 and k.element_size() == 2:
            latent = {"q": dense(qv), "q_rope": dense(q), "k": dense(v), "k_rope": dense(k)}
            return {**latent, "kv_format": "mla", "v_head_dim": v.shape[-1]}
        warn("qv copies the keys and values, unless they have one head, and the keys 64 columns")
        q, k = torch.cat([q, qv], -1), torch.cat([k, v], -1)
    if is_readable(k) and is_readable(v):
        return {"q": dense(q), "k": k, "v": v}
    check_shape("q", q, *q.shape[:-1], k.shape[-1])
    if is_cache:
        warn("the cache is copied, as its rows are strided, under 16 wide or no multiple of 8")
    return {"q": readable(q), "k": readable(k), "v": readable(v)}


def _alibi_shift(q: Rows, keys: Keywords, lengths: Tensor, slopes: Tensor) -> Tensor:
    """FlashAttention's causal kernel adds slope * key, which is the bias plus slope * query."""
    owners, indices = q.places()
    queries = q.lengths() if keys.get("q_len") is None else keys["q_len"]
    positions = (lengths - queries)[owners] + indices
    return slopes.expand(q.requests, -1)[owners] * positions[..., None]


def _refuse_unknown(others: Keywords) -> None:
    of_version_4 = (
        "mask_mod block_sparse_tensors aux_tensors aux_tensor_leading_dims dynamic_causal"
    )
    of_version_4 += " output_scale gather_kv_indices gather_kv_valid_length"
    for name, value in others.items():
        if name not in of_version_4.split():
            raise TypeError(f"FlashAttention's calls take no argument {name!r}")
        if value is not None:
            raise InvalidArgument(f"attngen does not support FlashAttention 4's {name}")


def attend(
    q: Rows,
    k: Tensor,
    v: Tensor,
    keys: Keywords,
    *,
    lse: bool,
    softmax_scale: float | None,
    causal: bool,
    window_size: Any,
    softcap: float,
    alibi_slopes: Tensor | None,
    dropout_p: float = 0.0,
    leftpad: Tensor | None = None,
    is_cache: bool = False,
    out: Tensor | None = None,
    qv: Tensor | None = None,
    q_v: Tensor | None = None,
    q_descale: Tensor | None = None,
    k_descale: Tensor | None = None,
    v_descale: Tensor | None = None,
    attention_chunk: int = 0,
    s_aux: Tensor | None = None,
    num_splits: int = 0,
    cp_world_size: int = 1,
    cp_rank: int = 0,
    cp_tot_seqused_k: Tensor | None = None,
    fa_version: int = 2,
    sm_margin: int = 0,
    pack_gqa: bool | None = None,
    scheduler_metadata: Tensor | None = None,
    **others: Any,
) -> tuple[Tensor, Tensor | None]:
    """`keys` says where each request's keys are. `leftpad` hides the first ones of a page table.

    Heads are always packed and each launch is planned on the device, whatever `pack_gqa` and
    `scheduler_metadata` advise.
    """
    if others:
        _refuse_unknown(others)
    if dropout_p != 0:
        raise InvalidArgument("attngen does not support dropout_p other than 0")
    if sm_margin:
        warn("sm_margin has no effect: a launch may use every SM")
    qv = either("qv", qv, "q_v", q_v)
    at = _OWN
    keys.update(inputs={}, softcap=max(softcap or 0, 0))
    if leftpad is not None:
        at = Positions("(q_pos - int.leftpad[batch])", "(kv_pos - int.leftpad[batch])")
        keys.update(mask="kv_pos >= int.leftpad[batch]", inputs={"leftpad": leftpad})
    if cp_world_size > 1:
        if cp_tot_seqused_k is None or leftpad is not None:
            raise InvalidArgument("cp_world_size needs cp_tot_seqused_k, and no cache_leftpad")
        at = Positions.of_shard(cp_world_size, cp_rank)
        keys["inputs"]["total"] = cp_tot_seqused_k
    left, right = sides_of(causal, window_size)
    _add_mask(keys, at, left, right, number(attention_chunk))
    factors = None
    if k.element_size() == 1:
        factors = _add_descales(keys, q, k, [q_descale, k_descale, v_descale])
    if alibi_slopes is not None:
        _add_slopes(keys, at, alibi_slopes, q)
    if keys["inputs"]:  # A spec takes only the inputs that it reads.
        text = keys.get("mask", "") + keys.get("score", "")
        keys["inputs"] = {name: x for name, x in keys["inputs"].items() if f".{name}[" in text}
    operands = _operands(q.given, k, v, qv, is_cache)
    is_direct = operands.get("v") is v
    if softmax_scale is None and operands["q"] is not q.given:
        softmax_scale = (q.given.shape[-1] + (0 if qv is None else v.shape[-1])) ** -0.5
    if out is not None:
        check_shape("out", out, *q.given.shape[:-1], v.shape[-1])
        if is_readable(out) and (out.ndim == 3 or out.is_contiguous()):
            keys["out"] = out

    results = attention(
        **operands,
        **keys,
        q_start=q.given_starts,
        scale=softmax_scale,
        sink_logits=s_aux,
        split_k=min(num_splits, 256) if num_splits > 0 else None,
        lse=lse,
    )
    values, sums = results if lse else (results, None)
    if factors is not None:
        group = values.shape[-2] // factors.shape[1]
        values.mul_(factors[q.places()[0]].repeat_interleave(group, -1)[..., None])
    if not is_direct:
        values = values[..., : v.shape[-1]]
    if out is not None:
        values = out if "out" in keys else out.copy_(values)
    if sums is None:
        return values, None

    if alibi_slopes is not None and (left, right) == (None, 0):
        lengths = keys["kv_len"] if leftpad is None else keys["kv_len"] - leftpad
        sums = sums + _alibi_shift(q, keys, lengths, alibi_slopes)
    if fa_version == 2:
        sums = sums.masked_fill(sums == -torch.inf, torch.inf)
    return values, sums.transpose(-1, -2).contiguous()
