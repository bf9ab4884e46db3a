"""Small random models with attn_implementation="attngen", against eager attention."""

import copy
import inspect
import itertools
from contextlib import ExitStack
from unittest import mock

import torch
import transformers
from attngen.transformers import Fp8Cache
from reference import TorchTest, nibbles

WINDOW, PROMPT, TOTAL, VOCABULARY = 8, 20, 31, 96
SMALL = {
    "vocab_size": VOCABULARY,
    "hidden_size": 64,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 16,
    "sliding_window": WINDOW,
    "initializer_range": 0.2,  # So that attention is far from uniform.
    "bos_token_id": None,
    "eos_token_id": None,
    "pad_token_id": 0,
}
# Older versions of transformers have another name for it.
CACHE = (
    "cache"
    if "cache" in inspect.signature(transformers.LlamaModel.forward).parameters
    else "past_key_values"
)
FAMILIES = {
    "gemma2": {"attn_logit_softcapping": 2.0, "query_pre_attn_scalar": 24},
    "mistral": {},
    # With every expert in use, no rounding can send a token to another one.
    "gpt_oss": {"num_local_experts": 2, "num_experts_per_tok": 2},
}
CHUNKED = {
    "llama4_text": {"attention_chunk_size": 6, "moe_layers": [], "intermediate_size_mlp": 64}
}


def no_dense_mask():
    return mock.patch("attngen.transformers._masks.of_tensor", side_effect=AssertionError)


def small_model(family, **changes):
    config = transformers.AutoConfig.for_model(
        family, **SMALL | changes, **(FAMILIES | CHUNKED)[family]
    )
    model = transformers.AutoModelForCausalLM.from_config(
        config, dtype=torch.bfloat16, attn_implementation="attngen"
    )
    for name, parameter in model.named_parameters():
        if name.endswith("sinks"):
            parameter.data.normal_(3, 2)
    return model.eval().requires_grad_(False)


def eager(model, dtype=torch.bfloat16):
    model = copy.deepcopy(model).to(dtype)
    model.set_attn_implementation("eager")
    return model


def padding(*rows):
    """Each row has these slices of padding."""
    real = torch.ones(len(rows), TOTAL, dtype=torch.long)
    for row, gap in enumerate(rows):
        real[row, gap] = 0
    return real


# The last row has fewer tokens than the window after the prompt, and more at the end.
LEFT_PADDED = padding(slice(0), slice(5), slice(PROMPT - 2))


def logits(model, tokens, real, cache=None):
    """Of the real tokens: the prompt, a chunk of three, and then one at a time."""
    positions, steps, start = (real.cumsum(1) - 1).clamp(min=0), [], 0
    for end in (PROMPT, *range(PROMPT + 3, TOTAL + 1)):
        result = model(
            tokens[:, start:end],
            attention_mask=real[:, :end],
            position_ids=positions[:, start:end],
            **{CACHE: cache},
        )
        steps.append(result.logits)
        cache, start = result[CACHE], end
    return torch.cat(steps, 1)[real.bool()].double()


class Models(TorchTest):
    def setUp(self):
        super().setUp()
        self.tokens = torch.randint(1, VOCABULARY, (3, TOTAL))

    def assert_like_eager(self, model, run):
        """Within twice the error of eager attention in BF16, overall and at the worst logit."""
        exact = run(eager(model, torch.float32))
        ours, theirs = run(model) - exact, run(eager(model)) - exact
        self.assertLess(ours.norm(), 2 * theirs.norm())
        self.assertLess(ours.abs().max(), 2 * theirs.abs().max())
        self.assertLess(theirs.norm(), exact.norm() / 16)  # Or the bound would say little.


