#include <deque>

#include "tests/kernels/strided.h"

namespace attngen::test {
namespace {

using harness::random_parts;

const Spec kMerge = resolved("op=merge heads=3 head_dim=72 lse=true");

Tensor part_of(const Tensor& stack, int part) {
  const std::size_t bytes = stack.bytes.size() / stack.shape[0];
  const auto begin = stack.bytes.begin() + part * bytes;
  return {stack.type, {stack.shape.begin() + 1, stack.shape.end()}, {begin, begin + bytes}};
}

TEST(Merge, JoinsAnyNumberOfStackedParts) {
  for (const Spec& spec : {kMerge, resolved("op=merge heads=1 head_dim=16 dtype=f16"),
                           resolved("op=merge heads=5 head_dim=576 lse=true")}) {
    for (const auto& [parts, tokens] : {std::pair{1, 3}, {2, 70}, {37, 4}, {3, 0}}) {
      EXPECT_TRUE(kernel_agrees(spec, random_parts(spec, parts, tokens, test_seed())));
    }
  }
}

TEST(Merge, FollowsTheStridesOfStackedParts) {
  const Tensors inputs = random_parts(kMerge, 4, 9, test_seed());
  DeviceBatch batch(device(), kernel_for(kMerge), inputs);
  Tensors outputs = batch.download();
  const Rearranged out_parts(inputs.at("out_parts"), {2, 1, 0}, 16);
  const Rearranged lse_parts(inputs.at("lse_parts"), {1, 0}, 4);
  const Rearranged out(outputs.at("out"), {1, 0}, 32);
  const Rearranged lse(outputs.at("lse"), {0}, 8);
  out_parts.view().upload(inputs.at("out_parts"));
  lse_parts.view().upload(inputs.at("lse_parts"));
  batch.merge_args() = {.tokens = 9,
                        .parts = 4,
                        .out_parts = out_parts.view().input(),
                        .lse_parts = lse_parts.view().input(),
                        .out = out.view().output(),
                        .lse = lse.view().output()};
  batch.launch();
  out.view().download(outputs.at("out"));
  lse.view().download(outputs.at("lse"));
  EXPECT_TRUE(agrees(kMerge, inputs, outputs));
  EXPECT_TRUE(out.gaps_are_untouched(outputs.at("out")));
}

TEST(Merge, JoinsPartsInSeparateBuffersEachWithItsOwnStrides) {
  for (int count : {1, 2, kMaxSeparateParts}) {
    const Tensors inputs = random_parts(kMerge, count, 6, test_seed());
    std::deque<Rearranged> buffers;
    auto upload = [&](const Tensor& tensor, const std::vector<int>& order) {
      buffers.emplace_back(tensor, order, 16).view().upload(tensor);
      return buffers.back().view().input();
    };
    std::vector<MergePart> parts(count);
    for (int i = count - 1; i >= 0; --i) {
      parts[i] = {upload(part_of(inputs.at("out_parts"), i), {1 - i % 2, i % 2}),
                  upload(part_of(inputs.at("lse_parts"), i), {0})};
    }
    DeviceBatch batch(device(), kernel_for(kMerge), inputs);
    MergeArgs& args = batch.merge_args();
    args = {.tokens = 6, .separate_parts = parts, .out = args.out, .lse = args.lse};
    batch.launch();
    EXPECT_TRUE(agrees(kMerge, inputs, batch.download())) << count << " parts";
  }
}

TEST(Merge, JoinsTwoHalvesOfAContextIntoTheWhole) {
  const Spec spec = resolved("op=decode heads=3 head_dim=72 kv_layout=ragged lse=true");
  const Tensors whole = random_batch(spec, {{{1, 200}}}, test_seed());
  Tensors parts = {{"out_parts", {Scalar::BF16, {2, 1, 3, 72}}},
                   {"lse_parts", {Scalar::F32, {2, 1, 3}}}};
  for (const auto& [skipped, kv_len] : {std::pair{0, 130}, {130, 70}}) {
    Tensors half = whole;
    half["kv_start"].set(0, whole.at("kv_start").get(0) + skipped);
    half["kv_len"].set(0, kv_len);
    for (const auto& [name, tensor] : harness::run_kernel(spec, half, kernel_options())) {
      std::vector<std::uint8_t>& stack = parts[name + "_parts"].bytes;
      stack.insert(stack.end(), tensor.bytes.begin(), tensor.bytes.end());
    }
  }
  EXPECT_TRUE(agrees(spec, whole, harness::run_kernel(kMerge, parts, kernel_options())));
}

TEST(Merge, RefusesBadArguments) {
  DeviceBatch batch(device(), kernel_for(kMerge), random_parts(kMerge, 2, 4, test_seed()));
  const MergeArgs good = batch.merge_args();
  auto refused = [&](const MergeArgs& args, std::string_view message) {
    return refuses([&] { kernel_for(kMerge).launch(args); }, message);
  };
  auto separate = [&](std::span<const MergePart> parts) {
    return MergeArgs{.tokens = 4, .separate_parts = parts, .out = good.out, .lse = good.lse};
  };
  std::vector<MergePart> parts(kMaxSeparateParts + 1, {good.out_parts, good.lse_parts});
  EXPECT_TRUE(refused(separate(parts), "separate_parts"));
  parts.resize(2);
  MergeArgs both = good;
  both.separate_parts = parts;
  EXPECT_TRUE(refused(both, "parts"));
  EXPECT_TRUE(refused(separate({}), "parts"));
  EXPECT_TRUE(refuses([] { kernel_for(kMerge).launch(AttentionArgs{}); }, "merge"));
}

}  // namespace
}  // namespace attngen::test
