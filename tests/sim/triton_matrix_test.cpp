// Triton's kernels that move whole tiles: products, attention, reductions, gathers and atomics.
#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class TritonMatrix : public TritonTest {
 protected:
  // Small whole numbers make every sum exact in every type, so the results must be equal. No size
  // is a multiple of the tile, so the masks and zero-filled copies matter too.
  void check_matmul(const std::string& name, const std::array<std::string, 3>& types,
                    unsigned tile = 32, bool b_by_column = true) {
    constexpr unsigned kRows = 70;
    constexpr unsigned kColumns = 80;
    constexpr unsigned kDepth = 176;
    const std::string text = read_kernel(name);
    const auto small = [&](std::size_t) { return std::round(uniform(-3.4, 3.4)); };
    const auto a = make<double>(kRows * kDepth, small);
    const auto b = make<double>(kDepth * kColumns, small);
    const ElementType c_type(types[2]);
    const CUdeviceptr c = allocate(kRows * kColumns * c_type.bytes());
    run_triton(text, {kRows / tile + 1, kColumns / tile + 1, 1},
               {upload_as(ElementType(types[0]), a), upload_as(ElementType(types[1]), b), c, kRows,
                kColumns, kDepth});

    EXPECT_EQ(download_as(c_type, c, kRows * kColumns),
              make<double>(kRows * kColumns,
                           [&](std::size_t index) {
                             const std::size_t column = index % kColumns;
                             double sum = 0;
                             for (unsigned k = 0; k < kDepth; ++k) {
                               sum += a[index / kColumns * kDepth + k] *
                                      b[b_by_column ? column * kDepth + k : k * kColumns + column];
                             }
                             return sum;
                           }))
        << name;
  }

  void check_attention(const std::string& name, const std::string& dtype,
                       const std::string& kv_dtype, unsigned queries = 64) {
    constexpr unsigned kLength = 150;
    constexpr unsigned kHead = 64;
    constexpr float kScale = 0.5F;
    const std::vector<int> pages{5, 2, 0, 6, 3};
    const std::string text = read_kernel(name);
    const ElementType type(dtype);
    const ElementType kv_type(kv_dtype);
    const auto q =
        make<double>(kLength * kHead, [&](std::size_t) { return type.round(uniform(-1, 1)); });
    const auto place = [&](unsigned key) { return (pages[key / 32] * 32 + key % 32) * kHead; };
    std::vector<double> k(7 * 32 * kHead, NAN);
    std::vector<double> v = k;
    for (unsigned index = 0; index < kLength * kHead; ++index) {
      k[place(index / kHead) + index % kHead] = kv_type.round(uniform(-2, 2));
      v[place(index / kHead) + index % kHead] = kv_type.round(uniform(-1, 1));
    }
    const CUdeviceptr out = allocate(q.size() * type.bytes());
    run_triton(text, {kLength / queries + 1, 1, 1},
               {upload_as(type, q), upload_as(kv_type, k), upload_as(kv_type, v), upload(pages),
                out, kLength, std::bit_cast<std::uint32_t>(kScale)});

    std::vector<double> expected(q.size());
    for (unsigned query = 0; query < kLength; ++query) {
      const double* row = &q[query * kHead];
      const auto weights = make<double>(query + 1, [&](std::size_t key) {
        return std::exp(kScale * std::inner_product(row, row + kHead, &k[place(key)], 0.0));
      });
      const double total = std::reduce(weights.begin(), weights.end());
      for (unsigned index = 0; index < weights.size() * kHead; ++index) {
        expected[query * kHead + index % kHead] +=
            weights[index / kHead] / total * v[place(index / kHead) + index % kHead];
      }
    }
    // With |v| <= 1, rounding the weights and then the result each cost at most half an ulp of 1.
    const double tolerance = dtype == "bf16" ? 0x1p-7 : 0x1p-10;
    EXPECT_THAT(download_as(type, out, q.size()), Pointwise(DoubleNear(tolerance), expected))
        << name;
  }
};

TEST_F(TritonMatrix, MultipliesHalves) {
  check_matmul("matmul_fp16.sm_80", {"fp16", "fp16", "fp32"}, 64, false);
  check_matmul("matmul_fp16.sm_90", {"fp16", "fp16", "fp32"}, 64, false);
  check_matmul("matmul_bf16.sm_80", {"bf16", "bf16", "fp32"});
  check_matmul("matmul_fp16_sums.sm_80", {"fp16", "fp16", "fp16"});
  check_matmul("matmul_fp16_sums.sm_120", {"fp16", "fp16", "fp16"}, 64);
}

TEST_F(TritonMatrix, MultipliesBytes) {
  check_matmul("matmul_i8.sm_80", {"i8", "i8", "i32"});
  check_matmul("matmul_fp8.sm_89", {"fp8e4nv", "fp8e5", "fp32"});
}

