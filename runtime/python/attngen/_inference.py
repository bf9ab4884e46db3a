"""The keys of a spec that its tensors give away. Call.fingerprint covers all that is read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ._native import Call, InvalidArgument, Tensor, packed_columns, rope_columns
from ._spec import FP8_TYPES

Keys = dict[str, Any]
Views = Mapping[str, Tensor]

_HALF_TYPES = ("bf16", "f16")
_WIDE_TYPES = (*_HALF_TYPES, "float32")
_MOST_DECODE_TOKENS = 16


def _shape(views: Views, name: str, *ranks: int) -> list[int]:
    if name not in views:
        raise InvalidArgument(f"{name} is missing")
    shape = views[name].shape
    if len(shape) not in ranks:
        allowed = " or ".join(map(str, ranks))
        raise InvalidArgument(f"{name} has shape {shape}, but must have {allowed} axes")
    return shape


def _type(views: Views, name: str, key: str, given: Keys, allowed: tuple[str, ...]) -> Keys:
    dtype = views[name].dtype
    if dtype in allowed or key in given:
        return {key: given.get(key, dtype)}
    hint = f"; name what its bytes hold with {key}" if dtype == "uint8" else ""
    raise InvalidArgument(f"{name} is {dtype}, but must be one of {', '.join(allowed)}{hint}")


def head_dim_of(columns: int, has_rope: bool, given: Mapping[str, Any]) -> int:
    return packed_columns.get(given.get("kv_format", "")) or columns + rope_columns * has_rope


def packs_nibbles(given: Mapping[str, Any]) -> bool:
    return "fp4" in str(given.get("kv_dtype")).lower()


def _rows(views: Views, name: str, values: str, given: Keys) -> Keys:
    _, heads, columns = _shape(views, name, 3)
    keys = {"heads": heads, "head_dim": head_dim_of(columns, f"{name}_rope" in views, given)}
    if values in views:
        keys["v_head_dim"] = _shape(views, values, 3, 4)[-1]
        if values == "v" and packs_nibbles(given):
            keys["v_head_dim"] *= 2
    elif values and given.get("kv_format", "plain") == "plain":
        raise InvalidArgument(f"{values} is missing, which only a latent kv_format allows")
    return keys


def _scale_kind(views: Views) -> Keys:
    if "k_scale" not in views:
        return {}
    shape = views["k_scale"].shape
    return {"kv_scale": "token" if len(shape) > 1 else "tensor" if shape in ([], [1]) else "head"}


def _cache(views: Views, layout: str, given: Keys) -> Keys:
    layout = given.get("kv_layout", layout)
    shape = _shape(views, "k", *{"ragged": [3], "indexed": [3, 4]}.get(layout, [4]))
    keys = {"kv_layout": layout, "kv_heads": shape[-2]}
    if layout == "paged":
        keys["page_size"] = shape[1]
    if given.get("kv_format") in packed_columns:
        return keys
    keys |= _type(views, "k", "kv_dtype", given, (*_HALF_TYPES, *FP8_TYPES, "int8"))
    pools = [views[name] for name in ("k", "v", "extra_k", "extra_v") if name in views]
    if not packs_nibbles(given) and any(
        pool.dtype not in _HALF_TYPES and not pool.has_aligned_rows for pool in pools
    ):
        keys["kv_align"] = 4
    return keys | ({} if views["k"].dtype in _HALF_TYPES else _scale_kind(views))


def _op(given: Keys, max_q_len: int | None, indexed: bool) -> Keys:
    if indexed:
        return {"op": "decode"}
    few = max_q_len is not None and max_q_len <= _MOST_DECODE_TOKENS
    # The two ops round differently, so an invariant result must not choose by its batch.
    decodes = "q_tokens" in given or (few and given.get("split_k") != "invariant")
    if given.get("op", "decode" if decodes else "prefill") != "decode":
        return {"op": "prefill"}
    if max_q_len is None or not few:
        return {"op": "decode"}
    # Powers of two, so that few kernels are compiled.
    return {"op": "decode", "q_tokens": 1 << max(max_q_len - 1, 0).bit_length()}


def _queries_and_cache(views: Views, values: str, given: Keys) -> Keys:
    layout = "ragged" if len(_shape(views, "k", 3, 4)) == 3 else "dense"
    layout = "paged" if "page_table" in views else "indexed" if "kv_index" in views else layout
    keys = _rows(views, "q", values, given) | _cache(views, layout, given)
    return keys | _type(views, "q", "q_dtype", given, _HALF_TYPES + FP8_TYPES)


def _out_type(views: Views, given: Keys) -> Keys:
    if "out" not in views:
        return {}
    return _type(views, "out", "out_dtype", given, _WIDE_TYPES + FP8_TYPES)


def most_keys(shapes: Mapping[str, Sequence[int]], layout: str, max_kv_len: int | None) -> int:
    """That a request can have, for the width of the indexer's logits."""
    if max_kv_len is not None:
        return max_kv_len
    if layout == "ring" or "page_start" in shapes:
        raise InvalidArgument("give logits or max_kv_len, as no tensor bounds a request's keys")
    if "page_table" in shapes:
        return shapes["page_table"][-1] * shapes["k"][1]
    return shapes["k"][-3]


