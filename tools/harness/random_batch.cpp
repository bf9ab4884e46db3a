#include "tools/harness/random_batch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "tools/harness/random.h"

namespace attngen::harness {
namespace {

constexpr double kMinusInfinity = -std::numeric_limits<double>::infinity();

/// Refuses a size for which the system would otherwise end the process.
Tensor poisoned(const std::string& name, DType type, const Shape& shape) {
  double bytes = size_bytes(type);
  for (std::int64_t extent : shape) bytes *= static_cast<double>(extent);
  const double limit = 0.25 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (bytes > limit) {
    throw InvalidArgument(fmt::format(
        "a random '{}' of shape {} takes {:.1f} GiB, which is over a quarter of the host's memory",
        name, to_string(shape), bytes / (1 << 30)));
  }
  return Tensor::nans(scalar_of(type), shape);
}

/// Looks normal values up by byte, eight to a draw, as benchmarks fill gigabytes.
class NormalRows {
 public:
  explicit NormalRows(Random& random) : random_(random) {
    for (std::size_t i = 0; i < table_.size(); i += 2) {
      const double radius = std::sqrt(-2 * std::log(1 - random.uniform(0, 1)));
      table_[i] = radius * std::cos(random.uniform(0, 2 * std::numbers::pi));
      table_[i + 1] = -table_[i];
    }
  }

  /// Fills one row of the last axis, whose extent is a multiple of 8. Rows differ in size, so
  /// that every code of the type turns up.
  void fill(Tensor& tensor, std::int64_t row, double deviation) {
    values_.resize(tensor.shape.back());
    const double factor = deviation * random_.uniform(0.6, 1.3);
    for (std::size_t i = 0; i < values_.size(); i += 8) {
      const std::uint64_t bits = random_.bits();
      for (int j = 0; j < 8; ++j) values_[i + j] = factor * table_[bits >> (8 * j) & 0xff];
    }
    tensor.set_run(row * tensor.shape.back(), values_);
  }

 private:
  Random& random_;
  std::array<double, 256> table_{};
  std::vector<double> values_;
};

class BatchBuilder {
 public:
  BatchBuilder(const Spec& spec, const BatchShape& shape, std::uint64_t seed)
      : spec_(spec), shape_(shape), random_(seed), normal_(random_) {
    for (const Lengths& lengths : shape.requests) seen_.push_back(seen_keys(spec, lengths));
  }

  Tensors build() && {
    add_queries();
    const Shape pool = spec_.kv_layout == KvLayout::Paged ? add_page_table() : add_row_starts();
    add_cache("k", pool, spec_.head_dim, 1);
    add_cache("v", pool, spec_.v_head_dim, 3);
    if (spec_.sink_logits) {
      add_per_head("sink_logits",
                   [&] { return random_.chance(0.1) ? kMinusInfinity : random_.uniform(-1, 6); });
    }
    if (spec_.alibi)
      add_per_head("alibi_slopes", [&] { return std::exp2(-random_.uniform(1, 8)); });
    return std::move(inputs_);
  }

 private:
  void add_queries() {
    std::vector<double> q_start = {0};
    std::vector<double> q_len;
    std::vector<double> kv_len;
    for (const Lengths& lengths : shape_.requests) {
      q_start.push_back(q_start.back() + lengths.q_len + shape_.padding_rows);
      q_len.push_back(lengths.q_len);
      kv_len.push_back(lengths.kv_len);
    }
    inputs_["q_start"] = Tensor::vector(Scalar::I32, q_start);
    inputs_["kv_len"] = Tensor::vector(Scalar::I32, kv_len);
    if (shape_.padding_rows > 0) inputs_["q_len"] = Tensor::vector(Scalar::I32, q_len);

    const auto tokens = static_cast<std::int64_t>(q_start.back()) + shape_.spare_rows;
    Tensor& q = inputs_["q"] = poisoned("q", *spec_.q_dtype, {tokens, spec_.heads, spec_.head_dim});
    for (const Request& request : requests_of(inputs_)) {
      const std::int64_t first = std::int64_t{request.first_token} * spec_.heads;
      for (std::int64_t i = 0; i < std::int64_t{request.q_len} * spec_.heads; ++i) {
        normal_.fill(q, first + i, 1);
      }
    }
  }

  Shape add_row_starts() {
    std::vector<double> starts;
    std::int64_t rows = 0;
    for (const Lengths& lengths : shape_.requests) {
      rows += random_.between(0, 3);
      starts.push_back(static_cast<double>(rows));
      rows += lengths.kv_len;
    }
    inputs_["kv_start"] = Tensor::vector(Scalar::I32, starts);
    return {rows};
  }