TEST_F(TritonMatrix, MultipliesFloats) {
  check_matmul("matmul_tf32.sm_80", {"fp32", "fp32", "fp32"});
  check_matmul("matmul_fp64.sm_80", {"fp64", "fp64", "fp64"});
}

TEST_F(TritonMatrix, MultipliesOnGfx942) {
  check_matmul("matmul_fp16_16.gfx942", {"fp16", "fp16", "fp32"}, 32, false);
  check_matmul("matmul_fp16_32.gfx942", {"fp16", "fp16", "fp32"});
  check_matmul("matmul_e4m3_16.gfx942", {"fp8e4b8", "fp8e4b8", "fp32"});
  check_matmul("matmul_e5m2_32.gfx942", {"fp8e5b16", "fp8e5b16", "fp32"});
  check_matmul("matmul_fp32_16.gfx942", {"fp32", "fp32", "fp32"});
  check_matmul("matmul_i8_32.gfx942", {"i8", "i8", "i32"});
}

// With B by rows, these load into LDS and read it transposed.
TEST_F(TritonMatrix, MultipliesOnGfx950) {
  check_matmul("matmul_fp16_32.gfx950", {"fp16", "fp16", "fp32"}, 32, false);
  check_matmul("matmul_e5m2_16.gfx950", {"fp8e5", "fp8e5", "fp32"}, 32, false);
  check_matmul("matmul_e4m3_32.gfx950", {"fp8e4nv", "fp8e4nv", "fp32"}, 32, false);
}

TEST_F(TritonMatrix, MultipliesAndAttendsWith32Lanes) {
  for (const std::string chip : {"gfx1100", "gfx1201", "gfx1250"}) {
    check_matmul("matmul_fp16." + chip, {"fp16", "fp16", "fp32"}, 32, false);
    if (chip != "gfx1100")
      check_matmul("matmul_fp8." + chip, {"fp8e4nv", "fp8e5", "fp32"}, 32, false);
  }
  for (const char* order : {"forward", "reverse", "random"}) {
    set_variable("ATTNGEN_SIM_ORDER", order);
    set_variable("ATTNGEN_SIM_ASYNC", order[0] == 'f' ? "early" : "late");
    for (const std::string chip : {"gfx1100", "gfx1201", "gfx1250"})
      check_attention("attention_bf16." + chip, "bf16", "bf16");
  }
  check_attention("attention_fp16.gfx1151", "fp16", "fp16");
  check_attention("attention_e4m3.gfx1250", "bf16", "fp8e4nv", 256);
}

// An older Triton multiplies with scalar code on gfx1250, and would prove nothing.
TEST_F(TritonMatrix, Proves32LaneInstructions) {
  using Texts = std::vector<const char*>;
  for (const auto& [name, texts] : std::map<std::string, Texts>{
           {"matmul_fp16.gfx1100", {"v_wmma_f32_16x16x16_f16"}},
           {"attention_bf16.gfx1100",
            {"v_wmma_f32_16x16x16_bf16", "v_permlanex16", " :: ", ".h", "buffer_load"}},
           {"attention_bf16.gfx1201",
            {"v_wmma_f32_16x16x16_bf16", "s_barrier_signal", "s_wait_dscnt", "buffer_load"}},
           {"matmul_fp8.gfx1201", {"v_wmma_f32_16x16x16_bf8_fp8"}},
           {"convert_fp8e4nv_fp16.gfx1250", {"v_cvt_scale_pk8_f16_fp8"}},
           {"attention_bf16.gfx1250",
            {"v_wmma_f32_16x16x32_bf16", "ds_load_tr16_b128", "async_to_lds_b128", "buffer_load"}},
           {"matmul_fp8.gfx1250", {"v_wmma_f32_16x16x64_bf8_fp8", "ds_load_tr8_b64"}},
           {"attention_e4m3.gfx1250", {"v_cvt_scale_pk8_bf16_fp8", "s_set_vgpr_msb"}}}) {
    const std::string code = read_kernel(name);
    for (const char* text : texts)
      EXPECT_NE(code.find(text), code.npos) << name << " lacks " << text;
  }
}

