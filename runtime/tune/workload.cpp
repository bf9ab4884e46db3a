#include "runtime/tune/workload.h"

#include <fmt/format.h>

#include <algorithm>

namespace attngen::tuning {
namespace {

constexpr std::int64_t kMaxTokens = 1 << 24;

void check_batch(const Spec& spec, const jit::Batch& batch) {
  std::int64_t tokens = 0;
  bool has_work = false;
  for (const auto& [q_len, kv_len] : batch) {
    if (q_len < 0 || kv_len < 0) {
      throw InvalidArgument(
          fmt::format("a request has {} query tokens and {} keys", q_len, kv_len));
    }
    if (spec.op == Op::Decode && q_len > spec.q_tokens) {
      throw InvalidArgument(fmt::format(
          "a request has {} query tokens, but op=decode has q_tokens={}", q_len, spec.q_tokens));
    }
    tokens += std::max({q_len, kv_len, 1});
    has_work |= q_len > 0 && kv_len > 0;
  }
  if (!has_work) throw InvalidArgument("no request has both a query and a key");
  if (tokens > kMaxTokens) {
    throw InvalidArgument(fmt::format("it has {} tokens, and may have {}", tokens, kMaxTokens));
  }
}

}  // namespace

void check_workload(const Spec& spec, const std::vector<jit::Batch>& workload) {
  if (!is_attention(*spec.op)) {
    throw InvalidArgument(
        fmt::format("op is {}, but must be decode, prefill or index", to_string(*spec.op)));
  }
  for (std::size_t i = 0; i < workload.size(); ++i) {
    try {
      check_batch(spec, workload[i]);
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(fmt::format("batch {} of the workload: {}", i + 1, error.what()));
    }
  }
}

std::string describe(const std::vector<jit::Batch>& workload) {
  const auto [fewest, most] = std::ranges::minmax(workload, {}, &jit::Batch::size);
  int keys = 0;
  for (const jit::Batch& batch : workload) {
    keys = std::max(keys, std::ranges::max(batch, {}, &jit::RequestLengths::kv_len).kv_len);
  }
  return fmt::format("{} batch{} of {}{} request{}, with up to {} keys", workload.size(),
                     workload.size() > 1 ? "es" : "",
                     fewest.size() < most.size() ? fmt::format("{} to ", fewest.size()) : "",
                     most.size(), most.size() > 1 ? "s" : "", keys);
}

}  // namespace attngen::tuning
