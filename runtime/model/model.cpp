// From a config to each layer's spec.
#include "attngen/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "runtime/model/layers.h"
#include "runtime/model/python_json.h"
#include "runtime/model/unknown_keys.h"

namespace attngen {
namespace {

using model::Config;
using model::Field;
using model::LayerKind;
using Spellings = std::initializer_list<const char*>;

/// Files with a quantisation rule for each tensor reach several MiB.
constexpr std::size_t kMaxFileBytes = 32 << 20;

/// Gemma-4's full layers have another shape, unless `per_layer_config` has taken that over.
bool has_global_shape(const Config& config, LayerKind kind) {
  return kind == LayerKind::Full && config.is_familys_key("global_head_dim") &&
         !config.get("per_layer_config");
}

/// MiMo's and Step's sliding layers have sizes of their own. Absent for other layers.
Field sliding_size(const Config& config, LayerKind kind, Spellings spellings, const char* nested) {
  if (kind != LayerKind::Sliding) return {nested, nullptr};
  const Field size = config.get(spellings);
  return size ? size : config.get("attention_other_setting").member(nested);
}

Field heads_of(const Config& config, LayerKind kind) {
  const Field own =
      sliding_size(config, kind, {"swa_num_attention_heads", "num_sliding_attention_heads"},
                   "num_attention_heads");
  return own ? own : config.get({"num_attention_heads", "n_head", "n_heads", "num_heads"});
}

int divided(const Field& heads, const Field& divisor) {
  if (heads.count() % divisor.count() != 0) {
    divisor.refuse(fmt::format("which does not divide the {} of {}", heads.count(), heads.name()));
  }
  return heads.count() / divisor.count();
}

int kv_heads_of(const Config& config, int layer, LayerKind kind, const Field& heads) {
  if (config.get("multi_query").flag() && !config.get("new_decoder_architecture").flag()) return 1;
  if (config.is_familys_key("block_configs")) {
    const Field block = config.get("block_configs").for_layer(layer);
    return divided(heads, block.member("attention").member("n_heads_in_group"));
  }
  Field kv_heads = config.get(
      {"num_key_value_heads", "num_attention_groups", "num_kv_heads", "n_head_kv", "kv_n_heads"});
  if (const Field own =
          sliding_size(config, kind, {"swa_num_key_value_heads"}, "num_attention_groups")) {
    kv_heads = own;
  } else if (kind == LayerKind::Sliding && config.is_familys_key("swa_num_key_value_heads")) {
    return 2 * kv_heads.count();
  }
  const Field global = config.get("num_global_key_value_heads");
  const Field shares = config.get("attention_k_eq_v");
  if (has_global_shape(config, kind) && global && (!shares || shares.flag())) kv_heads = global;
  return kv_heads ? heads.count() / divided(heads, kv_heads) : heads.count();
}

int head_dim_of(const Config& config, LayerKind kind, const Field& heads) {
  if (has_global_shape(config, kind) && config.get("global_head_dim")) {
    return config.get("global_head_dim").count();
  }
  if (const Field own = sliding_size(config, kind, {"swa_head_dim"}, "head_dim"))
    return own.count();
  if (const Field given = config.get({"head_dim", "attention_head_dim", "kv_channels"})) {
    return given.count();
  }
  const Field hidden = config.get({"hidden_size", "n_embd", "n_embed", "d_model"});
  if (hidden.count() % heads.count() != 0) {
    hidden.refuse(fmt::format("which the {} of {} do not divide, and there is no head_dim",
                              heads.count(), heads.name()));
  }
  return hidden.count() / heads.count();
}

double scale_of(const Config& config, int layer, int head_dim) {
  for (const char* key : {"attention_multiplier", "softmax_scale"}) {
    if (config.is_familys_key(key) && config.get(key)) return config.get(key).positive_number();
  }
  if (config.is_familys_key("query_pre_attn_scalar") &&
      (config.get("query_pre_attn_scalar") || !config.is_familys_key("num_attention_groups"))) {
    return 1 / std::sqrt(config.get("query_pre_attn_scalar").positive_number());
  }
  const bool unscaled =
      config.is_familys_key("scale_attn_weights") && !config.get("scale_attn_weights").flag();
  const double scale = unscaled ? 1 : 1 / std::sqrt(head_dim);
  return config.get("scale_attn_by_inverse_layer_idx").flag() ? scale / (layer + 1) : scale;
}

/// No kernel takes float32, and engines run such weights in 16 bits.
DType dtype_of(const Config& config) {
  const Field type = config.get({"dtype", "torch_dtype"});
  return type && type.text().ends_with("float16") && !type.text().ends_with("bfloat16")
             ? DType::F16
             : DType::BF16;
}

void set_mask(const Config& config, int layer, LayerKind kind, Spec& spec) {
  if (kind == LayerKind::Chunked) spec.chunk = config.get("attention_chunk_size").count();
  if (kind == LayerKind::Sliding) spec.window = window_of(config, layer);
  if (kind == LayerKind::Sliding && spec.window == 0) {
    const Field used = config.get("use_sliding_window");
    (used && !used.flag() ? used : config.get("sliding_window"))
        .refuse("but layer_types has this layer slide");
  }
  // "vision" leaves text causal. Otherwise the file's window spans both sides of the query.
  const Field both_ways = config.get("use_bidirectional_attention");
  if (!both_ways || both_ways.value() == "vision") return;
  spec.causal = both_ways.value() != "all" && !both_ways.flag();
  if (!spec.causal && spec.window != 0) spec.window = spec.window / 2 + 1;
}

/// YaRN sharpens DeepSeek's softmax, by the square of this.
double yarn_factor(const Config& config) {
  const Field rope = config.get({"rope_scaling", "rope_parameters"});
  const Field weight = rope.member("mscale_all_dim");
  if (!weight || weight.value() == 0) return 1;
  return 1 + 0.1 * weight.positive_number() *
                 std::log(std::max(1.0, rope.member("factor").positive_number()));
}

/// In the absorbed form, where the cache holds one latent row a token.
Spec latent_spec_of(const Config& config, const Field& heads) {
  Spec spec{.heads = heads.count(),
            .kv_heads = 1,
            .dtype = dtype_of(config),
            .kv_format = KvFormat::Mla,
            .sink_logits = config.family().sink_logits};
  if (config.is_familys_key("index_topk")) spec.kv_layout = KvLayout::Indexed;
  if (!config.is_familys_key("kv_lora_rank")) {
    spec.head_dim = spec.v_head_dim = config.get("head_dim").count();
    spec.scale = 1 / std::sqrt(spec.head_dim);
    return spec;
  }
  const int rope = config.get("qk_rope_head_dim").count();
  spec.v_head_dim = config.get("kv_lora_rank").count();
  spec.head_dim = spec.v_head_dim + rope;
  spec.scale =
      std::pow(yarn_factor(config), 2) / std::sqrt(config.get("qk_nope_head_dim").count() + rope);
  return spec;
}

Spec spec_of(const Config& config, int layer, LayerKind kind) {
  refuse_unknown_keys(config);
  const Field heads = heads_of(config, kind);
  if (config.is_familys_key("kv_lora_rank") || config.is_familys_key("compress_ratios")) {
    return latent_spec_of(config, heads);
  }
  if (kind == LayerKind::Indexed) {
    throw InvalidArgument(
        "it is block-sparse (sparse_attention_config), with other blocks for each KV head, and no "
        "kernel takes a list of keys for each head");
  }
  const Field has_sinks = config.get(kind == LayerKind::Sliding ? "add_swa_attention_sink_bias"
                                                                : "add_full_attention_sink_bias");
  Spec spec{.heads = heads.count(),
            .kv_heads = kv_heads_of(config, layer, kind, heads),
            .head_dim = head_dim_of(config, kind, heads),
            .dtype = dtype_of(config),
            .sink_logits = config.family().sink_logits || has_sinks.flag(),
            .alibi = config.get("alibi").flag()};
  const Field own = sliding_size(config, kind, {"swa_v_head_dim"}, "v_head_dim");
  const Field v_head_dim = own ? own : config.get("v_head_dim");
  spec.v_head_dim = v_head_dim ? v_head_dim.count() : spec.head_dim;
  spec.scale = scale_of(config, layer, spec.head_dim);
  const Field cap = config.get("attn_logit_softcapping");
  if (cap && cap.value() != 0 && cap.value() != INFINITY) spec.softcap = cap.positive_number();
  set_mask(config, layer, kind, spec);
  return spec;
}

/// Every rank has all of its heads.
Spec indexer_of(const Config& config, const RowLists& lists) {
  Spec spec{.heads = config.get("index_n_heads").count(),
            .kv_heads = 1,
            .head_dim = config.get("index_head_dim").count(),
            .dtype = dtype_of(config),
            .scale = 1};
  spec.v_head_dim = spec.head_dim;
  if (lists.compress_ratio == 1) return spec;
  // Its keys are compressed rows, of which a token sees the finished ones.
  spec.causal = false;
  spec.mask =
      fmt::format("kv_pos < (q_pos - kv_len + int.tokens[batch] + 1) // {}", lists.compress_ratio);
  return spec;
}

/// With more ranks than KV heads, several ranks hold copies of one.
Spec one_ranks_share(Spec spec, int ranks) {
  if (spec.heads % ranks != 0 || (spec.kv_heads % ranks != 0 && ranks % spec.kv_heads != 0)) {
    throw InvalidArgument(fmt::format(
        "a tensor-parallel size of {} must divide num_attention_heads ({}), and divide or be a "
        "multiple of num_key_value_heads ({})",
        ranks, spec.heads, spec.kv_heads));
  }
  spec.heads /= ranks;
  spec.kv_heads = std::max(1, spec.kv_heads / ranks);
  return spec;
}

std::string read_text(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 4096> block{}; file && text.size() <= kMaxFileBytes;) {
    text.append(block.data(), file.read(block.data(), block.size()).gcount());
  }
  if (text.size() > kMaxFileBytes) throw InvalidArgument("it is too large to be a config.json");
  if (!file.eof())
    throw InvalidArgument("cannot read it: " + std::generic_category().message(errno));
  return text;
}

}  // namespace

