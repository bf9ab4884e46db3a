#include "codegen/transforms/from_spec.h"

#include "codegen/builder/builder.h"
#include "codegen/transforms/from_expression.h"
#include "dialect/attn/attn.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using expression::Expressions;

Expr distance(Expr q_pos, Expr kv_pos) {
  return q_pos.builder().make<math::AbsIOp>((q_pos - kv_pos).value());
}

void build_mask(Builder& b, Region& region, const Spec& spec, const Expressions& own) {
  const auto [q_pos, kv_pos] = b.begin_region<2>(region, {b.getI32Type(), b.getI32Type()});
  Expr visible;
  const auto require = [&](Expr condition) { visible = visible ? visible & condition : condition; };
  if (spec.causal) require(kv_pos <= q_pos);
  if (spec.window > 0) {
    const Expr near = (spec.causal ? q_pos - kv_pos : distance(q_pos, kv_pos)) < spec.window;
    require(spec.sink_tokens > 0 ? near | (kv_pos < spec.sink_tokens) : near);
  }
  if (spec.chunk > 0) {
    require(equal(floor_divide(kv_pos, spec.chunk), floor_divide(q_pos, spec.chunk)));
  }
  // Last, since attn-bound-keys favours the left of an `and`, and the built-in bounds are promised.
  if (own.mask) require(build_expression(own, *own.mask, {.q_pos = q_pos, .kv_pos = kv_pos}));
  attn::YieldOp::create(b, visible.value());
}

void build_score(Builder& b, Region& region, const Spec& spec, const Expressions& own) {
  const Type i32 = b.getI32Type();
  const Type f32 = b.getF32Type();
  auto [score, head, q_pos, kv_pos] = b.begin_region<4>(region, {f32, i32, i32, i32});
  if (spec.softcap > 0) {
    score = b.make<math::TanhOp>((score * (1 / spec.softcap)).value()) * spec.softcap;
  }
  if (spec.alibi) {
    const Expr slope = b.make<attn::LookupOp>(f32, attn::HeadTable::AlibiSlopes, head.value());
    score = fma(b.make<arith::SIToFPOp>(f32, distance(q_pos, kv_pos).value()), -slope, score);
  }
  if (own.score) score = build_expression(own, *own.score, {score, head, q_pos, kv_pos});
  attn::YieldOp::create(b, score.value());
}

IntegerAttr count_if(Builder& b, bool present, int count) {
  return present ? b.getI64IntegerAttr(count) : IntegerAttr();
}

TypeAttr unless_float32(Builder& b, DType type) {
  return type == DType::F32 ? TypeAttr() : TypeAttr::get(b.type(type));
}

/// The dialect numbers layouts, scales and formats as the spec does.
struct CacheAttributes {
  CacheAttributes(Builder& b, const Spec& spec)
      : type(b.type(!is_packed(spec.kv_format)   ? *spec.kv_dtype
                    : spec.q_dtype == DType::F16 ? DType::F16
                                                 : DType::BF16)),
        layout(static_cast<attn::CacheLayout>(spec.kv_layout)),
        page_size(count_if(b, spec.kv_layout == KvLayout::Paged, spec.page_size)),
        mx(spec.kv_dtype == DType::MXFP4),
        swizzled_scales(spec.v_scale_order == ScaleOrder::Swizzled),
        word_aligned(spec.kv_align == 4) {
    if (spec.kv_format != KvFormat::Plain) {
      format = b.getI32IntegerAttr(static_cast<int>(spec.kv_format));
    }
    if (spec.kv_scale == KvScale::Tensor) return;
    scale = attn::ScaleScopeAttr::get(b.getContext(), static_cast<attn::ScaleScope>(spec.kv_scale));
  }

  Type type;
  attn::CacheLayout layout;
  IntegerAttr page_size;
  bool mx, swizzled_scales, word_aligned;
  attn::ScaleScopeAttr scale;
  IntegerAttr format;
};

void build_attention(Builder& b, const Spec& spec, StringRef name) {
  const CacheAttributes cache(b, spec);
  const Expressions own(spec);
  auto op = attn::AttentionOp::create(
      b, name,
      spec.op == Op::Decode  ? attn::Phase::Decode
      : spec.op == Op::Index ? attn::Phase::Index
                             : attn::Phase::Prefill,
      spec.heads, spec.kv_heads, spec.head_dim, spec.v_head_dim, b.type(*spec.q_dtype), cache.type,
      b.type(spec.op == Op::Index ? DType::F32 : out_type(spec)), cache.layout, cache.page_size,
      count_if(b, spec.q_tokens > 1, spec.q_tokens), count_if(b, spec.split_k > 0, spec.split_k),
      spec.split_k == kSplitInvariant, cache.scale,
      count_if(b, spec.kv_layout == KvLayout::Ring && spec.sink_tokens > 0, spec.sink_tokens),
      cache.format, spec.sink_logits, spec.lse, spec.shared_prefix, IntegerAttr(), FloatAttr(),
      FloatAttr(), count_if(b, !own.inputs.empty(), static_cast<int>(own.inputs.size())),
      attn::TilesAttr(), attn::TilesAttr(), unless_float32(b, spec.sink_dtype),
      spec.extra_kv_format ? b.getI32IntegerAttr(static_cast<int>(*spec.extra_kv_format))
                           : IntegerAttr(),
      cache.mx, cache.swizzled_scales, cache.word_aligned);
  const bool has_mask = spec.causal || spec.window > 0 || spec.chunk > 0 || own.mask;
  if (has_mask && spec.kv_layout != KvLayout::Indexed) build_mask(b, op.getMask(), spec, own);
  if (spec.softcap > 0 || spec.alibi || own.score) build_score(b, op.getScore(), spec, own);
}

}  // namespace

OwningOpRef<ModuleOp> module_from_spec(MLIRContext& context, const Spec& spec) {
  context.loadDialect<attn::AttnDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  Builder b(module->getLoc(), module->getBody(), module->getBody()->end());
  const std::string name = "attngen_" + std::string(to_string(*spec.op));
  if (spec.op == Op::Merge) {
    attn::MergeOp::create(
        b, name, spec.heads, spec.v_head_dim, b.type(out_type(spec)), spec.lse,
        part_type(spec) == out_type(spec) ? TypeAttr() : TypeAttr::get(b.type(part_type(spec))));
  } else if (spec.op == Op::Append) {
    const CacheAttributes cache(b, spec);
    attn::AppendOp::create(b, name, spec.kv_heads, spec.head_dim, spec.v_head_dim,
                           b.type(spec.dtype), cache.type, cache.layout, cache.page_size,
                           cache.scale, cache.format, cache.mx, cache.swizzled_scales,
                           cache.word_aligned, count_if(b, spec.rope_dim > 0, spec.rope_dim),
                           count_if(b, spec.rope_dim > 0, spec.heads),
                           unless_float32(b, spec.rope_dtype), spec.rope == Rope::Interleaved);
  } else if (spec.op == Op::Calibrate) {
    const auto range = [](double value) { return APFloat(static_cast<float>(value)); };
    attn::CalibrateOp::create(b, name, spec.heads, spec.kv_heads, spec.head_dim, spec.v_head_dim,
                              b.type(spec.dtype), range(spec.k_range), range(spec.v_range),
                              range(spec.q_range), spec.kv_scale == KvScale::Head,
                              formats::describe(spec.kv_format).values_are_keys);
  } else {
    build_attention(b, spec, name);
  }
  return module;
}

}  // namespace attngen::codegen
