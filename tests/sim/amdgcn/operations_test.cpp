// LLVM's code for integer and floating-point C++, against the same C++ on the host.
#include "tests/sim/amdgcn/operations.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>

#include "tests/sim/amdgcn/amd_device.h"

namespace attngen::sim_test {
namespace {

constexpr unsigned kCases = 2048;
constexpr unsigned kThreads = 128;

// Limits of the integer types, and zeros, ones, infinities and subnormals of the floats.
constexpr std::array<Word, 16> kEdges{0,
                                      1,
                                      ~Word{0},
                                      Word{1} << 63,
                                      ~Word{0} >> 1,
                                      0x80000000,
                                      0x7FFFFFFF,
                                      0x8000,
                                      0x7C00,
                                      0x3C00,
                                      0x7F800000,
                                      0x3F800000,
                                      0x7F7FFFFF,
                                      0x00800000,
                                      Word{0x7FF} << 52,
                                      Word{0x3FF} << 52};

std::vector<Word> make_inputs() {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
  std::vector<Word> inputs;
  for (unsigned index = 0; index < kCases; ++index) {
    for (const unsigned period : {1, 16, 7}) {
      const auto bits = static_cast<long>(random());
      inputs.push_back(index < 256      ? kEdges[index / period % kEdges.size()]
                       : index % 2 == 0 ? bits
                                        : bits >> random() % 64);
    }
  }
  return inputs;
}

class Operations : public testing::TestWithParam<const char*> {
 protected:
  const sim::amdgcn::Kernel& kernel(const std::string& name) const {
    const auto& kernels = module_.kernels();
    return kernels.at(std::ranges::find(kernels, name, &sim::amdgcn::Kernel::name) -
                      kernels.begin());
  }

  AmdDevice device_{GetParam()};
  const sim::amdgcn::Module module_ =
      device_.load(read_file(ATTNGEN_CODE_OBJECT_DIR "/operations." + device_.chip() + ".hsaco"));
};

TEST_P(Operations, AgreeWithTheHost) {
  const std::vector<Word> inputs = make_inputs();
  const std::size_t input_bytes = inputs.size() * sizeof(Word);
  const std::uint64_t in = device_.allocate(input_bytes);
  std::memcpy(device_.host(in, input_bytes), inputs.data(), input_bytes);

  for (const std::string name : {"for_each_thread", "for_each_block"}) {
    const std::uint64_t out = device_.allocate(kCases * kMostResults * sizeof(Word));
    const unsigned threads = name == "for_each_thread" ? kThreads : 1;
    device_.launch(kernel(name), {{kCases / threads, 1, 1}, {threads, 1, 1}, 0, 1}, {in, out});

    const auto* results = reinterpret_cast<const Word*>(device_.host(out, 1));
    for (unsigned index = 0; index < kCases; ++index) {
      const Word* operands = &inputs[3 * index];
      std::array<Word, kMostResults> expected{};
      const int count = apply_operations(operands[0], operands[1], operands[2], expected.data());
      for (int result = 0; result < count; ++result) {
        ASSERT_EQ(results[index * kMostResults + result], expected[result])
            << name << ", result " << result << ", of " << std::hex << operands[0] << ", "
            << operands[1] << " and " << operands[2];
      }
    }
  }
}

TEST_P(Operations, KnowTheirPlaceOnThreeAxes) {
  constexpr sim::Dim3 kThreadsInGrid{2 * 7, 3 * 5, 4 * 3};
  const std::uint64_t out = device_.allocate(sim::volume(kThreadsInGrid) * sizeof(unsigned));
  device_.launch(kernel("find_places"), {{2, 3, 4}, {7, 5, 3}, 0, 1}, {out});
  const auto* places = reinterpret_cast<const unsigned*>(device_.host(out, 1));
  for (unsigned index = 0; index < sim::volume(kThreadsInGrid); ++index) {
    const auto [x, y, z] = sim::position_in(kThreadsInGrid, index);
    ASSERT_EQ(places[index], x | y << 8 | z << 16 | kThreadsInGrid[0] << 24);
  }
}

INSTANTIATE_TEST_SUITE_P(Amdgcn, Operations,
                         testing::Values("gfx942", "gfx950", "gfx1100", "gfx1151", "gfx1201",
                                         "gfx1250"));

}  // namespace
}  // namespace attngen::sim_test
