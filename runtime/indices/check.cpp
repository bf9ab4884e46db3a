#include "runtime/indices/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "runtime/indices/visible_keys.h"

namespace attngen::indices {
namespace {

constexpr std::int64_t kMostKeys = (1 << 30) - 1;
constexpr std::int64_t kMostIndex = std::numeric_limits<std::int32_t>::max();

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InvalidArgument(fmt::format(format, std::forward<Args>(args)...));
}

void check_starts(const Entries& starts, const std::string& name, const std::string& indexed,
                  Size length) {
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (starts[i] < 0 || starts[i] > length.value_or(kMostIndex)) {
      refuse("{}[{}] is {}, but must be from 0 to {}the length of {}", name, i, starts[i],
             length ? fmt::format("{}, ", *length) : "", indexed);
    }
    if (i > 0 && starts[i] < starts[i - 1]) {
      refuse("{}[{}] is {}, but must not be below the {} before it", name, i, starts[i],
             starts[i - 1]);
    }
  }
}

/// One tensor of lists, whose starts are sound once this is made.
class ListReader {
 public:
  ListReader(const Source& source, std::string name, const std::string& starts_name)
      : source_(source), starts_(source.lists.starts), name_(std::move(name)) {
    check_starts(starts_, starts_name, name_, source.lists.width);
    if (!starts_.empty()) flat_ = source.lists.read(0, starts_.back());
  }

  Size length(std::int64_t list) const {
    return starts_.empty() ? source_.lists.width : starts_[list + 1] - starts_[list];
  }

  Entries read(std::int64_t list, std::int64_t count) const {
    if (starts_.empty()) return source_.lists.read(list, count);
    return {flat_.begin() + starts_[list], flat_.begin() + starts_[list] + count};
  }

  bool is_in_pool(std::int64_t entry) const {
    return entry >= 0 && entry < source_.pool_size.value_or(kMostIndex + 1);
  }

  std::string name_of(std::int64_t list, std::int64_t entry) const {
    return starts_.empty() ? fmt::format("{}[{}, {}]", name_, list, entry)
                           : fmt::format("{}[{}]", name_, starts_[list] + entry);
  }

  std::string what_is_allowed(const std::string& pool, std::string_view unit) const {
    return source_.pool_size ? fmt::format("{} has {} {}", pool, *source_.pool_size, unit)
                             : fmt::format("{}'s {} count from 0", pool, unit);
  }

 private:
  const Source& source_;
  const Entries& starts_;
  std::string name_;
  Entries flat_;
};

Lengths checked_lengths(const Spec& spec, const Requests& requests, std::size_t b) {
  const std::int64_t kv_len = requests.kv_len[b];
  if (kv_len < 0 || kv_len > kMostKeys) {
    refuse("kv_len[{}] is {}, but must be from 0 to {}", b, kv_len, kMostKeys);
  }
  const std::int64_t rows = requests.q_start[b + 1] - requests.q_start[b];
  const std::int64_t q_len = requests.q_len.empty() ? rows : requests.q_len[b];
  if (q_len < 0 || q_len > rows) {
    refuse("q_len[{}] is {}, but must be from 0 to {}, the rows that q_start gives the request", b,
           q_len, rows);
  }
  const auto source = [&] {
    return requests.q_len.empty() ? fmt::format("q_start[{}] is {}", b + 1, requests.q_start[b + 1])
                                  : fmt::format("q_len[{}] is {}", b, q_len);
  };
  if (spec.op == Op::Decode && q_len > spec.q_tokens) {
    refuse("{}, so request {} has {} query tokens, but q_tokens={}; raise that or use op=prefill",
           source(), b, q_len, spec.q_tokens);
  }
  if (q_len > requests.max_q_len.value_or(q_len)) {
    refuse("{}, so request {} has {} query tokens, but max_q_len={}", source(), b, q_len,
           *requests.max_q_len);
  }
  return {static_cast<int>(q_len), static_cast<int>(kv_len)};
}

void check_run(const Spec& spec, const Requests& requests, std::size_t b, Lengths lengths) {
  const bool dense = spec.kv_layout == KvLayout::Dense;
  const std::int64_t rows =
      dense ? requests.capacity : requests.pages.pool_size.value_or(kMostIndex);
  const std::int64_t start = requests.kv_start.empty() ? 0 : requests.kv_start[b];
  if (start >= 0 && start <= rows - lengths.kv_len) return;
  refuse("{}kv_len[{}] is {}, which leaves the {} {} of k",
         requests.kv_start.empty() ? "" : fmt::format("kv_start[{}] is {} and ", b, start), b,
         lengths.kv_len, rows, dense ? "slots a request" : "rows");
}

