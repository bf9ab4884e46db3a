"""attngen's functions as PyTorch operators, which torch.compile keeps in its graph.

They take the arguments of attngen.attention and the others, but for `workspace` and `plan`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from . import _functions, _libraries, _versions
from ._foreign import refuse_keyword
from ._inference import head_dim_of, most_keys, packs_nibbles
from ._native import InvalidArgument

__all__ = ["append", "attention", "calibrate", "index", "merge"]

_versions.require("torch")

# An operator's schema is fixed, and the keywords are not. So tensors and numbers travel in lists,
# which keeps them symbolic, and `layout` has an entry for each keyword that says where it is.
_ARGUMENTS = "Tensor[] tensors, Scalar[] numbers, str layout"
_UPDATE = f"(Tensor(a!)[] written, {_ARGUMENTS}) -> ()"
_RESULTS = f"({_ARGUMENTS}) -> Tensor[]"
_LISTS = ("out_parts", "lse_parts")
#: The first part that a type's name holds decides.
_TYPES_BY_SPELLING = (
    ("bf", torch.bfloat16),
    ("32", torch.float32),
    ("e4m3fnuz", torch.float8_e4m3fnuz),
    ("e5m2fnuz", torch.float8_e5m2fnuz),
    ("e5m2", torch.float8_e5m2),
    ("e4m3", torch.float8_e4m3fn),
    ("8", torch.float8_e4m3fn),
)
_END = "\x1e"  # ASCII's record separator, which no expression holds.


def _entries(keywords: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """With "inputs.NAME" for an input, and a list's name once for each of its parts."""
    for name, value in keywords.items():
        if name == "inputs":
            yield from ((f"inputs.{key}", entry) for key, entry in (value or {}).items())
        elif name in _LISTS and isinstance(value, (list, tuple)):
            yield from ((f"{name}.{index}", part) for index, part in enumerate(value))
        else:
            yield name, value


def _pack(keywords: dict[str, Any], writes: Sequence[str] = ()) -> tuple[Any, ...]:
    lists: dict[str, list[Any]] = {"written": [], "tensor": [], "number": []}
    layout = ""
    for name, value in _entries(keywords):
        if value is None:
            continue
        refuse_keyword(name)
        if isinstance(value, (bool, str, torch.dtype)):
            kind = "flag" if isinstance(value, bool) else "text"
            layout += f"{name} {kind} {value!s}{_END}"
            continue
        if isinstance(value, torch.Tensor):
            kind = "written" if name in writes else "tensor"
            # A cache keeps no history. It is attention's result whose backward pass fails.
            value = value.detach() if writes and kind == "tensor" else value
        elif isinstance(value, (int, float, torch.SymInt, torch.SymFloat)):
            kind = "number"
        else:
            raise InvalidArgument(f"{name} must be a tensor, a number or text, not {type(value)}")
        lists[kind].append(value)
        layout += f"{name} {kind} {_END}"
    return lists["written"], lists["tensor"], lists["number"], layout


def _unpack(written: Any, tensors: Any, numbers: Any, layout: str) -> dict[str, Any]:
    lists = {"written": iter(written), "tensor": iter(tensors), "number": iter(numbers)}
    keywords: dict[str, Any] = {}
    for entry in layout.split(_END)[:-1]:
        name, kind, text = entry.split(" ", 2)
        value = next(lists[kind]) if kind in lists else text == "True" if kind == "flag" else text
        owner, _, key = name.partition(".")
        if key and owner in _LISTS:
            keywords.setdefault(owner, []).append(value)
        elif key:
            keywords.setdefault(owner, {})[key] = value
        else:
            keywords[name] = value
    return keywords


def _define_results(name: str, function: Any, describe: Any) -> Any:
    def run(*arguments: Any) -> list[torch.Tensor]:
        keywords = _unpack((), *arguments)
        results = function(**keywords)
        return list(results) if keywords["lse"] else [results]

    def fake(*arguments: Any) -> list[torch.Tensor]:
        keywords = _unpack((), *arguments)
        out = describe(keywords)
        lse = out.new_empty(out.shape[:-1], dtype=torch.float32)
        return [out, lse] if keywords["lse"] else [out]

    operator = torch.library.custom_op(f"attngen::{name}", run, mutates_args=(), schema=_RESULTS)
    operator.register_fake(fake)
    return operator


