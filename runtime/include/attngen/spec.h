// What a kernel computes. docs/spec.md defines each field.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/error.h"
#include "attngen/target.h"

namespace attngen {

enum class Op { Decode, Prefill, Append, Calibrate, Merge, Index };
/// FP8 is what plain "fp8" reads as. It resolves to E4M3, but is ambiguous on gfx942.
/// F32 is for results, logits and tables. The last three are only for caches.
enum class DType { BF16, F16, E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, FP8, F32, INT8, NVFP4, MXFP4 };
enum class KvScale { Tensor, Head, Token };
enum class KvLayout { Paged, Ragged, Dense, Ring, Indexed };
enum class KvFormat { Plain, Mla, Dsv32, Dsv4, Dsv4With584, Dsv41Fp8, Dsv41Fp4 };
enum class ScaleOrder { Linear, Swizzled };
enum class Rope { None, Neox, Interleaved };

/// Values of Spec::split_k other than a count.
inline constexpr int kSplitAuto = 0;
inline constexpr int kSplitInvariant = -1;

struct Spec {
  std::optional<Op> op;  ///< Required.
  int heads = 0;         ///< Required.
  int kv_heads = 0;      ///< 0 means `heads`, or 1 in a latent format.
  int head_dim = 0;      ///< Required.
  int v_head_dim = 0;    ///< 0 means `head_dim`.
  DType dtype = DType::BF16;
  std::optional<DType> kv_dtype;  ///< Defaults to `dtype`.
  std::optional<DType> q_dtype;   ///< Defaults to `dtype`.
  KvScale kv_scale = KvScale::Tensor;
  KvLayout kv_layout = KvLayout::Paged;
  int page_size = 16;
  KvFormat kv_format = KvFormat::Plain;
  bool causal = true;
  int window = 0;       ///< Keys visible, counting the query's own. 0 is none.
  int sink_tokens = 0;  ///< Leading keys that stay visible beside the window.
  bool sink_logits = false;
  int chunk = 0;
  double softcap = 0;
  bool alibi = false;
  std::optional<double> scale;  ///< Defaults to head_dim^-0.5. No part of the cache key.
  int q_tokens = 1;             ///< Decode: the most query tokens of one request.
  int split_k = kSplitAuto;
  bool lse = false;
  double k_range = 200;  ///< Calibrate: what the largest key becomes once it is scaled.
  double v_range = 100;
  double q_range = 200;
  std::string mask;            ///< A further condition on visible keys; see attngen/expression.h.
  std::string score;           ///< What each score becomes, after the soft cap and ALiBi.
  bool shared_prefix = false;  ///< The requests begin with the same pages, which are read once.
  DType sink_dtype = DType::F32;
  std::optional<KvFormat> extra_kv_format;  ///< Of the second source. Defaults to `kv_format`.
  ScaleOrder v_scale_order = ScaleOrder::Linear;
  int kv_align = 16;                ///< Or 4, for 8-bit rows that have their scales between them.
  std::optional<DType> out_dtype;   ///< See out_type.
  std::optional<DType> part_dtype;  ///< See part_type.
  Rope rope = Rope::None;           ///< Append: how the columns pair up.
  int rope_dim = 0;                 ///< 0 means `head_dim`.
  DType rope_dtype = DType::F32;    ///< Of `cos_sin`.

  bool operator==(const Spec&) const = default;
};

/// Reads `[PRESET] key=value ...`, following `@FILE` words. The result is not yet resolved.
ATTNGEN_API Spec parse_spec(std::string_view text);

/// The same for a command line, where a word that starts with `@` is one path, spaces and all.
ATTNGEN_API Spec parse_spec(std::span<const std::string> words);

/// Several specs from a command line. A second `op=` or preset begins the next one, and so does an
/// argument or a file's line that is a whole spec.
ATTNGEN_API std::vector<Spec> parse_specs(std::span<const std::string> arguments);

/// Fills in every default, and respells expressions in one way. Throws InvalidArgument if no kernel
/// can be built for the spec.
/// For append, calibrate and merge, the keys that do not concern them go back to their defaults.
ATTNGEN_API Spec resolve(const Spec& spec);

/// The same, but also refuses what is ambiguous on the target.
ATTNGEN_API Spec resolve(const Spec& spec, Target target);

/// Text that parse_spec reads back as an equal spec. Keys at their defaults are left out.
ATTNGEN_API std::string to_string(const Spec& spec);
ATTNGEN_API std::string_view to_string(Op op);
ATTNGEN_API std::string_view to_string(DType type);
ATTNGEN_API std::string_view to_string(KvLayout layout);

/// Whether it takes queries through a cache, and so is launched with AttentionArgs.
constexpr bool is_attention(Op op) {
  return op == Op::Decode || op == Op::Prefill || op == Op::Index;
}
/// Whether the pool is [B, capacity].
constexpr bool has_capacity(KvLayout layout) {
  return layout == KvLayout::Dense || layout == KvLayout::Ring;
}
/// Whether the format has types and scales of its own.
constexpr bool is_packed(KvFormat format) {
  return format != KvFormat::Plain && format != KvFormat::Mla;
}
constexpr bool is_fp8(DType type) { return type >= DType::E4M3 && type <= DType::FP8; }
constexpr bool is_8_bit(DType type) { return is_fp8(type) || type == DType::INT8; }
constexpr bool is_4_bit(DType type) { return type == DType::NVFP4 || type == DType::MXFP4; }
/// Whether a cache of this type has a `k_scale` and a `v_scale`.
constexpr bool is_scaled(DType type) { return is_8_bit(type) || type == DType::NVFP4; }
constexpr int size_bits(DType type) {
  return is_4_bit(type) ? 4 : is_8_bit(type) ? 8 : type == DType::F32 ? 32 : 16;
}
/// Of a tensor's element, which holds two values of 4 bits.
constexpr int size_bytes(DType type) { return (size_bits(type) + 7) / 8; }

constexpr DType out_type(const Spec& spec) { return spec.out_dtype.value_or(spec.dtype); }
/// Of a merge's `out_parts`.
constexpr DType part_type(const Spec& spec) {
  return spec.part_dtype.value_or(spec.out_dtype == DType::F32 ? DType::F32 : spec.dtype);
}
constexpr KvFormat format_of_source(const Spec& spec, bool extra) {
  return extra ? spec.extra_kv_format.value_or(spec.kv_format) : spec.kv_format;
}

/// Of a resolved spec: whether Q is packed like a dsv4 key, and so has no scale beside it.
constexpr bool packs_queries(const Spec& spec) {
  return spec.kv_format == KvFormat::Dsv4 && spec.q_dtype == DType::E4M3;
}

struct SpecKey {
  std::string_view name;
  bool takes_names = false;  ///< Or any other text.
  bool takes_counts = false;
  bool takes_reals = false;
  bool is_flag = false;
  /// As a spec spells it. None if it is required, or filled in from other keys, and "" if a
  /// resolved spec may lack it.
  std::optional<std::string> default_value;
};

/// All keys, in the order in which to_string writes them.
ATTNGEN_API std::vector<SpecKey> spec_keys();

struct Preset {
  std::string name;
  std::string spec;
  std::string description;
};

/// The named specs of kernels.def.
ATTNGEN_API const std::vector<Preset>& presets();

}  // namespace attngen
