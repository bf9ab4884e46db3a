// The launches of append and calibrate.
#include "attngen/jit.h"
#include "codegen/plan/row_tiles.h"
#include "runtime/launch/check_contents.h"
#include "runtime/launch/launch.h"

namespace attngen::jit {
namespace {

codegen::RowFormat new_format(const Spec& spec) {
  return {codegen::unpacked(spec.kv_format), spec.dtype, spec.head_dim};
}

std::optional<std::int64_t> pool_slots(const Spec& spec, const AppendArgs& args) {
  if (args.pool_size == kNoBound) return std::nullopt;
  const int each = spec.kv_layout == KvLayout::Paged ? spec.page_size : std::max(args.capacity, 1);
  return std::int64_t{args.pool_size} * each;
}

template <class Args, class Parameters>
void bind_new_rows(const Spec& spec, const Args& args, Need slots, Parameters& parameters) {
  check_range("tokens", args.tokens, 0, kMaxCount / spec.heads);
  const bool empty = args.tokens == 0;
  const Need need = unless_empty(Need::Required, empty);
  SplitRows{{"k_new", need}, "k_new_rope", new_format(spec), spec.kv_heads}.bind(
      args.k_new, args.k_new_rope, parameters.k_new, parameters.k_new_rope);
  parameters.v_new = tensor_of(
      {"v_new", spec.kv_format == KvFormat::Plain ? need : Need::Unused, "kv_format=plain"},
      args.v_new, rows_shape(spec.kv_heads, spec.v_head_dim, spec.dtype));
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
  const Spec& spec = module_->spec;
  check_args_type(spec, "AppendArgs");
  codegen::AppendParameters<std::int64_t, std::int32_t, float> parameters;
  bind_new_rows(spec, args, Need::Required, parameters);
  parameters.cache =
      CacheTensors(spec, args.capacity, unless_empty(Need::Required, args.tokens == 0)).bind(args);
  parameters.saturated = address_of(
      {"saturated", is_fp8(*spec.kv_dtype) ? Need::Optional : Need::Unused, "an FP8 kv_dtype"},
      args.saturated, sizeof(*args.saturated));
  check_size("pool_size", args.pool_size);
  const std::optional<std::int64_t> slots = pool_slots(spec, args);
  parameters.pool_slots = slots.value_or(std::numeric_limits<std::int64_t>::max());
  if (args.tokens == 0) return;
  check_slots_if_asked(*module_, args, slots, stream);
  const int lanes = artifact().entry_points.front().threads / codegen::kAppendWarps;
  const DType stored =
      codegen::RowFormat(spec.kv_format, *spec.kv_dtype, spec.head_dim).parts[0].type;
  const codegen::AppendTiles tiles(new_format(spec), spec.head_dim, spec.v_head_dim, stored, lanes);
  enqueue(*module_, 0,
          codegen::ceil_div(args.tokens * spec.kv_heads, codegen::kAppendWarps * tiles.rows),
          parameters, stream);
}

void Kernel::launch(const CalibrateArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "CalibrateArgs");
  const Need q_scale = args.q.data != nullptr ? Need::Required
                       : args.tokens == 0     ? Need::Optional
                                              : Need::Unused;
  codegen::CalibrateParameters<std::int64_t, std::int32_t, float> parameters{
      .k_scale = address_of({"k_scale", Need::Required}, args.k_scale, sizeof(float)),
      .v_scale =
          address_of({"v_scale", required_if(spec.kv_format == KvFormat::Plain), "kv_format=plain"},
                     args.v_scale, sizeof(float)),
      .q_scale = address_of({"q_scale", q_scale, "q"}, args.q_scale, sizeof(float)),
      .calibrated =
          address_of({"calibrated", Need::Required}, args.calibrated, sizeof(std::int32_t))};
  SplitRows{{"q", args.q_rope.data != nullptr ? Need::Required : Need::Optional},
            "q_rope",
            new_format(spec),
            spec.heads}
      .bind(args.q, args.q_rope, parameters.q, parameters.q_rope);
  bind_new_rows(spec, args, Need::Optional, parameters);
  if (args.tokens > 0) enqueue(*module_, 0, 1, parameters, stream);
}

}  // namespace attngen::jit
