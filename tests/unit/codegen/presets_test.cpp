// What ptxas makes of every preset on every target.
#include "attngen/compile.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

class Presets : public testing::TestWithParam<TargetInfo> {};

TEST_P(Presets, AssembleWithoutSpillsAndUseTheMatrixUnits) {
  ASSERT_NE(jit::toolchain().ptxas_path, "") << "this test needs ptxas";
  for (const Preset& preset : presets()) {
    SCOPED_TRACE(preset.name);
    const jit::Artifact artifact = jit::compile(parse_spec(preset.name), GetParam().target);
    ASSERT_TRUE(artifact.binary.starts_with("\177ELF")) << artifact.assembler_log;
    for (const jit::EntryPoint& entry : artifact.entry_points) {
      EXPECT_EQ(entry.spill_bytes, 0) << entry.name;
      EXPECT_GT(entry.registers, 0) << entry.name;
    }
    for (const char* instruction : {"mma.sync", "ldmatrix", "cp.async.cg", "ex2.approx"}) {
      EXPECT_NE(artifact.assembly.find(instruction), std::string::npos) << instruction;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Presets, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace attngen::test