class Logits(Models):
    def test_a_left_padded_batch_through_prefill_and_past_the_window(self):
        caches = {
            "the model's own": lambda _: None,
            "static": lambda model: transformers.StaticCache(model.config, max_cache_len=TOTAL + 5),
            "never sliding": lambda _: transformers.DynamicCache(),
        }
        for family in FAMILIES:
            for name, make in caches.items():
                with self.subTest(family=family, cache=name):
                    self.assert_like_eager(
                        small_model(family),
                        lambda model, make=make: logits(
                            model, self.tokens, LEFT_PADDED, make(model)
                        ),
                    )

    def test_no_padding_or_padding_on_the_right(self):
        model, real = small_model("gemma2"), padding(slice(0), slice(25, None), slice(3, None))
        self.assert_like_eager(model, lambda model: model(self.tokens).logits.double())
        self.assert_like_eager(model, lambda model: logits(model, self.tokens, real))

    def test_padding_in_the_middle(self):
        real = padding(slice(4, 9), slice(3), slice(10, 22))
        self.assert_like_eager(
            small_model("gemma2"), lambda model: logits(model, self.tokens, real)
        )

    def test_a_mask_of_four_axes(self):
        hidden = (torch.rand(3, 1, TOTAL, TOTAL) < 0.5) & ~torch.eye(TOTAL, dtype=torch.bool)

        def run(model):
            mask = (hidden * torch.finfo(torch.bfloat16).min).to(model.dtype)
            return model(self.tokens, attention_mask=mask).logits.double()

        self.assert_like_eager(small_model("mistral"), run)

    def test_packed_sequences_become_requests(self):
        positions = torch.cat([torch.arange(9), torch.arange(3, 17), torch.arange(8)])[None]
        for family, tracing in itertools.product(("gemma2", "llama4_text"), (False, True)):
            with (
                mock.patch("attngen.transformers._masks.is_tracing", return_value=tracing),
                no_dense_mask(),
            ):
                self.assert_like_eager(
                    small_model(family),
                    lambda model: model(
                        self.tokens, position_ids=positions, use_cache=False
                    ).logits.double(),
                )

    def test_chunks_need_no_mask_tensor(self):
        with no_dense_mask():
            self.assert_like_eager(
                small_model("llama4_text"), lambda model: logits(model, self.tokens, LEFT_PADDED)
            )

    def test_a_float32_model_under_autocast(self):
        def run(model):
            with torch.autocast(
                self.tokens.device.type, torch.bfloat16, model.dtype == torch.bfloat16
            ):
                return copy.deepcopy(model).float()(self.tokens).logits.double()

        self.assert_like_eager(small_model("mistral"), run)

    def test_other_kinds_of_model(self):
        """With a bias of its own, with lists of keys, and one that computes with its mask."""
        sizes = {"vocab_size": VOCABULARY, "hidden_size": 128, "num_attention_heads": 2}
        sparse = sizes | {"q_lora_rank": 32, "index_topk": 8, "intermediate_size": 32}
        for family, options in {
            "t5": {
                "vocab_size": VOCABULARY,
                "d_model": 64,
                "d_kv": 16,
                "d_ff": 64,
                "num_layers": 1,
                "num_heads": 2,
            },
            "deepseek_v32": sparse | {"num_hidden_layers": 1, "num_key_value_heads": 2},
            "doge": sizes | {"num_hidden_layers": 1, "intermediate_size": 32},
        }.items():
            config = transformers.AutoConfig.for_model(family, **options)
            kind = (
                transformers.AutoModelForTextEncoding if family == "t5" else transformers.AutoModel
            )
            with self.subTest(family), torch.no_grad():
                ours, theirs = (
                    kind.from_config(
                        copy.deepcopy(config), dtype=torch.bfloat16, attn_implementation=name
                    ).eval()
                    for name in ("attngen", "eager")
                )
                theirs.load_state_dict(ours.state_dict())
                states = [
                    model(self.tokens, attention_mask=LEFT_PADDED)[0][LEFT_PADDED.bool()].double()
                    for model in (ours, theirs)
                ]
                self.assert_rows_close(*states, 2**-5)

    def test_a_model_with_an_attention_of_its_own_is_refused(self):
        config = transformers.BloomConfig(vocab_size=VOCABULARY)
        with self.assertRaisesRegex(ValueError, "bloom has an attention of its own"):
            transformers.AutoModel.from_config(config, attn_implementation="attngen")(self.tokens)

    def test_a_compiled_model_takes_a_mask_from_outside_or_makes_its_own(self):
        model = small_model("mistral")
        compiled = torch.compile(model, fullgraph=True, backend="eager")
        embeddings = model.get_input_embeddings()(self.tokens)
        made = transformers.masking_utils.create_sliding_window_causal_mask(
            model.config, embeddings, LEFT_PADDED, None
        )
        expected = model(self.tokens, attention_mask=LEFT_PADDED).logits[LEFT_PADDED.bool()]
        for mask in (made, LEFT_PADDED):
            out = compiled(self.tokens, attention_mask=mask, use_cache=False).logits
            self.assert_rows_close(out[LEFT_PADDED.bool()], expected.double(), 2**-4)

    def test_generate_with_a_static_cache(self):
        for family in ("gemma2", "mistral"):
            model = small_model(family)
            prompt = {
                "input_ids": self.tokens[:, :PROMPT],
                "attention_mask": LEFT_PADDED[:, :PROMPT],
            }

            def forced(model, prompt=prompt):
                result = model.generate(
                    **prompt,
                    max_length=TOTAL,
                    cache_implementation="static",
                    prefix_allowed_tokens_fn=lambda row, past: [self.tokens[row, len(past)]],
                    output_logits=True,
                    return_dict_in_generate=True,
                )
                return torch.stack(result.logits).double()

            self.assert_like_eager(model, forced)

    def test_no_tensor_is_read_on_the_host_while_a_stream_captures(self):
        read = mock.Mock(side_effect=AssertionError("a tensor was read on the host"))

        def run(model):
            with ExitStack() as stack:
                if model.config._attn_implementation == "attngen":
                    stack.enter_context(mock.patch("torch.cuda.is_current_stream_capturing"))
                    stack.enter_context(mock.patch("torch.equal", read))
                    for name in ("__bool__", "item", "tolist"):
                        stack.enter_context(mock.patch.object(torch.Tensor, name, read))
                result = model(self.tokens, attention_mask=LEFT_PADDED, use_cache=False)
            return result.logits[LEFT_PADDED.bool()].double()

        self.assert_like_eager(small_model("mistral"), run)

    def test_refusals(self):
        model = small_model("mistral")
        with self.assertRaisesRegex(ValueError, "no attention weights"):
            model(self.tokens, output_attentions=True)
        model.model.layers[0].self_attn.attention_dropout = 0.1
        with self.assertRaisesRegex(ValueError, "no dropout"):
            model.train()(self.tokens)
        with self.assertRaisesRegex(ValueError, "load the model with dtype="):
            model.eval().float()(self.tokens)