Model parse_model(std::string_view json, const ModelOptions& options) {
  if (options.tensor_parallel < 1) {
    throw InvalidArgument(
        fmt::format("tensor_parallel is {}, but must be 1 or more", options.tensor_parallel));
  }
  const Config config(model::parse_python_json(json), options.model_type);
  const std::vector<LayerKind> kinds = layer_kinds(config);
  Model result;
  result.model_type_ = config.family().model_type;
  result.layer_count_ = std::ssize(kinds);
  result.first_layer_ = options.first_layer;
  const int end = options.end_layer.value_or(result.layer_count_);
  if (options.first_layer < 0 || options.first_layer >= end || end > result.layer_count_) {
    throw InvalidArgument(fmt::format("layers {}:{} are not a range within the model's 0:{}",
                                      options.first_layer, end, result.layer_count_));
  }
  for (int layer = options.first_layer; layer < end; ++layer) {
    std::optional<Spec>& spec = result.layers_.emplace_back();
    std::optional<RowLists>& lists = result.lists_.emplace_back();
    std::optional<Spec>& indexer = result.indexers_.emplace_back();
    if (kinds[layer] == LayerKind::NoAttention) continue;
    try {
      spec = one_ranks_share(spec_of(config.for_layer(layer), layer, kinds[layer]),
                             options.tensor_parallel);
      resolve(*result.spec(layer, Op::Prefill));
      if (spec->kv_layout == KvLayout::Indexed) lists = row_lists(config, layer, kinds[layer]);
      if (lists && lists->top_k > 0) indexer = indexer_of(config, *lists);
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(fmt::format("layer {}: {}", layer, error.what()));
    }
  }
  return result;
}

Model read_model(const std::string& path, const ModelOptions& options) {
  std::filesystem::path file = path;
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) file /= "config.json";
  try {
    return parse_model(read_text(file), options);
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", file.native(), error.what()));
  }
}

std::optional<Spec> Model::spec(int layer, std::optional<Op> op) const {
  if (layer < first_layer() || layer >= end_layer()) {
    throw InvalidArgument(fmt::format(
        "layer {} is not among this stage's {}:{}; a layer's index is that in the whole model",
        layer, first_layer(), end_layer()));
  }
  std::optional<Spec> result = (op == Op::Index ? indexers_ : layers_)[layer - first_layer_];
  if (result) result->op = op;
  return result;
}

std::optional<RowLists> Model::lists(int layer) const {
  return spec(layer) ? lists_[layer - first_layer_] : std::nullopt;
}

std::vector<Spec> Model::specs(Op op) const {
  std::vector<Spec> distinct;
  for (int layer = first_layer(); layer < end_layer(); ++layer) {
    const std::optional<Spec> one = spec(layer, op);
    if (one && std::ranges::find(distinct, *one) == distinct.end()) distinct.push_back(*one);
  }
  return distinct;
}

}  // namespace attngen