  /// Every entry is wild at first.
  Tensor& add_wild_table() {
    std::vector<double> starts = {0};
    std::int64_t widest = 0;
    for (const Lengths& lengths : shape_.requests) {
      const std::int64_t pages = (lengths.kv_len + spec_.page_size - 1LL) / spec_.page_size;
      starts.push_back(starts.back() + static_cast<double>(pages));
      widest = std::max(widest, pages);
    }
    Shape extents = {std::ssize(shape_.requests), widest + random_.between(0, 1)};
    if (shape_.flat_table) {
      inputs_["page_start"] = Tensor::vector(Scalar::I32, starts);
      extents = {static_cast<std::int64_t>(starts.back())};
    }
    Tensor& table = inputs_["page_table"] = Tensor::zeros(Scalar::I32, extents);
    for (std::int64_t i = 0; i < table.elements(); ++i) {
      table.set(i, random_.pick({1 << 30, -(1 << 30), std::numeric_limits<int>::max(), -1}));
    }
    return table;
  }

  Shape add_page_table() {
    Tensor& table = add_wild_table();
    std::vector<std::int64_t> used;
    for (int b = 0; b < std::ssize(seen_); ++b) {
      const std::int64_t first = page_list(inputs_, b).first;
      for (const KeyRange& range : seen_[b]) {
        for (std::int64_t i = range.begin / spec_.page_size; i * spec_.page_size < range.end; ++i) {
          if (used.empty() || used.back() != first + i) used.push_back(first + i);
        }
      }
    }
    std::vector<int> pages(used.size() + 1);
    std::iota(pages.begin(), pages.end(), 1);
    for (int i = 0; i < std::ssize(used); ++i) {
      std::swap(pages[i], pages[random_.between(i, std::ssize(pages) - 1)]);
      table.set(used[i], pages[i]);
    }
    return {std::ssize(pages) + 1, spec_.page_size};
  }

  void add_cache(const std::string& name, Shape extents, int dim, double deviation) {
    const DType type = *spec_.kv_dtype;
    if (is_fp8(type)) {
      const double scale =
          random_.uniform(4, 6) * deviation / std::min(largest_finite(type), 448.0);
      inputs_[name + "_scale"] = Tensor::vector(Scalar::F32, {scale});
      deviation /= scale;
    }
    extents.insert(extents.end(), {spec_.kv_heads, dim});
    Tensor& pool = inputs_[name] = poisoned(name, type, extents);
    for (int b = 0; b < std::ssize(seen_); ++b) {
      for (const KeyRange& range : seen_[b]) {
        for (std::int64_t key = range.begin; key < range.end; ++key) {
          const std::int64_t first = pool_row(spec_, inputs_, b, key) * spec_.kv_heads;
          for (int i = 0; i < spec_.kv_heads; ++i) normal_.fill(pool, first + i, deviation);
        }
      }
    }
  }

  template <class Draw>
  void add_per_head(const std::string& name, Draw draw) {
    std::vector<double> values(spec_.heads);
    std::ranges::generate(values, draw);
    inputs_[name] = Tensor::vector(Scalar::F32, values);
  }

  const Spec& spec_;
  const BatchShape& shape_;
  Random random_;
  NormalRows normal_;
  std::vector<std::vector<KeyRange>> seen_;  ///< By request.
  Tensors inputs_;
};

}  // namespace

Tensors random_batch(const Spec& spec, const BatchShape& shape, std::uint64_t seed) {
  return BatchBuilder(spec, shape, seed).build();
}

Tensors random_parts(const Spec& spec, int parts, int tokens, std::uint64_t seed) {
  Random random(seed);
  NormalRows normal(random);
  Tensor out = Tensor::nans(scalar_of(spec.dtype), {parts, tokens, spec.heads, spec.v_head_dim});
  Tensor lse = Tensor::zeros(Scalar::F32, {parts, tokens, spec.heads});
  const std::int64_t rows = std::int64_t{tokens} * spec.heads;
  for (std::int64_t row = 0; row < rows; ++row) {
    const double weightless_share = random.chance(0.1) ? 1 : 0.25;
    const double level = random.uniform(-200, 200);  // Beyond the range of float32's exp.
    for (std::int64_t index = row; index < parts * rows; index += rows) {
      const bool weightless = random.chance(weightless_share);
      lse.set(index, weightless ? kMinusInfinity : level + random.uniform(-3, 3));
      if (!weightless) normal.fill(out, index, 1);
    }
  }
  return {{"out_parts", std::move(out)}, {"lse_parts", std::move(lse)}};
}

}  // namespace attngen::harness
