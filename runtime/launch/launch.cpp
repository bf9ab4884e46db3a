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

CacheTensors::CacheTensors(const Spec& spec, int capacity, bool empty)
    : spec_(spec), empty_(empty) {
  if (has_capacity(spec.kv_layout)) {
    check_range("capacity", capacity, empty ? 0 : 1, kMaxCount);
    rows_per_outer_ = capacity;
  } else if (capacity != 0) {
    throw InvalidArgument(
        "capacity was given, but this kernel would ignore it: it needs kv_layout=dense or ring");
  }
  if (spec.kv_layout == KvLayout::Paged) rows_per_outer_ = spec.page_size;
}

TensorParameter CacheTensors::rows(const char* name, const void* data, const Strides& strides,
                                   int columns) const {
  TensorShape shape = rows_shape(spec_.kv_heads, columns, *spec_.kv_dtype);
  shape.rows_per_outer = rows_per_outer_;
  return tensor_of({name, unless_empty(Need::Required, empty_)}, data, strides, shape);
}

TensorParameter CacheTensors::scales(const char* name, const void* data,
                                     const Strides& strides) const {
  const bool per_token = spec_.kv_scale == KvScale::Token;
  if (!per_token && !strides.empty()) {
    throw InvalidArgument(fmt::format(
        "{} has strides, but this kernel would ignore them: it needs kv_scale=token", name));
  }
  TensorShape shape = lse_shape(spec_.kv_heads);
  shape.rows_per_outer = rows_per_outer_;
  const Need need = unless_empty(required_if(is_fp8(*spec_.kv_dtype)), per_token && empty_);
  return tensor_of({name, need, "an FP8 kv_dtype"}, data, strides, shape);
}

}  // namespace attngen::jit
