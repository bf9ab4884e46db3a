#include "runtime/model/families.h"

#include <fmt/format.h>

#include "attngen/error.h"
#include "runtime/spec/spelling.h"

namespace attngen::model {
namespace {

using enum Pattern;

constexpr bool kSinks = true;

constexpr std::string_view kNoWindow = R"("sliding_window": null)";
constexpr std::string_view kWindow = R"("sliding_window": 4096)";
constexpr std::string_view kWindowInFours =
    R"("sliding_window": 4096, "sliding_window_pattern": 4)";
constexpr std::string_view kQwen =
    R"("use_sliding_window": false, "sliding_window": 4096, "max_window_layers": 28)";
constexpr std::string_view kQwenVl =
    R"("use_sliding_window": false, "sliding_window": 4096, "max_window_layers": 80)";
constexpr std::string_view kQwenHybrid = R"("full_attention_interval": 4)";
constexpr std::string_view kGranite = R"("attention_multiplier": 1)";
constexpr std::string_view kGraniteSwa = R"("attention_multiplier": 1, "sliding_window": 128)";
constexpr std::string_view kGptJ = R"("scale_attn_weights": true)";
constexpr std::string_view kGpt2 =
    R"("scale_attn_weights": true, "scale_attn_by_inverse_layer_idx": false)";
constexpr std::string_view kBigCode = R"("scale_attn_weights": true, "multi_query": true)";
constexpr std::string_view kGptNeo =
    R"("softmax_scale": 1, "window_size": 256, "attention_layers": null, "attention_types": null)";
constexpr std::string_view kFalcon =
    R"("alibi": false, "multi_query": true, "new_decoder_architecture": false)";
constexpr std::string_view kMpt =
    R"("attn_config": null, "alibi": true, "alibi_bias_max": 8, "softmax_scale": null)";
constexpr std::string_view kGemma2 =
    R"("sliding_window": 4096, "sliding_window_pattern": 2, "sliding_window_size": null,
       "query_pre_attn_scalar": 256, "attn_logit_softcapping": 50)";
constexpr std::string_view kGemma3 =
    R"("sliding_window": 4096, "sliding_window_pattern": 6, "query_pre_attn_scalar": 256,
       "attn_logit_softcapping": null, "use_bidirectional_attention": false)";
constexpr std::string_view kGemma3n =
    R"("sliding_window": 512, "sliding_window_pattern": 5, "softmax_scale": 1)";
constexpr std::string_view kGemma4 =
    R"("sliding_window": 512, "sliding_window_pattern": 6, "softmax_scale": 1,
       "global_head_dim": 512, "num_global_key_value_heads": null, "attention_k_eq_v": null,
       "use_bidirectional_attention": null)";
constexpr std::string_view kGemma4Unified =
    R"("sliding_window": 1024, "sliding_window_pattern": 6, "softmax_scale": 1,
       "global_head_dim": 512, "num_global_key_value_heads": null, "attention_k_eq_v": null,
       "use_bidirectional_attention": "vision")";
constexpr std::string_view kCohereMoe =
    R"("sliding_window": 4096, "sliding_window_pattern": 4,
       "prefix_dense_sliding_window_pattern": 1)";
constexpr std::string_view kGptOss = R"("sliding_window": 128, "sliding_window_pattern": 2)";
constexpr std::string_view kLlama4 =
    R"("attention_chunk_size": 8192, "no_rope_layer_interval": 4, "attn_temperature_tuning": true,
       "attn_scale": 0.1)";
constexpr std::string_view kSmolLm3 =
    R"("use_sliding_window": false, "sliding_window": null, "no_rope_layer_interval": 4)";
constexpr std::string_view kAfmoe = R"("sliding_window": 1024, "global_attn_every_n_layers": 4)";
constexpr std::string_view kDots = R"("sliding_window": 4096, "max_window_layers": 62)";
constexpr std::string_view kJamba = R"("attn_layer_period": 8, "attn_layer_offset": 4)";
constexpr std::string_view kFalconH1 =
    R"("attention_in_multiplier": 1, "attention_out_multiplier": 1)";
constexpr std::string_view kGriffin =
    R"("attention_window_size": 2048, "block_types": ["recurrent", "recurrent", "attention"])";
constexpr std::string_view kMimoV2 =
    R"("v_head_dim": 128, "sliding_window": 129, "sliding_window_size": null,
       "hybrid_layer_pattern": null, "attention_chunk_size": null, "attention_value_scale": null,
       "attention_projection_layout": null, "add_swa_attention_sink_bias": true,
       "add_full_attention_sink_bias": false, "swa_num_attention_heads": null,
       "swa_num_key_value_heads": null, "swa_head_dim": null, "swa_v_head_dim": null)";
