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
#include "tools/harness/random_inputs.h"
#include "tools/harness/rows.h"

namespace attngen::harness {
namespace {

/// A prime, so that a list jumps about its pool and seldom returns to a row.
constexpr std::int64_t kRowStep = 1000003;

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
    tensor.set_run(row * tensor.shape.back(), draw(tensor.shape.back(), deviation));
  }

  const std::vector<double>& draw(std::int64_t columns, double deviation) {
    values_.resize(columns);
    const double factor = deviation * random_.uniform(0.6, 1.3);
    for (std::size_t i = 0; i < values_.size(); i += 8) {
      const std::uint64_t bits = random_.bits();
      for (int j = 0; j < 8; ++j) values_[i + j] = factor * table_[bits >> (8 * j) & 0xff];
    }
    return values_;
  }

 private:
  Random& random_;
  std::array<double, 256> table_{};
  std::vector<double> values_;
};

/// `per_token` is [POOL, G].
Shape scales_shape(const Spec& spec, const Shape& per_token) {
  if (spec.kv_scale == KvScale::Token) return per_token;
  return {spec.kv_scale == KvScale::Head ? spec.kv_heads : 1};
}

/// Adds rows of NaN. Those of a latent format have their rotary parts apart half the time.
void add_rows(const Spec& spec, Tensors& inputs, const std::string& name, DType type,
              const Storage& storage, Shape shape, int columns, Random& random) {
  const bool may_part = may_lie_apart(spec, type, storage.format);
  const bool apart = storage.format == KvFormat::Dsv4 || (may_part && random.chance(0.5));
  const int packed_bytes = storage.packed_bytes(columns);
  shape.push_back(packed_bytes > 0 ? packed_bytes : columns - (apart ? kRopeColumns : 0));
  const bool has_nibbles = packed_bytes > 0 && packed_bytes < columns;
  inputs[name] = poisoned(name,
                          has_nibbles        ? DType::NVFP4
                          : packed_bytes > 0 ? DType::E4M3
                                             : type,
                          shape);
  shape.back() = kRopeColumns;
  if (apart) inputs[name + "_rope"] = poisoned(name, packed_bytes > 0 ? DType::BF16 : type, shape);
  shape.back() = storage.block_scale_bytes(columns);
  if (shape.back() > 0) inputs[name + "_block_scale"] = Tensor::nans(Scalar::U8, shape);
}

void add_out_scale(const Spec& spec, Tensors& inputs, Random& random) {
  if (!is_fp8(out_type(spec))) return;
  inputs["out_scale"] = Tensor::vector(Scalar::F32, {random.uniform(0.01, 0.05)});
}

void add_rotation(const Spec& spec, Tensors& inputs, int tokens, Random& random) {
  constexpr int kPositions = 23;
  const int pairs = spec.rope_dim / 2;
  Tensor& table = inputs["cos_sin"] =
      Tensor::zeros(scalar_of(spec.rope_dtype), {kPositions, spec.rope_dim});
  for (std::int64_t row = 0; row < kPositions; ++row) {
    for (int i = 0; i < pairs; ++i) {
      const double angle = random.uniform(0, 2 * std::numbers::pi);
      table.set(row * spec.rope_dim + i, std::cos(angle));
      table.set(row * spec.rope_dim + pairs + i, std::sin(angle));
    }
  }
  Tensor& positions = inputs["positions"] = Tensor::zeros(Scalar::I32, {tokens});
  for (int token = 0; token < tokens; ++token)
    positions.set(token, random.between(0, kPositions - 1));
  Tensor& q = inputs["q"] =
      Tensor::zeros(scalar_of(spec.dtype), {tokens, spec.heads, spec.head_dim});
  NormalRows normal(random);
  for (std::int64_t row = 0; row < std::int64_t{tokens} * spec.heads; ++row) normal.fill(q, row, 1);
}

/// Rows of many sizes, with zeros, infinities and NaNs among them.
void add_new_rows(const Spec& spec, Tensors& inputs, const std::string& name, const Shape& shape,
                  int columns, Random& random) {
  NormalRows normal(random);
  add_rows(spec, inputs, name, spec.dtype, KvFormat::Plain, shape, columns, random);
  for (std::int64_t row = 0; row < shape[0] * shape[1]; ++row) {
    std::vector<double> values =
        normal.draw(columns, random.chance(0.05) ? 0 : std::exp2(random.uniform(-14, 8)));
    if (random.chance(0.1)) {
      // A packed row is compared as bytes, so its rotary part gets no NaN, whose bits may differ.
      const int last = columns - 1 - (is_packed(spec.kv_format) ? kRopeColumns : 0);
      values[random.between(0, last)] =
          random.pick({kMinusInfinity, -kMinusInfinity, std::nan(""), -0.0});
    }
    write_row(KvFormat::Plain, inputs, name, row, values);
  }
}

