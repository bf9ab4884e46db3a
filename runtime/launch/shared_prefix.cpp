#include "runtime/launch/shared_prefix.h"

#include <bit>

#include "codegen/plan/plan_records.h"
#include "runtime/launch/attention.h"

namespace attngen::jit {
namespace {

using codegen::PrefixField;

Limits as_one_request(const Limits& limits) {
  return {.requests = 1, .tokens = limits.tokens, .max_kv_len = limits.max_kv_len};
}

std::int64_t field_address(std::int64_t record, PrefixField field) {
  return record + 4 * static_cast<std::int64_t>(field);
}

std::int64_t plan_address(const codegen::Grid& grid, std::int64_t record) {
  return record +
         static_cast<std::int64_t>(grid.prefix_plan_offset_bytes - grid.prefix_record_offset_bytes);
}

std::int64_t out_row_bytes(const Spec& spec) {
  return std::int64_t{spec.v_head_dim} * size_bytes(codegen::prefix_type(out_type(spec)));
}

}  // namespace

void make_room_for_prefix(const LoadedModule& module, const Limits& limits, codegen::Grid& grid) {
  const codegen::Grid first = grid_for(*module.prefix_pass, as_one_request(limits));
  const std::size_t rows = std::size_t{1} * limits.tokens * module.spec.heads;
  // The two kernels' parts are never in the workspace at the same time.
  grid.prefix_results_offset_bytes = std::max(grid.plan_offset_bytes, first.plan_offset_bytes);
  grid.plan_offset_bytes =
      grid.prefix_results_offset_bytes +
      codegen::round_up<std::size_t>(rows * (out_row_bytes(module.spec) + sizeof(float)),
                                     kBufferAlignment);
  grid.prefix_plan_offset_bytes = grid.plan_bytes;
  grid.plan_bytes += first.plan_bytes;
  grid.workspace_bytes = grid.plan_offset_bytes + grid.plan_bytes;
  grid.needs_workspace = true;
}

void plan_prefix(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
                 std::int64_t record, Stream stream) {
  const LoadedModule& pass = *module.prefix_pass;
  const Limits one = as_one_request(limits);
  const codegen::Grid first = grid_for(pass, one);
  AttentionParameters parameters{.q_start = field_address(record, PrefixField::FirstToken),
                                 .kv_len = field_address(record, PrefixField::Keys),
                                 .most_keys = kMaxCount};
  bind_plan(pass, first, one, plan_address(grid, record), parameters);
  enqueue_plan(pass, first, one, parameters, stream);
}

void attend_to_prefix(const LoadedModule& module, const codegen::Grid& grid, AttentionArgs args,
                      AttentionParameters& parameters, Stream stream) {
  if (args.limits.requests == 0) return;
  const std::int64_t heads = module.spec.heads;
  const std::int64_t row_bytes = out_row_bytes(module.spec);
  const std::int64_t out =
      parameters.part_statistics + static_cast<std::int64_t>(grid.prefix_results_offset_bytes);
  const std::int64_t lse = out + args.limits.tokens * heads * row_bytes;
  parameters.prefix_out = {
      .address = out, .row_stride = heads * row_bytes, .head_stride = row_bytes};
  parameters.prefix_lse = {.address = lse, .row_stride = heads * 4, .head_stride = 4};

  args.limits = as_one_request(args.limits);
  args.out = {std::bit_cast<void*>(out)};
  args.lse = {std::bit_cast<void*>(lse)};
  args.q_start =
      std::bit_cast<const std::int32_t*>(field_address(parameters.prefix, PrefixField::FirstToken));
  args.kv_len =
      std::bit_cast<const std::int32_t*>(field_address(parameters.prefix, PrefixField::Keys));
  args.q_len = args.shared_prefix_len = nullptr;
  args.sink_logits = args.out_scale = nullptr;
  args.plan = {std::bit_cast<void*>(plan_address(grid, parameters.prefix)),
               module.prefix_pass->plan_shape, args.limits};
  launch_attention(*module.prefix_pass, args, parameters.scale, stream);
}

}  // namespace attngen::jit