def _define_update(name: str, function: Any, may_be_none: Sequence[str]) -> Any:
    def run(*arguments: Any) -> None:
        function(**{**dict.fromkeys(may_be_none), **_unpack(*arguments)})

    operator = torch.library.custom_op(
        f"attngen::{name}", run, mutates_args=["written"], schema=_UPDATE
    )
    operator.register_fake(lambda written, *_: _make_offsets_constant(written))
    return operator


def _make_offsets_constant(written: Sequence[torch.Tensor]) -> None:
    """Inductor (2.16) takes a written view's offset for 0 if it is a product of dynamic sizes.

    cache[1] would then overwrite cache[0]. Reading the sizes makes the graph specialise on them.
    """
    for view in written:
        offset = view.storage_offset()
        if isinstance(offset, torch.SymInt) and not offset.node.expr.is_Atom:
            base = view if view._base is None else view._base
            for size in (*base.shape, *base.stride(), offset):
                int(size)


def _out_dtype(keywords: dict[str, Any], default: torch.dtype) -> torch.dtype:
    name = str(keywords.get("out_dtype") or default).lower()
    return next((dtype for part, dtype in _TYPES_BY_SPELLING if part in name), torch.float16)


def _attention_out(keywords: dict[str, Any]) -> torch.Tensor:
    q = keywords["q"]
    columns = head_dim_of(q.shape[-1], "q_rope" in keywords, keywords)
    if "v" in keywords:
        columns = keywords["v"].shape[-1] * (2 if packs_nibbles(keywords) else 1)
    dtype = q.dtype if q.dtype == torch.float16 else torch.bfloat16
    if "dtype" in keywords:  # The library reads every spelling, and each of bf16's has "bf".
        dtype = torch.bfloat16 if "bf" in str(keywords["dtype"]).lower() else torch.float16
    shape = (*q.shape[:-1], keywords.get("v_head_dim", columns))
    return q.new_empty(shape, dtype=_out_dtype(keywords, dtype))


def _merge_out(keywords: dict[str, Any]) -> torch.Tensor:
    parts = keywords["out_parts"]
    if isinstance(parts, (list, tuple)):
        return parts[0].new_empty(parts[0].shape, dtype=_out_dtype(keywords, parts[0].dtype))
    return parts.new_empty(parts.shape[1:], dtype=_out_dtype(keywords, parts.dtype))


_attention = _define_results("attention", _functions.attention, _attention_out)
_merge = _define_results("merge", _functions.merge, _merge_out)
_attention_into = _define_update("attention_into", _functions.attention, [])
_merge_into = _define_update("merge_into", _functions.merge, [])
_index_into = _define_update("index_into", _functions.index, [])
_append = _define_update("append", _functions.append, ["v_new"])
_calibrate = _define_update("calibrate", _functions.calibrate, ["v_new", "v_scale"])


def _is_eager(first: Any) -> bool:
    """Whether nothing watches the call. It may then skip the dispatcher, which costs more."""
    if torch.compiler.is_compiling() or type(first) is not torch.Tensor or first.is_meta:
        return False
    state = torch._C
    return not (
        state._len_torch_dispatch_stack()
        or state._is_torch_function_mode_enabled()
        or state._are_functorch_transforms_active()
        or state._is_tracing()
    )


def _needs_gradient(keywords: dict[str, Any]) -> bool:
    return bool(torch.is_grad_enabled()) and any(
        isinstance(value, torch.Tensor) and value.requires_grad for _, value in _entries(keywords)
    )