def index_keys(call: Call) -> Keys:
    views = call.views
    keys = {"op": "index", **_queries_and_cache(views, "", dict(call.keys))}
    return keys | ({"dtype": views["q"].dtype} if views["q"].dtype in _HALF_TYPES else {})


def attention_keys(call: Call) -> Keys:
    views, given = call.views, dict(call.keys)
    keys = _queries_and_cache(views, "v", given)
    if "out" in views and views["out"].dtype not in _HALF_TYPES:
        keys |= _out_type(views, given)
    for name in ("q", "out"):
        if name in views and views[name].dtype in _HALF_TYPES:
            keys["dtype"] = views[name].dtype
    keys |= {"sink_logits": "sink_logits" in views, "alibi": "alibi_slopes" in views}
    if "sink_logits" in views and views["sink_logits"].dtype in _HALF_TYPES:
        keys["sink_dtype"] = views["sink_logits"].dtype
    keys["shared_prefix"] = "shared_prefix_len" in views
    return keys | _op(given, call.max_q_len or None, keys["kv_layout"] == "indexed")


def _new_rows(views: Views, given: Keys) -> Keys:
    return _rows(views, "k_new", "v_new", given) | _type(
        views, "k_new", "dtype", given, _HALF_TYPES
    )


def append_keys(call: Call) -> Keys:
    views, given = call.views, dict(call.keys)
    # Slots count through pages and dense caches alike, and a dense kernel serves every size.
    layout = "ragged" if len(_shape(views, "k", 3, 4)) == 3 else "dense"
    layout = "paged" if "page_size" in given else layout
    keys = {"op": "append", **_new_rows(views, given), **_cache(views, layout, given)}
    keys["kv_heads"] = keys["heads"]
    if "cos_sin" in views:
        if "rope" not in given:
            raise InvalidArgument('cos_sin needs rope="neox" or rope="interleaved"')
        keys["rope_dim"] = _shape(views, "cos_sin", 2)[1]
        keys |= _type(views, "cos_sin", "rope_dtype", given, _WIDE_TYPES)
    return keys | ({"heads": _shape(views, "q", 3)[1]} if "q" in views else {})


def calibrate_keys(call: Call) -> Keys:
    views, given = call.views, dict(call.keys)
    keys = {"op": "calibrate", **_new_rows(views, given), **_scale_kind(views)}
    keys["kv_heads"] = keys["heads"]
    return keys | ({"heads": _shape(views, "q", 3)[1]} if "q" in views else {})


def merge_keys(call: Call) -> Keys:
    views = call.views
    *_, heads, columns = _shape(views, "out_parts", 4)
    keys = _type(views, "out_parts", "part_dtype", {}, _WIDE_TYPES)
    parts = keys["part_dtype"]
    keys |= {"dtype": parts if parts in _HALF_TYPES else None, "out_dtype": parts}
    keys |= _out_type(views, dict(call.keys))
    return {"op": "merge", "heads": heads, "head_dim": columns, **keys}
