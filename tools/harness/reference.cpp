#include "tools/harness/reference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "tools/harness/evaluate.h"
#include "tools/harness/rows.h"

namespace attngen::harness {
namespace {

/// Adds to `out` the rows of `values` under the softmax of `logits`, and returns the log-sum-exp.
/// `sink` joins the sum but has no value. A row whose logit is -inf is not read.
double softmax_sum(const std::vector<double>& logits, double sink,
                   const std::vector<double>& values, std::span<double> out) {
  double largest = sink;
  for (double logit : logits) largest = logit > largest || std::isnan(logit) ? logit : largest;
  if (largest == kMinusInfinity) return kMinusInfinity;
  double total = std::exp(sink - largest);
  for (std::size_t row = 0; row < logits.size(); ++row) {
    if (logits[row] == kMinusInfinity) continue;
    const double weight = std::exp(logits[row] - largest);
    total += weight;
    for (std::size_t d = 0; d < out.size(); ++d) out[d] += weight * values[row * out.size() + d];
  }
  for (double& x : out) x /= total;
  return largest + std::log(total);
}

/// Where a key is.
struct Place {
  const char* source;
  std::int64_t row;
};

/// The first `columns` of one KV head of `k` or `v`, at the given places, times its scale.
std::vector<double> gather(const Spec& spec, const Tensors& inputs, const char* name, int columns,
                           const std::vector<Place>& places, int kv_head) {
  std::vector<double> values;
  values.reserve(places.size() * columns);
  for (const auto& [source, row] : places) {
    const std::string tensor = source + std::string(name);
    const auto scales = inputs.find(tensor + "_scale");
    const double scale =
        scales != inputs.end() ? scales->second.get(scale_index(spec, row, kv_head)) : 1;
    const std::vector<double> stored =
        read_row({spec, tensor}, inputs, tensor, row * spec.kv_heads + kv_head);
    for (int i = 0; i < columns; ++i) values.push_back(stored[i] * scale);
  }
  return values;
}

class Reference {
 public:
  Reference(const Spec& spec, const Tensors& inputs, std::vector<int> tokens)
      : spec_(spec), inputs_(inputs), own_(spec), result_{std::move(tokens)} {
    result_.lse.assign(result_.tokens.size() * spec.heads, kMinusInfinity);
    if (inputs.contains("out_scale")) result_.out_scale = inputs.at("out_scale").get(0);
    if (spec.op != Op::Index) {
      result_.out.assign(result_.lse.size() * spec.v_head_dim, 0);
      return;
    }
    result_.logits.assign(result_.tokens.size() * limits_of(inputs).max_kv_len, kMinusInfinity);
    result_.logit_sizes.assign(result_.logits.size(), 0);
  }

  Expected attention() && {
    const std::vector<Request> requests = requests_of(inputs_);
    for (int b = 0; b < std::ssize(requests); ++b) attend(b, requests[b]);
    return std::move(result_);
  }

  Expected merge() && {
    const Tensor& out_parts = inputs_.at("out_parts");
    const int dim = spec_.v_head_dim;
    std::vector<double> logits(out_parts.shape[0]);
    std::vector<double> values(logits.size() * dim);
    for (std::size_t i = 0; i < result_.tokens.size(); ++i) {
      for (int head = 0; head < spec_.heads; ++head) {
        for (std::int64_t part = 0; part < std::ssize(logits); ++part) {
          const std::int64_t row =
              (part * out_parts.shape[1] + result_.tokens[i]) * spec_.heads + head;
          const double lse = inputs_.at("lse_parts").get(row);
          logits[part] = std::isinf(lse) ? kMinusInfinity : lse;
          out_parts.get_run(row * dim, std::span(values).subspan(part * dim, dim));
        }
        finish(i, head, logits, kMinusInfinity, values);
      }
    }
    return std::move(result_);
  }

