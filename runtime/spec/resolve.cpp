// Defaults, the rules that join several keys, and what has no kernel.
#include <fmt/format.h>

#include <cmath>

#include "attngen/spec.h"
#include "runtime/spec/keys.h"

namespace attngen {
namespace {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InvalidArgument(fmt::format(format, std::forward<Args>(args)...));
}

void check_required(const Spec& spec) {
  if (!spec.op) refuse("op is required: decode, prefill or merge");
  if (spec.heads == 0) refuse("heads is required: the number of query heads, from 1 to 256");
  if (spec.head_dim == 0) refuse("head_dim is required: a multiple of 8 from 16 to 576");
}

Spec keep_merge_keys(const Spec& spec) {
  return {.op = Op::Merge,
          .heads = spec.heads,
          .head_dim = spec.v_head_dim != 0 ? spec.v_head_dim : spec.head_dim,
          .dtype = spec.dtype,
          .lse = spec.lse};
}

Spec with_defaults(Spec spec) {
  if (spec.kv_heads == 0) spec.kv_heads = spec.heads;
  if (spec.v_head_dim == 0) spec.v_head_dim = spec.head_dim;
  if (!spec.kv_dtype) spec.kv_dtype = spec.dtype;
  if (!spec.q_dtype) spec.q_dtype = spec.dtype;
  for (DType* type : {&*spec.kv_dtype, &*spec.q_dtype}) {
    if (*type == DType::FP8) *type = DType::E4M3;
  }
  if (!spec.scale) spec.scale = 1 / std::sqrt(spec.head_dim);
  return spec;
}

void check_supported(const Spec& spec) {
  auto unsupported = [](std::string_view key, std::string_view value, std::string_view supported) {
    refuse("this version has no kernel for {0}={1}; {0} may be {2}", key, value, supported);
  };
  if (spec.op == Op::Append || spec.op == Op::Calibrate) {
    unsupported("op", to_string(*spec.op), "decode, prefill or merge");
  }
  if (spec.kv_format != KvFormat::Plain) {
    unsupported("kv_format", spec_text::to_string(spec.kv_format), "plain");
  }
  if (spec.kv_layout != KvLayout::Paged && spec.kv_layout != KvLayout::Ragged) {
    unsupported("kv_layout", to_string(spec.kv_layout), "paged or ragged");
  }
  if (is_fp8(*spec.q_dtype)) unsupported("q_dtype", to_string(*spec.q_dtype), "bf16 or f16");
  if (spec.kv_scale != KvScale::Tensor) {
    unsupported("kv_scale", spec_text::to_string(spec.kv_scale), "tensor");
  }
  if (spec.split_k == kSplitInvariant) {
    unsupported("split_k", "invariant", "auto or a count from 1 to 256");
  }
}

void check_consistent(const Spec& spec) {
  if (spec.heads % spec.kv_heads != 0) {
    refuse("heads={} must be a multiple of kv_heads={}", spec.heads, spec.kv_heads);
  }
  if (spec.q_dtype == DType::F16 && spec.kv_dtype == DType::BF16) {
    refuse(
        "q_dtype=f16 cannot be multiplied with kv_dtype=bf16: f16 lacks the keys' range and bf16 "
        "the queries' precision; use q_dtype=bf16 or kv_dtype=f16");
  }
  if (spec.sink_tokens != 0 && spec.window == 0) {
    refuse("sink_tokens={} would be ignored without a window; set window or drop sink_tokens",
           spec.sink_tokens);
  }
  if (spec.kv_layout != KvLayout::Paged && spec.page_size != Spec{}.page_size) {
    refuse("page_size={} would be ignored with kv_layout={}; it applies to kv_layout=paged",
           spec.page_size, to_string(spec.kv_layout));
  }
  if (spec.op == Op::Prefill && spec.q_tokens != 1) {
    refuse("q_tokens={} would be ignored with op=prefill, which takes any number of query tokens",
           spec.q_tokens);
  }
}

}  // namespace

Spec resolve(const Spec& spec) {
  check_required(spec);
  for (const spec_text::Key& key : spec_text::keys()) key.check(spec, key.name);
  const Spec resolved = with_defaults(spec.op == Op::Merge ? keep_merge_keys(spec) : spec);
  check_supported(resolved);
  check_consistent(resolved);
  return resolved;
}

Spec resolve(const Spec& spec, Target target) {
  // Engines take "fp8" for the chip's own encoding, and the same bytes would read as twice as much.
  if (target == Target::Gfx942 && spec.op != Op::Merge &&
      (spec.kv_dtype == DType::FP8 || spec.q_dtype == DType::FP8)) {
    refuse(
        "{}=fp8 is ambiguous on gfx942: say e4m3fnuz for the chip's own encoding, or e4m3 for "
        "OCP's",
        spec.kv_dtype == DType::FP8 ? "kv_dtype" : "q_dtype");
  }
  return resolve(spec);
}

}  // namespace attngen
