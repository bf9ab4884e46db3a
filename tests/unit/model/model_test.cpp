// The expected values follow transformers' config and model classes.
#include "attngen/model.h"

#include <array>
#include <cmath>

#include "tests/support/support.h"

namespace attngen::test {
namespace {

/// Eight layers of 8 heads of 64, unless `keys` repeats one of those.
std::string config(const std::string& type, const std::string& keys = "") {
  return R"({"hidden_size": 512, "num_hidden_layers": 8, "num_attention_heads": 8,
             "num_key_value_heads": 2, "model_type": ")" +
         type + '"' + (keys.empty() ? "" : ", ") + keys + "}";
}

Spec layer(const std::string& json, int index = 0) { return parse_model(json).spec(index).value(); }

/// A word for each layer: its window, c and its chunk, F for full, or - for no attention.
std::string masks(const std::string& json, const ModelOptions& options = {}) {
  const Model model = parse_model(json, options);
  std::string text;
  for (int index = model.first_layer(); index < model.end_layer(); ++index) {
    const std::optional<Spec> spec = model.spec(index);
    text += text.empty() ? "" : " ";
    text += !spec               ? "-"
            : spec->chunk != 0  ? "c" + std::to_string(spec->chunk)
            : spec->window != 0 ? std::to_string(spec->window)
                                : "F";
  }
  return text;
}

TEST(ModelLayers, EachFamilyHasItsPattern) {
  const std::string window = R"("sliding_window": 9)";
  const std::string used = window + R"(, "use_sliding_window": true, "max_window_layers": 5)";
  const std::vector<std::array<std::string, 3>> cases = {
      {"llama", R"("sliding_window": null)", "F F F F F F F F"},
      {"mistral", "", "4096 4096 4096 4096 4096 4096 4096 4096"},
      {"mistral", R"("sliding_window": null)", "F F F F F F F F"},
      {"mistral", R"("sliding_window": [null, 9, 5, 5])", "F 9 5 5 F 9 5 5"},
      {"phi3", window, "9 9 9 9 9 9 9 9"},
      {"starcoder2", window, "9 9 9 9 9 9 9 9"},
      {"qwen2", window, "F F F F F F F F"},
      {"qwen2", used, "F F F F F 9 9 9"},
      {"qwen2_moe", used, "9 F 9 F 9 F F F"},
      {"qwen3_moe", used, "9 9 9 9 9 9 9 9"},
      {"gemma2", window, "9 F 9 F 9 F 9 F"},
      {"gemma3_text", window, "9 9 9 9 9 F 9 9"},
      {"gemma3_text", window + R"(, "_sliding_window_pattern": 3)", "9 9 F 9 9 F 9 9"},
      {"gemma3n_text", window, "9 9 9 9 F 9 9 9"},
      {"gemma4_text", window, "9 9 9 9 9 F 9 F"},
      {"gpt_oss", "", "128 F 128 F 128 F 128 F"},
      {"cohere2", window, "9 9 9 F 9 9 9 F"},
      {"olmo3", window, "9 9 9 F 9 9 9 F"},
      {"exaone4", window + R"(, "sliding_window_pattern": "LLG")", "9 9 F 9 9 F 9 9"},
      {"cwm", window, "F 9 9 9 F 9 9 9"},
      {"smollm3", used, "F F F 9 F F F 9"},
      {"llama4_text", R"("attention_chunk_size": 7, "no_rope_layers": [])",
       "c7 c7 c7 F c7 c7 c7 F"},
      {"llama4_text", R"("no_rope_layers": [0, 1, 0, 0, 0, 0, 0, 0])", "F c8192 F F F F F F"},
      {"llama4_text", R"("attention_chunk_size": null)", "F F F F F F F F"},
      {"qwen3_next", "", "- - - F - - - F"},
      {"jamba", R"("attn_layer_period": 4, "attn_layer_offset": 1)", "- F - - - F - -"},
      {"bamba", R"("attn_layer_indices": [2, 7])", "- - F - - - - F"},
      {"nemotron_h", R"("hybrid_override_pattern": "M-M*EM*-")", "- - - F - - F -"},
      {"recurrent_gemma", "", "- - 2048 - - 2048 - -"},
      {"mistral", R"("sliding_window": 2147483647)", "F F F F F F F F"},
      {"mimo_v2_flash", R"("sliding_window": 8, "sliding_window_size": 8)", "F 9 9 9 9 F 9 9"},
      {"mimo_v2", window + R"(, "hybrid_layer_pattern": [0, 1, 0, 1, 1, 1, 1, 0])",
       "F 9 F 9 9 9 9 F"},
      {"minimax", "", "F - F - F - F -"},
      {"minimax_m3_vl", "", "F F F F F F F F"},
      {"kimi_linear", "", "- - - - F - - -"},
      {"kimi_linear", R"("linear_attn_config": {"full_attn_layers": [4, 8], "num_heads": 3})",
       "- - - F - - - F"},
      {"mamba2", "", "- - - - - - - -"}};
  for (const auto& [type, keys, expected] : cases) {
    EXPECT_EQ(masks(config(type, keys)), expected) << type << ": " << keys;
  }
}

TEST(ModelLayers, AListWinsAndLayersMayDifferInTheirWindows) {
  const std::string keys =
      R"("num_hidden_layers": 4, "sliding_window": 9, "attention_chunk_size": 7,
      "layer_types": ["full_attention", "sliding_attention", "chunked_attention", "sliding_attention"],
      "per_layer_config": {"03": {"sliding_window": 5}})";
  EXPECT_EQ(masks(config("gemma2", keys)), "F 9 c7 5");
}

TEST(ModelLayers, AStageNamesLayersByTheirGlobalIndex) {
  const std::string json = config("gemma3_text", R"("sliding_window": 9)");
  EXPECT_EQ(masks(json, {.first_layer = 3, .end_layer = 7}), "9 9 F 9");
  const Model stage = parse_model(json, {.first_layer = 5});
  EXPECT_EQ(stage.layer_count(), 8);
  EXPECT_EQ(stage.spec(5, Op::Decode)->op, Op::Decode);
  EXPECT_EQ(stage.specs(Op::Prefill).size(), 2);
  EXPECT_TRUE(refuses([&] { stage.spec(0); }, "layer 0 is not among this stage's 5:8"));
  EXPECT_TRUE(refuses([&] { parse_model(json, {.end_layer = 9}); }, "within the model's 0:8"));
  EXPECT_TRUE(refuses([&] { parse_model(json, {.first_layer = 8}); }, "8:8"));
}

TEST(ModelShapes, RanksDivideTheHeadsAndCopyAKvHead) {
  const auto share = [](int ranks) {
    const Spec spec = *parse_model(config("llama"), {.tensor_parallel = ranks}).spec(0);
    return std::array{spec.heads, spec.kv_heads, spec.head_dim};
  };
  EXPECT_EQ(share(2), (std::array{4, 1, 64}));
  EXPECT_EQ(share(8), (std::array{1, 1, 64}));
  for (int ranks : {0, 3, 16}) EXPECT_TRUE(refuses([&] { share(ranks); }, "parallel"));
}

TEST(ModelShapes, ANestedDecoderTakesItsClassesDefaults) {
  const Spec spec = layer(R"({"model_type": "gemma3", "torch_dtype": "float16", "vision_config":
      {"num_attention_heads": 16}, "text_config": {"hidden_size": 2560, "sliding_window": 1024}})");
  EXPECT_EQ(spec, parse_spec("heads=8 kv_heads=4 head_dim=256 v_head_dim=256 dtype=f16 window=1024 "
                             "scale=0.0625"));
}

