#include "runtime/launch/plan.h"

#include <fmt/format.h>

#include "runtime/launch/named_inputs.h"
#include "runtime/launch/shared_prefix.h"

namespace attngen::jit {
namespace {

std::string describe(const Limits& limits) {
  const auto bound = [](int value) { return value == kNoBound ? "none" : std::to_string(value); };
  return fmt::format("requests={} tokens={} max_q_len={} max_kv_len={}", limits.requests,
                     limits.tokens, bound(limits.max_q_len), bound(limits.max_kv_len));
}

void require_attention(const Spec& spec) {
  if (is_attention(*spec.op) && spec.op != Op::Index) return;
  throw InvalidArgument(
      fmt::format("op={} has no plan; decode and prefill do", to_string(*spec.op)));
}

}  // namespace

std::uint64_t plan_shape(const LoadedModule& module) {
  const Spec& spec = module.spec;
  const codegen::WorkPlan& plan = *module.compiled->plan;
  const auto numbers = [](const codegen::Tiles& tiles) {
    return std::bit_cast<std::array<int, sizeof(tiles) / sizeof(int)>>(tiles);
  };
  return std::hash<std::string>()(fmt::format(
      "{} {} {} {} {}", module.prefix_pass ? module.prefix_pass->plan_shape : 0,
      to_string(Spec{.op = spec.op,
                     .heads = spec.heads,
                     .kv_heads = spec.kv_heads,
                     .causal = spec.causal,
                     .window = spec.window,
                     .sink_tokens = spec.sink_tokens,
                     .chunk = spec.chunk,
                     .split_k = plan.problem.split_k,
                     .mask = spec.mask}),
      fmt::join(numbers(plan.tiles), ","),
      fmt::join(numbers(plan.short_tiles.value_or(codegen::Tiles())), ","),
      fmt::join(std::array{module.occupancy.resident_blocks[0], module.occupancy.resident_blocks[1],
                           module.context.device, plan.most_parts().value_or(0),
                           spec.shared_prefix ? spec.page_size : 0},
                ",")));
}

codegen::Grid grid_for(const LoadedModule& module, Limits limits) {
  const Spec& spec = module.spec;
  if (spec.kv_layout == KvLayout::Indexed) {
    if ((limits.requests != 0 && limits.requests != limits.tokens) || limits.max_q_len > 1) {
      throw InvalidArgument(
          "kv_layout=indexed has no requests: leave out limits.requests and max_q_len");
    }
    limits.requests = limits.tokens;
    limits.max_q_len = 1;
  }
  check_range("limits.requests", limits.requests, 0, kMaxCount / spec.heads);
  check_range("limits.tokens", limits.tokens, 0, kMaxCount / spec.heads);
  const int most_queries = spec.op == Op::Decode ? spec.q_tokens : kMaxCount;
  if (limits.max_q_len == kNoBound) limits.max_q_len = most_queries;
  if (limits.max_kv_len == kNoBound) limits.max_kv_len = kMaxCount;
  check_range("limits.max_q_len", limits.max_q_len, 0, most_queries);
  check_range("limits.max_kv_len", limits.max_kv_len, 0, kMaxCount);
  codegen::Grid grid = module.compiled->plan->grid(limits, module.occupancy);
  if (const std::int64_t blocks =
          std::max({grid.most_items, grid.unplanned_blocks, grid.combine_blocks / 16});
      blocks > kMaxCount / 16) {
    throw InvalidArgument(
        fmt::format("these limits need {} blocks, which is more than {}; lower them, or split_k",
                    blocks, kMaxCount / 16));
  }
  if (module.prefix_pass) make_room_for_prefix(module, limits, grid);
  return grid;
}

void bind_plan(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
               std::int64_t address, AttentionParameters& parameters) {
  parameters.requests =
      module.spec.kv_layout == KvLayout::Indexed ? limits.tokens : limits.requests;
  parameters.tokens = limits.tokens;
  if (address == 0) return;
  parameters.sms = module.occupancy.sms;
  parameters.short_rows = grid.short_rows;
  parameters.short_len = grid.short_len;
  if (module.prefix_pass)
    parameters.prefix = address + static_cast<std::int64_t>(grid.prefix_record_offset_bytes);
  parameters.share = grid.shares[0];
  parameters.short_share = grid.shares[1];
  for (auto* share : {&parameters.share, &parameters.short_share}) {
    for (auto* array :
         {&share->stretches, &share->requests, &share->units, &share->cuts, &share->headers}) {
      *array += address;
    }
  }
}

void enqueue_plan(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
                  AttentionParameters& parameters, Stream stream) {
  enqueue(module, module.compiled->plan->plan_entry(), parameters.short_rows > 0 ? 2 : 1,
          parameters, stream);
  if (module.prefix_pass) plan_prefix(module, grid, limits, parameters.prefix, stream);
}

void check_plan_fits(const LoadedModule& module, const Plan& plan, const Limits& limits) {
  if (plan.shape != module.plan_shape) {
    throw InvalidArgument(
        "the plan was made by a kernel of another shape: the two must have the same op, heads, "
        "kv_heads, q_tokens, mask, split_k, shared_prefix, tiles, occupancy and device");
  }
  if (plan.limits == limits) return;
  throw InvalidArgument(fmt::format("the plan was made for {}, but the launch has {}",
                                    describe(plan.limits), describe(limits)));
}

std::size_t Kernel::plan_bytes(const Limits& limits) const {
  require_attention(module_->spec);
  return grid_for(*module_, limits).plan_bytes;
}

Plan Kernel::plan(const PlanArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  require_attention(spec);
  const codegen::Grid grid = grid_for(*module_, args.limits);
  if (args.buffer_bytes < grid.plan_bytes) {
    throw InvalidArgument(
        fmt::format("the plan's buffer is too small: it has {} bytes, and these limits need {}",
                    args.buffer_bytes, grid.plan_bytes));
  }
  AttentionParameters parameters{.most_keys = kMaxCount};
  const BoundTensors tensors(spec, args, {.has_requests = args.limits.requests > 0});
  tensors.fill(parameters);
  const auto bind_lists = [&](const auto& lists, bool is_extra, auto& cache) {
    check_list_width(spec, lists.kv_index_width, is_extra);
    cache.capacity = lists.kv_index_width;
    cache.table_start = tensors[of_source(Id::kv_index_start, is_extra)].address;
  };
  bind_lists(args, /*is_extra=*/false, parameters.cache);
  bind_lists(args.extra, /*is_extra=*/true, parameters.extra);
  bind_plan(*module_, grid, args.limits,
            address_of({"the plan's buffer", Need::Required}, args.buffer, kBufferAlignment),
            parameters);
  bind_named_inputs(module_->inputs, args.tensors, args.scalars,
                    parameters.tokens == 0 || parameters.requests == 0, parameters.inputs);
  parameters.input_count = static_cast<int>(module_->inputs.size());
  if (args.limits.tokens > 0) enqueue_plan(*module_, grid, args.limits, parameters, stream);
  return {args.buffer, module_->plan_shape, args.limits};
}

}  // namespace attngen::jit
