#include "runtime/launch/check_contents.h"

#include <fmt/format.h>

#include "codegen/plan/plan_records.h"
#include "runtime/indices/check.h"
#include "runtime/support/folders.h"

namespace attngen::jit {
namespace {

using indices::Entries;

std::optional<std::int64_t> known(int size) {
  return size == kNoBound ? std::nullopt : std::optional<std::int64_t>(size);
}

bool is_asked(const LoadedModule& module, Stream stream) {
  return support::switch_is_on("ATTNGEN_CHECK") &&
         !module.driver->is_capturing(module.context, stream);
}

struct Reader {
  template <class Entry>
  Entries read(const Entry* device, std::int64_t count) const {
    std::vector<Entry> entries(device != nullptr ? count : 0);
    module.driver->read_in_order(module.context, stream, entries.data(), device,
                                 entries.size() * sizeof(Entry));
    return {entries.begin(), entries.end()};
  }

  indices::Lists lists(const Input& tensor, const std::int32_t* starts, int count,
                       std::optional<std::int64_t> width) const {
    if (tensor.data == nullptr) width = 0;
    const std::int64_t row_bytes = !tensor.stride_bytes.empty()
                                       ? tensor.stride_bytes[0]
                                       : width.value_or(0) * std::int64_t{sizeof(std::int32_t)};
    return {read(starts, count + 1), width,
            [*this, data = static_cast<const std::byte*>(tensor.data), row_bytes](
                std::int64_t row, std::int64_t entries) {
              return read(reinterpret_cast<const std::int32_t*>(data + row * row_bytes), entries);
            }};
  }

  indices::Source source(const auto& args, int tokens) const {
    const int width = args.kv_index_start != nullptr ? args.kv_index_entries : args.kv_index_width;
    indices::Size rows = known(args.pool_size);
    if (rows && args.pool_page_size > 0) *rows *= args.pool_page_size;
    return {lists(args.kv_index, args.kv_index_start, tokens, known(width)), rows};
  }

  const LoadedModule& module;
  Stream stream;
};

void check_plan_is_current(const Reader& device, const AttentionArgs& args,
                           const codegen::Grid& grid) {
  using codegen::RequestField;
  constexpr int kFields = static_cast<int>(RequestField::Count);
  const int requests = args.limits.requests;
  const void* first = static_cast<const std::byte*>(args.plan.data) + grid.shares[0].requests;
  const Entries records =
      device.read(static_cast<const std::int32_t*>(first), std::int64_t{requests} * kFields);
  const Entries starts = device.read(args.q_start, requests + 1);
  const Entries lengths = device.read(args.q_len, requests);
  for (int i = 0; i < requests; ++i) {
    const auto planned = [&](RequestField field) {
      return records[i * kFields + static_cast<int>(field)];
    };
    const std::int64_t q_len = lengths.empty() ? starts[i + 1] - starts[i] : lengths[i];
    if (planned(RequestField::FirstToken) == starts[i] && planned(RequestField::QLen) == q_len)
      continue;
    throw InvalidArgument(fmt::format(
        "request {} has {} query tokens from row {} on, but the plan was made for {} from row {}",
        i, q_len, starts[i], planned(RequestField::QLen), planned(RequestField::FirstToken)));
  }
}

}  // namespace

void check_contents_if_asked(const LoadedModule& module, const AttentionArgs& args,
                             const codegen::Grid& grid, Stream stream) {
  if (!is_asked(module, stream)) return;
  const Reader device{module, stream};
  const auto [requests, tokens, max_q_len, max_kv_len] = args.limits;
  if (module.spec.kv_layout == KvLayout::Indexed) {
    indices::check_rows(device.source(args, tokens), "", tokens);
    indices::check_rows(device.source(args.extra, tokens), "extra_", tokens);
    return;
  }
  indices::check_requests(module.spec,
                          {.tokens = tokens,
                           .q_start = device.read(args.q_start, requests + 1),
                           .q_len = device.read(args.q_len, requests),
                           .kv_len = device.read(args.kv_len, requests),
                           .kv_start = device.read(args.kv_start, requests),
                           .pages = {device.lists(args.page_table, args.page_start, requests,
                                                  known(args.page_table_width)),
                                     known(args.pool_size)},
                           .capacity = args.capacity,
                           .max_q_len = known(max_q_len),
                           .shared_prefix_len = device.read(args.shared_prefix_len, 1)});
  if (args.plan.data != nullptr) check_plan_is_current(device, args, grid);
}

void check_slots_if_asked(const LoadedModule& module, const AppendArgs& args,
                          std::optional<std::int64_t> pool_slots, Stream stream) {
  if (!is_asked(module, stream)) return;
  const Reader device{module, stream};
  const void* slots = args.slots.data;
  indices::check_slots(args.slots.element_bytes == sizeof(std::int32_t)
                           ? device.read(static_cast<const std::int32_t*>(slots), args.tokens)
                           : device.read(static_cast<const std::int64_t*>(slots), args.tokens),
                       pool_slots);
  if (args.positions.data == nullptr) return;
  const Strides& stride = args.positions.stride_bytes;
  Entries positions;
  for (int token = 0; token < args.tokens; ++token) {
    const auto* first = static_cast<const std::int32_t*>(args.positions.data);
    positions.push_back(device.read(first + token * (stride.empty() ? 1 : stride[0] / 4), 1)[0]);
  }
  indices::check_positions(positions, known(args.most_positions));
}

}  // namespace attngen::jit
