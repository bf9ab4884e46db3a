// The arguments of a launch. Every pointer is a device address. docs/api.md gives the shapes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "attngen/error.h"

namespace attngen {

/// One number for each of some axes, outermost first.
template <std::size_t kMost>
class PerAxis {
 public:
  PerAxis() = default;
  PerAxis(std::initializer_list<std::int64_t> values)
      : PerAxis(std::span(values.begin(), values.size())) {}
  explicit PerAxis(std::span<const std::int64_t> values) {
    if (values.size() > kMost) throw InvalidArgument("a tensor has at most 3 strides and 4 axes");
    for (std::int64_t value : values) values_[size_++] = value;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::int64_t operator[](std::size_t axis) const { return values_[axis]; }

 private:
  std::array<std::int64_t, kMost> values_{};
  std::size_t size_ = 0;
};

inline constexpr int kMaxAxes = 4;

/// One stride for each axis but the last. None at all means contiguous. An `lse`, `weights`,
/// `positions`, `k_scale` and `v_scale` may have one for the last axis too.
using Strides = PerAxis<kMaxAxes - 1>;
using Extents = PerAxis<kMaxAxes>;

struct Input {
  const void* data = nullptr;
  Strides stride_bytes;
};

struct Output {
  void* data = nullptr;
  Strides stride_bytes;
};

/// How many tensors and scalars a spec's mask and score may name between them.
inline constexpr int kMaxNamedInputs = 16;

/// What an expression reads as `int.NAME[...]`, `float.NAME[...]` or `byte.NAME[...]`.
struct NamedTensor {
  std::string_view name;
  std::variant<const std::int32_t*, const float*, const std::uint8_t*> data;
  Extents shape;  ///< Indices are clamped to it.
  Strides stride_bytes;
};

/// What an expression reads as `int.NAME` or `float.NAME`. A captured graph keeps its value.
struct NamedScalar {
  std::string_view name;
  std::variant<std::int32_t, float> value;
};

inline constexpr int kNoBound = -1;

/// What the host knows of a batch. The grid and the workspace depend on these alone.
struct Limits {
  int requests = 0;           ///< B
  int tokens = 0;             ///< T, the rows of `q`, padding included.
  int max_q_len = kNoBound;   ///< An upper bound on any request's query tokens.
  int max_kv_len = kNoBound;  ///< Likewise on its keys. A tight one may spare a kernel.

  bool operator==(const Limits&) const = default;
};

/// How a step's work is dealt out, from Kernel::plan. It serves every kernel of the same shape.
struct Plan {
  const void* data = nullptr;  ///< The buffer that it was made in.
  std::uint64_t shape = 0;
  Limits limits;
};

/// kv_layout=indexed: more keys for the same softmax. The fields are those of AttentionArgs.
struct ExtraSource {
  Input k, v, k_rope, k_scale, v_scale, kv_index;
  const std::int32_t* kv_index_start = nullptr;
  int kv_index_width = 0;
  int pool_size = kNoBound;
  int kv_index_entries = kNoBound;
  Input k_block_scale, v_block_scale;
  int pool_page_size = 0;
};

/// For op=decode, prefill and index. Giving a tensor that the spec does not use is an error.
struct AttentionArgs {
  Limits limits;
  Input q;     ///< [T, H, D]
  Input k;     ///< [POOL, G, D]. POOL is [pages, page_size], [rows] or [B, capacity].
  Input v;     ///< Likewise, with Dv.
  Output out;  ///< [T, H, Dv]
  Output lse;  ///< [T, H] float32
  const std::int32_t* q_start = nullptr;  ///< [B + 1]
  const std::int32_t* q_len = nullptr;    ///< [B], optional
  const std::int32_t* kv_len = nullptr;   ///< [B]
  /// int32 [B, most pages], whose row stride must be given; or flat, with `page_start`.
  Input page_table;
  const std::int32_t* page_start = nullptr;  ///< [B + 1]
  const std::int32_t* kv_start = nullptr;    ///< [B]. Ragged, and optional for dense.
  int capacity = 0;                          ///< Dense and ring: the slots of each request.
  Input k_scale;  ///< float32, for FP8 caches: [1], [G] or [POOL, G], by `kv_scale`.
  Input v_scale;
  const float* q_scale = nullptr;       ///< [1], for FP8 queries
  const float* sink_logits = nullptr;   ///< [H]. Cast the pointer for a 16-bit `sink_dtype`.
  const float* alibi_slopes = nullptr;  ///< [H]
  std::optional<double> scale;          ///< Overrides the spec's.
  void* workspace = nullptr;            ///< Aligned to 16 bytes. May hold anything.
  std::size_t workspace_bytes = 0;

  /// Latent formats: the last 64 columns, if they lie apart. dsv4's always do.
  Input q_rope;  ///< [T, H, 64]
  Input k_rope;  ///< [POOL, 1, 64]
  /// kv_layout=indexed: int32 rows of the pool, or -1. [T, kv_index_width], or flat with starts.
  Input kv_index;
  const std::int32_t* kv_index_start = nullptr;  ///< [T + 1]
  int kv_index_width = 0;
  ExtraSource extra;  ///< Optional

  /// Host arrays, in any order, of all that the spec's `mask` and `score` name.
  std::span<const NamedTensor> tensors;
  std::span<const NamedScalar> scalars;

