// Triton's element-wise kernels: integers, conversions and floating-point functions.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

using Wide = __int128;
constexpr std::size_t kCount = 2048;

bool same_value(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

// The nearest T on one side of an integer.
template <class T>
T rounded_toward(std::int64_t value, T direction) {
  const auto nearest = static_cast<T>(value);
  const bool wrong_side =
      direction > 0 ? static_cast<Wide>(nearest) < value : static_cast<Wide>(nearest) > value;
  return wrong_side ? std::nextafter(nearest, direction) : nearest;
}

class TritonScalar : public TritonTest {
 protected:
  // Every pair of edge cases, and then numbers of every length.
  template <class T>
  std::vector<T> integer_inputs(std::size_t period) {
    using Limits = std::numeric_limits<T>;
    const std::array<Wide, 8> edges{
        0, 1, -1, 5, Limits::min(), Limits::max(), Limits::max() / 2 + 1, -7};
    return make<T>(kCount, [&](std::size_t index) {
      const auto bits = static_cast<std::int64_t>(random_());
      return index < 64 ? edges[index / period % 8] : bits >> random_() % 64;
    });
  }

  template <class T, class Reference>
  void check_integer_rows(const std::string& name, Reference reference) {
    const std::string text = read_kernel(name);
    const auto a = integer_inputs<T>(1);
    const auto b = integer_inputs<T>(8);
    const std::size_t rows = reference(1, 1).size();
    const CUdeviceptr out = allocate(rows * kCount * sizeof(T));
    run_triton(text, {kCount / 128, 1, 1}, {upload(a), upload(b), out, kCount});
    const auto results = download<T>(out, rows * kCount);
    for (std::size_t index = 0; index < kCount; ++index) {
      const std::vector<Wide> expected = reference(a[index], b[index]);
      for (std::size_t row = 0; row < rows; ++row) {
        ASSERT_EQ(+results[row * kCount + index], +static_cast<T>(expected[row]))
            << name << ", row " << row << ", of " << +a[index] << " and " << +b[index];
      }
    }
  }

  template <class T>
  void check_integers(const std::string& type, const std::string& target = "sm_80") {
    check_integer_rows<T>("integers_" + type + "." + target, [](Wide a, Wide b) {
      const int shift = static_cast<int>(b & (8 * sizeof(T) - 1));
      const Wide divisor = static_cast<T>(b + 1) > 1 ? b : 3;
      const auto product =
          static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
      return std::vector<Wide>{a + b,
                               a - b,
                               product + a,
                               a / divisor,
                               a % divisor,
                               a / 7,
                               a % 10,
                               a & b,
                               a | b,
                               a ^ ~b,
                               a << shift,
                               a >> shift,
                               a >> 3 & 15,
                               std::min(a, b),
                               std::max(a, b),
                               a < 0 ? -a : a,
                               (a < b) != (a == 5) ? a : -b,
                               a >= b || (a <= 1 && b != 0),
                               static_cast<std::int8_t>(a),
                               static_cast<std::uint16_t>(a),
                               product >> 5};
    });
  }

  // `agree(result, expected)` judges each element.
  template <class Reference, class Agree>
  void check_float_rows(const std::string& name, const ElementType& type, unsigned tile,
                        const std::vector<double>& a, const std::vector<double>& b,
                        Reference reference, Agree agree) {
    const std::string text = read_kernel(name);
    const std::size_t rows = reference(1, 1).size();
    const CUdeviceptr out = allocate(rows * kCount * type.bytes());
    run_triton(text, {static_cast<unsigned>(kCount / tile), 1, 1},
               {upload_as(type, a), upload_as(type, b), out, kCount});
    const auto results = download_as(type, out, rows * kCount);
    for (std::size_t index = 0; index < kCount; ++index) {
      const std::vector<double> expected = reference(a[index], b[index]);
      for (std::size_t row = 0; row < rows; ++row) {
        const double result = results[row * kCount + index];
        ASSERT_TRUE(agree(result, expected[row]))
            << name << ", row " << row << ", of " << a[index] << " and " << b[index] << ": "
            << result << " and not " << expected[row];
      }
    }
  }

  void check_arithmetic(const std::string& dtype, const std::string& target) {
    const ElementType type(dtype);
    const auto inputs = [&](std::size_t period) {
      const std::array<double, 8> edges{0, NAN, INFINITY, -INFINITY, 1, -1, type.decode(1), 3};
      return make<double>(kCount, [&](std::size_t index) {
        return index < 64 ? edges[index / period % 8]
                          : type.round(uniform(-1, 1) * std::exp2(uniform(-16, 10)));
      });
    };
    const auto reference = [&](double a, double b) {
      const double fused = dtype == "fp32" ? std::fma(static_cast<float>(a), static_cast<float>(b),
                                                      static_cast<float>(a))
                                           : std::fma(a, b, a);
      return std::vector<double>{a + b,
                                 a - b,
                                 a * b,
                                 fused,
                                 a < b ? 0 - a : std::abs(b),
                                 a != b ? a : 2,
                                 std::fmax(a, b),
                                 std::isunordered(a, b) ? NAN : std::fmin(a, b)};
    };
    check_float_rows(
        "arithmetic_" + dtype + "." + target, type, 256, inputs(1), inputs(8), reference,
        [&](double result, double exact) { return same_value(result, type.round(exact)); });
  }

  void check_functions(const std::string& dtype, const std::string& target, double tolerance) {
    const ElementType type(dtype);
    const auto a = make<double>(kCount, [&](std::size_t) { return type.round(uniform(-6, 6)); });
    const auto b = make<double>(kCount, [&](std::size_t) { return type.round(uniform(0.01, 9)); });
    const auto reference = [](double x, double y) {
      return std::vector{x / y,          std::exp(x),          std::log(y),
                         std::sqrt(y),   1 / std::sqrt(y),     std::erf(x),
                         std::sin(x),    std::cos(x * 0x1p40), std::tanh(x),
                         std::pow(y, x), std::atan2(x, y),     std::fmod(x, y),
                         std::log1p(y),  std::copysign(y, x)};
    };
    check_float_rows("functions_" + dtype + "." + target, type, 128, a, b, reference,
                     [&](double result, double exact) {
                       return std::abs(result - exact) <= tolerance * std::abs(exact);
                     });
  }

  void check_conversion(const std::string& from, const std::string& to, const std::string& suffix) {
    const std::string name = "convert_" + from + "_" + to + suffix;
    const std::string text = read_kernel(name);
    const ElementType source(from);
    const ElementType result(to);
    // Every value of a small type. For float: every sign, exponent and leading fraction, followed
    // by bits that make ties and near ties.
    const std::size_t count = source.bytes() == 1 ? 256 : 65536;
    const auto values = make<double>(count, [&](std::size_t index) {
      const std::array<std::uint64_t, 6> tails{0, 1, 0x1000, 0x8000, 0xFFFF, random_() & 0xFFFF};
      return source.decode(from == "fp32" ? index << 16 | tails[random_() % tails.size()] : index);
    });
    const CUdeviceptr in = source.bytes() == 1 ? upload(make<std::uint8_t>(count, std::identity()))
                                               : upload_as(source, values);
    const CUdeviceptr out = allocate(count * result.bytes());
    run_triton(text, {static_cast<unsigned>(count / 128), 1, 1}, {in, out});

    const auto results = download_as(result, out, count);
    for (std::size_t index = 0; index < count; ++index) {
      // Before sm_90, Triton widens FP8 to bf16 by bit tricks that are meant for finite values
      // only.
      if (source.bytes() == 1 && to == "bf16" && !std::isfinite(values[index])) continue;
      // AMD's conversions to FP8 saturate only what is finite.
      if (result.bytes() == 1 && suffix.find("gfx") != std::string::npos &&
          std::isinf(values[index])) {
        ASSERT_FALSE(std::isfinite(results[index])) << name;
        continue;
      }
      const double expected =
          result.decode(result.encode(values[index], suffix.starts_with("_rtz")));
      ASSERT_PRED2(same_value, results[index], expected) << name << " of " << values[index];
    }
  }
};

TEST_F(TritonScalar, ComputesWithSignedIntegers) {
  check_integers<std::int8_t>("i8");
  check_integers<std::int16_t>("i16");
  check_integers<std::int32_t>("i32");
  check_integers<std::int64_t>("i64");
  check_integers<std::int8_t>("i8", "gfx942");
  for (const char* chip : {"gfx950", "gfx1100", "gfx1201", "gfx1250"})
    check_integers<std::int16_t>("i16", chip);
  check_integers<std::int64_t>("i64", "gfx942");
}

TEST_F(TritonScalar, ComputesWithUnsignedIntegers) {
  check_integers<std::uint8_t>("u8");
  check_integers<std::uint16_t>("u16");
  check_integers<std::uint32_t>("u32");
  check_integers<std::uint64_t>("u64");
  check_integers<std::uint8_t>("u8", "gfx950");
  check_integers<std::uint16_t>("u16", "gfx942");
  check_integers<std::uint32_t>("u32", "gfx950");
}

TEST_F(TritonScalar, ManipulatesBits) {
  check_integer_rows<std::int64_t>("bits_i64.sm_80", [](std::uint64_t a, std::uint64_t b) {
    const auto x = static_cast<std::int32_t>(a);
    const auto y = static_cast<std::int32_t>(b);
    const auto word = static_cast<std::uint32_t>(a);
    std::uint64_t reversed = 0;
    for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (a >> bit & 1);
    std::uint32_t permuted = 0;
    for (int byte = 0; byte < 4; ++byte) {
      permuted |= ((b << 32 | word) >> 8 * (y >> (8 + 4 * byte) & 7) & 0xFF) << 8 * byte;
    }
    const auto as_int = [](Wide value) { return static_cast<std::int32_t>(value); };
    return std::vector<Wide>{std::popcount(a),
                             std::countl_zero(a),
                             std::countl_zero(word),
                             word == 0 ? 0 : std::countr_zero(word) + 1,
                             reversed,
                             as_int(reversed >> 32),
                             Wide{x} * y >> 32,
                             static_cast<Wide>(static_cast<unsigned __int128>(a) * b >> 64),
                             as_int(std::abs(std::int64_t{x} - y) + word),
                             as_int(permuted),
                             std::rotl(word, 7),
                             __builtin_bswap32(word),
                             x << 9 >> 20};
  });
}

TEST_F(TritonScalar, RoundsArithmeticOnce) {
  for (const char* dtype : {"fp16", "bf16", "fp32"}) check_arithmetic(dtype, "sm_80");
  check_arithmetic("bf16", "sm_90");
  check_arithmetic("fp32", "gfx942");
  check_arithmetic("fp16", "gfx950");
  check_arithmetic("bf16", "gfx950");
}

// Eight ulps: libdevice promises at most four for these, and exp scales its argument in float.
TEST_F(TritonScalar, RunsLibdevice) {
  check_functions("fp32", "sm_80", 8 * 0x1p-23);
  check_functions("fp32", "gfx942", 8 * 0x1p-23);
  check_functions("fp64", "sm_80", 8 * 0x1p-52);
}

TEST_F(TritonScalar, ConvertsHalves) {
  for (const char* half : {"fp16", "bf16"}) {
    check_conversion("fp32", half, "_rtne.sm_80");
    check_conversion("fp32", half, "_rtz.sm_80");
    check_conversion(half, "fp32", ".sm_80");
  }
  check_conversion("fp32", "fp16", "_rtz.gfx942");
  check_conversion("fp32", "bf16", "_rtne.gfx950");
}

TEST_F(TritonScalar, ConvertsFp8) {
  for (const char* fp8 : {"fp8e4nv", "fp8e5"}) {
    check_conversion(fp8, "fp16", ".sm_89");
    check_conversion(fp8, "bf16", ".sm_89");
  }
  check_conversion("fp8e5", "fp16", ".sm_80");
  check_conversion("fp16", "fp8e4nv", "_rtne.sm_89");
}

TEST_F(TritonScalar, ConvertsFp8InEachAmdChipsEncoding) {
  for (const char* fnuz : {"fp8e4b8", "fp8e5b16"}) {
    check_conversion(fnuz, "fp32", ".gfx942");
    check_conversion("fp32", fnuz, "_rtne.gfx942");
  }
  check_conversion("fp8e4nv", "bf16", ".gfx950");
  check_conversion("fp8e5", "fp32", ".gfx950");
  check_conversion("fp32", "fp8e4nv", "_rtne.gfx950");
  check_conversion("bf16", "fp8e5", "_rtne.gfx950");
  check_conversion("fp8e4nv", "fp16", ".gfx1250");
}

TEST_F(TritonScalar, CastsBetweenIntegersAndFloats) {
  const std::string text = read_kernel("casts.sm_80");
  const auto reals = make<double>(kCount, [&](std::size_t index) {
    return index < 64 ? (static_cast<double>(index) - 32) / 4 : uniform(-30000, 30000);
  });
  const auto wholes = integer_inputs<std::int64_t>(1);
  const CUdeviceptr out = allocate(18 * kCount * sizeof(double));
  run_triton(text, {kCount / 128, 1, 1}, {upload(reals), upload(wholes), out, kCount});

  const ElementType half("fp16");
  const auto results = download<double>(out, 18 * kCount);
  for (std::size_t index = 0; index < kCount; ++index) {
    const double x = reals[index];
    const auto single = static_cast<float>(x);
    const std::int64_t n = wholes[index];
    const std::vector<double> expected{
        std::trunc(x),
        std::trunc(single),
        std::trunc(half.round(x)),
        std::trunc(std::abs(x)),
        half.round(x),
        std::floor(x),
        std::ceil(single),
        std::nearbyint(x),
        static_cast<double>(n),
        static_cast<double>(static_cast<std::uint64_t>(n)),
        static_cast<float>(n),
        static_cast<float>(static_cast<std::uint32_t>(n)),
        static_cast<float>(static_cast<std::int32_t>(n)),
        static_cast<double>(static_cast<std::int8_t>(n)),
        half.round(static_cast<std::int16_t>(n)),
        rounded_toward(n, -INFINITY),
        rounded_toward(n, HUGE_VAL),
        std::abs(single) > std::abs(x) ? std::nextafter(single, 0.0F) : single};
    ASSERT_EQ(make<double>(18, [&](std::size_t row) { return results[row * kCount + index]; }),
              expected)
        << x << " and " << n;
  }
}

}  // namespace
}  // namespace attngen::sim_test
