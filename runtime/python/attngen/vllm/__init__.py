"""vLLM's plug-in: `--attention-backend ATTNGEN`. See docs/engines.md."""

from typing import Any

_BACKENDS = {
    "ATTNGEN": "attngen.vllm.Backend",
    "ATTNGEN_MHA": "attngen.vllm.backend.PlainBackend",
    "ATTNGEN_MLA": "attngen.vllm.latent.LatentBackend",
    "ATTNGEN_MLA_SPARSE": "attngen.vllm.sparse.SparseBackend",
}


def register() -> None:
    """vLLM calls this in each of its processes, also when another back end is chosen."""
    from vllm.v1.attention.backends import registry
    from vllm.v1.attention.backends.mla.prefill import registry as prefills

    for name, path in _BACKENDS.items():
        if name not in registry.AttentionBackendEnum.__members__:
            registry.register_backend(name, path)
            _register_when_unpickled(registry.AttentionBackendEnum[name])
    if "ATTNGEN" not in prefills.MLAPrefillBackendEnum.__members__:
        prefills.register_mla_prefill_backend("ATTNGEN", "attngen.vllm.latent.LatentPrefill")
        _register_when_unpickled(prefills.MLAPrefillBackendEnum["ATTNGEN"])


def _register_when_unpickled(member: Any) -> None:
    """A spawned process reads its configuration before it loads any plug-in."""
    member.__reduce_ex__ = lambda _: (_registered, (type(member), member.name))


def _registered(kind: Any, name: str) -> Any:
    register()
    return kind[name]


def __getattr__(name: str) -> Any:
    """A back end is plain, latent or sparse, so the one name stands for the model's own."""
    if name != "Backend":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from vllm.config import get_current_vllm_config_or_none
    from vllm.utils.import_utils import resolve_obj_by_qualname

    model = getattr(get_current_vllm_config_or_none(), "model_config", None)
    kind = "MHA"
    if model is not None and model.use_mla:
        kind = "MLA_SPARSE" if hasattr(model.hf_text_config, "index_topk") else "MLA"
    return resolve_obj_by_qualname(_BACKENDS[f"ATTNGEN_{kind}"])