TEST(ModelShapes, FollowEachFamilysKeys) {
  EXPECT_EQ(layer(config("llama", R"("num_key_value_heads": null)")).kv_heads, 8);
  EXPECT_EQ(layer(config("llama", R"("head_dim": 96)")).head_dim, 96);
  EXPECT_EQ(layer(config("qwen3")).head_dim, 128);
  const std::string sizes = R"({"n_embd": 768, "n_head": 12, "n_layer": 2, "model_type": )";
  EXPECT_EQ(layer(sizes + R"("gpt2"})").kv_heads, 12);
  EXPECT_EQ(layer(sizes + R"("gpt_bigcode"})").kv_heads, 1);
  EXPECT_EQ(layer(sizes + R"("falcon", "num_kv_heads": 12})").kv_heads, 1);
  EXPECT_EQ(
      layer(sizes + R"("falcon", "num_kv_heads": 4, "new_decoder_architecture": true})").kv_heads,
      4);
  EXPECT_EQ(layer(sizes + R"("dbrx", "attn_config": {"kv_n_heads": 3}})").kv_heads, 3);

  const std::string gemma4 =
      config("gemma4_text", R"("num_global_key_value_heads": 1, "attention_k_eq_v": true)");
  EXPECT_EQ(layer(gemma4, 4),
            parse_spec("heads=8 kv_heads=2 head_dim=256 v_head_dim=256 window=512 scale=1"));
  EXPECT_EQ(layer(gemma4, 5), parse_spec("heads=8 kv_heads=1 head_dim=512 v_head_dim=512 scale=1"));
}