def _results(operator: Any, into: Any, describe: Any, keywords: dict[str, Any]) -> Any:
    out, lse = keywords.get("out"), keywords["lse"]
    if out is None and not isinstance(lse, torch.Tensor):
        results = operator(*_pack({**keywords, "lse": bool(lse)})[1:])
        return tuple(results) if lse else results[0]
    if _needs_gradient(keywords):
        raise InvalidArgument("out and lse cannot be given with a tensor that requires a gradient")
    if out is None:
        out = describe({name: value for name, value in keywords.items() if value is not None})
    if lse is True:
        lse = out.new_empty(out.shape[:-1], dtype=torch.float32)
    into(*_pack({**keywords, "out": out, "lse": lse}, ("out", "lse")))
    return (out, lse) if isinstance(lse, torch.Tensor) else out


def attention(
    q: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor | None = None,
    *,
    lse: bool | torch.Tensor = False,
    **keywords: Any,
) -> Any:
    """See attngen.attention."""
    if "workspace" in keywords or "plan" in keywords:
        raise InvalidArgument("attngen.torch makes its own workspace and plan")
    keywords = {"q": q, "k": k, "v": v, "lse": lse, **keywords}
    if _is_eager(q):
        try:
            return _functions.attention(**keywords)
        except _libraries.NeedsGradient:
            pass  # Only the operator gives a result whose backward pass fails.
    return _results(_attention, _attention_into, _attention_out, keywords)


def merge(
    out_parts: torch.Tensor | Sequence[torch.Tensor],
    lse_parts: torch.Tensor | Sequence[torch.Tensor],
    *,
    lse: bool | torch.Tensor = False,
    **keywords: Any,
) -> Any:
    """See attngen.merge."""
    keywords = {"out_parts": out_parts, "lse_parts": lse_parts, "lse": lse, **keywords}
    is_list = isinstance(out_parts, (list, tuple))
    if is_list and not out_parts:
        raise InvalidArgument("out_parts is an empty list")
    if _is_eager(out_parts[0] if is_list else out_parts) and not _needs_gradient(keywords):
        return _functions.merge(**keywords)
    return _results(_merge, _merge_into, _merge_out, keywords)


def index(q: torch.Tensor, k: torch.Tensor, weights: torch.Tensor, **keywords: Any) -> Any:
    """See attngen.index."""
    keywords = {"q": q, "k": k, "weights": weights, **keywords}
    if _is_eager(q) and not _needs_gradient(keywords):
        return _functions.index(**keywords)
    if keywords.get("logits") is None:
        shapes = {name: x.shape for name, x in keywords.items() if isinstance(x, torch.Tensor)}
        columns = most_keys(shapes, keywords.get("kv_layout", ""), keywords.get("max_kv_len"))
        keywords["logits"] = q.new_empty((*q.shape[:-2], columns), dtype=torch.float32)
    _index_into(*_pack(keywords, ["logits"]))
    return keywords["logits"]


def append(
    k_new: torch.Tensor,
    v_new: torch.Tensor | None,
    slots: torch.Tensor,
    k: torch.Tensor,
    v: torch.Tensor | None = None,
    **keywords: Any,
) -> None:
    """See attngen.append."""
    keywords = {"k_new": k_new, "v_new": v_new, "slots": slots, "k": k, "v": v, **keywords}
    if _is_eager(k_new) and not _needs_gradient(keywords):
        return _functions.append(**keywords)
    writes = ["k", "v", "k_rope", "k_block_scale", "v_block_scale", "q", "saturated"]
    if getattr(keywords.get("k_scale"), "ndim", 0) > 1:
        writes += ["k_scale", "v_scale"]
    _append(*_pack(keywords, writes))


def calibrate(
    k_new: torch.Tensor,
    v_new: torch.Tensor | None,
    k_scale: torch.Tensor,
    v_scale: torch.Tensor | None,
    calibrated: torch.Tensor,
    **keywords: Any,
) -> None:
    """See attngen.calibrate."""
    scales = {"k_scale": k_scale, "v_scale": v_scale, "calibrated": calibrated}
    tensors = {"k_new": k_new, "v_new": v_new, **scales, **keywords}
    if _is_eager(k_new) and not _needs_gradient(tensors):
        return _functions.calibrate(**tensors)
    _calibrate(*_pack(tensors, [*scales, "q_scale"]))
