#include "tools/harness/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace attngen::harness {
namespace {

double row_error(std::span<const double> got, std::span<const double> right, DType type) {
  double difference = 0;
  double size = 0;
  for (std::size_t d = 0; d < got.size(); ++d) {
    difference += (got[d] - right[d]) * (got[d] - right[d]);
    size += right[d] * right[d];
  }
  if (difference == 0) return 0;
  if (size == 0 || std::isnan(difference)) return std::numeric_limits<double>::infinity();
  // Below its smallest normal value, a type's precision is absolute and no longer relative.
  const double floor = smallest_normal(type) * std::sqrt(got.size());
  return std::sqrt(difference) / std::max(std::sqrt(size), floor);
}

bool lse_agrees(double got, double right, double limit) {
  if (std::isinf(right)) return got == right;
  return std::abs(got - right) <= limit + 1e-5 * std::abs(right);
}

/// Moves each value to the right one, as far as rounding it to FP8 explains.
void undo_rounding(std::span<double> got, std::span<const double> right, DType type, double scale) {
  const double largest = largest_finite(type);
  for (std::size_t d = 0; d < got.size(); ++d) {
    const int code = encode(std::abs(got[d]), type);
    const double size = std::abs(got[d]);
    const double low = code > 0 ? (size + decode(code - 1, type)) / 2 : -decode(1, type) / 2;
    const double high = size < largest ? (size + decode(code + 1, type)) / 2 : HUGE_VAL;
    const double factor = std::signbit(got[d]) ? -scale : scale;
    const double wanted = right[d] / factor;
    if (std::isfinite(size)) got[d] = right[d] + (std::clamp(wanted, low, high) - wanted) * factor;
  }
}

Comparison compare_logits(const Tensor& logits, const Expected& expected, double limit) {
  Comparison result;
  const std::int64_t columns = logits.shape[1];
  for (std::int64_t row = 0; row < std::ssize(expected.tokens) && columns > 0; ++row) {
    const double size =
        std::ranges::max(std::span(expected.logit_sizes).subspan(row * columns, columns));
    for (std::int64_t key = 0; key < columns; ++key) {
      const double got = logits.get(expected.tokens[row] * columns + key);
      const double right = expected.logits[row * columns + key];
      const double error = got == right ? 0 : std::abs(got - right) / size;
      result.worst_error = std::max(result.worst_error, error);
      if (error <= limit || !result.mismatch.empty()) continue;
      result.mismatch = fmt::format("at token {}, the logit of key {} is {:.6g}, not {:.6g}",
                                    expected.tokens[row], key, got, right);
    }
  }
  return result;
}

}  // namespace

double tolerance(const Spec& spec) {
  // Its products are exact, but some chips keep only 13 bits of a sum of FP8 ones.
  if (spec.op == Op::Index) return is_fp8(*spec.q_dtype) ? 2e-3 : 1e-5;
  // With FP8 on both sides, the weights are e4m3, whose steps are up to 12.5% apart.
  if (is_fp8(*spec.q_dtype) && is_fp8(*spec.kv_dtype) && spec.kv_scale != KvScale::Token)
    return 0.09;
  const bool has_bf16 = spec.dtype == DType::BF16 || out_type(spec) == DType::BF16;
  return !has_bf16 && spec.q_dtype == DType::F16 ? 0.0015 : 0.01;
}

Comparison compare(const Spec& spec, const Tensors& outputs, const Expected& expected) {
  const double limit = tolerance(spec);
  if (spec.op == Op::Index) return compare_logits(outputs.at("logits"), expected, limit);
  const DType type = out_type(spec);
  Comparison result;
  std::size_t wrong_rows = 0;
  std::vector<double> got(spec.v_head_dim);
  for (std::size_t row = 0; row < expected.lse.size(); ++row) {
    const std::int64_t token = expected.tokens[row / spec.heads];
    const int head = row % spec.heads;
    const std::int64_t output_row = token * spec.heads + head;
    const auto right = std::span(expected.out).subspan(row * got.size(), got.size());
    outputs.at("out").get_run(output_row * spec.v_head_dim, got);
    if (is_fp8(type)) undo_rounding(got, right, type, expected.out_scale);
    const double error = row_error(got, right, is_fp8(type) ? spec.dtype : type);
    result.worst_error = std::max(result.worst_error, error);

    std::string problem;
    if (!(error <= limit)) {
      problem = fmt::format("out is off by {:.3g} (limit {}), and begins {:.4g} for {:.4g}", error,
                            limit, got[0], right[0]);
    } else if (spec.lse) {
      const double lse = outputs.at("lse").get(output_row);
      if (!lse_agrees(lse, expected.lse[row], limit)) {
        problem = fmt::format("lse is {:.6g}, not {:.6g}", lse, expected.lse[row]);
      }
    }
    if (!problem.empty() && ++wrong_rows == 1) {
      result.mismatch = fmt::format("at token {}, head {}, {}", token, head, problem);
    }
  }
  if (wrong_rows > 0) {
    result.mismatch = fmt::format("{} of {} rows are wrong; {}", wrong_rows, expected.lse.size(),
                                  result.mismatch);
  }
  return result;
}

}  // namespace attngen::harness
