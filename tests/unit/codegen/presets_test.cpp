// What the assemblers make of every preset on every target.
#include "attngen/compile.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

/// The disassembler knows only the instructions that the code object's chip has.
testing::AssertionResult disassembles(const jit::Artifact& artifact) {
  const ScratchDirectory folder;
  const std::string command = ATTNGEN_LLVM_OBJDUMP " -d " +
                              folder.write("code.hsaco", artifact.binary) + " >" +
                              folder.path("text");
  if (std::system(command.c_str()) != 0) return testing::AssertionFailure() << command;
  std::ifstream text(folder.path("text"));
  int instructions = 0;
  for (std::string line; std::getline(text, line); instructions += line.starts_with('\t') ? 1 : 0) {
    if (line.starts_with("\t.")) return testing::AssertionFailure() << line;
  }
  return testing::AssertionResult(instructions > 100) << instructions << " instructions";
}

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
    EXPECT_GT(artifact.entry_points.front().blocks_per_sm, 0);
    EXPECT_EQ(artifact.assembler_log.find("(C75"), std::string::npos) << artifact.assembler_log;
    const bool amd = vendor_of(artifact.target) == Vendor::Amd;
    if (amd) EXPECT_TRUE(disassembles(artifact));
    for (const char* instruction :
         amd ? std::vector{"v_mfma", "buffer_load_dwordx", "v_exp_f32"}
         : artifact.config->warp_split == jit::WarpSplit::Groups
             ? std::vector{"wgmma.mma_async", "cp.async.bulk.tensor", "ex2.approx"}
             : std::vector{"mma.sync", "ldmatrix", "cp.async.cg", "ex2.approx"}) {
      EXPECT_NE(artifact.assembly.find(instruction), std::string::npos) << instruction;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Presets, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace attngen::test