constexpr std::string_view kMiniMax =
    R"("sliding_window": null, "block_size": null, "full_attn_alpha_factor": null,
       "full_attn_beta_factor": null, "linear_attn_alpha_factor": null,
       "linear_attn_beta_factor": null)";
constexpr std::string_view kMiniMaxM3 =
    R"("sparse_attention_config": null, "index_n_heads": null, "index_head_dim": null)";
constexpr std::string_view kStep =
    R"("sliding_window": null, "num_attention_groups": null, "num_sliding_attention_heads": null,
       "attention_other_setting": null, "query_pre_attn_scalar": null,
       "num_nextn_predict_layers": 0)";

// Each size is the default of transformers' class, and not that of any one checkpoint.
constexpr std::string_view kLatent =
    R"("kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "qk_head_dim": null)";
constexpr std::string_view kSparseLatent =
    R"("kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "qk_head_dim": null,
       "index_topk": 2048, "index_n_heads": 64, "index_head_dim": 128)";
constexpr std::string_view kGlmLatent =
    R"("kv_lora_rank": 512, "qk_nope_head_dim": 192, "qk_rope_head_dim": 64, "qk_head_dim": null)";
constexpr std::string_view kGlmSparseLatent =
    R"("kv_lora_rank": 512, "qk_nope_head_dim": 192, "qk_rope_head_dim": 64, "qk_head_dim": null,
       "index_topk": 2048, "index_n_heads": 32, "index_head_dim": 128)";
constexpr std::string_view kMistralLatent =
    R"("kv_lora_rank": 256, "qk_nope_head_dim": 64, "qk_rope_head_dim": 64, "qk_head_dim": null,
       "rope_parameters": {"factor": 128, "mscale_all_dim": 1})";
constexpr std::string_view kKimiLinear =
    R"("kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "qk_head_dim": null,
       "linear_attn_config": null, "linear_head_dim": null, "linear_num_heads": null)";
constexpr std::string_view kCompressed =
    R"("compress_ratios": null, "sliding_window": 128, "index_topk": 512, "index_n_heads": 64,
       "index_head_dim": 128, "compress_rates": null, "compress_rate_csa": null,
       "compress_rate_hca": null)";

