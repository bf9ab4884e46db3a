// Memory layouts that a file cannot express.
#include <bit>

#include "tests/kernels/strided.h"

namespace attngen::test {
namespace {

constexpr std::int64_t kFourGiB = std::int64_t{1} << 32;

class Layout : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  static Spec make_spec() {
    const auto& [op, cache] = GetParam();
    return resolved("heads=6 kv_heads=2 head_dim=64 lse=true " + op + " " + cache);
  }

  bool paged() const { return spec_.kv_layout == KvLayout::Paged; }
  std::int64_t row_bytes(const std::string& name) const {
    return inputs_.at(name).shape.back() * size_bytes(inputs_.at(name).type);
  }

  /// Leaves out the page stride where there are no pages.
  Strided pool_view(char* data, std::int64_t page, std::int64_t slot, std::int64_t head) const {
    return {data, paged() ? std::vector{page, slot, head} : std::vector{slot, head}};
  }

  void place(const std::string& name, Input& argument, const Strided& view) {
    view.upload(inputs_.at(name));
    argument = view.input();
  }

  testing::AssertionResult launch_agrees(const Strided* out = nullptr,
                                         const Strided* lse = nullptr) {
    if (out != nullptr) args_.out = out->output();
    if (lse != nullptr) args_.lse = lse->output();
    batch_.launch();
    outputs_ = batch_.download();
    if (out != nullptr) out->download(outputs_.at("out"));
    if (lse != nullptr) lse->download(outputs_.at("lse"));
    return agrees(spec_, inputs_, outputs_);
  }

  const Spec spec_ = make_spec();
  const Tensors inputs_ = random_batch(
      spec_,
      {.requests = {{2, 150}, {1, 5}, {spec_.op == Op::Decode ? 2 : 40, 47}}, .spare_rows = 2},
      test_seed());
  DeviceBatch batch_{device(), kernel_for(spec_), inputs_};
  AttentionArgs& args_ = batch_.attention_args();
  Tensors outputs_ = batch_.download();
};

TEST_P(Layout, HeadMajorWithGaps) {
  const std::vector<int> order = paged() ? std::vector{0, 2, 1} : std::vector{1, 0};
  const Rearranged q(inputs_.at("q"), {1, 0}, 16);
  const Rearranged k(inputs_.at("k"), order, 0);
  const Rearranged v(inputs_.at("v"), order, 48);
  const Rearranged out(outputs_.at("out"), {1, 0}, 32);
  const Rearranged lse(outputs_.at("lse"), {0}, 4);
  place("q", args_.q, q.view());
  place("k", args_.k, k.view());
  place("v", args_.v, v.view());
  std::optional<Rearranged> table;
  if (paged()) {
    table.emplace(inputs_.at("page_table"), std::vector{0}, 12);
    place("page_table", args_.page_table, table->view());
  }
  EXPECT_TRUE(launch_agrees(&out.view(), &lse.view()));
  EXPECT_TRUE(out.gaps_are_untouched(outputs_.at("out")));
  EXPECT_TRUE(lse.gaps_are_untouched(outputs_.at("lse")));
}

TEST_P(Layout, KeysAndValuesInterleavedRowByRow) {
  const std::int64_t head = row_bytes("k") + row_bytes("v");
  const std::int64_t slot = head * spec_.kv_heads;
  const harness::DeviceBuffer pool(device(), 2 * inputs_.at("k").bytes.size());
  place("k", args_.k, pool_view(pool.data(), slot * spec_.page_size, slot, head));
  place("v", args_.v, pool_view(pool.data() + row_bytes("k"), slot * spec_.page_size, slot, head));
  EXPECT_TRUE(launch_agrees());
}

// No tensor map can describe these, so sm_90a must copy by rows.
TEST_P(Layout, HeadsInReverse) {
  const std::int64_t head = row_bytes("k");
  const std::int64_t slot = head * spec_.kv_heads;
  place("k", args_.k,
        pool_view(batch_.buffer("k").data() + slot - head, slot * spec_.page_size, slot, -head));
  EXPECT_TRUE(launch_agrees());
}

// The pool is allocated whole, but only its far end is ever touched.
TEST_P(Layout, PagesAndRowsBeyondFourGiB) {
  const std::int64_t head = row_bytes("k");
  const std::int64_t slot = 2 * head * spec_.kv_heads;
  const std::int64_t unit_bytes = paged() ? slot * spec_.page_size : slot;
  const std::int64_t units = inputs_.at("k").shape[0];
  const std::int64_t first_unit = kFourGiB / unit_bytes - units / 3;  // Some lie on either side.
  const harness::DeviceBuffer pool(device(), (first_unit + units) * unit_bytes);
  for (const auto& [name, argument, offset] :
       {std::tuple{"k", &args_.k, std::int64_t{0}}, {"v", &args_.v, slot / 2}}) {
    place(name, *argument,
          pool_view(pool.data() + offset + first_unit * unit_bytes, unit_bytes, slot, head));
    argument->data = pool.data() + offset;
  }
  const std::string index_name = paged() ? "page_table" : "kv_start";
  Tensor index = inputs_.at(index_name);
  for (std::int64_t i = 0; i < index.elements(); ++i) {
    if (index.integer(i) >= 0 && index.integer(i) < units) index.set(i, index.get(i) + first_unit);
  }
  device().copy_to_device(batch_.buffer(index_name).data(), index.bytes.data(), index.bytes.size());
  EXPECT_TRUE(launch_agrees());
}

// A large head-major cache has its heads that far apart, and a long prompt its query rows.
TEST_P(Layout, StridesThatReachBeyondFourGiB) {
  constexpr std::int64_t kRegion = 1 << 20;
  const std::int64_t token = (kFourGiB / (inputs_.at("q").shape[0] - 3) / kRegion + 1) * kRegion;
  const harness::DeviceBuffer memory(device(), token * inputs_.at("q").shape[0]);
  const std::int64_t slot = row_bytes("k");
  const std::int64_t page = slot * spec_.page_size;
  place("k", args_.k, pool_view(memory.data() + kRegion / 4, page, slot, kFourGiB + kRegion));
  place("v", args_.v, pool_view(memory.data() + kRegion / 2, page, slot, kFourGiB + kRegion));
  place("q", args_.q, {memory.data(), {token, row_bytes("q")}});
  const Strided out = {memory.data() + kRegion / 8, {token, row_bytes("q")}};
  const Strided lse = {memory.data() + kRegion / 16, {token}};
  EXPECT_TRUE(launch_agrees(&out, &lse));
}

TEST(TokenScales, MayLieBesideEachOtherWithStridesOfTheirOwn) {
  const Spec spec =
      resolved("op=decode heads=4 kv_heads=2 head_dim=32 kv_dtype=e4m3 kv_scale=token");
  const Tensors inputs = random_batch(spec, {{{1, 150}, {1, 5}}}, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  const Rearranged k_scale(inputs.at("k_scale"), {1, 0}, 4);
  const Rearranged v_scale(inputs.at("v_scale"), {0, 1}, 12);
  k_scale.view().upload(inputs.at("k_scale"));
  v_scale.view().upload(inputs.at("v_scale"));
  batch.attention_args().k_scale = k_scale.view().input();
  batch.attention_args().v_scale = v_scale.view().input();
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));

