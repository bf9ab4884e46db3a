#include "runtime/launch/launch.h"

#include <fmt/format.h>

namespace attngen::jit {

void check_args_type(const Spec& spec, std::string_view given) {
  const std::string_view wanted = spec.op == Op::Merge       ? "MergeArgs"
                                  : spec.op == Op::Append    ? "AppendArgs"
                                  : spec.op == Op::Calibrate ? "CalibrateArgs"
                                                             : "AttentionArgs";
  if (given == wanted) return;
  throw InvalidArgument(fmt::format("op={} takes {}, not {}", to_string(*spec.op), wanted, given));
}

void SplitRows::bind(const Input& rows, const Input& rope_rows, TensorParameter& to,
                     TensorParameter& rope_to) const {
  constexpr int kRopeBytes = 2 * codegen::kRopeColumns;
  const bool always_apart = format.format == KvFormat::Dsv4;
  const bool joined = format.has_rope_tensor() && !always_apart && rope_rows.data == nullptr;
  const auto shape = [&](int bytes) {
    return TensorShape{bytes, layout::copy_piece_bytes(bytes), heads, rows_per_outer};
  };
  to = tensor_of(main, rows, shape(format.main_bytes + (joined ? kRopeBytes : 0)));
  const Need need = !format.has_rope_tensor() || main.need == Need::Unused ? Need::Unused
                    : always_apart                                         ? main.need
                                                                           : Need::Optional;
  rope_to = tensor_of(
      {rope_name, need, "16-bit latent rows whose head_dim is a multiple of 64, from 128 on"},
      rope_rows, shape(kRopeBytes));
  if (!joined) return;
  rope_to = to;
  rope_to.address += format.main_bytes;
}

CacheTensors::CacheTensors(const Spec& spec, int capacity, Need need, bool is_extra)
    : spec_(spec), capacity_(capacity), need_(need), is_extra_(is_extra) {
  if (has_capacity(spec.kv_layout) && !is_extra) {
    check_range("capacity", capacity, need == Need::Required ? 1 : 0, kMaxCount);
    rows_per_outer_ = capacity;
  } else if (capacity != 0) {
    throw InvalidArgument(
        "capacity was given, but this kernel would ignore it: it needs kv_layout=dense or ring");
  }
  if (spec.kv_layout == KvLayout::Paged) rows_per_outer_ = spec.page_size;
}

CacheParameters CacheTensors::bind_inputs(const Input& k, const Input& v, const Input& k_rope,
                                          const Input& k_scale, const Input& v_scale) const {
  const bool latent = spec_.kv_format != KvFormat::Plain;
  const bool unused = need_ == Need::Unused;
  const char* const with_list = "kv_layout=indexed and extra_kv_index";
  CacheParameters cache{.capacity = capacity_};
  SplitRows{{name("extra_k"), need_, with_list},
            name("extra_k_rope"),
            {spec_.kv_format, *spec_.kv_dtype, spec_.head_dim},
            spec_.kv_heads,
            rows_per_outer_}
      .bind(k, k_rope, cache.k, cache.k_rope);
  TensorShape shape = rows_shape(spec_.kv_heads, spec_.v_head_dim, *spec_.kv_dtype);
  shape.rows_per_outer = rows_per_outer_;
  cache.v = tensor_of(
      {name("extra_v"), latent ? Need::Unused : need_, unused ? with_list : "kv_format=plain"}, v,
      shape);

  // A kernel with one source reads its scale even if there is no key.
  const bool by_key = spec_.kv_scale == KvScale::Token || spec_.kv_layout == KvLayout::Indexed;
  const Need need = unused || !is_fp8(*spec_.kv_dtype) ? Need::Unused
                    : by_key                           ? need_
                                                       : Need::Required;
  const char* const with_fp8 = unused ? with_list : "an FP8 kv_dtype";
  cache.k_scale = scales({name("extra_k_scale"), need, with_fp8}, k_scale);
  cache.v_scale = scales(
      {name("extra_v_scale"), latent ? Need::Unused : need, latent ? "kv_format=plain" : with_fp8},
      v_scale);
  if (latent) cache.v_scale = cache.k_scale;
  return cache;
}

TensorParameter CacheTensors::scales(const Argument& argument, const Input& tensor) const {
  TensorShape shape = lse_shape(spec_.kv_heads);
  shape.rows_per_outer = rows_per_outer_;
  if (spec_.kv_scale == KvScale::Token) return tensor_of(argument, tensor, shape);
  if (!tensor.stride_bytes.empty()) {
    throw InvalidArgument(
        fmt::format("{} has strides, but this kernel would ignore them: it needs kv_scale=token",
                    argument.name));
  }
  return {.address = address_of(argument, tensor.data, shape.alignment),
          .head_stride = spec_.kv_scale == KvScale::Head ? shape.alignment : 0};
}

}  // namespace attngen::jit
