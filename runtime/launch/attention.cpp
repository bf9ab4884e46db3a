// The launches of decode, prefill and merge: check the arguments, size the grid, enqueue.
#include "runtime/launch/attention.h"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cmath>

#include "attngen/jit.h"
#include "runtime/launch/check_contents.h"
#include "runtime/launch/named_inputs.h"
#include "runtime/launch/shared_prefix.h"
#include "runtime/support/warn.h"

namespace attngen::jit {
namespace {

using MergeParameters = codegen::MergeParameters<std::int64_t, std::int32_t, float>;

/// A ring that has wrapped must still hold every key that the longest request's first query sees.
void check_ring(const Spec& spec, const AttentionArgs& args) {
  const Limits& limits = args.limits;
  const bool never_wraps = limits.max_kv_len != kNoBound && limits.max_kv_len <= args.capacity;
  if (spec.kv_layout != KvLayout::Ring || never_wraps) return;
  const int most_queries = spec.op == Op::Decode ? spec.q_tokens : limits.tokens;
  const int queries =
      std::min(limits.tokens, limits.max_q_len == kNoBound ? most_queries : limits.max_q_len);
  const std::int64_t needed = std::int64_t{spec.sink_tokens} + spec.window + queries - 1;
  if (args.capacity >= needed) return;
  throw InvalidArgument(fmt::format(
      "capacity={}: a ring with {} sink tokens, a window of {} and up to {} query tokens needs {}",
      args.capacity, spec.sink_tokens, spec.window, queries, needed));
}

/// A source with only empty lists needs no pool.
void check_lists(const Spec& spec, const auto& source, const Limits& limits, bool is_extra) {
  const bool indexed = spec.kv_layout == KvLayout::Indexed;
  const char* const name = name_of(of_source(Id::kv_index, is_extra));
  const int width = source.kv_index_width;
  const bool has_starts = source.kv_index_start != nullptr;
  check_list_width(spec, width, is_extra);
  if (!indexed) return;
  if (width > 0 && limits.tokens > 0) address_of({name, Need::Required}, source.kv_index.data, 1);
  if (source.kv_index.data != nullptr
          ? (width > 0) == has_starts
          : !is_extra && width == 0 && !has_starts && limits.tokens > 0 && limits.max_kv_len != 0 &&
                source.k.data != nullptr) {
    throw InvalidArgument(
        fmt::format("{0} needs either {0}_width or, if it is flat, {0}_start", name));
  }
}

void check_extra_has_lists(const ExtraSource& extra, const tensors::Given& given) {
  if (extra.kv_index_width > 0 || extra.kv_index_start != nullptr) return;
  for (std::size_t id = index_of(Id::extra_k); id < given.size(); ++id) {
    if (!given[id]) continue;
    throw InvalidArgument(
        fmt::format("{} was given, but this kernel would ignore it: it needs extra_kv_index",
                    tensors::kNames[id]));
  }
}

/// See CacheParameters::page_factor.
void bind_pool_pages(int page_size, bool has_one_page, auto& cache) {
  cache.page_shift = 31 + std::bit_width(static_cast<unsigned>(page_size - 1));
  cache.page_factor = static_cast<std::int32_t>(
      codegen::ceil_div<std::int64_t>(std::int64_t{1} << cache.page_shift, page_size));
  for (auto* tensor : {&cache.k, &cache.v, &cache.k_rope, &cache.k_scale, &cache.v_scale,
                       &cache.k_block_scale, &cache.v_block_scale}) {
    tensor->outer_stride -= page_size * tensor->row_stride;
    if (has_one_page) tensor->outer_stride = 0;
    check_range("in an indexed pool, the gap in bytes after a page's rows", tensor->outer_stride, 0,
                std::numeric_limits<std::uint32_t>::max());
  }
}

void bind_tensors(const Spec& spec, const AttentionArgs& args, AttentionParameters& parameters) {
  const bool indexed = spec.kv_layout == KvLayout::Indexed;
  const Limits& limits = args.limits;
  const bool has_keys =
      indexed ? args.kv_index.data != nullptr : limits.requests > 0 && limits.max_kv_len != 0;
  check_capacity(spec, args.capacity, has_keys);
  if (has_keys) check_ring(spec, args);
  check_lists(spec, args, limits, /*is_extra=*/false);
  check_lists(spec, args.extra, limits, /*is_extra=*/true);
  if (spec.kv_layout == KvLayout::Paged && args.page_table.data != nullptr &&
      args.page_table.stride_bytes.empty() == (args.page_start == nullptr)) {
    throw InvalidArgument("page_table needs either its row stride or, if it is flat, page_start");
  }
  const std::array page_sizes = {
      checked_page_size(spec, args.pool_page_size, /*is_extra=*/false),
      checked_page_size(spec, args.extra.pool_page_size, /*is_extra=*/true)};
  const BoundTensors tensors(spec, args,
                             {.tokens = limits.tokens,
                              .capacity = args.capacity,
                              .list_widths = {args.kv_index_width, args.extra.kv_index_width},
                              .has_keys = {has_keys, args.extra.kv_index.data != nullptr},
                              .has_requests = limits.requests > 0,
                              .pool_page_sizes = page_sizes,
                              .logit_columns = args.logit_columns});
  check_extra_has_lists(args.extra, tensors.given());
  tensors.fill(parameters);
  parameters.cache.table = tensors[indexed ? Id::kv_index : Id::page_table];
  parameters.cache.table_start = tensors[indexed ? Id::kv_index_start : Id::page_start].address;
  parameters.cache.capacity = indexed ? args.kv_index_width : args.capacity;
  parameters.extra.table = tensors[Id::extra_kv_index];
  parameters.extra.table_start = tensors[Id::extra_kv_index_start].address;
  parameters.extra.capacity = args.extra.kv_index_width;
  if (page_sizes[0] > 0) bind_pool_pages(page_sizes[0], args.pool_size == 1, parameters.cache);
  if (page_sizes[1] > 0)
    bind_pool_pages(page_sizes[1], args.extra.pool_size == 1, parameters.extra);
  if (const auto stride = args.q_scale_stride_bytes) {
    if (args.q_scale == nullptr || *stride % std::int64_t{sizeof(float)} != 0) {
      throw InvalidArgument(fmt::format(
          "q_scale_stride_bytes={}: it must be a multiple of 4, and come with q_scale", *stride));
    }
    parameters.q_scale.head_stride = *stride;
  }
  if (spec.op != Op::Index && !formats::describe(spec.kv_format).values_are_keys) return;
  for (auto* cache : {&parameters.cache, &parameters.extra}) cache->v_scale = cache->k_scale;
}

void bind_sizes(const Spec& spec, const AttentionArgs& args, AttentionParameters& parameters) {
  const bool paged = spec.kv_layout == KvLayout::Paged;
  check_size("page_table_width", args.page_table_width, paged, "kv_layout=paged");
  check_size("pool_size", args.pool_size);
  check_size("kv_index_entries", args.kv_index_entries, args.kv_index_start != nullptr,
             "kv_index_start");
  check_size("extra_pool_size", args.extra.pool_size, spec.kv_layout == KvLayout::Indexed,
             "kv_layout=indexed");
  check_size("extra_kv_index_entries", args.extra.kv_index_entries,
             args.extra.kv_index_start != nullptr, "extra_kv_index_start");
  if (has_capacity(spec.kv_layout) && args.pool_size > 0 && args.pool_size < args.limits.requests) {
    throw InvalidArgument(fmt::format("pool_size={}: k must hold all {} requests", args.pool_size,
                                      args.limits.requests));
  }
  std::int64_t most_keys = kMaxCount;
  if (args.page_table_width != kNoBound) {
    most_keys = std::int64_t{args.page_table_width} * spec.page_size;
  }
  if (spec.kv_layout == KvLayout::Dense) most_keys = args.capacity;
  if (args.pool_size == 0 && spec.kv_layout != KvLayout::Indexed) most_keys = 0;
  check_range("logit_columns", args.logit_columns, 0, spec.op == Op::Index ? kMaxCount : 0);
  parameters.logit_columns = args.logit_columns;
  if (spec.op == Op::Index) most_keys = std::min<std::int64_t>(most_keys, args.logit_columns);
  parameters.most_keys = static_cast<std::int32_t>(std::min<std::int64_t>(most_keys, kMaxCount));
  parameters.pool_rows =
      args.pool_size != kNoBound ? args.pool_size : std::numeric_limits<std::int32_t>::max();
}

void check_token_strides(const codegen::WorkPlan& plan, const AttentionParameters& parameters) {
  if (plan.problem.kv_layout == KvLayout::Paged) {
    constexpr std::int64_t kMost = std::numeric_limits<std::uint32_t>::max();
    check_range("k_scale's stride between pages", parameters.cache.k_scale.outer_stride, 0, kMost);
    check_range("v_scale's stride between pages", parameters.cache.v_scale.outer_stride, 0, kMost);
    for (const auto* scales : {&parameters.cache.k_block_scale, &parameters.cache.v_block_scale})
      check_range("a block scale's stride between pages", scales->outer_stride, 0, kMost);
  }
  if (const auto most = plan.most_token_stride_bytes) {
    check_range("on this target, k_rope's stride between tokens",
                parameters.cache.k_rope.row_stride, 0, *most);
    for (const auto* scales : {&parameters.cache.k_block_scale, &parameters.cache.v_block_scale}) {
      check_range("on this target, a block scale's stride between tokens", scales->row_stride, 0,
                  *most);
    }
    check_range("on this target, k's stride between tokens", parameters.cache.k.row_stride, 0,
                *most);
    check_range("on this target, v's stride between tokens", parameters.cache.v.row_stride, 0,
                *most);
  }
}

void warn_of_refused_map(const char* name, const driver::TensorBoxes& tensor) {
  static std::atomic_flag warned;  // So that later launches allocate nothing.
  if (warned.test_and_set()) return;
  const auto [token, head, outer] = tensor.stride_bytes;
  support::warn_once(
      "tensor map",
      fmt::format(
          "the driver has no tensor map for {}, with strides of {} bytes between tokens, {} "
          "between heads and {} between pages or requests, so it is copied by rows, which "
          "is slower. A map needs strides above 0 and below 2^40",
          name, token, head, outer));
}

/// False if the kernel takes none, or if no map can describe the strides. It then copies by rows.
bool encode_maps(const LoadedModule& module, const AttentionParameters& parameters,
                 std::array<driver::TensorMap, 2>& maps) {
  const codegen::WorkPlan& plan = *module.compiled->plan;
  const codegen::Problem& problem = plan.problem;
  const auto encode = [&](const char* name, const TensorParameter& tensor, int columns,
                          codegen::Box box, driver::TensorMap& map) {
    if (box.rows == 0 || tensor.address == 0) return false;
    // The pool's size is unknown. The kernel asks only for boxes of visible keys, which lie inside.
    constexpr std::uint64_t kAny = std::numeric_limits<std::int32_t>::max();
    const bool has_outer = problem.kv_layout != KvLayout::Ragged;
    const driver::TensorBoxes boxes{
        .address = tensor.address,
        .element_bytes = size_bytes(problem.kv_type),
        .extents = {static_cast<std::uint64_t>(columns),
                    problem.page_size > 0 ? problem.page_size : kAny,
                    static_cast<std::uint64_t>(problem.kv_heads), has_outer ? kAny : 1},
        .stride_bytes = {tensor.row_stride, tensor.head_stride,
                         has_outer ? tensor.outer_stride : tensor.row_stride},
        .box_row_bytes = box.row_bytes,
        .box_rows = box.rows};
    if (module.driver->encode_map(module.context, boxes, map)) return true;
    warn_of_refused_map(name, boxes);
    return false;
  };
  return encode("k", parameters.cache.k, problem.head_dim, plan.key_box, maps[0]) &&
         encode("v", parameters.cache.v, problem.v_head_dim, plan.value_box, maps[1]);
}

void warn_of_no_workspace() {
  static std::atomic_flag warned;  // So that later launches allocate nothing.
  if (warned.test_and_set()) return;
  support::warn_once("no workspace",
                     "a launch has neither a plan nor the workspace to make one in, so its work is "
                     "not balanced, which "
                     "may be slower. workspace_bytes gives the size that it would use");
}

/// Gives the address of the plan: the caller's, room for the launch's own, or 0.
std::int64_t bind_workspace(const codegen::Grid& grid, const AttentionArgs& args,
                            AttentionParameters& parameters) {
  const bool has_plan = args.plan.data != nullptr;
  if (!has_plan && !grid.needs_workspace &&
      (args.workspace_bytes < grid.workspace_bytes || grid.workspace_bytes == 0)) {
    if (grid.workspace_bytes > 0 && args.limits.tokens > 0) warn_of_no_workspace();
    return 0;
  }
  const std::size_t needed = has_plan ? grid.plan_offset_bytes : grid.workspace_bytes;
  if (args.workspace_bytes < needed) {
    throw InvalidArgument(
        fmt::format("the workspace is too small: it has {} bytes, and these limits need {}",
                    args.workspace_bytes, grid.workspace_bytes));
  }
  const std::int64_t address =
      address_of({"workspace", required_unless(needed == 0)}, args.workspace, kBufferAlignment);
  parameters.part_statistics = address;
  parameters.part_out = address + static_cast<std::int64_t>(grid.out_offset_bytes);
  return has_plan ? address_of({"plan", Need::Required}, args.plan.data, kBufferAlignment)
                  : address + static_cast<std::int64_t>(grid.plan_offset_bytes);
}

float checked_scale(double scale) {
  if (scale > 0 && std::isnormal(static_cast<float>(scale))) return static_cast<float>(scale);
  throw InvalidArgument(
      fmt::format("scale={}: it must be positive and finite as a float32", scale));
}

void bind_separate_parts(const Spec& spec, const MergeArgs& args, MergeParameters& parameters) {
  if (args.parts != 0 || args.out_parts.data != nullptr || args.lse_parts.data != nullptr) {
    throw InvalidArgument("give either separate_parts, or parts with out_parts and lse_parts");
  }
  const std::span<const MergePart> parts = args.separate_parts;
  check_range("the size of separate_parts", std::ssize(parts), 1, kMaxSeparateParts);
  const Need need = required_unless(args.tokens == 0);
  const Spec part{.heads = spec.heads, .v_head_dim = spec.v_head_dim, .out_dtype = part_type(spec)};
  const tensors::Shape out = shape_of(Id::out, part, {});
  const tensors::Shape lse = shape_of(Id::lse, spec, {});
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parameters.outs[i] = tensor_of({"a part's out", need}, parts[i].out, out, {});
    parameters.lses[i] = tensor_of({"a part's lse", need}, parts[i].lse, lse, {});
  }
  parameters.parts = static_cast<std::int32_t>(parts.size());
}

/// The kernel loads parts in pairs, so the entries past the end repeat the last.
void list_first_parts(bool are_stacked, MergeParameters& parameters) {
  const auto of_stack = [](TensorParameter stack, int part) {
    stack.address += part * stack.outer_stride;
    return stack;
  };
  for (int i = 0; i < kMaxSeparateParts && parameters.parts > 0; ++i) {
    const int part = std::min(i, parameters.parts - 1);
    parameters.outs[i] = are_stacked ? of_stack(parameters.out_parts, part) : parameters.outs[part];
    parameters.lses[i] = are_stacked ? of_stack(parameters.lse_parts, part) : parameters.lses[part];
  }
}

}  // namespace