// clang-format off
constexpr Family kFamilies[] = {
    //                     hidden layers heads kv dim
    {"afmoe",              2048, 32, 16, 0,  128, kAfmoe, EveryNthFull},
    {"apertus",            4096, 32, 32, 0,  0},
    {"arcee",              2560, 32, 32, 0,  0},
    {"bamba",              4096, 32, 32, 8,  0,   R"("attn_layer_indices": [])", Indexed},
    {"bitnet",             2560, 30, 20, 5,  0},
    {"bloom",              64,   2,  8,  0,  0,   R"("alibi": true, "offset_alibi": null)"},
    {"codegen",            4096, 28, 16, 0,  0,   kGptJ},
    {"cohere",             8192, 40, 64, 0,  0},
    {"cohere2",            8192, 40, 64, 0,  0,   kWindowInFours, EveryNthFull},
    {"cohere2_moe",        8192, 40, 64, 0,  128, kCohereMoe, Listed},
    {"cwm",                6144, 64, 48, 8,  128, R"("sliding_window": 8192)", FirstOfFourFull},
    {"dbrx",               2048, 24, 16, 1,  0,   R"("attn_config": null)"},
    {"deepseek_v2",        4096, 32, 32, 0,  0,   kLatent},
    {"deepseek_v3",        7168, 61, 128, 0, 0,   kLatent},
    {"deepseek_v32",       7168, 61, 128, 0, 0,   kSparseLatent},
    {"deepseek_v4",        4096, 43, 64, 1,  512, kCompressed, Uniform, kSinks},
    {"dots1",              4608, 62, 32, 32, 0,   kDots, LaterSlide},
    {"ernie4_5",           1024, 18, 16, 2,  128},
    {"ernie4_5_moe",       2560, 28, 20, 4,  0},
    {"exaone",             4096, 32, 32, 8,  0},
    {"exaone4",            4096, 32, 32, 32, 0,   kWindowInFours, EveryNthFull},
    {"exaone_moe",         4096, 32, 32, 32, 0,   kWindowInFours, EveryNthFull},
    {"falcon",             4544, 32, 71, 0,  0,   kFalcon},
    {"falcon_h1",          4096, 32, 32, 8,  0,   kFalconH1},
    {"falcon_mamba",       768,  32, 0,  0,  0,   "", NoAttention},
    {"flex_olmo",          4096, 32, 32, 0,  0},
    {"gemma",              3072, 28, 16, 16, 256},
    {"gemma2",             2304, 26, 8,  4,  256, kGemma2, EveryNthFull},
    {"gemma3_text",        2304, 26, 8,  4,  256, kGemma3, EveryNthFull},
    {"gemma3n_text",       2048, 35, 8,  2,  256, kGemma3n, EveryNthFull},
    {"gemma4_text",        2304, 30, 8,  4,  256, kGemma4, EveryNthFullLast},
    {"gemma4_unified_text",2304, 30, 8,  4,  256, kGemma4Unified, EveryNthFullLast},
    {"glm",                4096, 40, 32, 2,  128},
    {"glm4",               4096, 40, 32, 2,  128},
    {"glm4_moe",           4096, 46, 96, 8,  0},
    {"glm4_moe_lite",      2048, 47, 20, 0,  0,   kGlmLatent},
    {"glm4v_moe_text",     4096, 46, 96, 8,  0},
    {"glm4v_text",         4096, 40, 32, 2,  0},
    {"glm_moe_dsa",        6144, 78, 64, 0,  0,   kGlmSparseLatent},
    {"gpt2",               768,  12, 12, 0,  0,   kGpt2},
    {"gpt_bigcode",        768,  12, 12, 0,  0,   kBigCode},
    {"gpt_neo",            2048, 24, 16, 0,  0,   kGptNeo, Listed},
    {"gpt_neox",           6144, 44, 64, 0,  0},
    {"gpt_oss",            2880, 36, 64, 8,  64,  kGptOss, EveryNthFull, kSinks},
    {"gptj",               4096, 28, 16, 0,  0,   kGptJ},
    {"granite",            4096, 32, 32, 0,  0,   kGranite},
    {"granite_swa",        2560, 24, 20, 4,  0,   kGraniteSwa, FirstOfFourFull, kSinks},
    {"granitemoe",         4096, 32, 32, 0,  0,   kGranite},
    {"granitemoe_swa",     4096, 32, 32, 0,  0,   kGraniteSwa, FirstOfFourFull, kSinks},
    {"granitemoehybrid",   4096, 32, 32, 0,  0,   kGranite, Listed},
    {"granitemoeshared",   4096, 32, 32, 0,  0,   kGranite},
    {"helium",             2560, 24, 20, 20, 128},
    {"hunyuan_v1_dense",   4096, 32, 32, 0,  0},
    {"hunyuan_v1_moe",     4096, 32, 32, 0,  0},
    {"hy_v3",              4096, 80, 64, 8,  128},
    {"hyperclovax",        4096, 32, 32, 0,  0,   R"("attention_multiplier": null)"},
    {"internlm3",          4096, 48, 32, 2,  128},
    {"jais2",              3328, 32, 26, 0,  0},
    {"jamba",              4096, 32, 32, 8,  0,   kJamba, OnePerPeriod},
    {"kimi_k2",            7168, 61, 128, 0, 0,   kLatent},
    {"kimi_k25",           7168, 61, 128, 0, 0,   kLatent},
    {"kimi_linear",        2304, 27, 32, 0,  0,   kKimiLinear, LinearBetween},
    {"lfm2",               2560, 32, 32, 8,  0,   R"("full_attn_idxs": null)", Indexed},
    {"lfm2_moe",           2048, 32, 32, 8,  0,   "", Listed},
    {"llama",              4096, 32, 32, 0,  0},
    {"llama4_text",        5120, 48, 40, 8,  128, kLlama4, RopeChunked},
    {"mamba",              768,  32, 0,  0,  0,   "", NoAttention},
    {"mamba2",             4096, 64, 0,  0,  0,   "", NoAttention},
    {"mellum",             2304, 28, 32, 4,  128, R"("sliding_window": 1024)", Listed},
    {"mimo",               4096, 32, 32, 32, 0,   kQwen, LaterSlide},
    {"mimo_v2",            4096, 48, 64, 4,  192, kMimoV2, FirstAndSixthFull},
    {"mimo_v2_flash",      4096, 48, 64, 4,  192, kMimoV2, FirstAndSixthFull},
    {"minimax",            4096, 32, 32, 8,  0,   kMiniMax, EvenAttend},
    {"minimax_m2",         3072, 62, 48, 8,  128, R"("attn_type_list": null)"},
    {"minimax_m3_vl_text", 6144, 60, 64, 4,  128, kMiniMaxM3, FullOrBlockSparse},
    {"ministral",          4096, 32, 32, 8,  0,   kWindow},
    {"ministral3",         4096, 34, 32, 8,  128, kNoWindow},
    {"mistral",            4096, 32, 32, 8,  0,   kWindow},
    {"mistral4",           4096, 36, 32, 0,  0,   kMistralLatent},
    {"mixtral",            4096, 32, 32, 8,  0,   kNoWindow},
    {"mpt",                2048, 24, 16, 0,  0,   kMpt},
    {"nanochat",           768,  12, 6,  0,  0},
    {"nemotron",           6144, 32, 48, 0,  0,   R"("kv_channels": null)"},
    {"nemotron-nas",       4096, 32, 32, 0,  0,   R"("block_configs": null)", BlockConfigs},
    {"nemotron_h",         4096, 4,  32, 8,  128, R"("chunk_size": null)", Listed},
    {"olmo",               4096, 32, 32, 0,  0},
    {"olmo2",              4096, 32, 32, 0,  0},
    {"olmo3",              4096, 32, 32, 0,  0,   kWindowInFours, EveryNthFull},
    {"olmo_hybrid",        3840, 32, 30, 0,  0,   "", Listed},
    {"olmoe",              2048, 16, 16, 0,  0},
    {"opt",                768,  12, 12, 0,  0},
    {"persimmon",          4096, 36, 64, 0,  0},
    {"phi",                2048, 24, 32, 0,  0},
    {"phi3",               3072, 32, 32, 0,  0,   kNoWindow},
    {"phi4_multimodal",    3072, 32, 32, 8,  0,   kNoWindow},
    {"phimoe",             4096, 32, 32, 8,  0,   kNoWindow},
    {"qwen2",              4096, 32, 32, 32, 0,   kQwen, LaterSlide},
    {"qwen2_5_vl_text",    8192, 80, 64, 8,  0,   kQwenVl, LaterSlide},
    {"qwen2_moe",          2048, 24, 16, 16, 0,   kQwen, EarlierEvenSlide},
    {"qwen2_vl_text",      8192, 80, 64, 8,  0,   kQwenVl, LaterSlide},
    {"qwen3",              4096, 32, 32, 32, 128, kQwen, LaterSlide},
    {"qwen3_5_moe_text",   2048, 40, 16, 2,  256, kQwenHybrid, EveryNthAttends},
    {"qwen3_5_text",       4096, 32, 16, 4,  256, kQwenHybrid, EveryNthAttends},
    {"qwen3_moe",          2048, 24, 32, 4,  0,   kQwen},
    {"qwen3_next",         2048, 48, 16, 2,  256, kQwenHybrid, EveryNthAttends},
    {"qwen3_vl_moe_text",  2048, 24, 16, 16, 0},
    {"qwen3_vl_text",      4096, 32, 32, 32, 128},
    {"recurrent_gemma",    2560, 26, 10, 0,  0,   kGriffin, Repeated},
    {"seed_oss",           4096, 64, 80, 8,  128},
    {"smollm3",            2048, 36, 16, 4,  0,   kSmolLm3, NoRopeSlide},
    {"solar_open",         4096, 48, 64, 8,  128},
    {"stablelm",           2560, 32, 32, 32, 0},
    {"starcoder2",         3072, 30, 24, 2,  0,   kNoWindow},
    {"step3p5",            4096, 45, 64, 8,  128, kStep, FullUnlessListed},
    {"step3p7",            4096, 45, 64, 8,  128, kStep, FullUnlessListed},
    {"vaultgemma",         2304, 26, 8,  4,  256, kGemma2, EveryNthFull},
    {"youtu",              2048, 32, 16, 0,  0,   kLatent},
};
// clang-format on

}  // namespace

const Family& find_family(std::string_view key, std::string_view model_type) {
  const std::string decoder_type = fmt::format("{}_text", model_type);
  for (const Family& family : kFamilies) {
    if (family.model_type == model_type || family.model_type == decoder_type) return family;
  }
  throw InvalidArgument(fmt::format(
      "{} is {}, whose attention this version does not know. If it is exactly that of a known "
      "family, such as llama, give that as the model type (--model-type)",
      key, spelling::quote(model_type)));
}

}  // namespace attngen::model
