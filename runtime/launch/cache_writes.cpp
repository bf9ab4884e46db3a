// The launches of append and calibrate.
#include "attngen/jit.h"
#include "codegen/plan/row_tiles.h"
#include "runtime/launch/check_contents.h"
#include "runtime/launch/launch.h"

namespace attngen::jit {
namespace {

std::optional<std::int64_t> pool_slots(const Spec& spec, const AppendArgs& args) {
  if (args.pool_size == kNoBound) return std::nullopt;
  const int each = spec.kv_layout == KvLayout::Paged
                       ? spec.page_size
                       : std::max({args.capacity, args.pool_page_size, 1});
  return std::int64_t{args.pool_size} * each;
}

template <class Args, class Parameters>
void bind_tensors(const Spec& spec, const Args& args, int capacity, int page_size,
                  Parameters& parameters) {
  check_range("tokens", args.tokens, 0, kMaxCount / spec.heads);
  check_capacity(spec, capacity, args.tokens > 0);
  BoundTensors(spec, args,
               {.tokens = args.tokens,
                .capacity = capacity,
                .has_keys = {args.tokens > 0},
                .pool_page_sizes = {page_size}})
      .fill(parameters);
  const int bytes = args.slots.data != nullptr ? args.slots.element_bytes : sizeof(std::int64_t);
  if (bytes != 4 && bytes != 8) {
    throw InvalidArgument("an entry of slots has " + std::to_string(bytes) +
                          " bytes, but must have 4 or 8");
  }
  address_of({"slots", Need::Optional}, args.slots.data, bytes);
  parameters.slot_bytes = bytes;
  parameters.tokens = args.tokens;
}

}  // namespace

void Kernel::launch(const AppendArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "AppendArgs");
  codegen::AppendParameters<std::int64_t, std::int32_t, float> parameters;
  const int page_size = checked_page_size(spec, args.pool_page_size, /*is_extra=*/false);
  bind_tensors(spec, args, args.capacity, page_size, parameters);
  parameters.cache.capacity = std::max(args.capacity, page_size);
  check_size("most_positions", args.most_positions, spec.rope != Rope::None, "a rope");
  parameters.most_positions = args.most_positions == kNoBound ? kMaxCount : args.most_positions;
  check_size("pool_size", args.pool_size);
  const std::optional<std::int64_t> slots = pool_slots(spec, args);
  parameters.pool_slots = slots.value_or(std::numeric_limits<std::int64_t>::max());
  if (args.tokens == 0) return;
  check_slots_if_asked(*module_, args, slots, stream);
  const int lanes = artifact().entry_points.front().threads / codegen::kAppendWarps;
  const codegen::AppendTiles tiles({spec.kv_format, spec.dtype, *spec.kv_dtype, spec.head_dim,
                                    spec.v_head_dim, spec.kv_align, spec.rope_dim},
                                   lanes);
  const auto blocks = [&](int heads, int rows) {
    return codegen::ceil_div(args.tokens * heads, codegen::kAppendWarps * rows);
  };
  enqueue(*module_, 0,
          blocks(spec.kv_heads, tiles.rows) +
              (args.q.data != nullptr ? blocks(spec.heads, tiles.queries.rows) : 0),
          parameters, stream);
}

void Kernel::launch(const CalibrateArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "CalibrateArgs");
  codegen::CalibrateParameters<std::int64_t, std::int32_t, float> parameters;
  bind_tensors(spec, args, 0, 0, parameters);
  if (args.tokens > 0) enqueue(*module_, 0, 1, parameters, stream);
}

}  // namespace attngen::jit
