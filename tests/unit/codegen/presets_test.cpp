// What the assemblers make of every preset on every target.
#include <set>

#include "attngen/compile.h"
#include "tests/support/support.h"
#include "tools/attngen/probes.h"

namespace attngen::test {
namespace {

/// The disassembler knows only the instructions that the code object's chip has.
testing::AssertionResult disassembles(const jit::Artifact& artifact) {
  const ScratchDirectory folder;
  const std::string halves = artifact.target >= Target::Gfx1100 ? "--mattr=+real-true16 " : "";
  const std::string command = ATTNGEN_LLVM_OBJDUMP " -d " + halves +
                              folder.write("code.hsaco", artifact.binary) + " >" +
                              folder.path("text");
  // NOLINTNEXTLINE(bugprone-command-processor): the command is our own.
  if (std::system(command.c_str()) != 0) return testing::AssertionFailure() << command;
  std::ifstream text(folder.path("text"));
  int instructions = 0;
  for (std::string line; std::getline(text, line); instructions += line.starts_with('\t') ? 1 : 0) {
    if (line.starts_with("\t.")) return testing::AssertionFailure() << line;
  }
  return testing::AssertionResult(instructions > 100) << instructions << " instructions";
}

/// What decides which loop a kernel has.
std::string schedule_of(const jit::Artifact& artifact) {
  if (!artifact.config) return artifact.schedule;
  return artifact.schedule.substr(0, artifact.schedule.find(':')) + " over " +
         std::string(to_string(artifact.config->warp_split)) +
         (artifact.spec.kv_format == KvFormat::Plain ? "" : ", latent");
}

/// The first of each op, format and type of cache, and a sixth of the others, so that nearly each
/// preset gets two chips.
std::vector<Preset> presets_for(Target target) {
  if (std::getenv("ATTNGEN_TEST_ALL_PRESETS") != nullptr) return presets();
  std::set<std::tuple<Op, KvFormat, DType>> kinds;
  std::vector<Preset> chosen;
  int turn = static_cast<int>(target);
  for (const Preset& preset : presets()) {
    const Spec spec = resolved(preset.name);
    const bool is_first = kinds.emplace(*spec.op, spec.kv_format, *spec.kv_dtype).second;
    if (++turn % 6 == 0 || is_first) chosen.push_back(preset);
  }
  return chosen;
}

class Presets : public testing::TestWithParam<TargetInfo> {};

TEST_P(Presets, AssembleWithoutSpillsAndUseTheMatrixUnits) {
  ASSERT_NE(jit::toolchain().ptxas_path, "") << "this test needs ptxas";
  const Target target = GetParam().target;
  std::set<std::string> tried_by_doctor;
  for (const cli::Probe& probe : cli::probes(target)) {
    tried_by_doctor.insert(
        schedule_of(jit::compile(parse_spec(probe.spec), target, {.assemble = false})));
  }
  for (const Preset& preset : presets_for(target)) {
    SCOPED_TRACE(preset.name);
    const jit::Artifact artifact = jit::compile(parse_spec(preset.name), target);
    EXPECT_TRUE(tried_by_doctor.contains(schedule_of(artifact))) << schedule_of(artifact);
    ASSERT_TRUE(artifact.binary.starts_with("\177ELF")) << artifact.assembler_log;
    for (const jit::EntryPoint& entry : artifact.entry_points) {
      EXPECT_EQ(entry.spill_bytes, 0) << entry.name;
      EXPECT_GT(entry.registers, 0) << entry.name;
    }
    EXPECT_GT(artifact.entry_points.front().blocks_per_sm, 0);
    EXPECT_EQ(artifact.assembler_log.find("(C75"), std::string::npos) << artifact.assembler_log;
    const bool amd = vendor_of(artifact.target) == Vendor::Amd;
    if (amd) EXPECT_TRUE(disassembles(artifact));
    const bool groups = artifact.config->warp_split == jit::WarpSplit::Groups;
    std::vector instructions =
        target >= Target::Gfx1100 ? std::vector{"v_wmma", "_b128", "v_exp_f32"}
        : amd                     ? std::vector{"v_mfma", "_load_dwordx", "v_exp_f32"}
        : groups
            ? std::vector{target == Target::Sm90a ? "wgmma.mma_async" : "tcgen05.mma", "ex2.approx"}
            : std::vector{"mma.sync", "ldmatrix", "cp.async.cg", "ex2.approx"};
    if (groups && !amd && artifact.spec.kv_format == KvFormat::Plain &&
        (artifact.fp8_products || !is_fp8(*artifact.spec.kv_dtype)))
      instructions.push_back("cp.async.bulk.tensor");
    for (const char* instruction : instructions) {
      EXPECT_NE(artifact.assembly.find(instruction), std::string::npos) << instruction;
    }
  }
}

TEST(CostlyExpressions, DoNotSpill) {
  const char* const t5_buckets =
      "score=score + float.bias[head, where(abs(q_pos - kv_pos) < 16, abs(q_pos - kv_pos), "
      "min(31, 16 + int(log(abs(q_pos - kv_pos) / 16.0) / log(8.0) * 16)))]";
  const char* const dilated =
      "mask=(q_pos - kv_pos) % 3 == 0 and q_pos - kv_pos < 3000 or (q_pos - kv_pos) % 7 == 0";
  const char* const neighbourhood =
      "mask=abs(q_pos // 900 - kv_pos // 900) <= 2 and abs(q_pos % 30 - kv_pos % 30) <= 3 and "
      "abs(q_pos // 30 % 30 - kv_pos // 30 % 30) <= 3";
  for (const std::string expression : {t5_buckets, dilated, neighbourhood}) {
    for (const Target target : {Target::Sm80, Target::Sm90a, Target::Gfx942}) {
      const jit::Artifact artifact =
          jit::compile(parse_spec("llama3-8b-prefill " + expression), target);
      EXPECT_EQ(artifact.entry_points.front().spill_bytes, 0) << to_string(target) << expression;
    }
  }
}

// The assemblers' time goes with the length of the code.
TEST(CostlyExpressions, AreNotRepeatedForEachScore) {
  std::string mask = "mask=0 < q_pos";
  for (int i = 1; i < 30; ++i) mask += " + q_pos // (kv_pos + " + std::to_string(i) + ")";
  const auto length = [](const std::string& words) {
    const Spec spec = parse_spec("llama3-8b-prefill " + words);
    return jit::compile(spec, Target::Sm90a, {.assemble = false}).assembly.size();
  };
  EXPECT_LT(length(mask), 3 * length(""));
  for (int i = 1; i < 5; ++i) mask += " + int(sqrt(kv_pos + " + std::to_string(i) + "))";
  EXPECT_TRUE(refuses([&] { length(mask); }, "mask has 33 square roots and exact divisions"));
}

TEST(LatentPresets, UseTheWidestInstructionsAndDoNotSpillWithFewerHeads) {
  for (const std::string preset :
       {"deepseek-v3-decode", "deepseek-v3-decode-fp8", "deepseek-v32-decode",
        "deepseek-v4-pro-decode", "deepseek-v4-pro-decode q_dtype=e4m3"}) {
    for (const int heads : {16, 32, 64}) {
      for (const Target target : {Target::Sm90a, Target::Gfx950}) {
        const jit::Artifact artifact =
            jit::compile(parse_spec(preset + " heads=" + std::to_string(heads)), target);
        SCOPED_TRACE(artifact.cache_key);
        const auto has = [&](const char* text) {
          return artifact.assembly.find(text) != std::string::npos;
        };
        EXPECT_EQ(artifact.entry_points.front().spill_bytes, 0);
        EXPECT_EQ(artifact.assembler_log.find("(C75"), std::string::npos) << artifact.assembler_log;
        EXPECT_EQ(has("wgmma"), target == Target::Sm90a && heads > 16);
        EXPECT_EQ(has("v_mfma_scale"), target == Target::Gfx950 && packs_queries(artifact.spec));
      }
    }
  }
}

TEST(Blackwell, PrefillOfEachKindKeepsItsSumsInTensorMemory) {
  for (const auto& [keys, kind] : {std::pair{"head_dim=72 softcap=30", "f16"},
                                   {"kv_dtype=e4m3 q_dtype=e4m3", "f8f6f4"},
                                   {"kv_dtype=int8 kv_scale=token", "f16"},
                                   {"kv_dtype=nvfp4 page_size=1", "f16"},
                                   {"head_dim=512 v_head_dim=512", "f16"}}) {
    const Spec spec = parse_spec(std::string("llama3-8b-prefill ") + keys);
    const std::string ptx = jit::compile(spec, Target::Sm100a, {.assemble = false}).assembly;
    EXPECT_NE(ptx.find(std::string("tcgen05.mma.cta_group::1.kind::") + kind), ptx.npos) << keys;
  }
}

TEST(NarrowCaches, DoNotSpillInDecode) {
  for (const auto& [text, target] :
       {std::pair{"llama3-8b-decode kv_dtype=nvfp4", Target::Sm90a},
        {"llama3-8b-decode kv_dtype=nvfp4", Target::Sm120},
        {"llama3-8b-decode kv_dtype=mxfp4", Target::Sm80},
        {"llama3-8b-decode kv_dtype=nvfp4", Target::Gfx950},
        {"deepseek-v4-flash-decode kv_format=dsv4_584", Target::Sm90a},
        {"deepseek-v4-flash-decode kv_format=dsv41_fp8 extra_kv_format=dsv41_fp4",
         Target::Sm90a}}) {
    const jit::Artifact artifact = jit::compile(parse_spec(text), target);
    EXPECT_EQ(artifact.entry_points.front().spill_bytes, 0) << artifact.cache_key;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Presets, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace attngen::test