TEST_F(TritonMatrix, MultipliesWithBlockScales) {
  constexpr int kSize = 32;
  constexpr int kDepth = 256;
  for (const char* name : {"scaled_matmul_16.gfx950", "scaled_matmul_32.gfx950"}) {
    const std::string text = read_kernel(name);
    const auto small = [&](std::size_t) { return std::round(uniform(-3.4, 3.4)); };
    const auto exponent = [&](std::size_t) { return 125 + random_() % 5; };
    const auto a = make<double>(kSize * kDepth, small);
    const auto b = make<double>(kSize * kDepth, small);
    const auto a_scales = make<std::uint8_t>(a.size() / 32, exponent);
    const auto b_scales = make<std::uint8_t>(b.size() / 32, exponent);
    const CUdeviceptr c = allocate(kSize * kSize * sizeof(float));
    run_triton(text, {1, 1, 1},
               {upload_as(ElementType("fp8e4nv"), a), upload(a_scales),
                upload_as(ElementType("fp8e5"), b), upload(b_scales), c});

    const auto product = [&](std::size_t index) {
      double sum = 0;
      for (int k = 0; k < kDepth; ++k) {
        const std::size_t i = index / kSize * kDepth + k;
        const std::size_t j = index % kSize * kDepth + k;
        sum += std::ldexp(a[i] * b[j], a_scales[i / 32] + b_scales[j / 32] - 2 * 127);
      }
      return sum;
    };
    EXPECT_EQ(download<float>(c, kSize * kSize), make<float>(kSize * kSize, product)) << name;
  }
}

TEST_F(TritonMatrix, WidensFourBitCodes) {
  constexpr std::array kMagnitudes = {0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0};
  for (const auto& [type, chip, instruction] :
       {std::tuple{"fp16", ".gfx950", "v_cvt_scalef32_pk_f16_fp4"},
        {"bf16", ".gfx950", "v_cvt_scalef32_pk_bf16_fp4"},
        {"fp16", ".gfx1250", "v_cvt_scale_pk8_f16_fp4"},
        {"bf16", ".gfx1250", "v_cvt_scale_pk8_bf16_fp4"}}) {
    const std::string text = read_kernel(std::string("nibbles_") + type + chip);
    EXPECT_THAT(text, testing::HasSubstr(instruction));
    const auto a = make<std::uint8_t>(1024, [&](std::size_t) { return random_(); });
    const auto scales = make<std::uint8_t>(64, [&](std::size_t) { return 125 + random_() % 5; });
    const auto b = make<double>(2048, [&](std::size_t) { return std::round(uniform(-3.4, 3.4)); });
    const CUdeviceptr c = allocate(1024 * sizeof(float));
    run_triton(text, {1, 1, 1}, {upload(a), upload(scales), upload_as(ElementType(type), b), c});

    const auto product = [&](std::size_t index) {
      double sum = 0;
      for (std::size_t k = 0; k < 64; ++k) {
        const std::size_t i = index / 32 * 64 + k;
        const int code = a[i / 2] >> (i % 2 * 4);
        const double value = (code & 8) != 0 ? -kMagnitudes[code & 7] : kMagnitudes[code & 7];
        sum += std::ldexp(value * b[k * 32 + index % 32], scales[i / 32] - 127);
      }
      return sum;
    };
    EXPECT_EQ(download<float>(c, 1024), make<float>(1024, product)) << type;
  }
}

TEST_F(TritonMatrix, AttendsOverPagesOnAmd) {
  check_attention("attention_bf16_32.gfx942", "bf16", "bf16", 128);
  check_attention("attention_e4m3_16.gfx942", "bf16", "fp8e4b8");
  check_attention("attention_bf16_16.gfx950", "bf16", "bf16");
  check_attention("attention_e4m3_32.gfx950", "bf16", "fp8e4nv", 128);
}

TEST_F(TritonMatrix, AttendsOverPages) {
  check_attention("attention_bf16.sm_80", "bf16", "bf16");
  check_attention("attention_bf16.sm_90", "bf16", "bf16");
  check_attention("attention_bf16.sm_100", "bf16", "bf16");
  check_attention("attention_fp16.sm_100", "fp16", "fp16", 128);
  check_attention("attention_bf16.sm_120", "bf16", "bf16");
  check_attention("attention_fp16.sm_89", "fp16", "fp16", 16);
  check_attention("attention_e4m3.sm_89", "fp16", "fp8e4nv");
}

TEST_F(TritonMatrix, AttendsInEveryLegalOrder) {
  for (const char* order : {"reverse", "random", "7"}) {
    for (const char* async : {"early", "late"}) {
      set_variable("ATTNGEN_SIM_ORDER", order);
      set_variable("ATTNGEN_SIM_ASYNC", async);
      check_attention("attention_fp16.sm_89", "fp16", "fp16", 16);
      check_attention("attention_bf16_16.gfx950", "bf16", "bf16");
    }
  }
}