TEST(ModelScores, FollowEachFamilysKeys) {
  const Spec gemma2 =
      layer(config("gemma2", R"("query_pre_attn_scalar": 144, "final_logit_softcapping": 30)"));
  EXPECT_EQ(gemma2.scale, 1.0 / 12);
  EXPECT_EQ(gemma2.softcap, 50);
  EXPECT_EQ(layer(config("gemma3_text", R"("final_logit_softcapping": 30)")).softcap, 0);
  EXPECT_EQ(layer(config("granite", R"("attention_multiplier": 0.0078125)")).scale, 0.0078125);
  EXPECT_EQ(layer(config("cohere", R"("logit_scale": 0.0625)")).scale, 0.125);
  EXPECT_EQ(layer(config("gpt2", R"("scale_attn_by_inverse_layer_idx": true)"), 3).scale,
            0.125 / 4);
  EXPECT_TRUE(layer(config("gpt_oss")).sink_logits);
  EXPECT_TRUE(layer(config("bloom")).alibi);
  EXPECT_FALSE(layer(config("mpt", R"("attn_config": {"alibi": false})")).alibi);

  const Spec encoder =
      layer(config("gemma3_text", R"("use_bidirectional_attention": true, "sliding_window": 512)"));
  EXPECT_FALSE(encoder.causal);
  EXPECT_EQ(encoder.window, 257);
}

TEST(ModelLayers, DeepSeekHasOneLatentHeadAndAScaleOfItsOwn) {
  const auto first = [](const std::string& keys, int ranks) {
    return *parse_model(R"({"num_hidden_layers": 2, "num_attention_heads": 128, "hidden_size": 7168,
      "rope_scaling": {"type": "yarn", "factor": 40, "mscale": 1.0, "mscale_all_dim": 1.0}, )" +
                            keys + "}",
                        {.tensor_parallel = ranks})
                .spec(0);
  };
  const std::string v3 = R"("num_key_value_heads": 128, "kv_lora_rank": 512, "v_head_dim": 128, )";
  Spec spec = first(v3 + R"("model_type": "deepseek_v3")", 8);
  EXPECT_NEAR(*std::exchange(spec.scale, {}), 0.135234, 1e-6);
  EXPECT_EQ(spec, parse_spec("heads=16 kv_heads=1 head_dim=576 v_head_dim=512 kv_format=mla"));
  EXPECT_EQ(first(v3 + R"("model_type": "deepseek_v32")", 1).kv_layout, KvLayout::Indexed);

  spec = first(
      R"("model_type": "deepseek_v4", "head_dim": 512, "compress_ratios": [0, 4, 0], "sliding_window": 128)",
      1);
  EXPECT_EQ(std::exchange(spec.scale, {}), 1 / std::sqrt(512));
  EXPECT_EQ(spec, parse_spec("heads=128 kv_heads=1 head_dim=512 v_head_dim=512 kv_format=mla "
                             "kv_layout=indexed sink_logits=true"));
}

TEST(ModelLayers, DeepSeekV4SaysWhatEachKindOfLayerLists) {
  for (
      const std::string keys :
      {R"("compress_ratios": [0, 4, 128, 0])",
       R"("layer_types": ["sliding_attention", "compressed_sparse_attention", "heavily_compressed_attention"],
           "compress_rates": {"compressed_sparse_attention": 4, "heavily_compressed_attention": 128})"}) {
    const Model model = parse_model(
        config("deepseek_v4", R"("num_hidden_layers": 3, "index_topk": 1024, )" + keys));
    EXPECT_EQ(model.lists(0), (RowLists{128, 0, 0}));
    EXPECT_EQ(model.lists(1), (RowLists{128, 4, 1024}));
    EXPECT_EQ(model.lists(2), (RowLists{128, 128, 0}));
  }
  EXPECT_EQ(parse_model(config("deepseek_v32")).lists(0), (RowLists{0, 1, 2048}));
  EXPECT_EQ(parse_model(config("llama")).lists(0), std::nullopt);
}

