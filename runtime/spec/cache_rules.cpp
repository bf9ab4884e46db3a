#include "runtime/spec/cache_rules.h"

#include "dialect/format/formats.h"

namespace attngen::spec_text {
namespace {

void check_format(const Spec& spec, std::string_view key, KvFormat id) {
  const formats::Format& row = formats::describe(id);
  const std::string_view format = row.name;
  if (row.values_are_keys && spec.kv_heads != 1)
    refuse("kv_heads={}: kv_format={} has one KV head", spec.kv_heads, format);
  if (row.values_are_keys && spec.v_head_dim > spec.head_dim) {
    refuse("v_head_dim={}: with kv_format={} a value is part of its key, whose head_dim is {}",
           spec.v_head_dim, format, spec.head_dim);
  }
  if (!is_packed(id)) return;
  if (const int columns = row.packed_columns(); spec.head_dim != columns) {
    refuse("head_dim={}: {}={} has keys of {}", spec.head_dim, key, format, columns);
  }
  if (spec.kv_dtype != spec.dtype || spec.kv_scale != KvScale::Tensor || spec.op == Op::Calibrate) {
    refuse("{}={} has its own types and scales, so it takes no {}", key, format,
           spec.op == Op::Calibrate      ? "op=calibrate"
           : spec.kv_dtype != spec.dtype ? "kv_dtype"
                                         : "kv_scale");
  }
}

void check_extra_format(const Spec& spec) {
  if (spec.kv_layout != KvLayout::Indexed) {
    refuse("extra_kv_format would be ignored: only kv_layout=indexed has a second source");
  }
  if (spec.kv_format == KvFormat::Plain || spec.extra_kv_format == KvFormat::Plain) {
    refuse("extra_kv_format may differ from kv_format only if both are latent formats");
  }
  check_format(spec, "extra_kv_format", *spec.extra_kv_format);
  if (is_packed(spec.kv_format) != is_packed(*spec.extra_kv_format) && spec.q_dtype != spec.dtype) {
    refuse("q_dtype={}: with a source of mla beside a packed one, it must be dtype",
           to_string(*spec.q_dtype));
  }
}

void check_groups(const Spec& spec) {
  const auto scales = formats::scales_of_type(*spec.kv_dtype, spec.head_dim);
  if (!scales) return;
  for (auto [key, columns] :
       {std::pair("head_dim", spec.head_dim), {"v_head_dim", spec.v_head_dim}}) {
    if (columns % scales->group_columns == 0) continue;
    refuse("{}={}: kv_dtype={} has a scale for each {} columns, so it must be a multiple of that",
           key, columns, to_string(*spec.kv_dtype), scales->group_columns);
  }
}

void check_swizzle(const Spec& spec) {
  if (spec.kv_dtype != DType::NVFP4 || spec.kv_format != KvFormat::Plain) {
    refuse("v_scale_order would be ignored: it needs kv_dtype=nvfp4 and kv_format=plain");
  }
  if (spec.kv_layout != KvLayout::Paged || spec.page_size % 4 != 0 || spec.v_head_dim % 64 != 0) {
    refuse(
        "v_scale_order=swizzled mixes the scales of 4 tokens, so it needs kv_layout=paged, a "
        "page_size that is a multiple of 4, and a v_head_dim that is one of 64");
  }
}

}  // namespace

void check_cache(const Spec& spec) {
  check_format(spec, "kv_format", spec.kv_format);
  if (spec.extra_kv_format) check_extra_format(spec);
  check_groups(spec);
  if (spec.v_scale_order != ScaleOrder::Linear) check_swizzle(spec);
  if (spec.kv_align != Spec{}.kv_align && !is_8_bit(*spec.kv_dtype)) {
    refuse("kv_align={} needs an FP8 or INT8 kv_dtype", spec.kv_align);
  }
}

void check_calibration(const Spec& spec) {
  constexpr double kLargestInt8 = 127;
  if (spec.kv_dtype == DType::MXFP4) {
    refuse("kv_dtype=mxfp4 needs no op=calibrate: op=append finds all of its scales");
  }
  for (auto [key, range] : {std::pair("k_range", spec.k_range), {"v_range", spec.v_range}}) {
    if (spec.kv_dtype != DType::INT8 || range <= kLargestInt8) continue;
    refuse("{}={}: kv_dtype=int8 ends at 127, so the largest values would saturate", key, range);
  }
}

}  // namespace attngen::spec_text