class Dequantised(Fp8Cache):
    """Gives eager attention the values that attngen's reads."""

    def update(self, key_states, value_states, *arguments, **keywords):
        held = super().update(
            key_states.bfloat16(), value_states.bfloat16(), *arguments, **keywords
        )
        if "k_block_scale" in held[0].attngen_keywords:
            return [self.unpacked(*each).to(key_states.dtype) for each in zip("kv", held)]
        scales = (rows.attngen_keywords[f"{name}_scale"] for name, rows in zip("kv", held))
        scales = (s.transpose(1, 2)[..., None] if s.ndim > 1 else s[:, None, None] for s in scales)
        return [(rows.float() * scale).to(key_states.dtype) for rows, scale in zip(held, scales)]

    @staticmethod
    def unpacked(name, rows):
        blocks, scale = (rows.attngen_keywords[f"{name}_{x}"] for x in ("block_scale", "scale"))
        if scale is None:
            return nibbles(rows, 2 ** (blocks.double() - 127).transpose(1, 2))
        return nibbles(rows, blocks.view(torch.float8_e4m3fn).double().transpose(1, 2) * scale)


class Fp8(Models):
    def test_each_kind_of_scale(self):
        ours = small_model("gemma2")
        for options in (
            {"kv_scale": "token"},
            {"kv_scale": "head"},
            {"kv_scale": "tensor", "scales": [(0.5, 2.0), (3.0, torch.tensor(0.25))]},
        ):

            def run(model, options=options):
                kind = Fp8Cache if model is ours else Dequantised
                return logits(model, self.tokens, LEFT_PADDED, kind(ours.config, **options))

            with self.subTest(options):
                self.assert_like_eager(ours, run)

    def test_each_narrow_type(self):
        ours = small_model("gemma2", head_dim=32)
        for kv_dtype in ("int8", "nvfp4", "mxfp4"):

            def run(model, kv_dtype=kv_dtype):
                kind = Fp8Cache if model is ours else Dequantised
                return logits(model, self.tokens, LEFT_PADDED, kind(ours.config, kv_dtype))

            with self.subTest(kv_dtype):
                self.assert_like_eager(ours, run)

    def test_it_holds_bytes_that_stay_near_the_values_as_it_is_rearranged(self):
        config = small_model("gemma2").config
        # Older versions cannot crop a layer that has slid.
        can_crop = hasattr(transformers.DynamicCache, "activate_past_recording")
        for kv_scale in ("token", "head"):
            caches = (
                Dequantised(config, kv_scale=kv_scale),
                transformers.DynamicCache(config=config),
            )
            # Rows of unlike sizes show a scale that has lost its row.
            old, new = (
                torch.randn(2, n, 2, 12, 16) * (torch.rand(n, 2, 12, 1) + 0.5) for n in (2, 3)
            )
            held = []
            for cache in caches:
                if can_crop:
                    cache.activate_past_recording()
                for layer in range(2):
                    cache.update(*old.bfloat16(), layer)
                if can_crop:
                    cache.crop(-3)
                cache.batch_repeat_interleave(2)
                cache.reorder_cache(torch.tensor([3, 0, 2, 1]))
                cache.batch_select_indices(torch.tensor([0, 1, 3]))
                held.append(
                    [torch.stack(list(cache.update(*new.bfloat16(), layer))) for layer in range(2)]
                )
            for ours, expected in zip(*held):
                self.assert_rows_close(ours, expected.double(), 2**-4)
            self.assertEqual(caches[0].layers[1].keys.element_size(), 1)

    def test_refusals(self):
        model = small_model("mistral")
        for config, options, message in [
            (eager(model).config, {}, "needs a model with attn_implementation"),
            (model.config, {"kv_dtype": "fp8"}, "kv_dtype is 'fp8'"),
            (model.config, {"kv_scale": "row"}, "kv_scale is 'row'"),
            (model.config, {"scales": [(1, 1)] * 2}, "scales needs kv_scale"),
            (model.config, {"kv_dtype": "nvfp4", "kv_scale": "head"}, "takes only tensor"),
            (model.config, {"kv_dtype": "mxfp4", "kv_scale": "tensor"}, "scales of its own"),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                Fp8Cache(config, **options)
