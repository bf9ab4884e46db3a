// The parameters of the generated kernels. The generator declares them from these lists and the
// runtime fills them in, so the two cannot disagree. Strides are in bytes.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "attngen/args.h"
#include "attngen/spec.h"

namespace attngen::codegen {

/// Each structure lists its fields once, in the order of the kernel's parameters. `visit` gets
/// their names as one text, and then the fields: numbers, such structures, or arrays of either.
#define ATTNGEN_VISIT(...) visit(#__VA_ARGS__, __VA_ARGS__)

/// Calls `take` with each number in a field.
template <class Field, class Take>
void for_each_number(Field& field, Take take) {
  if constexpr (requires { field.begin(); }) {
    for (auto& element : field) for_each_number(element, take);
  } else if constexpr (std::is_arithmetic_v<Field>) {
    take(field);
  } else {
    field.for_each([&](const char*, auto&... fields) { (for_each_number(fields, take), ...); });
  }
}

/// `Wide` holds addresses and strides. The runtime uses numbers here, the generator IR values.
template <class Wide>
struct TensorParameter {
  Wide address{};
  Wide outer_stride{};  ///< Between pages, requests or parts.
  Wide row_stride{};    ///< Between tokens.
  Wide head_stride{};

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(address, outer_stride, row_stride, head_stride);
  }
};

template <class Wide, class Int>
struct CacheParameters {
  TensorParameter<Wide> k, v, k_rope, k_scale, v_scale, k_block_scale, v_block_scale;
  TensorParameter<Wide> table;  ///< Of pages, or of an indexed cache's rows.
  Wide table_start{};
  Int capacity{};  ///< Of a request's slots, or of a list that has no start.
  /// Row r of an indexed pool is in page r * page_factor >> page_shift. Its outer strides are only
  /// what a page adds to its rows.
  Int page_factor{}, page_shift{};

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(k, v, k_rope, k_scale, v_scale, k_block_scale, v_block_scale, table, table_start,
                  capacity, page_factor, page_shift);
  }
};

/// A tensor or a scalar that an expression names.
template <class Wide, class Int>
struct InputParameter {
  Wide address{};
  std::array<Wide, kMaxAxes - 1> strides{};
  std::array<Int, kMaxAxes> last_indices{};
  Int bits{};  ///< Of a scalar.

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(address, strides, last_indices, bits);
  }
};

/// One attention kernel's share of a plan. The arrays hold the records of plan_records.h.
template <class Wide, class Int>
struct ShareParameters {
  Wide stretches{};  ///< Null if the launch has no plan.
  Wide requests{}, units{}, cuts{}, headers{};
  Int blocks{};
  Int most_units{};
  Int most_parts{};      ///< Of one query tile. For WorkPolicy::Cut, any above 1 is no limit.
  Int first_part_row{};  ///< Where its partial results begin in the workspace.

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(stretches, requests, units, cuts, headers, blocks, most_units, most_parts,
                  first_part_row);
  }
};

template <class Wide, class Int, class Float>
struct AttentionParameters {
  TensorParameter<Wide> q, q_rope, out, lse, q_scale, weights, logits;
  TensorParameter<Wide> prefix_out, prefix_lse;  ///< The results over a shared prefix.
  CacheParameters<Wide, Int> cache, extra;
  Wide q_start{}, q_len{}, kv_len{}, kv_start{};
  Wide out_scale{}, sink_logits{}, alibi_slopes{};
  Wide shared_prefix_len{};
  Wide prefix{};                       ///< The plan's record of it.
  Wide part_statistics{}, part_out{};  ///< The workspace.
  Int requests{}, tokens{}, logit_columns{};
  Int most_keys{};  ///< That the cache holds for any request. One with more gets NaN.
  Int pool_rows{};  ///< Of a ragged cache, or the most that an int32 holds.
  Int sms{};
  Int short_rows{};  ///< A request with no more query rows than this belongs to `short_share`.
  Int short_len{};   ///< So does one with no more queries, and no more keys, than this.
  /// The kernel for short requests gets theirs as its `share`.
  ShareParameters<Wide, Int> share, short_share;
  /// Whether the tensor maps are valid, which follow these parameters in a kernel that takes them.
  Int has_maps{};
  Float scale{};
  std::array<InputParameter<Wide, Int>, kMaxNamedInputs> inputs{};
  int input_count = 0;  ///< No parameter itself: a kernel takes only this many of the inputs.

  template <class Visit>
  void for_each(Visit&& visit) {
    const std::span input = std::span(inputs).first(input_count);
    ATTNGEN_VISIT(q, out, lse, q_rope, q_start, q_len, kv_len, kv_start, q_scale, sink_logits,
                  alibi_slopes, part_statistics, part_out, requests, tokens, sms, short_rows,
                  short_len, share, short_share, has_maps, scale, most_keys, pool_rows, cache,
                  extra, shared_prefix_len, prefix, prefix_out, prefix_lse, out_scale, weights,
                  logits, logit_columns, input);
  }
};

// Drivers take 4 KiB, and the tensor maps need some of that.
static_assert(sizeof(AttentionParameters<std::int64_t, std::int32_t, float>) <= 3072);

template <class Wide, class Int, class Float>
struct MergeParameters {
  TensorParameter<Wide> out_parts, lse_parts, out, lse;
  /// The first parts, which may be separate buffers. Any others are stacked.
  std::array<TensorParameter<Wide>, kMaxSeparateParts> outs{}, lses{};
  Wide out_scale{};
  Int parts{}, tokens{};

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(out_parts, lse_parts, out, lse, outs, lses, out_scale, parts, tokens);
  }
};

template <class Wide, class Int, class Float>
struct AppendParameters {
  TensorParameter<Wide> k_new, v_new, k_new_rope, q, positions, cos_sin;
  CacheParameters<Wide, Int> cache;
  Wide slots{}, saturated{};
  Wide pool_slots{};  ///< A token with a slot from here on is skipped.
  Int slot_bytes{}, tokens{}, most_positions{};

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(k_new, v_new, k_new_rope, slots, saturated, pool_slots, slot_bytes, tokens, cache,
                  q, positions, cos_sin, most_positions);
  }
};

template <class Wide, class Int, class Float>
struct CalibrateParameters {
  TensorParameter<Wide> k_new, v_new, q, k_new_rope, q_rope;
  Wide k_scale{}, v_scale{}, q_scale{}, calibrated{}, slots{};
  Int slot_bytes{}, tokens{};

  template <class Visit>
  void for_each(Visit&& visit) {
    ATTNGEN_VISIT(k_new, v_new, q, k_new_rope, q_rope, k_scale, v_scale, q_scale, calibrated, slots,
                  slot_bytes, tokens);
  }
};

#undef ATTNGEN_VISIT

/// Of the results over a shared prefix.
constexpr DType prefix_type(DType out_type) {
  return size_bits(out_type) == 16 ? out_type : DType::F32;
}

/// Of each row of a partial result: its anchor and its sum, as float32.
inline constexpr int kStatisticsBytes = 8;

}  // namespace attngen::codegen