TEST(ModelLayers, OthersHaveDeepSeeksAttention) {
  for (const auto& [type, width, query_width] : {std::tuple{"glm_moe_dsa", 512, 256},
                                                 {"glm4_moe_lite", 512, 256},
                                                 {"kimi_k2", 512, 192},
                                                 {"youtu", 512, 192}}) {
    const Spec spec = layer(config(type));
    EXPECT_EQ(spec.kv_format, KvFormat::Mla);
    EXPECT_EQ(spec.head_dim, width + 64);
    EXPECT_EQ(spec.scale, 1 / std::sqrt(query_width)) << type;
  }
  EXPECT_EQ(parse_model(config("glm_moe_dsa")).lists(0), (RowLists{0, 1, 2048}));
  EXPECT_NEAR(*layer(config("mistral4")).scale, 0.194970, 1e-6);
}

TEST(ModelShapes, MayDifferFromLayerToLayer) {
  const auto shapes = [](const std::string& json, int count) {
    std::string text;
    const Model model = parse_model(json);
    for (int index = 0; index < count; ++index) {
      const Spec spec = model.spec(index).value_or(Spec{});
      text += std::to_string(spec.heads) + "/" + std::to_string(spec.kv_heads) +
              (spec.sink_logits ? "s " : " ");
    }
    return text;
  };
  EXPECT_EQ(shapes(config("mimo_v2_flash"), 2), "8/2 8/4s ");
  EXPECT_EQ(shapes(config("mimo_v2", R"("swa_num_key_value_heads": 8)"), 2), "8/2 8/8s ");
  EXPECT_EQ(shapes(R"({"model_type": "step3p5", "num_hidden_layers": 2, "sliding_window": 512,
      "num_attention_heads": 64, "num_attention_groups": 4, "num_nextn_predict_layers": 1,
      "layer_types": ["full_attention", "sliding_attention", "sliding_attention"],
      "attention_other_setting": {"num_attention_heads": 96, "num_attention_groups": 4}})",
                   2),
            "64/4 96/4 ");
  EXPECT_EQ(shapes(config("nemotron-nas", R"("num_hidden_layers": 3, "block_configs": [
      {"attention": {"n_heads_in_group": 8, "no_op": false, "window_length": null}},
      {"attention": {"n_heads_in_group": null, "no_op": true}},
      {"attention": {"n_heads_in_group": 2}}])"),
                   3),
            "8/1 0/0 8/4 ");
}

TEST(ModelRefusals, AForcedTypeTakesNoKeyThatMayChangeAttention) {
  const ModelOptions llama{.model_type = "llama"};
  for (const std::string keys :
       {R"("block_configs": [{"attention": {"no_op": true}}])", R"("layer_group_size": 4)",
        R"("attn_output_multiplier": 0.1)", R"("extras": {"sliding_window": 9})",
        R"("kinds": [0, 1, 0, 1, 0, 1, 0, 1])", R"("mamba_d_state": 16)"}) {
    EXPECT_TRUE(refuses([&] { parse_model(config("brand_new", keys), llama); },
                        keys.substr(1, keys.find('"', 1) - 1) + " is "));
  }
  EXPECT_EQ(masks(config("brand_new", R"("architectures": ["A"], "eos_token_id": [1, 2],
      "rope_scaling": {"attention_factor": 2}, "layer_norm_eps": 1e-5, "moe_layer_freq": 1,
      "quantization_config": {"kv_cache_scheme": {"a": 1}}, "output_attentions": true)"),
                  llama),
            "F F F F F F F F");
}

