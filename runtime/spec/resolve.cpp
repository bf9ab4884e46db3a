// Defaults, the rules that join several keys, and what has no kernel.
#include "runtime/spec/resolve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dialect/format/formats.h"
#include "runtime/expression/parse.h"
#include "runtime/spec/cache_rules.h"
#include "runtime/spec/keys.h"

namespace attngen {
namespace {

using spec_text::refuse;

void check_required(const Spec& spec) {
  if (!spec.op) refuse("op is required: decode, prefill, append, calibrate, merge or index");
  if (spec.heads == 0) refuse("heads is required: the number of query heads, from 1 to 256");
  if (spec.head_dim == 0) refuse("head_dim is required: a multiple of 8 from 16 to 576");
}

/// The other operations take an attention spec, and many such specs share one of their kernels.
Spec keys_that_concern(const Spec& spec) {
  if (is_attention(*spec.op)) return spec;
  Spec kept{.op = spec.op, .heads = spec.heads, .head_dim = spec.head_dim, .dtype = spec.dtype};
  if (spec.op == Op::Merge) {
    if (spec.v_head_dim != 0) kept.head_dim = spec.v_head_dim;
    kept.lse = spec.lse;
    kept.out_dtype = spec.out_dtype;
    kept.part_dtype = spec.part_dtype;
    return kept;
  }
  kept.kv_heads = spec.kv_heads;
  kept.v_head_dim = spec.v_head_dim;
  kept.kv_scale = spec.kv_scale;
  kept.kv_format = spec.kv_format;
  if (spec.op == Op::Append) {
    kept.kv_dtype = spec.kv_dtype;
    kept.kv_layout = spec.kv_layout;
    kept.page_size = spec.page_size;
    kept.v_scale_order = spec.v_scale_order;
    kept.kv_align = spec.kv_align;
    kept.rope = spec.rope;
    kept.rope_dim = spec.rope_dim;
    kept.rope_dtype = spec.rope_dtype;
  } else {
    kept.k_range = spec.k_range;
    kept.v_range = spec.v_range;
    kept.q_range = spec.q_range;
  }
  return kept;
}

Spec with_defaults(Spec spec) {
  const bool is_latent = formats::describe(spec.kv_format).values_are_keys;
  if (spec.kv_heads == 0) spec.kv_heads = is_latent || spec.op == Op::Index ? 1 : spec.heads;
  // The indexer has no values, so these two are the same to it. Its cache is written as the first.
  if (spec.op == Op::Index && spec.kv_format == KvFormat::Mla) spec.kv_format = KvFormat::Plain;
  if (spec.v_head_dim == 0) spec.v_head_dim = spec.head_dim;
  if (!spec.kv_dtype) spec.kv_dtype = spec.dtype;
  if (!spec.q_dtype) spec.q_dtype = spec.dtype;
  for (DType* type : {&*spec.kv_dtype, &*spec.q_dtype}) {
    if (*type == DType::FP8) *type = DType::E4M3;
  }
  if (spec.out_dtype == DType::FP8) spec.out_dtype = DType::E4M3;
  if (spec.out_dtype == spec.dtype) spec.out_dtype.reset();
  const DType parts = part_type(spec);
  spec.part_dtype.reset();
  if (parts != part_type(spec)) spec.part_dtype = parts;
  if (spec.extra_kv_format == spec.kv_format) spec.extra_kv_format.reset();
  if (spec.rope != Rope::None && spec.rope_dim == 0) spec.rope_dim = spec.head_dim;
  if (spec.kv_layout == KvLayout::Indexed) spec.causal = Spec{}.causal;
  return spec;
}

void respell_expressions(Spec& spec) {
  const expression::Expressions parsed(spec);
  if (parsed.mask) spec.mask = to_string(*parsed.mask);
  if (parsed.score) spec.score = to_string(*parsed.score);
}

void check_indexer(const Spec& spec) {
  if (spec.kv_heads != 1) refuse("kv_heads={}: op=index has one key head", spec.kv_heads);
  if (spec.kv_layout == KvLayout::Indexed)
    refuse("op=index needs positions, which kv_layout=indexed lacks");
  for (auto [key, given] : {std::pair("kv_format", spec.kv_format != KvFormat::Plain),
                            {"v_head_dim", spec.v_head_dim != spec.head_dim},
                            {"v_scale_order", spec.v_scale_order != ScaleOrder::Linear},
                            {"softcap", spec.softcap != 0},
                            {"alibi", spec.alibi},
                            {"score", !spec.score.empty()},
                            {"sink_logits", spec.sink_logits},
                            {"lse", spec.lse},
                            {"out_dtype", spec.out_dtype.value_or(DType::F32) != DType::F32},
                            {"q_tokens", spec.q_tokens != 1},
                            {"split_k", spec.split_k != kSplitAuto},
                            {"shared_prefix", spec.shared_prefix}}) {
    if (given) {
      refuse(
          "op=index takes no {}: it gives weighted dot products as float32, for any number of "
          "query tokens, and has no softmax or values",
          key);
    }
  }
}

void check_rope(const Spec& spec) {
  if (spec.rope != Rope::None && spec.op != Op::Append) {
    refuse("rope would be ignored with op={}; it applies to op=append", to_string(*spec.op));
  }
  if (spec.rope == Rope::None && (spec.rope_dim != 0 || spec.rope_dtype != Spec{}.rope_dtype)) {
    refuse("{} would be ignored without rope=neox or interleaved",
           spec.rope_dim != 0 ? "rope_dim" : "rope_dtype");
  }
  if (spec.rope_dim > spec.head_dim)
    refuse("rope_dim={} is more than head_dim={}", spec.rope_dim, spec.head_dim);
  if (spec.rope_dim % 16 != 0 &&
      formats::RowFormat::stored(spec.kv_format, *spec.kv_dtype, spec.head_dim).has_nibbles()) {
    refuse("rope_dim={}: with a 4-bit cache it must be a multiple of 16", spec.rope_dim);
  }
}

void check_lists(const Spec& spec) {
  if (spec.kv_layout != KvLayout::Indexed) return;
  for (auto [key, given] : {std::pair("window", spec.window != 0),
                            {"sink_tokens", spec.sink_tokens != 0},
                            {"chunk", spec.chunk != 0},
                            {"alibi", spec.alibi},
                            {"mask", !spec.mask.empty()},
                            {"q_tokens", spec.q_tokens != 1}}) {
    if (given)
      refuse("kv_layout=indexed takes no {}: it has lists of rows, and no requests or positions",
             key);
  }
}

void check_shared_prefix(const Spec& spec) {
  if (!spec.shared_prefix) return;
  if (spec.kv_layout != KvLayout::Paged)
    refuse("shared_prefix=true needs kv_layout=paged, as only pages can be shared");
  if (spec.split_k != kSplitAuto)
    refuse("shared_prefix=true needs split_k=auto, as the prefix decides where keys are split");
  for (auto [key, given] : {std::pair("window", spec.window != 0),
                            {"chunk", spec.chunk != 0},
                            {"alibi", spec.alibi},
                            {"mask", !spec.mask.empty()},
                            {"score", !spec.score.empty()}}) {
    if (given)
      refuse("shared_prefix=true takes no {}: all queries must treat the prefix alike", key);
  }
}

void check_scales(const Spec& spec) {
  if (spec.op == Op::Calibrate) {
    if (spec.kv_scale != KvScale::Token) return;
    refuse("kv_scale=token needs no op=calibrate: op=append finds each token's scale");
  }
  if (spec.kv_scale != KvScale::Tensor && !is_8_bit(*spec.kv_dtype)) {
    refuse(
        "kv_scale={} would be ignored with kv_dtype={}; only an FP8 or INT8 cache has such scales",
        spec_text::to_string(spec.kv_scale), to_string(*spec.kv_dtype));
  }
  for (auto [key, range] : {std::pair("k_range", &Spec::k_range),
                            {"v_range", &Spec::v_range},
                            {"q_range", &Spec::q_range}}) {
    if (spec.*range == Spec{}.*range) continue;
    refuse("{}={} would be ignored with op={}; it applies to op=calibrate", key, spec.*range,
           to_string(*spec.op));
  }
}

void check_consistent(const Spec& spec) {
  if (spec.heads % spec.kv_heads != 0) {
    refuse("heads={} must be a multiple of kv_heads={}", spec.heads, spec.kv_heads);
  }
  if (is_attention(*spec.op) && spec.kv_layout == KvLayout::Ring && spec.window == 0) {
    refuse(
        "kv_layout=ring overwrites old keys, so it needs a window; set one, or use "
        "kv_layout=dense");
  }
  if (is_attention(*spec.op) && spec.q_dtype == DType::F16 && spec.kv_dtype == DType::BF16 &&
      !is_packed(spec.kv_format)) {
    refuse(
        "q_dtype=f16 cannot be multiplied with kv_dtype=bf16: f16 lacks the keys' range and bf16 "
        "the queries' precision; use q_dtype=bf16 or kv_dtype=f16");
  }
  if (spec.sink_tokens != 0 && spec.window == 0) {
    refuse("sink_tokens={} would be ignored without a window; set window or drop sink_tokens",
           spec.sink_tokens);
  }
  if (spec.sink_dtype != Spec{}.sink_dtype && !spec.sink_logits) {
    refuse("sink_dtype={} would be ignored without sink_logits=true", to_string(spec.sink_dtype));
  }
  if (spec.kv_layout != KvLayout::Paged && spec.kv_layout != KvLayout::Indexed &&
      spec.page_size != Spec{}.page_size) {
    refuse("page_size={} would be ignored with kv_layout={}; it applies to kv_layout=paged",
           spec.page_size, to_string(spec.kv_layout));
  }
  if (spec.part_dtype && spec.op != Op::Merge) {
    refuse("part_dtype would be ignored with op={}; it applies to op=merge", to_string(*spec.op));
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
  Spec resolved = with_defaults(keys_that_concern(spec));
  resolved.scale = spec_text::resolve_scale(spec);
  if (spec.op == Op::Calibrate) spec_text::check_calibration(spec);
  if (spec.op == Op::Index) check_indexer(resolved);
  spec_text::check_cache(resolved);
  check_rope(resolved);
  check_lists(resolved);
  check_consistent(resolved);
  check_shared_prefix(resolved);
  check_scales(resolved);
  respell_expressions(resolved);
  return resolved;
}

Spec resolve(const Spec& spec, Target target) {
  spec_text::check_unambiguous(spec, target);
  return resolve(spec);
}

Spec spec_text::prefix_pass(Spec spec) {
  spec.op = Op::Prefill;
  spec.q_tokens = 1;
  spec.causal = spec.sink_logits = spec.shared_prefix = false;
  spec.sink_dtype = Spec{}.sink_dtype;
  spec.lse = true;
  if (size_bits(out_type(spec)) != 16) spec.out_dtype = DType::F32;
  return spec;
}

double spec_text::resolve_scale(const Spec& spec) {
  const Key& key = *std::ranges::find(keys(), "scale", &Key::name);
  key.check(spec, key.name);
  if (spec.scale && is_attention(*spec.op)) {
    if (spec.op == Op::Index && *spec.scale != 1)
      refuse("op=index takes no scale; put it into weights");
    return *spec.scale;
  }
  if (spec.op == Op::Index) return 1;
  const bool merges_values = spec.op == Op::Merge && spec.v_head_dim != 0;
  return 1 / std::sqrt(merges_values ? spec.v_head_dim : spec.head_dim);
}

void spec_text::check_unambiguous(const Spec& spec, Target target) {
  // Engines take "fp8" for the chip's own encoding, and the same bytes would read as twice as much.
  if (target != Target::Gfx942) return;
  for (auto [key, type] : {std::pair("kv_dtype", spec.kv_dtype),
                           {"q_dtype", spec.q_dtype},
                           {"out_dtype", spec.out_dtype}}) {
    if (type != DType::FP8 || (spec.op == Op::Merge && spec.out_dtype != DType::FP8)) continue;
    refuse(
        "{}=fp8 is ambiguous on gfx942: say e4m3fnuz for the chip's own encoding, or e4m3 for "
        "OCP's",
        key);
  }
}

}  // namespace attngen
