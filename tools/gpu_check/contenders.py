"""How attngen and each peer are called on a batch. Each gives the settings worth trying."""

from __future__ import annotations

import functools
import importlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
import vllm_kernels
from batches import Batch, Tensor
from entrants import OURS
from workloads import LATENT_COLUMNS, Workload

FLASHINFER_WORKSPACE_BYTES = 512 << 20
VLLM_GRAPH_SPLITS = 32
VLLM_SEGMENTS, VLLM_LEAST_UNSPLIT_GRID = 16, 128


class Setting(NamedTuple):
    """Plans and buffers are made beforehand, and only `attend` is timed."""

    label: str
    attend: Callable[..., Any]
    inputs: tuple[Tensor, ...]  # Timing goes through copies of these.
    as_rows: Callable[[Any], Tensor] = lambda out: out


Settings = Iterator[Setting]


def _cache_of(batch: Batch) -> tuple[Tensor, ...]:
    return (batch.k,) if batch.workload.is_latent else (batch.k, batch.v)


def _window_sides(workload: Workload) -> tuple[int, int]:
    return (workload.window - 1, 0) if workload.window else (-1, -1)


def attngen(batch: Batch) -> Settings:
    workload, out = batch.workload, batch.new_out()
    kernel = importlib.import_module("attngen").get_kernel(workload.spec)
    limits = {"max_kv_len": workload.max_kv_len}
    cache = _cache_of(batch)
    if workload.sparse:
        fixed, cache = {"kv_index": batch.kv_index}, (batch.k.flatten(0, 1),)
    else:
        limits["max_q_len"] = workload.max_q_len
        fixed = {"q_start": batch.q_start, "kv_len": batch.kv_len, "page_table": batch.page_table}
    scales = ["k_scale", "v_scale"] * workload.fp8 + ["q_scale"] * workload.fp8_queries
    fixed.update(dict.fromkeys(scales, batch.one))
    requests = 0 if workload.sparse else len(batch.lengths)
    size = kernel.workspace_bytes(requests=requests, tokens=len(out), **limits)
    fixed["workspace"] = torch.empty(size, dtype=torch.uint8, device=batch.device)

    if workload.sparse:
        size = kernel.plan_bytes(tokens=len(out), **limits)
        buffer = torch.empty(size, dtype=torch.uint8, device=batch.device)
        lengths = {"buffer": buffer, "kv_index_width": batch.kv_index.shape[1]}
    else:
        lengths = {"q_start": batch.q_start, "kv_len": batch.kv_len}
    fixed["plan"] = kernel.plan(tokens=len(out), **lengths, **limits)

    def attend(q: Tensor, k: Tensor, v: Tensor = None) -> Tensor:
        kernel.launch(q=q, k=k, v=v, out=out, **fixed, **limits)
        return out

    yield Setting(kernel.schedule, attend, (batch.q, *cache))


def flash_attention_3(batch: Batch) -> Settings:
    """As vLLM calls it: over an FP8 cache the queries are FP8 too, and rounding them is free."""
    library, workload = vllm_kernels.flash_attention_3(), batch.workload
    requests, out = len(batch.lengths), batch.new_out()
    q = batch.q.to(batch.k.dtype)
    ones = batch.one.expand(requests, workload.kv_heads)
    descales = {f"{name}_descale": ones for name in "qkv" if workload.fp8}
    mask = {"causal": True, "window_size": _window_sides(workload)}
    for splits in (0, 1, VLLM_GRAPH_SPLITS) if workload.is_decode else (0, 1):
        plan = library.get_scheduler_metadata(
            requests,
            workload.max_q_len,
            workload.max_kv_len,
            workload.heads,
            workload.kv_heads,
            workload.head_dim - LATENT_COLUMNS * workload.is_latent,
            batch.kv_len,
            qkv_dtype=q.dtype,
            headdim_v=workload.v_head_dim,
            cu_seqlens_q=batch.q_start,
            page_size=workload.page_size,
            has_softcap=workload.softcap > 0,
            num_splits=splits,
            **mask,
        )
        call = functools.partial(
            library.flash_attn_varlen_func,
            max_seqlen_q=workload.max_q_len,
            cu_seqlens_q=batch.q_start,
            max_seqlen_k=workload.max_kv_len,
            seqused_k=batch.kv_len,
            block_table=batch.page_table,
            softmax_scale=batch.scale,
            softcap=float(workload.softcap),
            out=out,
            scheduler_metadata=plan,
            num_splits=splits,
            fa_version=3,
            **descales,
            **mask,
        )
        attend = functools.partial(_with_latent_parts, call) if workload.is_latent else call
        yield Setting(f"num_splits={splits}", attend, (q, *_cache_of(batch)))


