"""The back end: each step's tables, the hooks for graphs, and the layers' calls."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from sglang.srt.configs.model_config import is_deepseek_dsa
from sglang.srt.layers.attention.base_attn_backend import AttentionBackend
from sglang.srt.layers.radix_attention import RadixAttention
from sglang.srt.runtime_context import get_exec, get_parallel, get_spec

from .._serving import Step, latent_rows
from . import NAME, batches
from .layer import Layer


def _check_options(runner: Any) -> None:
    objections = {
        "context parallelism": get_parallel().attn_dcp_size > 1 or get_parallel().attn_cp_size > 1,
        "unified memory": runner.runner_ids.is_translating,
        "diffusion models": get_exec().dllm.dllm_algorithm is not None,
        "sparse attention": is_deepseek_dsa(runner.model_config.hf_config),
    }
    for what, objects in objections.items():
        if objects:
            raise ValueError(f"attngen does not support SGLang's {what}")


class GraphBuffers:
    """Tensors that keep their addresses, and each have a row for every request."""

    def __init__(self, requests: int) -> None:
        self._rows = requests + 1
        self._buffers: dict[tuple[str, tuple[int, ...]], Any] = {}

    def keep(self, name: str, tensor: Any, width: int | None = None) -> Any:
        """With a `width`, only the first columns are given."""
        shape = tuple(tensor.shape[1:]) if width is None else (width,)
        if (name, shape) not in self._buffers:
            self._buffers[name, shape] = tensor.new_zeros(self._rows, *shape)
        kept = self._buffers[name, shape][: len(tensor)]
        (kept if width is None else kept[:, : tensor.shape[1]]).copy_(tensor)
        return kept


class Metadata:
    def __init__(self, lengths: batches.Lengths, max_kv_len: int, tables: dict[Any, Any]) -> None:
        make = partial(Step, lengths.q_start, lengths.kv_len, lengths.max_q_len, max_kv_len)
        self.steps = {pool: make(page_table=table) for pool, table in tables.items()}
        self.over_new_keys = make(kv_start=lengths.q_start[:-1])
        self.tree = lengths.tree
        self.slots: dict[Any, Any] = {}


class Backend(AttentionBackend):  # type: ignore[misc]
    """Making it compiles all the kernels of its model."""

    requires_eager_metadata = True

    def __init__(
        self,
        runner: Any,
        describe: Callable[[Any], batches.Lengths] | None = None,
        branches: int = 1,
    ) -> None:
        _check_options(runner)
        self.req_to_token_pool, self.token_to_kv_pool = (
            runner.req_to_token_pool,
            runner.token_to_kv_pool,
        )
        self.runner_ids, self._page_size = runner.runner_ids, runner.page_size
        speculation, algorithm = get_spec(), runner.spec_algorithm
        drafts = 1 if algorithm.is_none() else speculation.speculative_num_draft_tokens
        is_chain = (speculation.speculative_eagle_topk or 1) == 1 and not algorithm.is_ngram()
        verifies_trees = drafts > 1 and not is_chain and not runner.is_draft_worker
        lengths, tree_lengths = [1, drafts], [drafts] * verifies_trees
        if describe is not None:
            lengths, tree_lengths = [1], [branches] * (branches > 1)
        self._describe = describe or partial(
            batches.of_batch,
            drafts=drafts,
            verifies_trees=verifies_trees,
            is_eagle=not algorithm.is_ngram(),
        )
        self._layers = {
            module: Layer(module, owner, runner, lengths, tree_lengths)
            for owner in runner.model.modules()
            for module in owner.children()
            if isinstance(module, RadixAttention)
        }
        self._pools = {layer.pool for layer in self._layers.values()}
        if runner.use_mla_backend:
            from sglang.srt.models.deepseek_common.utils import (
                FORWARD_ABSORB_CORE_ATTENTION_BACKENDS,
            )

            # Its layers then pass the rotary columns apart, and do not join them first.
            FORWARD_ABSORB_CORE_ATTENTION_BACKENDS.append(NAME)

    def support_triton(self) -> bool:
        return True

    def get_cuda_graph_seq_len_fill_value(self) -> int:
        return 1

    def init_cuda_graph_state(self, max_bs: int, max_num_tokens: int) -> None:
        self._decode_buffers = GraphBuffers(max_bs)

    def init_prefill_cuda_graph_state(self, *, max_num_tokens: int, max_req_slots: int) -> None:
        self._prefill_buffers = GraphBuffers(max_req_slots)

    def update_verify_buffers_to_fill_after_draft(
        self, spec_info: Any, cuda_graph_bs: int | None
    ) -> None:
        raise NotImplementedError(
            "attngen reads a tree when its step is prepared; "
            "leave SGLANG_ENABLE_OVERLAP_PLAN_STREAM off"
        )

    def _prepare(self, batch: Any) -> tuple[batches.Lengths, int, dict[Any, Any]]:
        lengths, slots = self._describe(batch), self.req_to_token_pool.req_to_token
        keys = slots.shape[1]
        if batch.seq_lens_cpu is not None and batch.batch_size > 0:
            keys = min(keys, int(batch.seq_lens_cpu.max()) + lengths.most_later_keys)
        firsts = slots[:, : keys : self._page_size][batch.req_pool_indices[: batch.batch_size]]
        tables = {pool: self.runner_ids.ids_in(pool, firsts).int() for pool in self._pools}
        if self._page_size > 1:
            tables = {pool: table // self._page_size for pool, table in tables.items()}
        return lengths, keys, tables

    def init_forward_metadata(self, forward_batch: Any) -> None:
        self.forward_metadata = Metadata(*self._prepare(forward_batch))

    def init_forward_metadata_out_graph(self, forward_batch: Any, in_capture: bool = False) -> None:
        lengths, _, tables = self._prepare(forward_batch)
        has_prompts = forward_batch.forward_mode.is_extend_without_speculative()
        keep = (self._prefill_buffers if has_prompts else self._decode_buffers).keep
        keys = self.req_to_token_pool.req_to_token.shape[1]
        pages = -(-keys // self._page_size)
        tables = {pool: keep(f"table {pool}", table, pages) for pool, table in tables.items()}
        lengths.q_start, lengths.kv_len = (
            keep("q_start", lengths.q_start),
            keep("kv_len", lengths.kv_len),
        )
        lengths.tree = {name: keep(name, tensor) for name, tensor in lengths.tree.items()}
        if has_prompts:  # A replay may give all the tokens to one request.
            lengths.max_q_len = len(forward_batch.out_cache_loc)
        self.forward_metadata = Metadata(lengths, keys, tables)

    def init_forward_metadata_in_graph(self, forward_batch: Any) -> None:
        self.forward_metadata.slots.clear()

    def _slots(self, pool: Any, batch: Any) -> Any:
        """A window's pool has slots of its own."""
        known, given = self.forward_metadata.slots, batch.out_cache_loc
        if pool not in known or known[pool][0] is not given:
            known[pool] = given, self.runner_ids.ids_in(pool, given).contiguous()
        return known[pool][1]

    def forward_extend(
        self,
        q: Any,
        k: Any,
        v: Any,
        layer: Any,
        forward_batch: Any,
        save_kv_cache: bool = True,
        sinks: Any = None,
        q_rope: Any = None,
        k_rope: Any = None,
        **others: Any,
    ) -> Any:
        if unsupported := [
            name for name, value in others.items() if value is not None and value is not False
        ]:
            raise NotImplementedError(f"attngen does not support this model's {unsupported[0]}")
        own, metadata = self._layers[layer], self.forward_metadata
        tokens, heads = q.shape[0], layer.tp_q_head_num
        out = q.new_empty(tokens, heads, layer.v_head_dim)
        if tokens == 0:
            return out.flatten(1)
        tensors = latent_rows(
            "q",
            q.view(tokens, heads, -1),
            None if q_rope is None else q_rope.view(tokens, heads, -1),
        )
        tensors.update(out=out, sink_logits=sinks)
        if own.is_expanded:
            metadata.over_new_keys.attend(own.attention(False, sinks), own, k=k, v=v, **tensors)
            return out.flatten(1)

        append, attention = own.on_cache(
            self.kv_layers.read(layer.layer_id), bool(metadata.tree), sinks
        )
        if save_kv_cache and k is not None:
            rows = latent_rows("k_new", k, None if k_rope is None else k_rope.view(len(k), 1, -1))
            append.launch(
                slots=self._slots(own.pool, forward_batch),
                v_new=None if own.is_latent else v,
                **rows,
            )
        inputs = {name: x for name, x in metadata.tree.items() if name != "depth" or own.window}
        metadata.steps[own.pool].attend(attention, own, inputs=inputs or None, **tensors)
        return out.flatten(1)

    forward_decode = forward_extend


class DraftSteps:
    """A back end for each step in which a draft model decodes."""

    def __init__(self, runner: Any, branches: int, steps: int) -> None:
        describe = partial(batches.of_draft_step, steps=steps, branches=branches)
        self.attn_backends = [
            Backend(runner, partial(describe, step=step), branches) for step in range(steps - 1)
        ]

    def init_cuda_graph_state(self, max_bs: int, max_num_tokens: int) -> None:
        for backend in self.attn_backends:
            backend.init_cuda_graph_state(max_bs, max_num_tokens)

    def init_forward_metadata(self, forward_batch: Any) -> None:
        for backend in self.attn_backends:
            backend.init_forward_metadata(forward_batch)

    def init_forward_metadata_out_graph(self, forward_batch: Any, in_capture: bool = False) -> None:
        for backend in self.attn_backends:
            backend.init_forward_metadata_out_graph(forward_batch, in_capture)

    def init_forward_metadata_in_graph(self, forward_batch: Any) -> None:
        for backend in self.attn_backends:
            backend.init_forward_metadata_in_graph(forward_batch)
