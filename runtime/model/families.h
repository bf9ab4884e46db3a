// The model types that are understood, with what transformers' classes assume of each.
#pragma once

#include <string_view>

namespace attngen::model {

/// Which layers are of which kind, where the file has no `layer_types`.
enum class Pattern {
  Uniform,            ///< All slide if there is a window.
  EveryNthFull,       ///< The others slide. N is `sliding_window_pattern`.
  EveryNthFullLast,   ///< Likewise, and the last is full in any case.
  FirstOfFourFull,    ///< The others slide.
  LaterSlide,         ///< From `max_window_layers` on.
  EarlierEvenSlide,   ///< Below `max_window_layers`.
  RopeChunked,        ///< The others are full. `no_rope_layers` has 1 for RoPE.
  NoRopeSlide,        ///< The others are full.
  EveryNthAttends,    ///< N is `full_attention_interval`.
  OnePerPeriod,       ///< At `attn_layer_offset` of each `attn_layer_period`.
  Indexed,            ///< Those in `attn_layer_indices` or `full_attn_idxs` attend.
  Repeated,           ///< `block_types`, over and over.
  FirstAndSixthFull,  ///< The others slide, unless `hybrid_layer_pattern` has 1 for those that do.
  EvenAttend,         ///< The odd layers are linear.
  LinearBetween,      ///< `linear_attn_config` numbers those that attend, from 1.
  BlockConfigs,       ///< Each layer has its own entry in `block_configs`.
  FullOrBlockSparse,  ///< As `sparse_attention_config` says.
  FullUnlessListed,
  Listed,  ///< The file must list them.
  NoAttention,
};

struct Family {
  std::string_view model_type;
  int hidden_size;
  int layers;
  int heads;
  int kv_heads;  ///< 0 is as many as `heads`.
  int head_dim;  ///< 0 is `hidden_size` over `heads`.
  /// The members of a JSON object: the family's own keys that concern attention, with their
  /// defaults. Such a key in another family's file is refused.
  std::string_view keys = "";
  Pattern pattern = Pattern::Uniform;
  bool sink_logits = false;  ///< They are weights, and no key tells of them.
};

/// Also takes a multimodal model's type for that of its decoder. Throws InvalidArgument.
const Family& find_family(std::string_view key, std::string_view model_type);

}  // namespace attngen::model
