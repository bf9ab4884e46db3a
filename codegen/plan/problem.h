// The sizes and types of an attention kernel: all that tiling and launching need to know.
#pragma once

#include <optional>

#include "dialect/format/formats.h"

namespace attngen::codegen {

using formats::Plane;
using formats::RowFormat;
using formats::Segment;

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
  return ceil_div(value, multiple) * multiple;
}

/// As it was asked for. The types that stand in for these in a kernel are `HeldTypes`.
struct Problem {
  Op op = Op::Prefill;
  int heads = 0;
  int kv_heads = 0;
  int head_dim = 0;
  int v_head_dim = 0;
  DType q_type{};
  DType kv_type{};
  DType out_type{};
  KvLayout kv_layout{};
  KvScale kv_scale{};
  KvFormat kv_format{};
  int page_size = 0;   ///< 0 unless the cache is paged.
  int kept_slots = 0;  ///< The leading slots that a ring never overwrites.
  int q_tokens = 1;
  int split_k = kSplitAuto;
  bool sink_logits = false;
  DType sink_type = DType::F32;
  bool lse = false;
  bool shared_prefix = false;
  bool changes_scores = false;
  bool reads_tensors = false;    ///< For each score, in the mask or the score region.
  int expression_cost = 0;       ///< Of the dearer of those two, in instructions for one score.
  std::optional<int> most_keys;  ///< That one query sees, if the mask limits them.
  std::optional<KvFormat> extra_kv_format;  ///< If the second source has another.
  bool swizzles_value_scales = false;
  bool is_word_aligned = false;  ///< The cache's rows are sure of no more.

  bool is_indexed() const { return kv_layout == KvLayout::Indexed; }
  /// Whether a request has few rows. In an indexed cache, and to the indexer, each token is one.
  bool decodes() const { return op != Op::Prefill || is_indexed(); }

  bool values_are_keys() const { return formats::describe(kv_format).values_are_keys; }
  int stored_value_columns() const { return values_are_keys() ? head_dim : v_head_dim; }
  RowFormat key_format() const { return RowFormat::stored(kv_format, kv_type, head_dim); }
  RowFormat extra_key_format() const {
    return RowFormat::stored(extra_kv_format.value_or(kv_format), kv_type, head_dim);
  }
  RowFormat value_format() const { return RowFormat::stored(KvFormat::Plain, kv_type, v_head_dim); }
  bool has_block_scales() const { return key_format().scales() || extra_key_format().scales(); }
  RowFormat query_format() const { return RowFormat::of_queries(kv_format, q_type, head_dim); }
  bool packs_queries() const { return query_format().scales().has_value(); }

  int group() const { return heads / kv_heads; }

  /// The query rows of one request and KV head, in decode.
  int decode_rows() const { return q_tokens * group(); }
};

}  // namespace attngen::codegen