def _with_latent_parts(call: Callable[..., Tensor], q: Tensor, k: Tensor) -> Tensor:
    latent, rope = slice(LATENT_COLUMNS), slice(LATENT_COLUMNS, None)
    return call(q[..., rope], k[..., rope], k[..., latent], q_v=q[..., latent])


def flash_mla(batch: Batch) -> Settings:
    library, workload = vllm_kernels.flash_mla(), batch.workload
    if workload.sparse and not workload.is_decode:
        rows = batch.kv_index[:, None]
        yield Setting(
            "sparse prefill",
            lambda q, k: library.flash_mla_sparse_fwd(q, k, rows, batch.scale)[0],
            (batch.q, batch.k.flatten(0, 1)),
        )
        return
    by_request = (len(batch.lengths), workload.max_q_len)
    places, keywords = (batch.page_table, batch.kv_len), {"causal": True}
    if workload.sparse:
        places = (None, None)
        keywords = {"is_fp8_kvcache": True, "indices": batch.kv_index.unflatten(0, by_request)}
    plan, _ = library.get_mla_metadata()  # The first call fills it in.
    yield Setting(
        "sparse decode" if workload.sparse else "dense decode",
        lambda q, k: library.flash_mla_with_kvcache(
            q, k, *places, LATENT_COLUMNS, plan, softmax_scale=batch.scale, **keywords
        )[0],
        (batch.q.unflatten(0, by_request), batch.k),
    )


def vllm_triton(batch: Batch) -> Settings:
    library, workload, out = vllm_kernels.triton_attention(), batch.workload, batch.new_out()
    # Without this scratch, its decode never splits the keys.
    split_rows = VLLM_LEAST_UNSPLIT_GRID // workload.kv_heads
    parts = (split_rows, workload.heads, VLLM_SEGMENTS)
    scratch = [
        torch.empty(shape, device=batch.device)
        for shape in ((*parts, workload.head_dim), parts, parts)
    ]
    one = batch.one if workload.fp8 else None

    def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        library.unified_attention(
            q,
            k,
            v,
            out,
            batch.q_start,
            workload.max_q_len,
            batch.kv_len,
            workload.max_kv_len,
            batch.scale,
            True,
            _window_sides(workload),
            batch.page_table,
            workload.softcap,
            one if q.element_size() == 1 else None,
            one,
            one,
            split_rows,
            VLLM_SEGMENTS,
            *scratch,
            kv_quant_mode=vllm_kernels.KVQuantMode(int(workload.fp8)),
        )
        return out

    for dtype in dict.fromkeys((batch.q.dtype, batch.k.dtype)):
        yield Setting(f"queries in {dtype}", attend, (batch.q.to(dtype), batch.k, batch.v))


def _flashinfer_workspace(batch: Batch) -> Tensor:
    return torch.zeros(FLASHINFER_WORKSPACE_BYTES, dtype=torch.uint8, device=batch.device)


