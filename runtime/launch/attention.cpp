// The launches of decode, prefill and merge: check the arguments, size the grid, enqueue.
#include <fmt/format.h>

#include <atomic>
#include <cmath>

#include "attngen/jit.h"
#include "runtime/launch/check_contents.h"
#include "runtime/launch/launch.h"
#include "runtime/launch/named_inputs.h"
#include "runtime/support/warn.h"

namespace attngen::jit {
namespace {

using AttentionParameters = codegen::AttentionParameters<std::int64_t, std::int32_t, float>;
using MergeParameters = codegen::MergeParameters<std::int64_t, std::int32_t, float>;

constexpr int kIndexBytes = 4;
constexpr int kWorkspaceAlignment = 16;

codegen::Grid grid_for(const LoadedModule& module, const Spec& spec, Limits limits) {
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
  const codegen::Grid grid = module.compiled->plan->grid(limits, module.resident_blocks);
  if (const std::int64_t blocks = std::max(grid.blocks, grid.part_slots); blocks > kMaxCount / 16) {
    throw InvalidArgument(
        fmt::format("these limits need {} blocks, which is more than {}; lower them, or split_k",
                    blocks, kMaxCount / 16));
  }
  return grid;
}

template <class Args, class Parameters>
void bind_outputs(const Spec& spec, const Args& args, bool empty, Parameters& parameters) {
  parameters.out = tensor_of({"out", unless_empty(Need::Required, empty)}, args.out,
                             rows_shape(spec.heads, spec.v_head_dim, spec.dtype));
  parameters.lse = tensor_of({"lse", unless_empty(required_if(spec.lse), empty), "lse=true"},
                             args.lse, lse_shape(spec.heads));
}

/// A ring that has wrapped must still hold every key that the longest request's first query sees.
void check_capacity(const Spec& spec, const AttentionArgs& args) {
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

/// One source of an indexed cache. A source with only empty lists needs no pool.
CacheParameters bind_source(const Spec& spec, const auto& source, const Limits& limits,
                            bool is_extra) {
  const bool indexed = spec.kv_layout == KvLayout::Indexed;
  const bool has_lists = source.kv_index_start != nullptr || source.kv_index_width > 0;
  const bool lists_rows = source.kv_index.data != nullptr;
  const CacheTensors tensors(spec, 0,
                             !indexed || (is_extra && !has_lists && !lists_rows)
                                 ? Need::Unused
                                 : unless_empty(Need::Required, !lists_rows),
                             is_extra);
  CacheParameters cache = tensors.bind(source);
  const Need list = indexed ? Need::Optional : Need::Unused;
  const int width = source.kv_index_width;
  check_range(tensors.name("extra_kv_index_width"), width, 0, indexed ? kMaxCount / 2 : 0);
  cache.capacity = width;
  cache.table_start = address_of({tensors.name("extra_kv_index_start"), list, "kv_layout=indexed"},
                                 source.kv_index_start, kIndexBytes);
  const bool needs_rows = width > 0 && limits.tokens > 0;
  cache.table = tensor_of(
      {tensors.name("extra_kv_index"), needs_rows ? Need::Required : list, "kv_layout=indexed"},
      source.kv_index, {width * kIndexBytes, kIndexBytes, 0});
  if (lists_rows ? (width > 0) == (source.kv_index_start != nullptr)
                 : !is_extra && !has_lists && limits.tokens > 0 && limits.max_kv_len != 0 &&
                       source.k.data != nullptr) {
    throw InvalidArgument(fmt::format("{0} needs either {0}_width or, if it is flat, {0}_start",
                                      tensors.name("extra_kv_index")));
  }
  return cache;
}

void bind_cache(const Spec& spec, const AttentionArgs& args, AttentionParameters& parameters) {
  const bool paged = spec.kv_layout == KvLayout::Paged;
  const bool indexed = spec.kv_layout == KvLayout::Indexed;
  const bool no_requests = args.limits.requests == 0;
  const bool no_keys = no_requests || args.limits.max_kv_len == 0;
  const CacheTensors tensors(spec, args.capacity, unless_empty(Need::Required, no_keys));
  if (!indexed && (args.kv_index.data != nullptr || args.kv_index_start != nullptr ||
                   args.kv_index_width != 0)) {
    throw InvalidArgument(
        "kv_index was given, but this kernel would ignore it: it needs kv_layout=indexed");
  }
  parameters.cache =
      indexed ? bind_source(spec, args, args.limits, /*is_extra=*/false) : tensors.bind(args);
  parameters.extra = bind_source(spec, args.extra, args.limits, /*is_extra=*/true);
  if (!no_keys) check_capacity(spec, args);

  const char* const with_requests = "a kv_layout other than indexed";
  parameters.q_start =
      address_of({"q_start", required_if(!indexed), with_requests}, args.q_start, kIndexBytes);
  parameters.q_len = address_of({"q_len", indexed ? Need::Unused : Need::Optional, with_requests},
                                args.q_len, kIndexBytes);
  parameters.kv_len =
      address_of({"kv_len", unless_empty(required_if(!indexed), no_requests), with_requests},
                 args.kv_len, kIndexBytes);
  const Need starts = spec.kv_layout == KvLayout::Dense
                          ? Need::Optional
                          : required_if(spec.kv_layout == KvLayout::Ragged);
  parameters.kv_start =
      address_of({"kv_start", unless_empty(starts, no_requests), "kv_layout=ragged or dense"},
                 args.kv_start, kIndexBytes);
  const std::int64_t page_start =
      address_of({"page_start", paged ? Need::Optional : Need::Unused, "kv_layout=paged"},
                 args.page_start, kIndexBytes);
  const TensorParameter page_table =
      tensor_of({"page_table", unless_empty(required_if(paged), no_keys), "kv_layout=paged"},
                args.page_table, {0, kIndexBytes, 0});
  if (args.page_table.data != nullptr &&
      args.page_table.stride_bytes.empty() == (args.page_start == nullptr)) {
    throw InvalidArgument("page_table needs either its row stride or, if it is flat, page_start");
  }
  if (!paged) return;
  parameters.cache.table = page_table;
  parameters.cache.table_start = page_start;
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
  parameters.most_keys = static_cast<std::int32_t>(std::min<std::int64_t>(most_keys, kMaxCount));
  parameters.pool_rows =
      args.pool_size != kNoBound ? args.pool_size : std::numeric_limits<std::int32_t>::max();
}

void check_token_strides(const codegen::WorkPlan& plan, const AttentionParameters& parameters) {
  if (plan.problem.kv_layout == KvLayout::Paged) {
    constexpr std::int64_t kMost = std::numeric_limits<std::uint32_t>::max();
    check_range("k_scale's stride between pages", parameters.cache.k_scale.outer_stride, 0, kMost);
    check_range("v_scale's stride between pages", parameters.cache.v_scale.outer_stride, 0, kMost);
  }
  if (const auto most = plan.most_token_stride_bytes) {
    check_range("on this target, k_rope's stride between tokens",
                parameters.cache.k_rope.row_stride, 0, *most);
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

void bind_workspace(const codegen::Grid& grid, const AttentionArgs& args,
                    AttentionParameters& parameters) {
  if (args.workspace_bytes < grid.workspace_bytes) {
    throw InvalidArgument(
        fmt::format("the workspace is too small: it has {} bytes, and these limits need {}",
                    args.workspace_bytes, grid.workspace_bytes));
  }
  const std::int64_t address =
      address_of({"workspace", unless_empty(Need::Required, grid.workspace_bytes == 0)},
                 args.workspace, kWorkspaceAlignment);
  parameters.part_headers = address;
  parameters.part_statistics = address + static_cast<std::int64_t>(grid.statistics_offset_bytes);
  parameters.part_out = address + static_cast<std::int64_t>(grid.out_offset_bytes);
  parameters.part_slots = static_cast<std::int32_t>(grid.part_slots);
  parameters.most_parts = grid.most_parts;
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
  const Need need = unless_empty(Need::Required, args.tokens == 0);
  const auto bind = [&](std::size_t index, TensorParameter part, TensorParameter& common) {
    if (index > 0 &&
        (part.row_stride != common.row_stride || part.head_stride != common.head_stride)) {
      throw InvalidArgument(
          fmt::format("separate_parts[{}] has other strides than the first part", index));
    }
    common = {.row_stride = part.row_stride, .head_stride = part.head_stride};
    return part.address;
  };
  // The kernel loads parts in pairs, so the entries past the end repeat the last.
  for (std::size_t i = 0; i < kMaxSeparateParts; ++i) {
    const MergePart& part = parts[std::min(i, parts.size() - 1)];
    parameters.out_offsets[i] = bind(i,
                                     tensor_of({"a part's out", need}, part.out,
                                               rows_shape(spec.heads, spec.v_head_dim, spec.dtype)),
                                     parameters.out_parts);
    parameters.lse_offsets[i] =
        bind(i, tensor_of({"a part's lse", need}, part.lse, lse_shape(spec.heads)),
             parameters.lse_parts);
  }
  parameters.parts = static_cast<std::int32_t>(parts.size());
}

void bind_stacked_parts(const Spec& spec, const MergeArgs& args, MergeParameters& parameters) {
  check_range("parts", args.parts, 0, kMaxCount);
  const auto stacked = [&](const char* name, const Input& tensor, TensorShape shape) {
    shape.rows_per_outer = args.tokens;
    return tensor_of({name, unless_empty(Need::Required, args.tokens == 0)}, tensor, shape);
  };
  parameters.out_parts =
      stacked("out_parts", args.out_parts, rows_shape(spec.heads, spec.v_head_dim, spec.dtype));
  parameters.lse_parts = stacked("lse_parts", args.lse_parts, lse_shape(spec.heads));
  parameters.parts = args.parts;
}

}  // namespace

std::size_t Kernel::workspace_bytes(const Limits& limits) const {
  const Spec& spec = module_->spec;
  return is_attention(*spec.op) ? grid_for(*module_, spec, limits).workspace_bytes : 0;
}

void Kernel::launch(const AttentionArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "AttentionArgs");
  const codegen::Grid grid = grid_for(*module_, spec, args.limits);
  const bool empty = args.limits.tokens == 0;
  AttentionParameters parameters{
      .q_scale = address_of({"q_scale", required_if(is_fp8(*spec.q_dtype) && !packs_queries(spec)),
                             "FP8 queries that are not packed"},
                            args.q_scale, 4),
      .sink_logits = address_of({"sink_logits", required_if(spec.sink_logits), "sink_logits=true"},
                                args.sink_logits, 4),
      .alibi_slopes =
          address_of({"alibi_slopes", required_if(spec.alibi), "alibi=true"}, args.alibi_slopes, 4),
      .requests = spec.kv_layout == KvLayout::Indexed ? args.limits.tokens : args.limits.requests,
      .tokens = args.limits.tokens,
      .scale = checked_scale(args.scale.value_or(scale_))};
  SplitRows{{"q", unless_empty(Need::Required, empty)},
            "q_rope",
            module_->compiled->plan->problem.query_format(),
            spec.heads}
      .bind(args.q, args.q_rope, parameters.q, parameters.q_rope);
  bind_outputs(spec, args, empty, parameters);
  bind_cache(spec, args, parameters);
  bind_sizes(spec, args, parameters);
  bind_named_inputs(module_->inputs, args, empty || parameters.requests == 0, parameters.inputs);
  parameters.input_count = static_cast<int>(module_->inputs.size());
  check_token_strides(*module_->compiled->plan, parameters);
  bind_workspace(grid, args, parameters);
  if (empty) return;
  check_contents_if_asked(*module_, args, stream);
  std::array<driver::TensorMap, 2> maps{};
  parameters.has_maps = encode_maps(*module_, parameters, maps) ? 1 : 0;
  enqueue(*module_, 0, grid.blocks, parameters, stream, maps);
  if (grid.part_slots > 0) enqueue(*module_, 1, grid.part_slots, parameters, stream);
}

void Kernel::launch(const MergeArgs& args, Stream stream) const {
  const Spec& spec = module_->spec;
  check_args_type(spec, "MergeArgs");
  check_range("tokens", args.tokens, 0, kMaxCount / spec.heads);
  MergeParameters parameters{.tokens = args.tokens};
  (args.separate_parts.empty() ? bind_stacked_parts : bind_separate_parts)(spec, args, parameters);
  bind_outputs(spec, args, args.tokens == 0, parameters);
  if (args.tokens == 0) return;
  enqueue(*module_, 0, codegen::ceil_div(args.tokens * spec.heads, codegen::kMergeWarps),
          parameters, stream);
}

}  // namespace attngen::jit