TEST(ModelRefusals, NameTheKey) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"brand_new", "", "model_type is 'brand_new'"},
      {"llama", R"("kv_lora_rank": 512)", "kv_lora_rank is 512"},
      {"deepseek_v3", R"("compress_ratios": [0, 4])", "compress_ratios is [0,4]"},
      {"deepseek_v4", R"("compress_ratios": [0, 5])", "compress_ratios[1] is 5"},
      {"llama", R"("num_hidden_layers": 1, "layer_types": ["compressed_sparse_attention"])",
       "layer_types is"},
      {"llama", R"("sliding_window": 4096)", "sliding_window is 4096"},
      {"llama", R"("attn_logit_softcapping": 30)", "attn_logit_softcapping is 30"},
      {"qwen2", R"("dual_chunk_attention_config": {"a": 1})", "dual_chunk_attention_config is"},
      {"llama", R"("position_embedding_type": "alibi")", "position_embedding_type is"},
      {"llama", R"("is_causal": false)", "is_causal is false"},
      {"llama", R"("num_attention_heads": null)", "num_attention_heads is null"},
      {"llama", R"("num_attention_heads": "8")", R"(num_attention_heads is "8")"},
      {"llama", R"("num_key_value_heads": 3)", "num_key_value_heads is 3"},
      {"llama", R"("num_hidden_layers": 1e6)", "num_hidden_layers is 1000000"},
      {"llama", R"("hidden_size": 500)", "hidden_size is 500"},
      {"llama", R"("head_dim": 100)", "head_dim is 100"},
      {"mistral", R"("sliding_window": NaN)", "sliding_window is nan"},
      {"mistral", R"("sliding_window": -1)", "sliding_window is -1"},
      {"gemma2", R"("query_pre_attn_scalar": 0)", "query_pre_attn_scalar is 0"},
      {"gemma2", R"("layer_types": ["full_attention"])", "but num_hidden_layers is 8"},
      {"gemma2", R"("layer_types": ["fancy_attention"])", R"(layer_types[0] is "fancy_attention")"},
      {"qwen2", R"("num_hidden_layers": 1, "layer_types": ["sliding_attention"])",
       "use_sliding_window is false"},
      {"llama", R"("per_layer_config": {"2": {"skip": ["attention"]}})", "layer 2: skip is"},
      {"minimax_m3_vl",
       R"("num_hidden_layers": 2, "sparse_attention_config": {"sparse_attention_freq": [0, 1]})",
       "layer 1: it is block-sparse"},
      {"nemotron-nas",
       R"("block_configs": [{"attention": {"n_heads_in_group": 2, "window_length": 9}}])",
       "block_configs[0].attention.window_length is 9"},
      {"granitemoehybrid", "", "layer_types is missing"}};
  for (const auto& [type, keys, message] : cases) {
    const std::string json = config(type, keys);
    EXPECT_TRUE(refuses([&] { parse_model(json); }, message));
  }
  EXPECT_TRUE(
      refuses([] { parse_model(R"({"model_type": "llama"})"); }, "num_hidden_layers is missing"));
  EXPECT_EQ(masks(config("brand_new"), {.end_layer = 1, .model_type = "mistral"}), "4096");
}

TEST(ModelFiles, MayComeFromPythonOrWindows) {
  const std::string json =
      config("mistral",
             "\"limit\": [0.0, Infinity, -Infinity, NaN],\r\n"
             R"("note": "a \" NaN", "sliding_window": 9.0, "most": {"__float__": "Infinity"})");
  std::string utf16 = "\xff\xfe";
  for (const char letter : json) utf16 += {letter, '\0'};
  const ScratchDirectory scratch;
  for (const std::string& content : {json, "\xef\xbb\xbf" + json + "\r\n", utf16}) {
    scratch.write("config.json", content);
    EXPECT_EQ(read_model(scratch.path()).spec(0)->window, 9);
  }
  EXPECT_EQ(layer(config("mistral", R"("sliding_window": Infinity)")).window, 0);
}

TEST(ModelFiles, ThatAreDamagedAreNamed) {
  const ScratchDirectory scratch;
  EXPECT_TRUE(refuses([&] { read_model(scratch.path()); }, "config.json: cannot read it: No such"));
  const auto read = [&](const std::string& content) {
    return [&] { read_model(scratch.write("c.json", content)); };
  };
  EXPECT_TRUE(refuses(read(""), "c.json: it is not valid JSON"));
  EXPECT_TRUE(refuses(read("{\n\"a\": 1,\n\"b\" 2}"), "at line 3"));
  EXPECT_TRUE(refuses(read(config("llama").substr(0, 30)), "ends too soon"));
  EXPECT_TRUE(refuses(read("[]"), "not a JSON object"));
  EXPECT_TRUE(refuses(read(std::string(100000, '[')), "nested too deeply"));
}

}  // namespace
}  // namespace attngen::test