void launch_attention(const LoadedModule& module, const AttentionArgs& args, double scale,
                      Stream stream) {
  const Spec& spec = module.spec;
  const codegen::WorkPlan& work = *module.compiled->plan;
  const codegen::Grid grid = grid_for(module, args.limits);
  const bool empty = args.limits.tokens == 0;
  if (args.scale && spec.op == Op::Index)
    throw InvalidArgument("op=index takes no scale; put it into weights");
  AttentionParameters parameters{.scale = checked_scale(args.scale.value_or(scale))};
  bind_tensors(spec, args, parameters);
  bind_sizes(spec, args, parameters);
  check_token_strides(work, parameters);
  if (args.plan.data != nullptr) check_plan_fits(module, args.plan, args.limits);
  const std::int64_t plan = bind_workspace(grid, args, parameters);
  bind_plan(module, grid, args.limits, plan, parameters);
  bind_named_inputs(module.inputs, args.tensors, args.scalars, empty || parameters.requests == 0,
                    parameters.inputs);
  parameters.input_count = static_cast<int>(module.inputs.size());
  if (empty) return;
  check_contents_if_asked(module, args, grid, stream);
  std::array<driver::TensorMap, 2> maps{};
  parameters.has_maps = encode_maps(module, parameters, maps) ? 1 : 0;
  if (plan == 0) return enqueue(module, 0, grid.unplanned_blocks, parameters, stream, maps);

  if (args.plan.data == nullptr) enqueue_plan(module, grid, args.limits, parameters, stream);
  if (module.prefix_pass) attend_to_prefix(module, grid, args, parameters, stream);
  enqueue(module, 0, parameters.share.blocks, parameters, stream, maps);
  if (grid.short_rows > 0) {
    std::swap(parameters.share, parameters.short_share);
    enqueue(module, work.short_entry(), parameters.share.blocks, parameters, stream);
    std::swap(parameters.share, parameters.short_share);
  }
  if (grid.combine_blocks > 0) {
    enqueue(module, codegen::WorkPlan::kCombineEntry, grid.combine_blocks, parameters, stream);
  }
}

std::size_t Kernel::workspace_bytes(const Limits& limits) const {
  const Spec& spec = module_->spec;
  return is_attention(*spec.op) ? grid_for(*module_, limits).workspace_bytes : 0;
}

void Kernel::launch(const AttentionArgs& args, Stream stream) const {
  check_args_type(module_->spec, "AttentionArgs");
  launch_attention(*module_, args, scale_, stream);
}

void Kernel::launch(const MergeArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "MergeArgs");
  check_range("tokens", args.tokens, 0, kMaxCount / spec.heads);
  check_range("parts", args.parts, 0, kMaxCount);
  MergeParameters parameters{.parts = args.parts, .tokens = args.tokens};
  const bool are_stacked = args.separate_parts.empty();
  BoundTensors(spec, args, {.tokens = args.tokens, .has_parts = are_stacked && args.tokens > 0})
      .fill(parameters);
  if (!are_stacked) bind_separate_parts(spec, args, parameters);
  list_first_parts(are_stacked, parameters);
  if (args.tokens == 0) return;
  enqueue(*module_, 0, codegen::ceil_div(args.tokens * spec.heads, codegen::kMergeWarps),
          parameters, stream);
}

}  // namespace attngen::jit