void check_ring(const Spec& spec, int capacity, std::size_t b, Lengths lengths) {
  const std::int64_t needed = std::int64_t{spec.sink_tokens} + spec.window + lengths.q_len - 1;
  if (capacity >= std::min<std::int64_t>(needed, lengths.kv_len)) return;
  refuse(
      "k has a capacity of {}, but request {} needs {}: sink_tokens + window + its {} query tokens "
      "- 1, as kv_len[{}] is {}",
      capacity, b, needed, lengths.q_len, b, lengths.kv_len);
}

void check_pages(const Spec& spec, const ListReader& table, std::int64_t b, Lengths lengths) {
  const std::int64_t needed = (std::int64_t{lengths.kv_len} + spec.page_size - 1) / spec.page_size;
  if (const Size held = table.length(b); held && needed > *held) {
    refuse("kv_len[{}] is {}, which takes {} pages of {}, but page_table has {} for that request",
           b, lengths.kv_len, needed, spec.page_size, *held);
  }
  const Entries pages = table.read(b, needed);
  for (const KeyRange& range : seen_keys(spec, lengths)) {
    for (std::int64_t i = range.begin / spec.page_size; i * spec.page_size < range.end; ++i) {
      if (table.is_in_pool(pages[i])) continue;
      refuse("{} is {}, but {}", table.name_of(b, i), pages[i],
             table.what_is_allowed("k", "pages"));
    }
  }
}

void check_shared_pages(const Spec& spec, const Requests& requests, const ListReader& table,
                        std::int64_t b, Lengths lengths) {
  const std::int64_t keys = requests.shared_prefix_len[0];
  if (keys < 0) refuse("shared_prefix_len is {}, but must be 0 or more", keys);
  if (lengths.q_len == 0) return;
  const std::int64_t pages =
      std::min({keys, requests.kv_len[0], requests.kv_len[b]}) / spec.page_size;
  if (table.read(b, pages) == table.read(0, pages)) return;
  refuse("shared_prefix_len is {}, but request {} begins with other pages than request 0", keys, b);
}

}  // namespace

void check_requests(const Spec& spec, const Requests& requests) {
  check_starts(requests.q_start, "q_start", "q", requests.tokens);
  if (requests.q_start[0] != 0) {
    refuse("q_start[0] is {}, but must be 0: no request would own the rows before it",
           requests.q_start[0]);
  }
  const ListReader table(requests.pages, "page_table", "page_start");
  for (std::size_t b = 0; b < requests.kv_len.size(); ++b) {
    const Lengths lengths = checked_lengths(spec, requests, b);
    if (lengths.q_len == 0 || lengths.kv_len == 0) continue;  // It reads no key.
    if (spec.kv_layout == KvLayout::Paged) {
      check_pages(spec, table, static_cast<std::int64_t>(b), lengths);
      if (spec.shared_prefix) check_shared_pages(spec, requests, table, b, lengths);
    } else if (spec.kv_layout == KvLayout::Ring) {
      check_ring(spec, requests.capacity, b, lengths);
    } else {
      check_run(spec, requests, b, lengths);
    }
  }
}

void check_rows(const Source& source, const std::string& prefix, std::int64_t tokens) {
  const ListReader lists(source, prefix + "kv_index", prefix + "kv_index_start");
  for (std::int64_t token = 0; token < tokens; ++token) {
    const Entries rows = lists.read(token, lists.length(token).value_or(0));
    for (std::int64_t i = 0; i < std::ssize(rows); ++i) {
      if (rows[i] == -1 || lists.is_in_pool(rows[i])) continue;
      refuse("{} is {}, but {}, and only -1 is skipped", lists.name_of(token, i), rows[i],
             lists.what_is_allowed(prefix + "k", "rows"));
    }
  }
}

void check_positions(const Entries& positions, Size most_positions) {
  for (std::size_t token = 0; token < positions.size(); ++token) {
    if (positions[token] >= 0 && positions[token] < most_positions.value_or(kMostKeys)) continue;
    refuse("positions[{}] is {}, which is no row of cos_sin", token, positions[token]);
  }
}

void check_slots(const Entries& slots, Size pool_slots) {
  std::map<std::int64_t, std::size_t> tokens;
  for (std::size_t token = 0; token < slots.size(); ++token) {
    const std::int64_t slot = slots[token];
    if (pool_slots && slot >= *pool_slots) {
      refuse("slots[{}] is {}, but k has {} slots", token, slot, *pool_slots);
    }
    if (slot >= 0 && !tokens.emplace(slot, token).second) {
      refuse("slots[{}] is {}, which slots[{}] names too", token, slot, tokens.at(slot));
    }
  }
}

}  // namespace attngen::indices