  /// Optional sizes. A request whose keys would leave its table or the pool gets NaN, and reads
  /// nothing. ATTNGEN_CHECK=1 checks every index against them.
  int page_table_width = kNoBound;  ///< The entries of a row of `page_table`, or all of a flat one.
  int pool_size = kNoBound;         ///< The first axis of `k`: its pages, rows or requests.
  int kv_index_entries = kNoBound;  ///< Of a flat `kv_index`.

  Plan plan;  ///< Optional. Without it, the launch makes its own in the workspace.
  /// [1], for shared_prefix=true: the keys that all requests have in common with the first.
  const std::int32_t* shared_prefix_len = nullptr;

  Input k_block_scale;  ///< [POOL, G, bytes], of 4-bit caches and the formats that keep them apart.
  Input v_block_scale;
  int pool_page_size = 0;  ///< kv_layout=indexed: with it, POOL is [pages, pool_page_size].
  std::optional<std::int64_t> q_scale_stride_bytes;  ///< With it, `q_scale` is [G].
  const float* out_scale = nullptr;                  ///< [1], for an FP8 `out`

  /// op=index has these in place of `v` and `out`.
  Input weights;  ///< [T, H] float32
  Output logits;  ///< [T, logit_columns] float32. A request with more keys gets NaN.
  int logit_columns = 0;
};

/// For Kernel::plan. All but the buffer are those of the launches that will use it.
struct PlanArgs {
  struct Lists {
    const std::int32_t* kv_index_start = nullptr;
    int kv_index_width = 0;
  };

  Limits limits;
  const std::int32_t* q_start = nullptr;
  const std::int32_t* q_len = nullptr;
  const std::int32_t* kv_len = nullptr;
  void* buffer = nullptr;  ///< Aligned to 16 bytes. May hold anything.
  std::size_t buffer_bytes = 0;
  const std::int32_t* kv_index_start = nullptr;
  int kv_index_width = 0;
  Lists extra;
  std::span<const NamedTensor> tensors;
  std::span<const NamedScalar> scalars;
  const std::int32_t* shared_prefix_len = nullptr;
};

/// [T], int32 or int64: where each token goes, counted through POOL. A negative slot skips it.
struct Slots {
  Slots() = default;
  Slots(const std::int32_t* slots) : data(slots), element_bytes(sizeof(*slots)) {}
  Slots(const std::int64_t* slots) : data(slots), element_bytes(sizeof(*slots)) {}

  const void* data = nullptr;
  int element_bytes = sizeof(std::int64_t);
};

/// For op=append.
struct AppendArgs {
  int tokens = 0;
  Input k_new;       ///< [T, G, D]
  Input v_new;       ///< [T, G, Dv]
  Slots slots;       ///< No slot may be named twice.
  Output k;          ///< [POOL, G, D]
  Output v;          ///< [POOL, G, Dv]
  int capacity = 0;  ///< Dense and ring: the slots of each request.
  Output k_scale;    ///< As in AttentionArgs. Written only with kv_scale=token.
  Output v_scale;
  /// [2], optional, for FP8 caches. Grows by the values of K, and of V, that saturated.
  std::uint64_t* saturated = nullptr;
  Input k_new_rope;  ///< Latent formats, as in AttentionArgs.
  Output k_rope;
  /// Optional: the first axis of `k`. A token whose slot lies past the pool is then skipped.
  int pool_size = kNoBound;
  Output k_block_scale, v_block_scale;  ///< As in AttentionArgs, and so is the next.
  int pool_page_size = 0;

  /// With a `rope`.
  Output q;         ///< [T, H, D], optional. It is rotated in place.
  Input positions;  ///< [T] int32. For int64, give a stride of 8 bytes.
  Input cos_sin;    ///< [most_positions, rope_dim]: a position's cosines, and then its sines.
  int most_positions = kNoBound;  ///< Optional. A token with another position gets NaN.
};

/// For op=calibrate.
struct CalibrateArgs {
  int tokens = 0;
  Input k_new;               ///< [T, G, D]
  Input v_new;               ///< [T, G, Dv]
  Input q;                   ///< [T, H, D], optional
  Slots slots;               ///< Optional. Rows with a negative slot do not count.
  float* k_scale = nullptr;  ///< [1] or [G], by `kv_scale`
  float* v_scale = nullptr;
  float* q_scale = nullptr;            ///< [1], with `q`
  std::int32_t* calibrated = nullptr;  ///< [1]. Nothing happens unless it is 0; then it becomes 1.
  Input k_new_rope, q_rope;            ///< kv_format=mla, as in AttentionArgs.
};

/// One result to merge.
struct MergePart {
  Input out;  ///< [T, H, Dv]
  Input lse;  ///< [T, H] float32
};

inline constexpr int kMaxSeparateParts = 16;

/// For op=merge. The parts are either stacked in two tensors or listed in `separate_parts`.
struct MergeArgs {
  int tokens = 0;
  int parts = 0;                              ///< N, of the stacked tensors.
  Input out_parts;                            ///< [N, T, H, Dv]
  Input lse_parts;                            ///< [N, T, H] float32
  std::span<const MergePart> separate_parts;  ///< A host array of at most kMaxSeparateParts.
  Output out;                                 ///< [T, H, Dv]
  Output lse;                                 ///< [T, H] float32
  const float* out_scale = nullptr;           ///< [1], for an FP8 `out`
};

}  // namespace attngen