class BatchBuilder {
 public:
  BatchBuilder(const Spec& spec, const BatchShape& shape, std::uint64_t seed)
      : spec_(spec), shape_(shape), random_(seed), normal_(random_) {
    for (const Lengths& lengths : shape.requests) seen_.push_back(seen_keys(spec, lengths));
    // The prefix is read through the first request, even if that has no query.
    if (spec.shared_prefix && !seen_.empty()) seen_[0] = {{0, shape.requests[0].kv_len}};
  }

  Tensors build() && {
    add_queries();
    if (spec_.kv_layout == KvLayout::Indexed) {
      add_lists();
    } else {
      const Shape pool = spec_.kv_layout == KvLayout::Paged    ? add_page_table()
                         : spec_.kv_layout == KvLayout::Ragged ? add_row_starts()
                                                               : add_capacity();
      inputs_["k"].shape = pool;  // pool_row reads the capacity there.
      std::vector<std::int64_t> rows;
      for (int b = 0; b < std::ssize(seen_); ++b) {
        for (const KeyRange& range : seen_[b]) {
          for (std::int64_t key = range.begin; key < range.end; ++key)
            rows.push_back(pool_row(spec_, inputs_, b, key));
        }
      }
      add_source("", pool, rows);
    }
    if (spec_.sink_logits) {
      add_per_head("sink_logits", spec_.sink_dtype,
                   [&] { return random_.chance(0.1) ? kMinusInfinity : random_.uniform(-1, 6); });
    }
    if (spec_.alibi)
      add_per_head("alibi_slopes", DType::F32, [&] { return std::exp2(-random_.uniform(1, 8)); });
    add_out_scale(spec_, inputs_, random_);
    if (spec_.op == Op::Index) {
      Tensor& weights = inputs_["weights"] =
          Tensor::zeros(Scalar::F32, {inputs_.at("q").shape[0], spec_.heads});
      for (std::int64_t i = 0; i < weights.elements(); ++i) weights.set(i, random_.uniform(-1, 2));
    }
    inputs_.merge(random_named_inputs(spec_, limits_of(inputs_), random_));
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
    const KvFormat format = format_of_queries(spec_);
    add_rows(spec_, inputs_, "q", *spec_.q_dtype, format, {tokens, spec_.heads}, spec_.head_dim,
             random_);
    const bool has_scale = is_fp8(*spec_.q_dtype) && !is_packed(format);
    const double scale = has_scale ? random_.uniform(0.02, 0.05) : 1;
    if (has_scale) {
      std::vector scales(spec_.kv_scale == KvScale::Head ? spec_.kv_heads : 1, scale);
      for (std::size_t head = 1; head < scales.size(); ++head)
        scales[head] *= random_.uniform(0.5, 1);
      inputs_["q_scale"] = Tensor::vector(Scalar::F32, scales);
    }
    for (const Request& request : requests_of(inputs_)) {
      const std::int64_t first = std::int64_t{request.first_token} * spec_.heads;
      for (std::int64_t i = 0; i < std::int64_t{request.q_len} * spec_.heads; ++i) {
        write_row(format, inputs_, "q", first + i, normal_.draw(spec_.head_dim, 1 / scale));
      }
    }
  }

  /// Each query token lists as many rows as its request has keys, from one source or two. Rows
  /// repeat, some entries are -1, and padding rows have empty lists.
  void add_lists() {
    std::vector<int> lengths(inputs_.at("q").shape[0]);
    for (const Request& request : requests_of(inputs_)) {
      std::fill_n(lengths.begin() + request.first_token, request.q_len, request.kv_len);
    }
    for (const char* name : {"q_start", "q_len", "kv_len"}) inputs_.erase(name);
    const int sources = std::max<int>(random_.between(1, 2), spec_.extra_kv_format ? 2 : 1);
    for (int source = 0; source < sources; ++source) {
      const std::string prefix = kSources.at(source);
      const int width = std::accumulate(lengths.begin(), lengths.end(), 1, std::ranges::max);
      // Row 0 is never listed. Requests have rows of their own, so that each must be read.
      std::int64_t pool = 1;
      for (const Lengths& request : shape_.requests) pool += request.kv_len;
      std::vector<std::int64_t> rows(pool - 1);
      std::iota(rows.begin(), rows.end(), 1);
      std::vector<double> starts = {0};
      std::vector<double> entries;
      std::int64_t next = 0;
      for (int& left : lengths) {
        const int count = source + 1 < sources ? random_.between(0, left) : left;
        left -= count;
        for (int i = 0; i < count; ++i) {
          next += random_.chance(0.02) ? 0 : kRowStep;
          entries.push_back(random_.chance(0.03) ? -1
                                                 : 1.0 + static_cast<double>(next % (pool - 1)));
        }
        if (!shape_.flat_table) entries.resize(starts.size() * width, -1);
        starts.push_back(static_cast<double>(entries.size()));
      }
      Tensor& index = inputs_[prefix + "kv_index"] = Tensor::vector(Scalar::I32, entries);
      if (shape_.flat_table) {
        inputs_[prefix + "kv_index_start"] = Tensor::vector(Scalar::I32, starts);
      } else {
        index.shape = {std::ssize(lengths), width};
      }
      const int page_size = source == 0 && spec_.page_size != Spec{}.page_size
                                ? spec_.page_size
                                : shape_.pool_page_size;
      add_source(prefix, page_size > 0 ? Shape{pool / page_size + 1, page_size} : Shape{pool},
                 rows);
    }
  }

