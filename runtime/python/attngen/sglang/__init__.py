"""SGLang's plug-in: `--attention-backend attngen`. See docs/engines.md."""

from __future__ import annotations

from typing import Any

NAME = "attngen"


def _backend(runner: Any) -> Any:
    from .backend import Backend

    return Backend(runner)


def _offer_to_drafts(
    create: Any,
    factory: Any,
    kind: str,
    makers: dict[str, Any],
    *others: Any,
    stamps_children: bool = False,
    **keywords: Any,
) -> Any:
    """SGLang lists the drafts' back ends in this call, and has no registry for them."""

    def make() -> tuple[str, Any]:
        from .backend import DraftSteps

        runner = factory.draft_model_runner
        if stamps_children:
            return NAME, DraftSteps(runner, factory.topk, factory.speculative_num_steps)
        return NAME, _backend(runner)

    return create(
        factory, kind, {**makers, NAME: make}, *others, stamps_children=stamps_children, **keywords
    )


def _admit_gpt_oss(server_args: Any, adjust: Any) -> None:
    """SGLang checks for sinks by a fixed list of names, so for that check this goes by Triton's."""
    from sglang.srt.arg_groups import model_hook

    chosen = model_hook.attention_backends_of

    def renamed(view: Any) -> tuple[str, ...]:
        names: tuple[str, ...] = chosen(view)
        model = model_hook.model_config_of(server_args).hf_config.architectures[0]
        stand_in = "triton" if model == "GptOssForCausalLM" else NAME
        return tuple(stand_in if name == NAME else name for name in names)

    model_hook.attention_backends_of = renamed
    try:
        adjust(server_args)
    finally:
        model_hook.attention_backends_of = chosen


def register() -> None:
    """SGLang calls this in each of its processes, also when another back end is chosen."""
    from sglang.srt.arg_groups import choices, resolution_hooks
    from sglang.srt.layers.attention.attention_registry import register_attention_backend
    from sglang.srt.plugins.hook_registry import HookRegistry, HookType

    choices.add_attention_backend_choices([NAME])
    choices.add_draft_attention_backend_choices([NAME])
    choices.add_deterministic_attention_backend_choices([NAME])
    register_attention_backend(NAME)(_backend)
    resolution_hooks.register_resolution_hook("handle_model_specific_adjustments")(_admit_gpt_oss)
    target = "sglang.srt.speculative.draft_utils.DraftBackendFactory._create_backend"
    HookRegistry.register(target, _offer_to_drafts, HookType.AROUND)
