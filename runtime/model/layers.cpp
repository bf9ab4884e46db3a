#include "runtime/model/layers.h"

#include <fmt/format.h>

#include <algorithm>

namespace attngen::model {
namespace {

using enum LayerKind;

constexpr int kMaxLayers = 4096;
constexpr int kMostKeys = 1 << 30;

struct KindName {
  std::string_view name;
  LayerKind kind;
};

constexpr KindName kKindNames[] = {{"full_attention", Full},
                                   {"attention", Full},
                                   {"global", Full},
                                   {"*", Full},
                                   {"G", Full},
                                   {"sliding_attention", Sliding},
                                   {"local", Sliding},
                                   {"L", Sliding},
                                   {"chunked_attention", Chunked},
                                   {"indexed_attention", Indexed},
                                   {"compressed_sparse_attention", SparselyCompressed},
                                   {"heavily_compressed_attention", HeavilyCompressed},
                                   {"linear_attention", NoAttention},
                                   {"mamba", NoAttention},
                                   {"recurrent", NoAttention},
                                   {"conv", NoAttention},
                                   {"mlp", NoAttention},
                                   {"moe", NoAttention},
                                   {"M", NoAttention},
                                   {"E", NoAttention},
                                   {"-", NoAttention}};

LayerKind kind_named(std::string_view name, const Field& source) {
  const KindName* found = std::ranges::find(kKindNames, name, &KindName::name);
  if (found != std::end(kKindNames)) return found->kind;
  source.refuse("which names a kind of layer that this version does not know");
}

/// From a list of names, or a string with a letter for each layer.
std::vector<LayerKind> kinds_in(const Field& list) {
  std::vector<LayerKind> kinds;
  if (list && list.value().is_string()) {
    for (const char letter : list.text()) kinds.push_back(kind_named({&letter, 1}, list));
  } else {
    for (const Field& item : list.items()) kinds.push_back(kind_named(item.text(), item));
  }
  if (kinds.empty()) list.refuse("but must name a layer");
  return kinds;
}

LayerKind in_cycle(const Field& list, int layer) {
  const std::vector<LayerKind> kinds = kinds_in(list);
  return kinds[layer % kinds.size()];
}

bool is_nth(const Field& period, int layer) { return (layer + 1) % period.count() == 0; }

/// Despite the list's name, 1 means that the layer has RoPE.
bool has_rope(const Config& config, int layer) {
  const Field list = config.get("no_rope_layers");
  if (!list || list.value().empty()) return !is_nth(config.get("no_rope_layer_interval"), layer);
  return list.for_layer(layer).count(0) != 0;
}

constexpr int kSparseRatio = 4;
constexpr int kHeavyRatio = 128;

LayerKind compressed_kind(const Config& config, int layer) {
  const Field list = config.get("compress_ratios");
  if (!list) return layer > 2 && layer % 2 == 1 ? SparselyCompressed : HeavilyCompressed;
  const int ratio = list.for_layer(layer).count(0);
  if (ratio != 0 && ratio != kSparseRatio && ratio != kHeavyRatio)
    list.for_layer(layer).refuse("but must be 0, 4 or 128");
  return ratio == 0 ? Sliding : ratio == kSparseRatio ? SparselyCompressed : HeavilyCompressed;
}

bool lists(const Field& numbers, int number) {
  return std::ranges::any_of(numbers.items(),
                             [&](const Field& item) { return item.count(0) == number; });
}

bool attends_by_block_config(const Config& config, int layer) {
  const Field attention = config.get("block_configs").for_layer(layer).member("attention");
  if (attention.member("no_op").flag() || attention.member("replace_with_linear").flag()) {
    return false;
  }
  attention.member("n_heads_in_group").count();
  for (const auto& [key, value] : attention.value().items()) {
    if (key != "n_heads_in_group" && !value.is_null() && value != false) {
      attention.member(key).refuse("and this version does not know what that does to attention");
    }
  }
  return true;
}

LayerKind kind_by_pattern(const Config& config, int layer) {
  if (config.is_familys_key("compress_ratios")) return compressed_kind(config, layer);
  const LayerKind local = window_of(config, layer) != 0 ? Sliding : Full;
  switch (config.family().pattern) {
    case Pattern::Uniform:
      if (const Field codes = config.get("attn_type_list")) {
        for (const Field& code : codes.items()) {
          if (code.count(0) != 1) code.refuse("but this version understands only 1");
        }
      }
      return local;
    case Pattern::EveryNthFull:
    case Pattern::EveryNthFullLast: {
      if (local == Full) return Full;
      const Field period = config.get(
          {"sliding_window_pattern", "_sliding_window_pattern", "global_attn_every_n_layers"});
      if (period && period.value().is_string()) return in_cycle(period, layer);
      return is_nth(period, layer) ? Full : Sliding;
    }
    case Pattern::FirstOfFourFull:
      return layer % 4 == 0 ? Full : local;
    case Pattern::LaterSlide:
      return local == Sliding && layer >= config.get("max_window_layers").count(0) ? Sliding : Full;
    case Pattern::EarlierEvenSlide:
      return local == Sliding && layer % 2 == 0 && layer < config.get("max_window_layers").count(0)
                 ? Sliding
                 : Full;
    case Pattern::RopeChunked:
      return has_rope(config, layer) && config.get("attention_chunk_size") ? Chunked : Full;
    case Pattern::NoRopeSlide:
      return has_rope(config, layer) ? Full : local;
    case Pattern::EveryNthAttends:
      return is_nth(config.get("full_attention_interval"), layer) ? Full : NoAttention;
    case Pattern::OnePerPeriod:
      return layer % config.get("attn_layer_period").count() ==
                     config.get("attn_layer_offset").count(0)
                 ? Full
                 : NoAttention;
    case Pattern::Indexed: {
      const Field list = config.get({"attn_layer_indices", "full_attn_idxs"});
      if (!list) return config.is_familys_key("full_attn_idxs") ? Full : NoAttention;
      return lists(list, layer) ? Full : NoAttention;
    }
    case Pattern::Repeated:
      return in_cycle(config.get({"block_types", "_block_types"}), layer) == Full ? local
                                                                                  : NoAttention;
    case Pattern::FirstAndSixthFull:
      if (const Field slides = config.get("hybrid_layer_pattern")) {
        return slides.for_layer(layer).count(0) != 0 ? Sliding : Full;
      }
      return layer == 0 || (layer + 1) % 6 == 0 ? Full : Sliding;
    case Pattern::EvenAttend:
      return layer % 2 == 0 ? Full : NoAttention;
    case Pattern::LinearBetween: {
      const Field list = config.get("linear_attn_config").member("full_attn_layers");
      return (list ? lists(list, layer + 1) : layer > 0 && layer % 4 == 0) ? Full : NoAttention;
    }
    case Pattern::BlockConfigs:
      return attends_by_block_config(config, layer) ? Full : NoAttention;
    case Pattern::FullOrBlockSparse: {
      const Field list = config.get("sparse_attention_config").member("sparse_attention_freq");
      return list && list.for_layer(layer).count(0) != 0 ? Indexed : Full;
    }
    case Pattern::FullUnlessListed:
      return Full;
    case Pattern::Listed:
      config.get("layer_types").refuse("but this family's layers must be listed");
    case Pattern::NoAttention:
      break;
  }
  return NoAttention;
}

}  // namespace

std::vector<LayerKind> layer_kinds(const Config& config) {
  const Field count = config.get({"num_hidden_layers", "n_layer", "n_layers", "num_layers"});
  const Field list = config.get(
      {"layer_types", "layers_block_type", "hybrid_override_pattern", "attention_layers"});
  std::vector<LayerKind> kinds;
  if (list) kinds = kinds_in(list);
  const auto is_compressed = [](LayerKind kind) {
    return kind == SparselyCompressed || kind == HeavilyCompressed;
  };
  const auto suits_family = [&](LayerKind kind) {
    if (config.is_familys_key("compress_ratios")) return is_compressed(kind) || kind == Sliding;
    return !is_compressed(kind) && (kind != Indexed || config.is_familys_key("index_n_heads"));
  };
  if (!std::ranges::all_of(kinds, suits_family))
    list.refuse("which names a kind of layer that this family lacks");
  const int layers = list && !count ? std::ssize(kinds) : count.count();
  if (layers > kMaxLayers)
    (count ? count : list).refuse(fmt::format("but a model may have {} layers", kMaxLayers));
  // Step's lists go on over the layers that draft further tokens.
  if (config.is_familys_key("num_nextn_predict_layers") && list &&
      std::ssize(kinds) - layers == config.get("num_nextn_predict_layers").count(0)) {
    kinds.resize(layers);
  }
  if (list && std::ssize(kinds) != layers) {
    list.refuse(fmt::format("with {} layers, but {} is {}", kinds.size(), count.name(), layers));
  }
  while (std::ssize(kinds) < layers) {
    const int layer = std::ssize(kinds);
    kinds.push_back(kind_by_pattern(config.for_layer(layer), layer));
  }
  if (config.family().pattern == Pattern::EveryNthFullLast) kinds.back() = Full;
  // MiniMax's "full" layers take the window, if there is one.
  if (config.family().pattern == Pattern::EvenAttend && window_of(config, 0) != 0) {
    std::ranges::replace(kinds, Full, Sliding);
  }
  return kinds;
}

RowLists row_lists(const Config& config, int layer, LayerKind kind) {
  const int top_k = config.get("index_topk").count();
  if (!config.is_familys_key("compress_ratios")) return {.compress_ratio = 1, .top_k = top_k};
  const int window = window_of(config, layer);
  if (kind == Sliding) return {window};
  const bool sparse = kind == SparselyCompressed;
  Field ratio = config.get(sparse ? "compress_rate_csa" : "compress_rate_hca");
  if (const Field rates = config.get("compress_rates"); rates && !ratio) {
    const std::string name(std::ranges::find(kKindNames, kind, &KindName::kind)->name);
    if (!rates.value().contains(name)) rates.refuse("but must have an entry for " + name);
    ratio = {rates.name() + "." + name, &rates.value()[name]};
  }
  return {window, ratio ? ratio.count() : sparse ? kSparseRatio : kHeavyRatio, sparse ? top_k : 0};
}

int window_of(const Config& config, int layer) {
  const Field used = config.get("use_sliding_window");
  if (config.is_familys_key("use_sliding_window") ? !used.flag() : used && !used.flag()) return 0;
  // MiMo's key counts the keys before the query's own.
  if (const Field before = config.get("sliding_window_size");
      before && config.is_familys_key("swa_head_dim")) {
    return before.count(0) + 1;
  }
  Field window = config.get({"sliding_window", "attention_window_size", "window_size"});
  if (window && window.value().is_array() && !window.value().empty()) {
    const std::vector<Field> cycle = window.items();
    window = cycle[layer % cycle.size()];
  }
  const bool is_endless = window && window.value().is_number() && window.value() > kMostKeys;
  return !window || is_endless ? 0 : window.count(0);
}

}  // namespace attngen::model
