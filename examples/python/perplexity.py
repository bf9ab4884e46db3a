"""A pretrained model's perplexity and first words, with eager attention and with attngen's.

python perplexity.py                      # on a GPU
ATTNGEN_DEVICE=sim python perplexity.py   # on the simulator
"""

import argparse
import os
from pathlib import Path
from typing import Any

import torch
from attngen.transformers import NarrowCache
from transformers import AutoModelForCausalLM, AutoTokenizer

# The Gettysburg Address, which is in the public domain.
TEXT = """\
Four score and seven years ago our fathers brought forth on this continent, a new nation, \
conceived in Liberty, and dedicated to the proposition that all men are created equal. Now we are \
engaged in a great civil war, testing whether that nation, or any nation so conceived and so \
dedicated, can long endure. We are met on a great battle-field of that war. We have come to \
dedicate a portion of that field, as a final resting place for those who here gave their lives \
that that nation might live. It is altogether fitting and proper that we should do this. But, in a \
larger sense, we can not dedicate, we can not consecrate, we can not hallow this ground. The brave \
men, living and dead, who struggled here, have consecrated it, far above our poor power to add or \
detract. The world will little note, nor long remember what we say here, but it can never forget \
what they did here."""
CALIBRATION_TOKENS = 32


def log_probabilities(model: Any, tokens: torch.Tensor, cache: Any = None) -> torch.Tensor:
    """In two steps, so that calibration sees only the text's start, as it would in serving."""
    first = model(tokens[:, :CALIBRATION_TOKENS], cache=cache)
    rest = model(tokens[:, CALIBRATION_TOKENS:-1], cache=first.cache)
    return torch.cat([first.logits, rest.logits], 1)[0].double().log_softmax(-1)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder"
    )
    parser.add_argument("--text", type=Path, help="a file to score, in place of the built-in text")
    parser.add_argument("--prompt", default="The capital of France is")
    parser.add_argument("--new-tokens", type=int, default=12)
    options = parser.parse_args()

    device = "cpu" if os.environ.get("ATTNGEN_DEVICE") == "sim" else "cuda"
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    text = options.text.read_text(encoding="utf-8") if options.text else TEXT
    tokens = tokenizer(text, return_tensors="pt").input_ids.to(device)
    if tokens.shape[1] < CALIBRATION_TOKENS + 2:
        parser.error(f"the text needs at least {CALIBRATION_TOKENS + 2} tokens")
    prompt = tokenizer(options.prompt, return_tensors="pt").to(device)

    def load(attention: str, dtype: torch.dtype) -> Any:
        model = AutoModelForCausalLM.from_pretrained(
            options.model, attn_implementation=attention, dtype=dtype
        )
        return model.to(device)

    exact, ours = load("eager", torch.float32), load("attngen", torch.bfloat16)
    ones = [(1.0, 1.0)] * ours.config.num_hidden_layers
    rows: list[tuple[str, Any, dict[str, Any] | None]] = [
        ("Eager, float32", exact, None),
        ("Eager, BF16", load("eager", torch.bfloat16), None),
        ("attngen, BF16", ours, None),
        ("attngen, e4m3, scales fixed at 1", ours, {"kv_scale": "tensor", "scales": ones}),
        ("attngen, e4m3, calibrated per tensor", ours, {"kv_scale": "tensor"}),
        ("attngen, e4m3, calibrated per head", ours, {"kv_scale": "head"}),
        ("attngen, e4m3, per token", ours, {"kv_scale": "token"}),
        ("attngen, int8, calibrated per head", ours, {"kv_dtype": "int8", "kv_scale": "head"}),
        ("attngen, int8, per token", ours, {"kv_dtype": "int8"}),
        ("attngen, nvfp4", ours, {"kv_dtype": "nvfp4"}),
        ("attngen, mxfp4", ours, {"kv_dtype": "mxfp4"}),
    ]
    truth = log_probabilities(exact, tokens)
    print(f"{options.model}, {len(truth)} predicted tokens\n")
    print("| Attention and cache | Perplexity | KL divergence | Greedy continuation |")
    print("|---|---|---|---|")
    for name, model, narrow in rows:
        caches = [NarrowCache(model.config, **narrow) if narrow else None for _ in range(2)]
        scores = log_probabilities(model, tokens, caches[0])
        perplexity = torch.nn.functional.nll_loss(scores, tokens[0, 1:]).exp()
        divergence = (truth.exp() * (truth - scores)).sum(-1).mean()
        output = model.generate(
            **prompt, cache=caches[1], max_new_tokens=options.new_tokens, do_sample=False
        )
        words = tokenizer.decode(output[0, prompt.input_ids.shape[1] :])
        print(f"| {name} | {perplexity:.2f} | {divergence:.4f} | {words!r} |", flush=True)


if __name__ == "__main__":
    with torch.inference_mode():
        main()
