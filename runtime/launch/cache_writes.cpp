// The launches of append and calibrate.
#include "attngen/jit.h"
#include "codegen/plan/row_tiles.h"
#include "runtime/launch/launch.h"

namespace attngen::jit {
namespace {

template <class Args, class Parameters>
void bind_new_rows(const Spec& spec, const Args& args, Need slots, Parameters& parameters) {
  check_range("tokens", args.tokens, 0, kMaxCount / spec.heads);
  const bool empty = args.tokens == 0;
  const Need need = unless_empty(Need::Required, empty);
  parameters.k_new =
      tensor_of({"k_new", need}, args.k_new, rows_shape(spec.kv_heads, spec.head_dim, spec.dtype));
  parameters.v_new = tensor_of({"v_new", need}, args.v_new,
                               rows_shape(spec.kv_heads, spec.v_head_dim, spec.dtype));
  const int bytes = args.slots.data != nullptr ? args.slots.element_bytes : sizeof(std::int64_t);
  if (bytes != 4 && bytes != 8) {
    throw InvalidArgument("an entry of slots has " + std::to_string(bytes) +
                          " bytes, but must have 4 or 8");
  }
  parameters.slots = address_of({"slots", unless_empty(slots, empty)}, args.slots.data, bytes);
  parameters.slot_bytes = bytes;
  parameters.tokens = args.tokens;
}

}  // namespace

void Kernel::launch(const AppendArgs& args, Stream stream) const {
  check_args_type(spec_, "AppendArgs");
  codegen::AppendParameters<std::int64_t, std::int32_t, float> parameters;
  bind_new_rows(spec_, args, Need::Required, parameters);
  CacheTensors(spec_, args.capacity, args.tokens == 0).bind(args, parameters);
  parameters.saturated = address_of(
      {"saturated", is_fp8(*spec_.kv_dtype) ? Need::Optional : Need::Unused, "an FP8 kv_dtype"},
      args.saturated, sizeof(*args.saturated));
  if (args.tokens == 0) return;
  const int lanes = artifact().entry_points.front().threads / codegen::kAppendWarps;
  const codegen::AppendTiles tiles(spec_.kv_heads, spec_.head_dim, spec_.v_head_dim,
                                   *spec_.kv_dtype, lanes);
  enqueue(*module_, 0,
          codegen::ceil_div(args.tokens * tiles.warps_per_token, codegen::kAppendWarps), parameters,
          stream);
}

void Kernel::launch(const CalibrateArgs& args, Stream stream) const {
  check_args_type(spec_, "CalibrateArgs");
  const Need q_scale = args.q.data != nullptr ? Need::Required
                       : args.tokens == 0     ? Need::Optional
                                              : Need::Unused;
  codegen::CalibrateParameters<std::int64_t, std::int32_t, float> parameters{
      .q = tensor_of({"q", Need::Optional}, args.q,
                     rows_shape(spec_.heads, spec_.head_dim, spec_.dtype)),
      .k_scale = address_of({"k_scale", Need::Required}, args.k_scale, sizeof(float)),
      .v_scale = address_of({"v_scale", Need::Required}, args.v_scale, sizeof(float)),
      .q_scale = address_of({"q_scale", q_scale, "q"}, args.q_scale, sizeof(float)),
      .calibrated =
          address_of({"calibrated", Need::Required}, args.calibrated, sizeof(std::int32_t))};
  bind_new_rows(spec_, args, Need::Optional, parameters);
  if (args.tokens > 0) enqueue(*module_, 0, 1, parameters, stream);
}

}  // namespace attngen::jit
