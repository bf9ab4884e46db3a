#include "runtime/signature/tensors.h"

#include "dialect/format/formats.h"

namespace attngen::tensors {
namespace {

using formats::Plane;
using formats::RowFormat;
using enum KvLayout;
using enum Touched;

constexpr Elements kFloats{4, {"float32"}};
constexpr Elements kIndices{4, {"int32"}};
constexpr Elements kSlots{4, {"int64", "int32"}};
constexpr Elements kPositions{4, {"int32", "int64"}};
constexpr Elements kNibbles{1, {"uint8", "e2m1"}};
constexpr Elements kCounts{8, {"int64", "uint64"}};
constexpr Elements kPacked{1, {"uint8", "int8", "e4m3"}};

constexpr Axis kOne{"", 1};
constexpr Axis kTokens{"tokens", Axis::kAny, Stride::Row};
constexpr Axis kRequests{"requests", Axis::kAny, Stride::Row};
constexpr Axis kParts{"parts", Axis::kAny, Stride::Outer};

constexpr const char* kWithRope =
    "16-bit latent rows whose head_dim is a multiple of 64, from 128 on";
constexpr const char* kWithValues = "kv_format=plain, and an op other than index";
constexpr const char* kWithScales = "an FP8 kv_dtype, int8 or nvfp4";
constexpr const char* kWithBlocks =
    "a 4-bit kv_dtype, or kv_format=dsv4_584, dsv41_fp8 or dsv41_fp4";
constexpr const char* kWithRotation = "rope=neox or interleaved";
constexpr const char* kWithLists = "kv_layout=indexed";
constexpr const char* kWithRequests = "a kv_layout other than indexed";

Need only_if(bool used, Need need) { return used ? need : Need::Unused; }
Need required_if(bool used) { return only_if(used, Need::Required); }
Need optional_if(bool used) { return only_if(used, Need::Optional); }

Axis bounds_of(Axis axis) {
  axis.surplus = 1;
  return axis;
}

Axis each(Axis axis) {
  axis.stride = Stride::Element;
  return axis;
}

Elements elements_of(DType type) {
  if (type == DType::F32) return kFloats;
  return {size_bytes(type), {to_string(type), is_8_bit(type) ? "uint8" : ""}};
}

/// The words of tensors.def.
struct Rules {
  bool has(Id id) const { return given[index_of(id)]; }
  Id own(Id id) const { return of_source(id, extra); }
  bool is(KvLayout layout) const { return spec.kv_layout == layout; }
  bool appends() const { return spec.op == Op::Append; }
  bool calibrates() const { return spec.op == Op::Calibrate; }
  bool indexes() const { return spec.op == Op::Index; }
  bool rotates() const { return spec.rope != Rope::None; }
  bool has_values() const {
    return !indexes() && !formats::describe(spec.kv_format).values_are_keys;
  }
  bool has_scales() const { return calibrates() || is_scaled(*spec.kv_dtype); }
  bool scales_queries() const {
    return calibrates() || (is_fp8(*spec.q_dtype) && !queries().scales());
  }
  bool writes_scales() const {
    return calibrates() || (appends() && spec.kv_scale == KvScale::Token);
  }
  /// A kernel with one source reads its scale even if there is no key.
  Touched scales_touched() const {
    return spec.kv_scale == KvScale::Token || is(Indexed) ? Keys : Always;
  }

  RowFormat queries() const {
    return RowFormat::of_queries(spec.kv_format, *spec.q_dtype, spec.head_dim);
  }
  RowFormat new_keys() const {
    return RowFormat::unpacked(spec.kv_format, spec.dtype, spec.head_dim);
  }
  RowFormat keys() const {
    return RowFormat::stored(format_of_source(spec, extra), *spec.kv_dtype, spec.head_dim);
  }
  RowFormat value_format(DType type) const {
    return RowFormat::stored(KvFormat::Plain, type, spec.v_head_dim);
  }

  // Calibration's queries, and the extra source, are optional as a whole.
  Need query_need() const {
    if (appends()) return optional_if(rotates());
    return !calibrates() || has(Id::q) || has(Id::q_rope) || has(Id::q_scale) ? Need::Required
                                                                              : Need::Optional;
  }
  Need source_need() const {
    if (!extra) return Need::Required;
    return (given >> index_of(Id::extra_kv_index)).any() ? Need::Required : Need::Optional;
  }
  static Need rope_need(const RowFormat& format, Need of_rows) {
    return only_if(format.has_rope_plane(), format.scales() ? of_rows : Need::Optional);
  }

