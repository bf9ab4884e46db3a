// What the kernels for AMD's 32-lane chips are made of.
#include "attngen/compile.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

std::string assembly_of(const std::string& spec, Target target) {
  return jit::emit(parse_spec(spec), target, jit::Format::Isa);
}

int count(const std::string& text, const std::string& part) {
  int found = 0;
  for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++found;
  return found;
}

TEST(Gfx1250, EachKernelAvoidsTheHardwaresFaults) {
  const std::string code = assembly_of("llama3-8b-prefill-fp8", Target::Gfx1250);
  const int kernels = count(code, ".amdhsa_kernel ");
  EXPECT_GE(kernels, 3);
  EXPECT_EQ(count(code,
                  ":\n\ts_mov_b64 s[64:65], 0\n\tv_nop\n\tglobal_prefetch_b8 v0, s[64:65] "
                  "scope:SCOPE_SE\n"),
            kernels);
  EXPECT_GT(count(code, "s_set_vgpr_msb"), 0);
  EXPECT_EQ(count(code, "HW_REG_WAVE_MODE, 25, 1), 1\n\ts_nop 0\n"), count(code, "s_setreg"));
}

TEST(Gfx1250, CopiesTransposesAndScalesInHardware) {
  const std::string plain = assembly_of("llama3-8b-decode", Target::Gfx1250);
  EXPECT_GT(count(plain, "global_load_async_to_lds_b128"), 0);
  EXPECT_GT(count(plain, "ds_load_tr16_b128"), 0);
  // One conversion for each 8 codes of a lane's share of 32 keys, and none that applies no scale.
  const std::string packed = assembly_of("deepseek-v4-flash-decode heads=16", Target::Gfx1250);
  EXPECT_EQ(count(packed, "v_cvt_scale_pk8_bf16_fp8"), 448 / 8);
  EXPECT_EQ(count(packed, "v_cvt_scale_pk8_f16_fp8"), 0);
}

TEST(Wave32, Fp8QueriesTakeFp8ProductsWhereThereAreAny) {
  for (const Target target : {Target::Gfx1100, Target::Gfx1201, Target::Gfx1250}) {
    for (const std::string preset : {"llama3-8b-decode-fp8", "llama3-8b-prefill-fp8"}) {
      const jit::Artifact artifact = jit::compile(parse_spec(preset + " q_dtype=e4m3"), target);
      EXPECT_EQ(artifact.fp8_products, target != Target::Gfx1100) << preset << to_string(target);
      EXPECT_EQ(count(artifact.assembly, "_fp8_fp8") > 0, artifact.fp8_products);
    }
  }
}

TEST(Wave32, TheIndexerSaysWhenItsHeadsDoNotFit) {
  EXPECT_TRUE(refuses([] { assembly_of("op=index heads=128 head_dim=128", Target::Gfx1100); },
                      "no room for heads=128"));
}

}  // namespace
}  // namespace attngen::test