  void add_source(const std::string& source, const Shape& pool,
                  const std::vector<std::int64_t>& rows) {
    add_cache(source + "k", pool, rows, spec_.head_dim, 1);
    if (spec_.kv_format == KvFormat::Plain && spec_.op != Op::Index)
      add_cache(source + "v", pool, rows, spec_.v_head_dim, 3);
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

  /// A ring is as small as it may be, or nearly. A dense cache is padded on the left half the time.
  Shape add_capacity() {
    const bool ring = spec_.kv_layout == KvLayout::Ring;
    std::int64_t capacity = 1;
    for (const Lengths& lengths : shape_.requests) {
      const std::int64_t turn = std::int64_t{spec_.sink_tokens} + spec_.window + lengths.q_len - 1;
      capacity = std::max<std::int64_t>(capacity, ring ? turn : lengths.kv_len);
    }
    if (ring)
      capacity = std::min<std::int64_t>(capacity, std::max(1, limits_of(inputs_).max_kv_len));
    capacity += random_.pick({0, 0, 1, 19});
    if (!ring && random_.chance(0.5)) {
      std::vector<double> starts;
      starts.reserve(shape_.requests.size());
      for (const Lengths& lengths : shape_.requests) starts.push_back(capacity - lengths.kv_len);
      inputs_["kv_start"] = Tensor::vector(Scalar::I32, starts);
    }
    return {std::ssize(shape_.requests), capacity};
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
    const int shared_pages = add_shared_prefix() / spec_.page_size;
    std::vector<std::int64_t> used;
    std::vector<std::pair<std::int64_t, std::int64_t>> shared;  // An entry, and the one it repeats.
    for (int b = 0; b < std::ssize(seen_); ++b) {
      const std::int64_t first = page_list(inputs_, b).first;
      for (const KeyRange& range : seen_[b]) {
        for (std::int64_t i = range.begin / spec_.page_size; i * spec_.page_size < range.end; ++i) {
          if (b > 0 && i < shared_pages && (i + 1) * spec_.page_size <= shape_.requests[0].kv_len) {
            shared.emplace_back(first + i, i);
          } else if (used.empty() || used.back() != first + i) {
            used.push_back(first + i);
          }
        }
      }
    }
    std::vector<int> pages(used.size() + 1);
    std::iota(pages.begin(), pages.end(), 1);
    for (int i = 0; i < std::ssize(used); ++i) {
      std::swap(pages[i], pages[random_.between(i, std::ssize(pages) - 1)]);
      table.set(used[i], pages[i]);
    }
    for (const auto& [entry, original] : shared) table.set(entry, table.get(original));
    return {std::ssize(pages) + 1, spec_.page_size};
  }

  /// Gives its keys.
  int add_shared_prefix() {
    if (!spec_.shared_prefix) return 0;
    int cached = std::numeric_limits<int>::max();
    for (const auto& [q_len, kv_len] : shape_.requests)
      cached = std::min(cached, std::max(kv_len - q_len, 0));
    const int keys = shape_.shared_keys.value_or(cached);
    inputs_["shared_prefix_len"] = Tensor::vector(Scalar::I32, {static_cast<double>(keys)});
    return keys;
  }

  void add_cache(const std::string& name, Shape extents, const std::vector<std::int64_t>& rows,
                 int dim, double deviation) {
    const DType type = *spec_.kv_dtype;
    const auto draw_scale = [&, range = is_8_bit(type) ? std::min(largest_finite(type), 448.0)
                                                       : 448.0] {
      return static_cast<float>(random_.uniform(4, 12) * deviation / range);
    };
    extents.push_back(spec_.kv_heads);
    Tensor* scales = nullptr;
    if (is_scaled(type)) {
      scales =
          &(inputs_[name + "_scale"] = Tensor::nans(Scalar::F32, scales_shape(spec_, extents)));
      for (int i = 0; spec_.kv_scale != KvScale::Token && i < scales->elements(); ++i) {
        scales->set(i, draw_scale());
      }
    }
    const Storage storage(spec_, name);
    add_rows(spec_, inputs_, name, type, storage, extents, dim, random_);
    for (const std::int64_t row : rows) {
      for (int head = 0; head < spec_.kv_heads; ++head) {
        const std::int64_t index = scale_index(spec_, row, head);
        if (scales && spec_.kv_scale == KvScale::Token) scales->set(index, draw_scale());
        write_row(storage, inputs_, name, row * spec_.kv_heads + head,
                  normal_.draw(dim, deviation / (scales ? scales->get(index) : 1)));
      }
    }
  }

  template <class Draw>
  void add_per_head(const std::string& name, DType type, Draw draw) {
    std::vector<double> values(spec_.heads);
    std::ranges::generate(values, draw);
    inputs_[name] = Tensor::vector(scalar_of(type), values);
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

Tensors random_writes(const Spec& spec, int tokens, std::uint64_t seed) {
  Random random(seed);
  const bool has_pages = spec.kv_layout == KvLayout::Paged || spec.page_size != Spec{}.page_size;
  const int per_outer = has_pages ? spec.page_size : 7;
  const int outers = tokens / per_outer + 2;
  Shape pool = {outers, per_outer, spec.kv_heads};
  if (!has_pages && !has_capacity(spec.kv_layout))
    pool = {std::int64_t{outers} * per_outer, spec.kv_heads};

  Tensors inputs;
  for (const auto& [name, dim] :
       {std::pair<std::string, int>("k", spec.head_dim), {"v", spec.v_head_dim}}) {
    if (name == "v" && spec.kv_format != KvFormat::Plain) continue;
    add_new_rows(spec, inputs, name + "_new", {tokens, spec.kv_heads}, dim, random);
    if (spec.op == Op::Append) {
      add_rows(spec, inputs, name, *spec.kv_dtype, {spec, name}, pool, dim, random);
      if (!is_scaled(*spec.kv_dtype)) continue;
      if (is_fp8(*spec.kv_dtype))
        inputs["saturated"] = Tensor::vector(Scalar::I64, {3, 0x1p32 - 1});
    }
    Tensor& scales = inputs[name + "_scale"] = Tensor::zeros(Scalar::F32, scales_shape(spec, pool));
    for (int i = 0; i < scales.elements(); ++i) scales.set(i, std::exp2(random.uniform(-9, 1)));
  }

  // Each token takes a slot from a stretch of its own, so that none is named twice.
  const std::int64_t stretch = std::int64_t{outers} * per_outer / std::max(1, tokens);
  std::vector<double> slots(tokens);
  for (int token = 0; token < tokens; ++token) {
    slots[token] = static_cast<double>(token * stretch + random.between(0, stretch - 1));
    std::swap(slots[token], slots[random.between(0, token)]);
  }
  for (double& slot : slots) slot = random.chance(0.15) ? random.pick({-1, -7}) : slot;
  inputs["slots"] = Tensor::vector(random.pick({Scalar::I32, Scalar::I64}), slots);
  if (spec.rope != Rope::None) add_rotation(spec, inputs, tokens, random);
  if (spec.op == Op::Calibrate) {
    add_new_rows(spec, inputs, "q", {tokens, spec.heads}, spec.head_dim, random);
    inputs["q_scale"] = Tensor::vector(Scalar::F32, {1});
    inputs["calibrated"] = Tensor::vector(Scalar::I32, {0});
  }
  return inputs;
}

Tensors random_parts(const Spec& spec, int parts, int tokens, std::uint64_t seed) {
  Random random(seed);
  NormalRows normal(random);
  Tensor out =
      Tensor::nans(scalar_of(part_type(spec)), {parts, tokens, spec.heads, spec.v_head_dim});
  Tensor lse = Tensor::zeros(Scalar::F32, {parts, tokens, spec.heads});
  const std::int64_t rows = std::int64_t{tokens} * spec.heads;
  for (std::int64_t row = 0; row < rows; ++row) {
    const double weightless_share = random.chance(0.1) ? 1 : 0.25;
    const double level = random.uniform(-200, 200);  // Beyond the range of float32's exp.
    for (std::int64_t index = row; index < parts * rows; index += rows) {
      const bool weightless = random.chance(weightless_share);
      lse.set(index, weightless ? random.pick({kMinusInfinity, -kMinusInfinity})
                                : level + random.uniform(-3, 3));
      if (!weightless) normal.fill(out, index, 1);
    }
  }
  Tensors inputs = {{"out_parts", std::move(out)}, {"lse_parts", std::move(lse)}};
  add_out_scale(spec, inputs, random);
  return inputs;
}

}  // namespace attngen::harness