  Axis heads() const { return {"heads", spec.heads, Stride::Head}; }
  Axis kv_heads() const { return {"kv_heads", spec.kv_heads, Stride::Head}; }
  Axes pool() const {
    if (is(Paged)) {
      return {{"pages", Axis::kAny, Stride::Outer},
              {"page_size", spec.page_size, Stride::Row},
              kv_heads()};
    }
    if (has_capacity(spec.kv_layout)) {
      return {{"requests", Axis::kAny, Stride::Outer},
              {"capacity", Axis::kAny, Stride::Row},
              kv_heads()};
    }
    if (is(Indexed) && has(extra ? Id::extra_pool_page_size : Id::pool_page_size)) {
      return {{extra ? "extra_pages" : "pages", Axis::kAny, Stride::Outer},
              {extra ? "extra_pool_page_size" : "pool_page_size", Axis::kAny, Stride::Row},
              kv_heads()};
    }
    return {{extra ? "extra_rows" : "rows", Axis::kAny, Stride::Row}, kv_heads()};
  }
  Axes scales() const {
    if (spec.kv_scale == KvScale::Tensor) return {kOne};
    Axes axes = spec.kv_scale == KvScale::Token ? pool() : Axes{kv_heads()};
    if (!calibrates()) axes.all[axes.count - 1].stride = Stride::Element;
    return axes;
  }
  // One list for each request or token: rows of one width, or flat with their starts.
  Axes page_lists() const {
    return has(Id::page_start) ? Axes{{"page_table_entries"}}
                               : Axes{kRequests, {"page_table_width"}};
  }
  Axes row_lists() const {
    if (has(own(Id::kv_index_start)))
      return {{extra ? "extra_kv_index_entries" : "kv_index_entries"}};
    return {kTokens, {extra ? "extra_kv_index_width" : "kv_index_width"}};
  }

  Shape rows(const RowFormat& format, bool rope_is_apart, const Axes& outer) const {
    if (format.scales()) {
      return {format.has_nibbles() ? kNibbles : kPacked,
              outer.then({"packed bytes", format.plane_bytes(Plane::Main), Stride::Column})};
    }
    const Axis columns = rope_is_apart && format.has_rope_plane()
                             ? Axis{"head_dim-64", format.front().columns, Stride::Column}
                             : Axis{"head_dim", spec.head_dim, Stride::Column};
    return {elements_of(format.front().type), outer.then(columns)};
  }
  static Shape rope(const RowFormat& format, const Axes& outer) {
    const formats::Segment& last = format.segments().back();
    return {elements_of(last.type), outer.then({"", last.columns, Stride::Column}),
            format.scales() ? 0 : format.plane_bytes(Plane::Main)};
  }
  Shape cached(Shape shape) const {
    if (spec.kv_align != Spec{}.kv_align) shape.alignment = spec.kv_align;
    return shape;
  }
  Shape block_scales(const RowFormat& format) const {
    const bool are_floats = format.scales() && format.scales()->type == formats::ScaleType::E4M3;
    return {{1, {"uint8", are_floats ? "e4m3" : "e8m0"}},
            pool().then({"block scales", format.plane_bytes(Plane::Scales), Stride::Column}),
            /*joined_offset_bytes=*/0,
            format.scale_alignment()};
  }
  Shape values(DType type, const Axes& outer) const {
    if (is_4_bit(type)) return rows(value_format(type), /*rope_is_apart=*/false, outer);
    return {elements_of(type), outer.then({"v_head_dim", spec.v_head_dim, Stride::Column})};
  }

  Use use(Id id) const {
    if (extra && !is(Indexed)) return {Need::Unused, kWithLists};
    switch (id) {
#define ATTNGEN_TENSOR(name, need, used_when, touched, is_written, ...) \
  case Id::name:                                                        \
    return {need, used_when, touched, is_written};
#include "runtime/signature/tensors.def"
      default:
        return {};
    }
  }

  Shape shape(Id id) const {
    switch (id) {
#define ATTNGEN_TENSOR(name, need, used_when, touched, is_written, ...) \
  case Id::name:                                                        \
    return {__VA_ARGS__};
#include "runtime/signature/tensors.def"
      default:
        return {{}, {}};
    }
  }

  const Spec& spec;
  const Given& given;
  bool extra;
};

/// The row that describes a tensor.
Id row_of(Id id) { return static_cast<Id>(index_of(id) - (is_extra(id) ? kToExtra : 0)); }

}  // namespace

Use use_of(Id id, const Spec& spec, const Given& given) {
  return Rules{spec, given, is_extra(id)}.use(row_of(id));
}

Shape shape_of(Id id, const Spec& spec, const Given& given) {
  return Rules{spec, given, is_extra(id)}.shape(row_of(id));
}

}  // namespace attngen::tensors
