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

enum class Op { Decode, Prefill, Append, Calibrate, Merge };
/// FP8 is what plain "fp8" reads as. It resolves to E4M3, but is ambiguous on gfx942.
/// F32 is only for Spec::sink_dtype.
enum class DType { BF16, F16, E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, FP8, F32 };
enum class KvScale { Tensor, Head, Token };
enum class KvLayout { Paged, Ragged, Dense, Ring, Indexed };
enum class KvFormat { Plain, Mla, Dsv32, Dsv4 };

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

constexpr bool is_attention(Op op) { return op == Op::Decode || op == Op::Prefill; }
/// Whether the pool is [B, capacity].
constexpr bool has_capacity(KvLayout layout) {
  return layout == KvLayout::Dense || layout == KvLayout::Ring;
}
/// Whether the format has types and scales of its own.
constexpr bool is_packed(KvFormat format) {
  return format == KvFormat::Dsv32 || format == KvFormat::Dsv4;
}
constexpr bool is_fp8(DType type) { return type >= DType::E4M3 && type <= DType::FP8; }
constexpr int size_bytes(DType type) { return is_fp8(type) ? 1 : type == DType::F32 ? 4 : 2; }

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
  /// As a spec spells it. None if it is required, or depends on other keys.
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