 private:
  void attend(int b, const Request& request) {
    auto index_of = [&](int token) -> std::size_t {
      return std::ranges::lower_bound(result_.tokens, token) - result_.tokens.begin();
    };
    const std::size_t first = index_of(request.first_token);
    const std::size_t end = index_of(request.first_token + request.q_len);
    if (first == end) return;

    std::vector<std::int64_t> keys;
    std::vector<Place> places;
    if (spec_.kv_layout == KvLayout::Indexed) {
      for (const char* source : kSources) {
        for (std::int64_t row : listed_rows(inputs_, source, b)) {
          if (row >= 0) places.push_back({source, row});
        }
      }
      keys.resize(places.size());  // They have no positions, and key 0 is visible.
    } else {
      for (const KeyRange& range : seen_keys(spec_, request)) {
        for (std::int64_t key = range.begin; key < range.end; ++key) {
          keys.push_back(key);
          places.push_back({"", pool_row(spec_, inputs_, b, key)});
        }
      }
    }
    const char* const values = spec_.kv_format == KvFormat::Plain ? "v" : "k";
    const int group = spec_.heads / spec_.kv_heads;
    for (int kv_head = 0; kv_head < spec_.kv_heads; ++kv_head) {
      const std::vector<double> k = gather(spec_, inputs_, "k", spec_.head_dim, places, kv_head);
      if (spec_.op == Op::Index) {
        for (std::size_t i = first; i < end; ++i) index(b, request, i, keys, k);
        return;
      }
      const std::vector<double> v =
          gather(spec_, inputs_, values, spec_.v_head_dim, places, kv_head);
      for (int head = kv_head * group; head < (kv_head + 1) * group; ++head) {
        const double sink =
            spec_.sink_logits ? inputs_.at("sink_logits").get(head) : kMinusInfinity;
        for (std::size_t i = first; i < end; ++i) {
          finish(i, head, scores(b, request, result_.tokens[i], head, keys, k), sink, v);
        }
      }
    }
  }

  void index(int b, const Request& request, std::size_t row, const std::vector<std::int64_t>& keys,
             const std::vector<double>& k) {
    const int token = result_.tokens[row];
    const std::size_t first = row * (result_.logits.size() / result_.tokens.size());
    for (int head = 0; head < spec_.heads; ++head) {
      const double weight = inputs_.at("weights").get(std::int64_t{token} * spec_.heads + head);
      const std::vector<double> products = scores(b, request, token, head, keys, k);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (products[i] == kMinusInfinity) continue;
        double& logit = result_.logits[first + keys[i]];
        logit = (head > 0 ? logit : 0) + weight * std::max(products[i], 0.0);
        result_.logit_sizes[first + keys[i]] += std::abs(weight * products[i]);
      }
    }
  }

  std::vector<double> scores(int b, const Request& request, int token, int head,
                             const std::vector<std::int64_t>& keys,
                             const std::vector<double>& k) const {
    const std::int64_t position = request.position(token - request.first_token);
    const double slope = spec_.alibi ? inputs_.at("alibi_slopes").get(head) : 0;
    std::vector<double> q =
        read_row(format_of_queries(spec_), inputs_, "q", std::int64_t{token} * spec_.heads + head);
    if (inputs_.contains("q_scale")) {
      const Tensor& scales = inputs_.at("q_scale");
      const double scale = scales.get(head / (spec_.heads / spec_.kv_heads) % scales.elements());
      for (double& x : q) x *= scale;
    }
    std::vector<double> result(keys.size(), kMinusInfinity);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      Point point{b, head, request, position, keys[i]};
      if (!is_visible(spec_, position, keys[i])) continue;
      if (own_.mask && evaluate(*own_.mask, inputs_, point) == 0) continue;
      double score =
          *spec_.scale * std::transform_reduce(q.begin(), q.end(), &k[i * q.size()], 0.0);
      if (spec_.softcap != 0) score = spec_.softcap * std::tanh(score / spec_.softcap);
      point.score = score - slope * static_cast<double>(std::abs(position - keys[i]));
      result[i] = own_.score ? evaluate(*own_.score, inputs_, point) : point.score;
    }
    return result;
  }

  void finish(std::size_t index, int head, const std::vector<double>& logits, double sink,
              const std::vector<double>& values) {
    const std::size_t row = index * spec_.heads + head;
    const auto out = std::span(result_.out).subspan(row * spec_.v_head_dim, spec_.v_head_dim);
    result_.lse[row] = softmax_sum(logits, sink, values, out);
  }

  const Spec& spec_;
  const Tensors& inputs_;
  expression::Expressions own_;
  Expected result_;
};

}  // namespace

Expected reference(const Spec& spec, const Tensors& inputs) {
  std::vector<int> tokens(token_count(spec, inputs));
  std::iota(tokens.begin(), tokens.end(), 0);
  return reference(spec, inputs, std::move(tokens));
}

Expected reference(const Spec& spec, const Tensors& inputs, std::vector<int> tokens) {
  Reference computation(spec, inputs, std::move(tokens));
  return spec.op == Op::Merge ? std::move(computation).merge() : std::move(computation).attention();
}

}  // namespace attngen::harness
