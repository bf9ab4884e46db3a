// The parameters of the generated kernels. The generator declares them from these lists and the
// runtime fills them in, so the two cannot disagree. Strides are in bytes.
#pragma once

#include <array>
#include <cstdint>

#include "attngen/args.h"

namespace attngen::codegen {

/// `Wide` holds addresses and strides. The runtime uses numbers here, the generator IR values.
template <class Wide>
struct TensorParameter {
  Wide address{};
  Wide outer_stride{};  ///< Between pages, requests or parts.
  Wide row_stride{};    ///< Between tokens.
  Wide head_stride{};

  template <class Visit>
  void for_each(Visit&& visit) {
    visit(address, outer_stride, row_stride, head_stride);
  }
};

template <class Wide, class Int>
struct CacheParameters {
  TensorParameter<Wide> k, v, k_rope, k_scale, v_scale;
  TensorParameter<Wide> table;  ///< Of pages, or of an indexed cache's rows.
  Wide table_start{};
  Int capacity{};  ///< Of a request's slots, or of a list that has no start.

  template <class Visit>
  void for_each(Visit&& visit) {
    for (auto* tensor : {&k, &v, &k_rope, &k_scale, &v_scale, &table}) tensor->for_each(visit);
    visit(table_start, capacity);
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
    visit(address);
    for (Wide& stride : strides) visit(stride);
    for (Int& index : last_indices) visit(index);
    visit(bits);
  }
};

template <class Wide, class Int, class Float>
struct AttentionParameters {
  TensorParameter<Wide> q, q_rope, out, lse;
  CacheParameters<Wide, Int> cache, extra;
  Wide q_start{}, q_len{}, kv_len{}, kv_start{};
  Wide q_scale{}, sink_logits{}, alibi_slopes{};
  Wide part_headers{}, part_statistics{}, part_out{};  ///< The workspace.
  Int requests{}, tokens{};
  Int most_keys{};   ///< That the cache holds for any request. One with more gets NaN.
  Int pool_rows{};   ///< Of a ragged cache, or the most that an int32 holds.
  Int part_slots{};  ///< How many partial results the workspace holds.
  Int most_parts{};  ///< Of one query tile.
  /// Whether the tensor maps are valid, which follow these parameters in a kernel that takes them.
  Int has_maps{};
  Float scale{};
  std::array<InputParameter<Wide, Int>, kMaxNamedInputs> inputs{};
  int input_count = 0;  ///< No parameter itself: a kernel takes only this many of the inputs.

  /// Calls `visit` with groups of fields, in the order of the kernel's parameters.
  template <class Visit>
  void for_each(Visit&& visit) {
    for (auto* tensor : {&q, &out, &lse, &q_rope}) tensor->for_each(visit);
    visit(q_start, q_len, kv_len, kv_start, q_scale, sink_logits, alibi_slopes, part_headers,
          part_statistics, part_out, requests, tokens, part_slots, most_parts, has_maps, scale,
          most_keys, pool_rows);
    cache.for_each(visit);
    extra.for_each(visit);
    for (int input = 0; input < input_count; ++input) inputs[input].for_each(visit);
  }
};

// Drivers take 4 KiB, and the tensor maps need some of that.
static_assert(sizeof(AttentionParameters<std::int64_t, std::int32_t, float>) <= 3072);

template <class Wide, class Int, class Float>
struct MergeParameters {
  TensorParameter<Wide> out_parts, lse_parts, out, lse;
  /// Added to the address of part i, for parts that are separate buffers.
  std::array<Wide, kMaxSeparateParts> out_offsets{}, lse_offsets{};
  Int parts{}, tokens{};

  template <class Visit>
  void for_each(Visit&& visit) {
    for (auto* tensor : {&out_parts, &lse_parts, &out, &lse}) tensor->for_each(visit);
    for (int part = 0; part < kMaxSeparateParts; ++part)
      visit(out_offsets[part], lse_offsets[part]);
    visit(parts, tokens);
  }
};

template <class Wide, class Int, class Float>
struct AppendParameters {
  TensorParameter<Wide> k_new, v_new, k_new_rope;
  CacheParameters<Wide, Int> cache;
  Wide slots{}, saturated{};
  Wide pool_slots{};  ///< A token with a slot from here on is skipped.
  Int slot_bytes{}, tokens{};

  template <class Visit>
  void for_each(Visit&& visit) {
    for (auto* tensor : {&k_new, &v_new, &k_new_rope}) tensor->for_each(visit);
    visit(slots, saturated, pool_slots, slot_bytes, tokens);
    cache.for_each(visit);
  }
};

template <class Wide, class Int, class Float>
struct CalibrateParameters {
  TensorParameter<Wide> k_new, v_new, q, k_new_rope, q_rope;
  Wide k_scale{}, v_scale{}, q_scale{}, calibrated{}, slots{};
  Int slot_bytes{}, tokens{};

  template <class Visit>
  void for_each(Visit&& visit) {
    for (auto* tensor : {&k_new, &v_new, &q, &k_new_rope, &q_rope}) tensor->for_each(visit);
    visit(k_scale, v_scale, q_scale, calibrated, slots, slot_bytes, tokens);
  }
};

/// Of each row of a partial result: its anchor and its sum, as float32.
inline constexpr int kStatisticsBytes = 8;

/// The int32 fields that describe one partial result in the workspace.
enum PartHeader : std::uint8_t {
  kHeaderParts,  ///< How many parts its query tile has. Below 2, the slot is unused.
  kHeaderPart,
  kHeaderFirstSlot,
  kHeaderSecondSlot,  ///< Later parts follow this one.
  kHeaderFirstToken,
  kHeaderFirstRow,
  kHeaderRowCount,
  kHeaderKvHead,
  kHeaderFields,
};

}  // namespace attngen::codegen
