// Seeded specs from the whole supported space, each on a batch of its own.
// ATTNGEN_TEST_SPECS says how many, ATTNGEN_TEST_SEED which, and ATTNGEN_TEST_LATENT_PERCENT how
// often a format is latent.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/random.h"

namespace attngen::test {
namespace {

using harness::Random;

constexpr int kDefaultSpecs = 40;

/// Bounds on one case, which keep it to about a second on the simulator.
constexpr double kMaxMultiplies = 4e7;
constexpr double kMaxCacheValues = 2e6;

int draw_head_dim(Random& random) {
  if (random.chance(0.5)) return random.pick({64, 80, 96, 128, 128, 192, 256});
  return 8 * random.between(2, random.chance(0.7) ? 20 : 72);
}

/// Small, around a tile's edge, or anything up to a few tiles.
int draw_length(Random& random, int most) {
  const int edge = random.pick({16, 32, 64, 128, 256}) + random.between(-1, 1);
  return std::min(most, random.pick({random.between(1, 9), edge, random.between(1, most)}));
}

void draw_shapes(Spec& spec, Random& random) {
  spec.kv_heads = random.pick({1, 1, 2, 2, 3, 5, 8});
  const int group = random.chance(0.9) ? random.pick({1, 1, 2, 3, 4, 4, 5, 7, 8, 12, 16})
                                       : random.between(17, 256 / spec.kv_heads);
  spec.heads = spec.kv_heads * group;
  spec.head_dim = draw_head_dim(random);
  if (random.chance(0.25)) spec.v_head_dim = draw_head_dim(random);
  if (random.chance(0.4)) {
    spec.kv_layout = random.pick({KvLayout::Ragged, KvLayout::Dense, KvLayout::Ring});
  } else if (random.chance(0.7)) {
    spec.page_size = random.pick({1, 2, 8, 32, 64, 256, random.between(3, 100), 48});
  }
  if (spec.op == Op::Decode && random.chance(0.5)) spec.q_tokens = random.between(2, 16);
  // Only with fixed parts do prompts as short as these get a prefill's own tiles.
  if (random.chance(spec.op == Op::Prefill ? 0.7 : 0.4))
    spec.split_k = random.pick({1, 2, 3, 8, random.between(1, 40), kSplitInvariant});
}

void draw_types(Spec& spec, Random& random) {
  using enum DType;
  spec.dtype = random.pick({BF16, F16});
  spec.q_dtype = random.chance(0.85) ? spec.dtype : random.pick({BF16, F16});
  spec.kv_dtype =
      random.chance(0.5) ? *spec.q_dtype : random.pick({E4M3, E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, F16});
  if (random.chance(0.3)) {
    const bool alike = is_fp8(*spec.kv_dtype) && random.chance(0.7);
    spec.q_dtype = alike ? *spec.kv_dtype : random.pick({E4M3, E5M2, E4M3FNUZ, E5M2FNUZ});
  }
  if (random.chance(0.25)) spec.kv_dtype = random.pick({INT8, NVFP4, NVFP4, MXFP4});
  if (is_8_bit(*spec.kv_dtype)) {
    spec.kv_scale = random.pick({KvScale::Tensor, KvScale::Head, KvScale::Token});
    if (random.chance(0.2)) spec.kv_align = 4;
  }
  for (int* columns : {&spec.head_dim, &spec.v_head_dim}) {
    const int group = spec.kv_dtype == NVFP4 ? 16 : spec.kv_dtype == MXFP4 ? 32 : 1;
    *columns = (*columns + group - 1) / group * group;
  }
  if (random.chance(0.15)) spec.out_dtype = random.pick({F32, F32, E4M3, E5M2, E4M3FNUZ});
}

void draw_variant(Spec& spec, Random& random) {
  spec.causal = random.chance(0.75);
  if (spec.kv_layout == KvLayout::Ring || random.chance(0.4))
    spec.window = draw_length(random, 300);
  if (spec.window != 0 && random.chance(0.5)) spec.sink_tokens = draw_length(random, 80);
  if (random.chance(0.2)) spec.chunk = draw_length(random, 300);
  if (random.chance(0.25)) spec.softcap = random.pick({0.7, 3.0, 30.0, 50.0});
  if (random.chance(0.3)) spec.scale = random.uniform(0.3, 1.5) / std::sqrt(spec.head_dim);
  spec.sink_logits = random.chance(0.3);
  if (spec.sink_logits && spec.heads % 2 == 0) spec.sink_dtype = spec.dtype;
  spec.alibi = random.chance(0.2);
  spec.lse = random.chance(0.6);
}

/// Changes a plain spec, and drops what no longer applies.
void draw_format(Spec& spec, Random& random) {
  if (random.chance(0.15)) {
    spec.kv_layout = KvLayout::Indexed;
    spec.page_size = Spec{}.page_size;
    spec.window = spec.sink_tokens = spec.chunk = 0;
    spec.alibi = false;
    spec.q_tokens = 1;
  }
  if (!random.chance(setting("ATTNGEN_TEST_LATENT_PERCENT", 20) / 100.0)) return;
  spec.kv_format = KvFormat::Mla;
  spec.heads /= std::exchange(spec.kv_heads, 1);
  if (random.chance(0.3)) spec.heads = random.between(16, 128);
  if (random.chance(0.4)) spec.head_dim = 576;
  if (spec.op != Op::Calibrate && random.chance(0.4)) {
    using enum KvFormat;
    spec.kv_format = random.pick({Dsv32, Dsv4, Dsv4With584, Dsv41Fp8, Dsv41Fp4});
    if (spec.kv_layout == KvLayout::Indexed && spec.kv_format != Dsv32 && random.chance(0.5))
      spec.extra_kv_format = random.pick({Dsv4, Dsv4With584, Dsv41Fp8, Dsv41Fp4});
    spec.kv_align = Spec{}.kv_align;
    spec.head_dim = spec.kv_format == KvFormat::Dsv32 ? 576 : 512;
    spec.kv_dtype.reset();
    spec.kv_scale = KvScale::Tensor;
    spec.dtype = DType::BF16;  // Keys are unpacked to it, which f16's tolerance would not allow.
  }
  spec.v_head_dim = std::min(spec.head_dim, spec.v_head_dim != 0 ? spec.v_head_dim : 512);
  spec.scale.reset();
}

void draw_rotation(Spec& spec, Random& random) {
  const bool has_nibbles =
      is_4_bit(spec.kv_dtype.value_or(spec.dtype)) || is_packed(spec.kv_format);
  // A wide row whose halves have few factors of two lies in one lane, and takes a minute to
  // compile.
  const int step = (spec.head_dim > 128 ? 64 : 8) * (has_nibbles ? 2 : 1);
  spec.rope = random.pick({Rope::Neox, Rope::Interleaved});
  spec.rope_dim = step * random.between(1, spec.head_dim / step);
  if (random.chance(0.5) && spec.head_dim % step == 0) spec.rope_dim = 0;
  spec.rope_dtype = random.pick({DType::F32, spec.dtype});
}

Spec draw_spec(Op op, Random& random) {
  Spec spec = {.op = op};
  draw_shapes(spec, random);
  draw_types(spec, random);
  draw_variant(spec, random);
  draw_format(spec, random);
  if (spec.kv_dtype == DType::NVFP4 && spec.kv_format == KvFormat::Plain &&
      spec.kv_layout == KvLayout::Paged && spec.page_size % 4 == 0 &&
      (spec.v_head_dim != 0 ? spec.v_head_dim : spec.head_dim) % 64 == 0) {
    spec.v_scale_order = random.pick({ScaleOrder::Linear, ScaleOrder::Swizzled});
  }
  if (op == Op::Append && random.chance(0.4)) draw_rotation(spec, random);
  if (op == Op::Calibrate) spec.kv_dtype.reset();
  if (op == Op::Calibrate && spec.kv_scale == KvScale::Token) spec.kv_scale = KvScale::Head;
  return resolve(spec);
}

Spec draw_indexer(Random& random) {
  Spec drawn;
  do {
    drawn = draw_spec(Op::Prefill, random);
  } while (drawn.kv_layout == KvLayout::Indexed || is_packed(drawn.kv_format));
  // All heads of a token wait in shared memory, of which some chips have 64 KiB. RDNA3 holds them
  // twice.
  const Target target = device().device_info().target;
  const int copies = target == Target::Gfx1100 || target == Target::Gfx1151 ? 2 : 1;
  const int most_heads = (48 << 10) / (2 * copies * drawn.head_dim) / 16 * 16;
  return resolve({.op = Op::Index,
                  .heads = std::min(random.pick({32, 64, random.between(1, 130)}), most_heads),
                  .head_dim = drawn.head_dim,
                  .dtype = drawn.dtype,
                  .kv_dtype = drawn.kv_dtype,
                  .q_dtype = drawn.q_dtype,
                  .kv_scale = drawn.kv_scale,
                  .kv_layout = drawn.kv_layout,
                  .page_size = drawn.page_size,
                  .causal = drawn.causal,
                  .window = drawn.window,
                  .sink_tokens = drawn.sink_tokens,
                  .chunk = drawn.chunk,
                  .kv_align = drawn.kv_align});
}

BatchShape draw_batch(const Spec& spec, Random& random) {
  const int count = random.between(1, 5);
  const double dims = (spec.head_dim + spec.v_head_dim) * count;
  BatchShape shape;
  for (int b = 0; b < count; ++b) {
    int q_len = spec.op == Op::Decode ? random.between(1, spec.q_tokens) : draw_length(random, 200);
    int kv_len = random.pick({q_len, draw_length(random, 200), draw_length(random, 1500),
                              q_len + draw_length(random, 500)});
    kv_len = std::min(kv_len, static_cast<int>(kMaxCacheValues / (dims * spec.kv_heads)));
    while (dims * spec.heads * q_len * std::max(kv_len, 32) > kMaxMultiplies && q_len > 1) {
      q_len -= (q_len + 2) / 3;
    }
    shape.requests.push_back({random.chance(0.07) ? 0 : q_len, random.chance(0.07) ? 0 : kv_len});
  }
  if (random.chance(0.2)) shape.padding_rows = random.between(1, 5);
  if (random.chance(0.2)) shape.spare_rows = random.between(1, 20);
  shape.flat_table = random.chance(0.3);
  if (random.chance(0.5)) shape.pool_page_size = random.pick({1, 2, 64, random.between(3, 100)});
  return shape;
}

class RandomSpec : public testing::TestWithParam<int> {};

TEST_P(RandomSpec, AgreesWithTheReference) {
  Random random(test_seed() << 32 | GetParam());
  const Spec spec = draw_spec(GetParam() % 2 == 0 ? Op::Decode : Op::Prefill, random);
  const BatchShape shape = draw_batch(spec, random);
  const Tensors inputs = random_batch(spec, shape, random.bits());

  // An engine that captures a graph knows only loose bounds, or none. A ring must suit them.
  std::optional<Limits> limits;
  if (spec.kv_layout != KvLayout::Ring && random.chance(0.3)) {
    limits = harness::limits_of(inputs);
    limits->max_kv_len += random.pick({1, 1000, 100000});
    limits->max_q_len = spec.op == Op::Decode || spec.kv_layout == KvLayout::Indexed
                            ? spec.q_tokens
                            : limits->tokens;
    if (random.chance(0.3)) limits->max_q_len = limits->max_kv_len = kNoBound;
  }
  EXPECT_TRUE(kernel_agrees(spec, inputs, limits));
}

TEST_P(RandomSpec, WritesTheCacheAsTheReferenceDoes) {
  Random random(test_seed() << 32 | GetParam());
  const Spec spec = draw_spec(GetParam() % 4 == 0 ? Op::Calibrate : Op::Append, random);
  EXPECT_TRUE(kernel_agrees(spec, random_writes(spec, draw_length(random, 70), random.bits())));
}

class RandomIndexer : public testing::TestWithParam<int> {};

TEST_P(RandomIndexer, AgreesWithTheReference) {
  Random random((test_seed() + 1000) << 32 | GetParam());
  const Spec spec = draw_indexer(random);
  EXPECT_TRUE(kernel_agrees(spec, random_batch(spec, draw_batch(spec, random), random.bits())));
}

/// The score that replaces each key's own, or 0: masks of any depth, and keys with any lead.
Tensor draw_levels(const Spec& spec, int keys, Random& random) {
  const double least = spec.dtype == DType::F16 ? -65504 : -0x1.FEp127;
  std::vector<double> levels(keys);
  if (random.chance(0.7)) {
    const int first = random.chance(0.6) ? 0 : random.between(0, keys - 1);
    const int end = random.chance(0.2) ? keys : random.between(first, keys);
    std::fill(
        levels.begin() + first, levels.begin() + end,
        random.pick({-1e4, -1e9, -1e20, least, double{std::numeric_limits<float>::lowest()}}));
  }
  for (int peaks = random.between(0, 2); peaks > 0; --peaks) {
    levels[random.between(0, keys - 1)] =
        random.pick({random.uniform(3, 30), std::exp2(random.uniform(5, 127))});
  }
  return Tensor::vector(Scalar::F32, levels);
}

class HostileNumbers : public testing::TestWithParam<int> {};

TEST_P(HostileNumbers, GiveWhatTheReferenceGives) {
  Random random(~test_seed() << 32 | GetParam());
  Spec spec;
  do {
    spec = draw_spec(GetParam() % 2 == 0 ? Op::Decode : Op::Prefill, random);
  } while (spec.kv_layout == KvLayout::Indexed);
  spec.score = "where(float.level[kv_pos] == 0, score, float.level[kv_pos])";
  spec = resolve(spec);
  Tensors inputs = random_batch(spec, draw_batch(spec, random), random.bits());
  inputs.at("level") = draw_levels(spec, harness::limits_of(inputs).max_kv_len + 1, random);

  if (spec.kv_dtype == spec.dtype && inputs.contains("v") && random.chance(0.6)) {
    const double largest = spec.dtype == DType::F16 ? 65504 : 0x1.FEp127;
    const double turn = random.pick({-100.0, -1.5});  // All are positive, or most are.
    Tensor& v = inputs.at("v");
    for (std::int64_t i = 0; i < v.elements(); ++i) {
      if (!std::isnan(v.get(i))) v.set(i, v.get(i) > turn ? largest : -largest);
    }
  }
  EXPECT_TRUE(kernel_agrees(spec, inputs));
}

TEST(RandomConfig, IsRefusedOrAgreesWithTheReference) {
  Random random(test_seed());
  const int wanted = 1 + setting("ATTNGEN_TEST_SPECS", kDefaultSpecs) / 5;
  int accepted = 0;
  for (int trial = 0; trial < 100 * wanted && accepted < wanted; ++trial) {
    const Spec spec = draw_spec(random.pick({Op::Decode, Op::Prefill}), random);
    jit::Options options = kernel_options();
    jit::TileConfig config = {random.pick({8, 16, 24, 32, 64, 128, 256}),
                              random.pick({16, 32, 48, 64, 128}), random.pick({1, 2, 3, 4, 8}),
                              random.pick({1, 1, 2, 3, 4}),
                              random.pick({jit::WarpSplit::Queries, jit::WarpSplit::Keys})};
    if (random.chance(0.3)) {
      const int rows =
          spec.kv_format == KvFormat::Plain ? random.pick({64, 128, 128, 192, 256}) : 64;
      const int warps = rows == 192 ? 12 : rows < 256 ? random.pick({4, 8}) : 8;
      config = {rows, 32 * random.between(1, 6), warps, random.between(2, 4),
                jit::WarpSplit::Groups};
    }
    options.compile.config = config;
    try {
      jit::get_kernel(spec, options);
    } catch (const InvalidArgument&) {
      continue;
    }
    ++accepted;
    SCOPED_TRACE(
        fmt::format("{} --config query_tile={},key_tile={},warps={},stages={},warp_split={}",
                    to_string(spec), config.query_tile, config.key_tile, config.warps,
                    config.stages, to_string(config.warp_split)));
    const BatchShape shape = draw_batch(spec, random);
    const Tensors inputs = random_batch(spec, shape, random.bits());
    ASSERT_NO_THROW(EXPECT_TRUE(agrees(spec, inputs, harness::run_kernel(spec, inputs, options))));
  }
  EXPECT_EQ(accepted, wanted);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomSpec,
                         testing::Range(0, setting("ATTNGEN_TEST_SPECS", kDefaultSpecs)));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RandomSpec);
INSTANTIATE_TEST_SUITE_P(Seeded, HostileNumbers,
                         testing::Range(0, setting("ATTNGEN_TEST_SPECS", kDefaultSpecs) / 5));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(HostileNumbers);
INSTANTIATE_TEST_SUITE_P(Seeded, RandomIndexer,
                         testing::Range(0, setting("ATTNGEN_TEST_SPECS", kDefaultSpecs) / 5));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RandomIndexer);

}  // namespace
}  // namespace attngen::test
