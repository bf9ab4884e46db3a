"""A transformers model generates through attngen, and is compared with eager attention."""

from __future__ import annotations

import argparse
import copy
import importlib
import json
from pathlib import Path
from typing import Any

import torch
import transformers

PROMPTS = (
    "Attention lets each token of a text look at the tokens before it. It does so by",
    "The capital of France is",
)
NEW_TOKENS = 12
# SmolLM2-135M's heads, in fewer and narrower layers.
STAND_IN = {
    "vocab_size": 256,
    "hidden_size": 576,
    "intermediate_size": 256,
    "num_hidden_layers": 2,
    "num_attention_heads": 9,
    "num_key_value_heads": 3,
    "initializer_range": 0.05,
    "bos_token_id": None,
    "eos_token_id": None,
}


def pretrained(folder: Path) -> tuple[Any, list[list[int]], Any]:
    """The model, the prompts' tokens, and what turns tokens into text."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.bfloat16, attn_implementation="attngen"
    )
    return model, [tokenizer(prompt).input_ids for prompt in PROMPTS], tokenizer.decode


def with_random_weights() -> tuple[Any, list[list[int]], Any]:
    model = transformers.AutoModelForCausalLM.from_config(
        transformers.LlamaConfig(**STAND_IN), dtype=torch.bfloat16, attn_implementation="attngen"
    )
    return model, [list(prompt.encode()) for prompt in PROMPTS], str


def eager_logits(model: Any, dtype: Any, tokens: Any, real: Any) -> Any:
    """Those that chose each new token."""
    eager = copy.deepcopy(model).to(dtype)
    eager.set_attn_implementation("eager")
    positions = (real.cumsum(1) - 1).clamp(min=0)
    logits = eager(tokens, attention_mask=real, position_ids=positions).logits
    return logits[:, -NEW_TOKENS - 1 : -1].double()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cpu", "cuda"])
    parser.add_argument("model", type=Path, nargs="?", help="by default, random weights")
    arguments = parser.parse_args()
    importlib.import_module("attngen.transformers")
    torch.manual_seed(0)
    torch.set_grad_enabled(False)
    model, prompts, as_text = (
        pretrained(arguments.model) if arguments.model else with_random_weights()
    )
    model = model.to(arguments.device).eval()

    width = max(map(len, prompts))
    padded = torch.tensor([[-1] * (width - len(p)) + p for p in prompts], device=arguments.device)
    real = (padded >= 0).long()
    generated = model.generate(
        padded.clamp(min=0),
        attention_mask=real,
        min_new_tokens=NEW_TOKENS,
        max_new_tokens=NEW_TOKENS,
        do_sample=False,
        pad_token_id=0,
        output_logits=True,
        return_dict_in_generate=True,
    )
    tokens, ours = generated.sequences, torch.stack(generated.logits, 1).double()
    real = torch.nn.functional.pad(real, (0, NEW_TOKENS), value=1)
    exact, theirs = (eager_logits(model, t, tokens, real) for t in (torch.float32, torch.bfloat16))
    error, eager_error = (float((x - exact).norm() / exact.norm()) for x in (ours, theirs))

    result = {
        "status": "ok",
        "weights": "pretrained" if arguments.model else "random",
        "transformers": transformers.__version__,
        "texts": [as_text(row[-NEW_TOKENS:]) for row in tokens.tolist()],
        "logits_error": error,
        "eager_bf16_logits_error": eager_error,
        "same_choices": float((ours.argmax(-1) == exact.argmax(-1)).double().mean()),
    }
    if not error < 2 * eager_error:
        reason = f"its logits are off by {error:.3g}, and eager BF16's by {eager_error:.3g}"
        result.update(status="failed", reason=reason, logits_error=None)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
