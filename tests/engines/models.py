"""Small random models, prompts for them, and transformers in float32 as their judge."""

import functools
import tempfile
from pathlib import Path

import torch
import transformers

SMALL = {
    "vocab_size": 256,
    "hidden_size": 128,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 256,
    "initializer_range": 0.1,
    "bos_token_id": 1,
    "eos_token_id": 2,
    "pad_token_id": 0,
}
GROUPED = SMALL | {"num_key_value_heads": 2, "head_dim": 64}
CONFIGS = {
    "llama": ("llama", GROUPED),
    "one_kv_head": ("llama", GROUPED | {"num_key_value_heads": 1}),
    "gemma2": (
        "gemma2",
        GROUPED
        | {
            "sliding_window": 16,
            "attn_logit_softcapping": 2.0,
            "query_pre_attn_scalar": 32,
            "final_logit_softcapping": None,
            "hidden_act": "gelu_pytorch_tanh",
        },
    ),
    "gpt_oss": (
        "gpt_oss",
        GROUPED | {"sliding_window": 16, "num_local_experts": 2, "num_experts_per_tok": 2},
    ),
    "bloom": (
        "bloom",
        {
            "vocab_size": 256,
            "hidden_size": 128,
            "n_layer": 2,
            "n_head": 4,
            "initializer_range": 0.1,
        },
    ),
    "deepseek_v3": (
        "deepseek_v3",
        SMALL
        | {
            "num_key_value_heads": 4,
            "first_k_dense_replace": 2,
            "moe_layer_freq": 1,
            "q_lora_rank": 64,
            "num_nextn_predict_layers": 0,
            "initializer_range": 0.06,
        },
    ),
}
CONFIGS["deepseek_v32"] = (
    "deepseek_v32",
    CONFIGS["deepseek_v3"][1] | {"index_topk": 32, "index_n_heads": 16},
)
# The first decodes while the second is cut into chunks, and the third finds its start cached.
TOKENS = torch.randint(3, 256, (80,), generator=torch.Generator().manual_seed(1)).tolist()
PROMPTS = [TOKENS[70:75], TOKENS[:50], TOKENS[:35] + TOKENS[60:70]]
CHUNK, NEW_TOKENS, BEST = 32, 5, 20

# BF16's rounding in the models' other layers reaches 0.1, and FP8's in the cache 0.4.
TOLERANCE, FP8_TOLERANCE = 0.15, 0.5

folder = tempfile.TemporaryDirectory()
transformers.logging.disable_progress_bar()


@functools.cache
def saved(name, value_factor=1):
    """`value_factor` scales the values up, and their projection down, which changes no logit."""
    kind, config = CONFIGS[name]
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **config)
    model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    for key, weight in model.state_dict().items():
        if key.endswith("sinks"):
            weight.normal_(2, 1)
        weight *= value_factor ** (("v_proj" in key) - ("o_proj" in key))
    path = Path(folder.name, f"{name}-{value_factor}")
    model.save_pretrained(path)
    return str(path)


@functools.cache
def judge(path):
    return transformers.AutoModelForCausalLM.from_pretrained(
        path, dtype=torch.float32, attn_implementation="eager"
    )


class Nvfp4Cache(transformers.DynamicCache):
    def update(self, keys, values, *arguments, **keywords):
        levels = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6])
        groups = torch.stack([keys, values]).unflatten(-1, (-1, 16))
        scales = (groups.abs().amax(-1, keepdim=True) / 6).to(torch.float8_e4m3fn).float()
        nearest = ((groups.abs() / scales)[..., None] - levels).abs().argmin(-1)
        held = levels[nearest] * groups.sign() * scales
        return super().update(*held.flatten(-2), *arguments, **keywords)


def cost_of_nvfp4(path):
    """The worst error that the format alone makes in the judge, among its likeliest tokens."""
    tokens = torch.tensor([TOKENS])
    with torch.no_grad():
        exact, rounded = (
            judge(path)(tokens, cache=cache).logits[0].log_softmax(-1)
            for cache in (None, Nvfp4Cache())
        )
    return (exact - rounded).gather(-1, rounded.topk(BEST).indices).abs().max().item()


def worst_error(path, answers):
    """An answer is a prompt's new tokens, and for each of them some tokens' log-probabilities."""
    errors = []
    for prompt, (tokens, steps) in zip(PROMPTS, answers, strict=True):
        with torch.no_grad():
            rows = judge(path)(torch.tensor([[*prompt, *tokens]])).logits[0].log_softmax(-1)
        assert len(tokens) == NEW_TOKENS
        for row, given in zip(rows[len(prompt) - 1 : -1], steps, strict=True):
            errors += [row[token] - value for token, value in given.items()]
    worst = torch.stack(errors).abs().nan_to_num(torch.inf).max().item()
    print(f"{Path(path).name}: {worst:.3f}", flush=True)
    return worst