TEST_F(TritonMatrix, ReducesScansSortsAndGathers) {
  for (const char* name : {"reductions.sm_80", "reductions.gfx950", "reductions.gfx1100",
                           "reductions.gfx1201", "reductions.gfx1250"}) {
    const std::string text = read_kernel(name);
    const auto x = make<int>(1024, [&](std::size_t) { return uniform(-1000, 1000); });
    const CUdeviceptr out = allocate(11 * 4096);
    run_triton(text, {1, 1, 1}, {upload(x), out});

    const auto results = download<int>(out, 11 * 1024);
    for (int index = 0; index < 1024; ++index) {
      const int i = index / 32;
      const int j = index % 32;
      const auto row = make<int>(32, [&](std::size_t k) { return x[32 * i + k]; });
      const auto column = make<int>(32, [&](std::size_t k) { return x[32 * k + j]; });
      auto sorted = row;
      std::ranges::sort(sorted);
      const std::vector<int> expected{
          std::reduce(column.begin(), column.end()),
          std::reduce(row.begin(), row.end()),
          std::ranges::max(x),
          static_cast<int>(std::ranges::min_element(row) - row.begin()),
          std::reduce(column.begin(), column.end(), 0, std::bit_xor()),
          std::reduce(column.begin(), column.begin() + i + 1),
          std::reduce(row.begin() + j, row.end()),
          sorted[j],
          static_cast<std::int8_t>(x[32 * j + i]),
          column[x[index] & 31],
          static_cast<int>(std::ranges::count(x, j, [](int each) { return each & 31; })),
      };
      ASSERT_EQ(make<int>(11, [&](std::size_t k) { return results[1024 * k + index]; }), expected)
          << index;
    }
  }
}

TEST_F(TritonMatrix, GathersRowsBeyondFourGiB) {
  for (const char* name : {"gather_rows.sm_80", "gather_rows.gfx942"}) {
    constexpr std::uint64_t kStride = 1 << 20;
    const std::string text = read_kernel(name);
    const CUdeviceptr table = allocate(std::uint64_t{20} << 30);
    const auto rows =
        make<int>(21, [](std::size_t row) { return static_cast<int>(row) * 1001 - 1; });
    std::vector<char> expected(48);
    for (const int row : std::span(rows).subspan(1)) {
      const auto bytes = make<char>(48, [&](std::size_t) { return random_(); });
      copy_to_device(table + row * kStride, bytes.data(), bytes.size());
      expected.insert(expected.end(), bytes.begin(), bytes.end());
    }
    const CUdeviceptr out = allocate(expected.size());
    run_triton(text, {2, 1, 1}, {table, upload(rows), out, kStride, rows.size()});
    EXPECT_EQ(download<char>(out, expected.size()), expected);
  }
}

TEST_F(TritonMatrix, UpdatesAtomically) {
  for (const char* name : {"atomics.sm_80", "atomics.sm_90", "atomics.gfx942"}) {
    const std::string text = read_kernel(name);
    // For AMD, Triton takes the minimum within a wave as unsigned, so the signs must not differ.
    const double largest = std::string_view(name).ends_with("gfx942") ? -1 : 200;
    const auto x = make<int>(1024, [&](std::size_t) { return uniform(-200, largest); });
    std::vector<int> wholes(25);
    std::vector<float> reals(16, -1000);
    std::vector<double> halves(256);
    const ElementType half("fp16");
    const std::array outputs{upload(wholes), upload(reals), upload_as(half, halves)};
    run_triton(text, {4, 1, 1},
               {upload(x), outputs[0], outputs[1], outputs[2], upload(std::vector{0})});

    for (int index = 0; index < 1024; ++index) {
      const int value = x[index];
      const int bin = value & 7;
      wholes[bin] += value;
      wholes[8 + bin] = std::min(wholes[8 + bin], value);
      wholes[16 + bin] ^= value;
      wholes[24] += value;
      reals[bin] += static_cast<float>(value);
      reals[8 + bin] = std::max(reals[8 + bin], static_cast<float>(value));
      halves[index % 256] += value;
    }
    EXPECT_EQ(download<int>(outputs[0], 25), wholes);
    EXPECT_EQ(download<float>(outputs[1], 16), reals);
    EXPECT_EQ(download_as(half, outputs[2], 256), halves);
  }
}

TEST_F(TritonMatrix, LoopsAndCallsOverAThreeAxisGrid) {
  for (const char* name : {"collatz.sm_80", "collatz.gfx950", "collatz.gfx1100", "collatz.gfx1201",
                           "collatz.gfx1250"}) {
    const std::string text = read_kernel(name);
    const CUdeviceptr out = allocate(30 * sizeof(int));
    run_triton(text, {5, 3, 2}, {out});
    EXPECT_EQ(download<int>(out, 30), make<int>(30, [](std::size_t index) {
                int steps = 0;
                for (std::size_t n = index + 1; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
                return steps;
              }));
  }
}

}  // namespace
}  // namespace attngen::sim_test
