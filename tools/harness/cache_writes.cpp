#include "tools/harness/cache_writes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "tools/harness/batch.h"
#include "tools/harness/rows.h"

namespace attngen::harness {
namespace {

std::vector<double> row_of(const Tensors& inputs, const std::string& name, std::int64_t token,
                           std::int64_t head) {
  return read_row(KvFormat::Plain, inputs, name, token * inputs.at(name).shape[1] + head);
}

float largest_finite_in(const std::vector<double>& row) {
  double largest = 0;
  for (double x : row) largest = std::isfinite(x) ? std::max(largest, std::abs(x)) : largest;
  return static_cast<float>(largest);
}

/// Divides a row by its scale. Gives how many values lie over half a step beyond the type's range.
int scale_row(std::vector<double>& row, float scale, DType type) {
  const double largest = largest_finite(type);
  const double step = largest - decode(encode(largest, type) - 1, type);
  for (double& x : row) x = static_cast<float>(x) / scale;
  return static_cast<int>(
      std::ranges::count_if(row, [&](double x) { return std::abs(x) > largest + step / 2; }));
}

/// In float32, with one rounding for each product and sum but those that an FMA saves.
void rotate(const Spec& spec, const Tensors& inputs, std::int64_t token, std::vector<double>& row) {
  const int pairs = spec.rope_dim / 2;
  const std::vector<double> table =
      read_row(KvFormat::Plain, inputs, "cos_sin", inputs.at("positions").integer(token));
  for (std::ptrdiff_t i = 0; i < pairs; ++i) {
    double& first = row[spec.rope == Rope::Neox ? i : 2 * i];
    double& second = row[spec.rope == Rope::Neox ? i + pairs : 2 * i + 1];
    const auto [x, y, cosine, sine] =
        std::array{static_cast<float>(first), static_cast<float>(second),
                   static_cast<float>(table[i]), static_cast<float>(table[i + pairs])};
    first = decode(encode(std::fma(x, cosine, -(y * sine)), spec.dtype), spec.dtype);
    second = decode(encode(std::fma(y, cosine, x * sine), spec.dtype), spec.dtype);
  }
}

void rotate_queries(const Spec& spec, const Tensors& inputs, Tensors& outputs) {
  for (std::int64_t row = 0; row < inputs.at("q").shape[0] * spec.heads; ++row) {
    std::vector<double> values = read_row(KvFormat::Plain, inputs, "q", row);
    rotate(spec, inputs, row / spec.heads, values);
    write_row(KvFormat::Plain, outputs, "q", row, values);
  }
}

float scale_of_token(const std::vector<double>& row, DType type) {
  const float scale = largest_finite_in(row) / static_cast<float>(largest_finite(type));
  return type == DType::INT8 ? std::max(scale, 1e-6F) : scale > 0 ? scale : 1;
}

void append(const Spec& spec, const Tensors& inputs, const std::string& name, Tensors& outputs) {
  const Tensor& slots = inputs.at("slots");
  const DType type = *spec.kv_dtype;
  std::int64_t saturated = 0;
  for (std::int64_t token = 0; token < slots.elements(); ++token) {
    const std::int64_t slot = slots.integer(token);
    for (int head = 0; slot >= 0 && head < spec.kv_heads; ++head) {
      std::vector<double> row = row_of(inputs, name + "_new", token, head);
      if (name == "k" && spec.rope != Rope::None) rotate(spec, inputs, token, row);
      float scale = 1;
      if (is_scaled(type)) {
        Tensor& scales = outputs.at(name + "_scale");
        const std::int64_t index = scale_index(spec, slot, head);
        if (spec.kv_scale == KvScale::Token) scales.set(index, scale_of_token(row, type));
        scale = static_cast<float>(scales.get(index));
      }
      if (is_fp8(type)) saturated += scale_row(row, scale, type);
      if (type == DType::INT8) {
        for (double& x : row) x = static_cast<float>(x) * (1 / scale);
      }
      write_row({spec, name}, outputs, name, slot * spec.kv_heads + head, row, scale);
    }
  }
  if (const auto counts = outputs.find("saturated"); counts != outputs.end()) {
    const int index = name == "k" ? 0 : 1;
    counts->second.set(index, static_cast<double>(counts->second.integer(index) + saturated));
  }
}

/// One maximum for each of the tensor's scales.
std::vector<float> maxima(const Tensors& inputs, const std::string& name, const Tensor& scales) {
  const Tensor& rows = inputs.at(name);
  std::vector<float> result(scales.elements());
  for (std::int64_t token = 0; token < rows.shape[0]; ++token) {
    if (inputs.contains("slots") && inputs.at("slots").integer(token) < 0) continue;
    for (std::int64_t head = 0; head < rows.shape[1]; ++head) {
      float& largest = result[head % result.size()];
      largest = std::max(largest, largest_finite_in(row_of(inputs, name, token, head)));
    }
  }
  return result;
}

void calibrate(const Spec& spec, const Tensors& inputs, Tensors& outputs) {
  if (inputs.at("calibrated").integer(0) != 0) return;
  Tensors changed = outputs;
  const auto set_scales = [&](const char* rows, const char* name, double range) {
    using Limits = std::numeric_limits<float>;
    Tensor& scales = changed.at(name);
    const std::vector<float> largest = maxima(inputs, rows, scales);
    for (int i = 0; i < std::ssize(largest); ++i) {
      const float scale = largest[i] / static_cast<float>(range);
      if (largest[i] > 0) scales.set(i, std::clamp(scale, Limits::min(), Limits::max()));
    }
    return std::ranges::max(largest) > 0;
  };
  if (!set_scales("k_new", "k_scale", spec.k_range) ||
      (inputs.contains("v_new") && !set_scales("v_new", "v_scale", spec.v_range))) {
    return;
  }
  if (inputs.contains("q")) set_scales("q", "q_scale", spec.q_range);
  changed.at("calibrated").set(0, 1);
  outputs = std::move(changed);
}

}  // namespace

std::vector<std::string> written_names(const Spec& spec, const Tensors& inputs) {
  std::vector<std::string> names = {"k_scale", "v_scale", "q_scale", "calibrated"};
  if (spec.op == Op::Append)
    names = {"k",       "v",         "k_rope",        "k_scale",
             "v_scale", "saturated", "k_block_scale", "v_block_scale",
             "q"};
  std::erase_if(names, [&](const std::string& name) { return !inputs.contains(name); });
  return names;
}

Tensors expected_writes(const Spec& spec, const Tensors& inputs) {
  Tensors outputs;
  for (const std::string& name : written_names(spec, inputs)) outputs[name] = inputs.at(name);
  if (spec.op == Op::Calibrate) {
    calibrate(spec, inputs, outputs);
  } else {
    append(spec, inputs, "k", outputs);
    if (inputs.contains("v")) append(spec, inputs, "v", outputs);
    if (inputs.contains("q")) rotate_queries(spec, inputs, outputs);
  }
  return outputs;
}

std::string first_difference(const Tensors& outputs, const Tensors& expected) {
  for (const auto& [name, right] : expected) {
    const Tensor& got = outputs.at(name);
    if (got.bytes == right.bytes) continue;
    for (std::int64_t i = 0; i < right.elements(); ++i) {
      const double a = got.get(i);
      const double b = right.get(i);
      if (std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b)) continue;
      return fmt::format("element {} of {} is {}, not {}", i, name, a, b);
    }
  }
  return "";
}

}  // namespace attngen::harness