def flashinfer(backend: str, batch: Batch) -> Settings:
    library, workload, out = importlib.import_module("flashinfer"), batch.workload, batch.new_out()
    size = workload.page_size
    shape = (
        batch.ints([0, *itertools.accumulate(batch.page_counts)]),
        batch.pages,
        (batch.kv_len - 1) % size + 1,
        workload.heads,
        workload.kv_heads,
        workload.head_dim,
        size,
    )
    types = {"q_data_type": batch.q.dtype, "kv_data_type": batch.k.dtype, "o_data_type": out.dtype}
    workspace = _flashinfer_workspace(batch)
    if workload.is_decode:
        wrapper = library.BatchDecodeWithPagedKVCacheWrapper(
            workspace, "NHD", use_tensor_cores=True, backend=backend
        )
        wrapper.plan(*shape, **types)
    else:
        wrapper = library.BatchPrefillWithPagedKVCacheWrapper(workspace, "NHD", backend=backend)
        wrapper.plan(batch.q_start, *shape, causal=True, **types)
    yield Setting(
        backend, lambda q, k, v: wrapper.run(q, (k, v), out=out), (batch.q, batch.k, batch.v)
    )


def xqa(batch: Batch) -> Settings:
    attend = functools.partial(
        importlib.import_module("flashinfer.decode").xqa_batch_decode_with_kv_cache,
        workspace_buffer=_flashinfer_workspace(batch),
        block_tables=batch.page_table,
        seq_lens=batch.kv_len,
        max_seq_len=batch.workload.max_kv_len,
        bmm1_scale=batch.scale,
        out=batch.new_out(),
    )
    yield Setting("xqa", lambda q, k, v: attend(q, (k, v)), (batch.q, batch.k, batch.v))


def _sdpa_call(workload: Workload, q_len: int, kv_len: int, device: str) -> Callable[..., Tensor]:
    """For [requests, heads, tokens, head_dim]."""
    sdpa = torch.nn.functional.scaled_dot_product_attention
    if q_len == 1:
        # A KV head's query heads as the rows of one unmasked problem: each key is then read once.
        return lambda q, k, v: sdpa(q.view(*k.shape[:2], -1, q.shape[-1]), k, v).reshape(q.shape)
    mask = None
    if workload.window:
        everything = torch.ones(q_len, kv_len, dtype=torch.bool, device=device)
        mask = everything.tril(kv_len - q_len).triu(kv_len - q_len - workload.window + 1)
    elif q_len != kv_len:
        mask = importlib.import_module("torch.nn.attention.bias").causal_lower_right(q_len, kv_len)
    return lambda q, k, v: sdpa(q, k, v, attn_mask=mask, is_causal=mask is None, enable_gqa=True)


def sdpa(back_end: str, batch: Batch) -> Settings:
    """The easier task: contiguous keys, and one call for each group of equal requests."""
    attention = importlib.import_module("torch.nn.attention")
    calls, inputs, first = [], [], 0
    for count, q_len, kv_len in batch.workload.groups:
        q = batch.q[batch.starts[first] : batch.starts[first + count]].unflatten(0, (count, q_len))
        k, v = (
            torch.stack([batch.gather(cache, first + i) for i in range(count)])
            for cache in (batch.k, batch.v)
        )
        calls.append(_sdpa_call(batch.workload, q_len, kv_len, batch.device))
        inputs += [rows.transpose(1, 2).contiguous() for rows in (q, k, v)]
        first += count

    def attend(*tensors: Tensor) -> list[Tensor]:
        with attention.sdpa_kernel(getattr(attention.SDPBackend, back_end)):
            return [call(*tensors[3 * i : 3 * i + 3]) for i, call in enumerate(calls)]

    yield Setting(
        "contiguous keys",
        attend,
        tuple(inputs),
        lambda outs: torch.cat([out.transpose(1, 2).flatten(0, 1) for out in outs]),
    )


CONTENDERS: dict[str, Callable[[Batch], Settings]] = {
    OURS: attngen,
    "fa3": flash_attention_3,
    "flashmla": flash_mla,
    "xqa": xqa,
    "flashinfer-fa2": functools.partial(flashinfer, "fa2"),
    "flashinfer-fa3": functools.partial(flashinfer, "fa3"),
    "vllm-triton": vllm_triton,
    "sdpa-cudnn": functools.partial(sdpa, "CUDNN_ATTENTION"),
    "sdpa-flash": functools.partial(sdpa, "FLASH_ATTENTION"),
}
