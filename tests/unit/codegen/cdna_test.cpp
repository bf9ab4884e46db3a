// What LLVM makes of the staggered schedule.
#include <algorithm>
#include <sstream>

#include "attngen/compile.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

/// What stands between two barriers, in the order of the code.
struct Phase {
  int products = 0, exponentials = 0;
  bool has_priority = false;
  bool may_be_skipped = false;  ///< The barrier that ends it.
};

std::vector<Phase> phases_of(const std::string& assembly) {
  std::istringstream lines(assembly.substr(0, assembly.find("s_endpgm")));
  std::vector<Phase> phases(1);
  bool is_after_branch = false;
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&](const char* text) { return line.find(text) != line.npos; };
    Phase& phase = phases.back();
    phase.products += has("v_mfma") ? 1 : 0;
    phase.exponentials += has("v_exp_f32") ? 1 : 0;
    phase.has_priority |= has("s_setprio 1");
    phase.may_be_skipped = is_after_branch;
    if (has("s_barrier")) phases.emplace_back();
    if (has("s_cbranch") || line.starts_with("\tv_") || line.starts_with(".LBB"))
      is_after_branch = has("s_cbranch");
  }
  return phases;
}

TEST(Cdna, OneSetOfWavesTakesItsSoftmaxWhileTheOtherMultiplies) {
  for (const auto& [target, spec] : {std::pair{Target::Gfx942, "llama3-8b-prefill"},
                                     {Target::Gfx950, "gpt-oss-global-prefill"}}) {
    const std::vector<Phase> phases =
        phases_of(jit::emit(parse_spec(spec), target, jit::Format::Isa));
    // One set passes a barrier of its own in its first step, and the other after its last.
    EXPECT_EQ(std::ranges::count(phases, true, &Phase::may_be_skipped), 2) << spec;
    const auto softmax = std::ranges::max_element(phases, {}, &Phase::exponentials);
    EXPECT_GE(softmax->exponentials, 32) << spec;
    EXPECT_EQ(softmax->products, 0) << spec;
    EXPECT_TRUE(softmax[1].has_priority && softmax[1].products >= 16) << spec;
  }
}

}  // namespace
}  // namespace attngen::test
