// The sizes and types of an attention kernel: all that tiling and launching need to know.
#pragma once

#include <optional>

#include "codegen/plan/row_formats.h"

namespace attngen::codegen {

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
  return ceil_div(value, multiple) * multiple;
}

struct Problem {
  bool decode = false;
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
  /// Of latent FP8 keys, which like packed rows become `kv_type` as they load.
  std::optional<DType> stored_kv_type;
  bool packed_queries = false;
  int page_size = 0;   ///< 0 unless the cache is paged.
  int kept_slots = 0;  ///< The leading slots that a ring never overwrites.
  int q_tokens = 1;
  int split_k = kSplitAuto;
  bool sink_logits = false;
  bool lse = false;
  bool changes_scores = false;
  bool reads_tensors = false;    ///< For each score, in the mask or the score region.
  int expression_cost = 0;       ///< Of the dearer of those two, in instructions for one score.
  std::optional<int> most_keys;  ///< That one query sees, if the mask limits them.

  /// Whether a value is the leading columns of its key.
  bool is_latent() const { return kv_format != KvFormat::Plain; }
  bool is_indexed() const { return kv_layout == KvLayout::Indexed; }
  RowFormat key_format() const { return {kv_format, stored_kv_type.value_or(kv_type), head_dim}; }
  bool unpacks_keys() const { return is_packed(kv_format) || stored_kv_type; }
  RowFormat query_format() const {
    return {packed_queries ? KvFormat::Dsv4 : unpacked(kv_format), q_type, head_dim};
  }

  int group() const { return heads / kv_heads; }

  /// The query rows of one request and KV head, in decode.
  int decode_rows() const { return q_tokens * group(); }
};

}  // namespace attngen::codegen
