#include "runtime/model/unknown_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/spec/spelling.h"

namespace attngen::model {
namespace {

using nlohmann::json;

// Each list is parted by spaces.

constexpr std::string_view kAttentionWords =
    "alibi attention attn bidirectional blocksparse causal chunk chunked head heads kv query sink "
    "sinks sliding softcap softcapping softmax swa window windows";

/// These mark a key as one of training, of the implementation, or of another part of the model.
constexpr std::string_view kOtherWords =
    "audio dropout final flash fp32 fusion gate gating impl implementation layernorm lm ln "
    "mamba medusa mtp norm output pdrop rope rotary ssm vision visual";

/// Read in every family, or of no effect between the projections.
constexpr std::string_view kKnownKeys =
    "_sliding_window_pattern apply_query_key_layer_scaling attention_bias attention_head_dim "
    "attention_out_bias chunk_size_feed_forward head_dim kv_n_heads linear_key_head_dim "
    "linear_num_key_heads linear_num_value_heads linear_value_head_dim max_window_layers n_head "
    "n_head_kv n_heads num_attention_heads num_heads num_key_value_heads num_kv_heads "
    "num_kv_shared_layers parallel_attn use_sliding_window v_head_dim";

// A family's own modelling code ignores other keys. That of a forced type may not, so more words
// count there, and so do lists over the layers and what objects hold.

constexpr std::string_view kForcedWords =
    "block blocks global hybrid indexer layer layers linear local mamba mla pattern qk sparse ssm";

constexpr std::string_view kForcedOtherWords =
    "architectures audio auto compression dense dropout expert experts ffn final flash fp32 fusion "
    "gate gating impl implementation intermediate layernorm lm ln medusa mlp moe mtp nextn norm "
    "pdrop quantization rope rotary task token vision visual";

constexpr std::string_view kForcedKnownKeys =
    "decoder_sparse_step hybrid_override_pattern layer_types layers_block_type n_layer n_layers "
    "num_hidden_layers num_layers per_layer_config";

/// Keys that are understood only with these values.
constexpr std::string_view kOnlyValues = R"({
  "attn_type": ["multihead", "multihead_attention"],
  "causal": [true],
  "is_causal": [true],
  "is_encoder_decoder": [false],
  "order_of_interleaved_layers": ["local_attn_first"],
  "position_embedding_type": ["rope", "rope_gptj", "nope", "absolute", "learned"],
  "prefix_lm": [false],
  "skip": [[]],
  "sliding_window_size": [-1],
  "use_cla": [false]
})";

bool holds(std::string_view list, std::string_view word) {
  return fmt::format(" {} ", list).find(fmt::format(" {} ", word)) != std::string::npos;
}

bool has_word_of(std::string_view list, std::string_view key) {
  for (std::size_t end = 0; end != key.npos; key.remove_prefix(end + 1)) {
    end = key.find('_');
    if (holds(list, key.substr(0, end))) return true;
  }
  return false;
}

bool is_off(const json& value) { return value.empty() || value == false || value == 0; }

bool may_change_forced_type(const std::string& key, const json& value, std::size_t layers) {
  const std::string name = spelling::canonical(key);
  if (is_off(value) || holds(kForcedKnownKeys, key) || has_word_of(kForcedOtherWords, name)) {
    return false;
  }
  if (has_word_of(kAttentionWords, name) || has_word_of(kForcedWords, name)) return true;
  if (value.is_array() && value.size() == layers) return true;
  if (!value.is_structured()) return false;
  for (const auto& [inner_key, inner] : value.items()) {
    if (may_change_forced_type(inner_key, inner, layers)) return true;
  }
  return false;
}

bool may_change_attention(const Config& config, const std::string& key, const json& value) {
  if (config.is_forced()) {
    const Field layers = config.get({"num_hidden_layers", "n_layer", "n_layers", "num_layers"});
    return may_change_forced_type(key, value, layers ? layers.count() : 0);
  }
  const std::string name = spelling::canonical(key);
  return !is_off(value) && has_word_of(kAttentionWords, name) && !has_word_of(kOtherWords, name);
}

}  // namespace

void refuse_unknown_keys(const Config& config) {
  const json only_values = json::parse(kOnlyValues);
  const Field uses_window = config.get("use_sliding_window");
  for (const auto& [key, field] : config.given()) {
    if (!field || config.is_familys_key(key) || holds(kKnownKeys, key)) continue;
    if (const auto allowed = only_values.find(key); allowed != only_values.end()) {
      if (std::find(allowed->begin(), allowed->end(), field.value()) != allowed->end()) continue;
      field.refuse("but this version understands only " + allowed->dump());
    }
    // The layers' own list says what a window or a chunk applies to, in any family.
    if ((key == "sliding_window" || key == "attention_chunk_size") && config.get("layer_types"))
      continue;
    if (key == "sliding_window" && uses_window && !uses_window.flag()) continue;
    if (!may_change_attention(config, key, field.value())) continue;
    field.refuse(
        fmt::format("and this version does not know what that does to the attention of a {} "
                    "model. If it does nothing, remove it",
                    config.family().model_type));
  }
}

}  // namespace attngen::model