  batch.attention_args().v_scale.stride_bytes = {std::int64_t{1} << 32, 8};
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "v_scale's stride between pages"));
}

// As transformers keeps them: [B, G, capacity, D].
TEST(DenseCache, MayBeHeadMajor) {
  for (const char* layout : {"dense", "ring"}) {
    const Spec spec = resolved(
        std::string("op=prefill heads=4 kv_heads=2 head_dim=32 window=40 kv_layout=") + layout);
    const Tensors inputs = random_batch(spec, {{{60, 150}, {1, 5}}}, test_seed());
    DeviceBatch batch(device(), kernel_for(spec), inputs);
    const Rearranged k(inputs.at("k"), {0, 2, 1}, 0);
    k.view().upload(inputs.at("k"));
    batch.attention_args().k = k.view().input();
    batch.launch();
    EXPECT_TRUE(agrees(spec, inputs, batch.download())) << layout;
  }
}

TEST(Append, TakesAnyStridesAndSlotsBeyondFourGiB) {
  const Spec spec = resolved("op=append heads=2 head_dim=64 kv_dtype=e4m3 kv_layout=ragged");
  Tensors inputs = random_writes(spec, 9, test_seed());
  inputs["slots"] = Tensor::vector(Scalar::I64, {0, 1, 2, -1, 4, 5, 6, 7, 8});
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  const Rearranged k_new(inputs.at("k_new"), {1, 0}, 16);
  k_new.view().upload(inputs.at("k_new"));
  batch.append_args().k_new = k_new.view().input();

  // The pool begins far below the memory that exists, so only slots above 2^32 reach it.
  constexpr std::int64_t kShift = kFourGiB + kFourGiB / 2;
  Tensor far = inputs.at("slots");
  for (int i = 0; i < 9; ++i) far.set(i, far.get(i) < 0 ? -1 : far.get(i) + kShift);
  upload(batch.buffer("slots"), far);
  const std::int64_t below = kShift * 2 * 64;
  for (Output* pool : {&batch.append_args().k, &batch.append_args().v}) {
    pool->data = std::bit_cast<void*>(reinterpret_cast<std::intptr_t>(pool->data) - below);
  }
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
}

TEST(TokenStride, BeyondWhatThirtyTwoBitOffsetsReachIsRefusedOnAmd) {
  if (vendor_of(device().device_info().target) != Vendor::Amd) GTEST_SKIP();
  const Spec spec = resolved("op=decode heads=1 head_dim=64 kv_layout=ragged");
  DeviceBatch batch(device(), kernel_for(spec), random_batch(spec, {{{1, 2}}}, test_seed()));
  for (const std::int64_t stride : {kFourGiB, std::int64_t{-128}}) {
    batch.attention_args().v.stride_bytes = {stride, 128};
    EXPECT_TRUE(refuses([&] { batch.launch(); }, "v's stride between tokens"));
  }
}

// Rows of 24 bytes are aligned to 8 only.
INSTANTIATE_TEST_SUITE_P(
    Caches, Layout,
    testing::Combine(testing::Values("op=decode q_tokens=2", "op=prefill"),
                     testing::Values("page_size=16", "kv_layout=ragged",
                                     "page_size=5 head_dim=24 kv_dtype=e4m3")));

}  // namespace
}  // namespace attngen::test
