#include "attngen/compile.h"

#include <csignal>
#include <future>

#include "runtime/support/process.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

using jit::Format;

constexpr const char* kEveryVariant =
    "op=decode heads=6 kv_heads=2 head_dim=40 v_head_dim=24 kv_dtype=e5m2fnuz page_size=3 window=9 "
    "sink_tokens=2 chunk=20 softcap=7 alibi=true sink_logits=true q_tokens=2 split_k=5 lse=true";

std::string ptx_of(const std::string& mlir) {
  return jit::emit_from_mlir(mlir, "by_hand.mlir", Target::Sm80, Format::Ptx);
}

std::string with_score(const std::string& body) {
  return "attn.attention @by_hand prefill heads = 2 kv_heads = 1 head_dim = 16 v_head_dim = 16\n"
         "types(f16, f16) -> f16 ragged score {\n"
         "^bb0(%s: f32, %h: i32, %q: i32, %k: i32):\n" +
         body + "\nattn.yield %r : f32 }";
}

TEST(Compile, PrintedMlirCompilesToTheSameCodeAsItsSpec) {
  for (const char* text :
       {kEveryVariant, "op=merge heads=3 head_dim=72 lse=true",
        "llama3-8b-decode-fp8 kv_scale=token split_k=invariant",
        "op=decode heads=1 head_dim=16 kv_layout=ring window=5 sink_tokens=2",
        "op=decode heads=1 head_dim=16 mask='kv_pos // int.n < int.end[batch]' score=int(score)",
        "op=append heads=3 head_dim=72 kv_dtype=e5m2 kv_scale=head",
        "op=calibrate heads=3 head_dim=72 kv_scale=head k_range=0.1"}) {
    const Spec spec = parse_spec(text);
    EXPECT_EQ(ptx_of(jit::emit(spec, Target::Sm80, Format::Mlir)),
              jit::emit(spec, Target::Sm80, Format::Ptx));
  }
}

TEST(Compile, ThreadsCompileAtOnceAndGetTheSameCode) {
  for (const Target target : {Target::Sm89, Target::Gfx950}) {
    const auto compile = [=] { return jit::compile(parse_spec(kEveryVariant), target).binary; };
    std::vector<std::future<std::string>> others(3);
    for (auto& other : others) other = std::async(std::launch::async, compile);
    const std::string own = compile();
    for (auto& other : others) EXPECT_EQ(other.get(), own);
  }
}

TEST(Compile, LinkingLeavesTheHostsSignalsAlone) {
  jit::compile(parse_spec("op=merge heads=1 head_dim=16"), Target::Gfx942);
  for (const int number : {SIGTERM, SIGSEGV, SIGABRT, SIGUSR1}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    EXPECT_EQ(action.sa_handler, SIG_DFL) << number;
  }
}

TEST(Compile, PtxDeclaresTheLowestVersionThatAssembles) {
  const auto assembles = [](std::string ptx, Target target, const std::string& version) {
    const ScratchDirectory folder;
    ptx.replace(ptx.find(".version ") + 9, 3, version);
    const std::string command[] = {jit::toolchain().ptxas_path,    "--gpu-name",
                                   std::string(to_string(target)), "--output-file",
                                   folder.path("cubin"),           folder.write("kernel.ptx", ptx)};
    return support::run_program(command, std::chrono::seconds(60)).failure.empty();
  };
  struct Case {
    Target target;
    const char *keys, *version, *one_before;
  };
  for (const auto& [target, keys, version, one_before] : std::initializer_list<Case>{
           {Target::Sm80, "op=prefill", "7.0", "6.5"},
           {Target::Sm80, "op=decode", "7.8", "7.7"},
           {Target::Sm86, "op=append kv_dtype=e4m3", "7.1", "7.0"},
           {Target::Sm89, "op=prefill", "7.8", "7.7"},
           {Target::Sm89, "op=decode kv_dtype=e4m3", "8.1", "8.0"},
           {Target::Sm89, "op=append kv_dtype=e5m2", "8.1", "8.0"},
           {Target::Sm89, "op=prefill kv_dtype=e4m3 q_dtype=e4m3", "8.4", "8.3"},
           {Target::Sm90a, "op=decode kv_dtype=e4m3", "8.0", "7.8"},
           {Target::Sm100a, "op=merge", "8.6", "8.5"},
           {Target::Sm100f, "op=merge", "8.8", "8.7"},
           {Target::Sm120, "op=merge", "8.7", "8.6"}}) {
    SCOPED_TRACE(std::string(to_string(target)) + " " + keys);
    const std::string ptx =
        jit::emit(parse_spec(std::string("heads=2 head_dim=32 ") + keys), target, Format::Ptx);
    EXPECT_NE(ptx.find(std::string(".version ") + version), ptx.npos);
    EXPECT_TRUE(assembles(ptx, target, version));
    EXPECT_FALSE(assembles(ptx, target, one_before));
  }
}

TEST(Compile, AnAmdTargetHasNoPtx) {
  EXPECT_TRUE(refuses([] { jit::emit(parse_spec(kEveryVariant), Target::Gfx942, Format::Ptx); },
                      "its assembly is isa"));
}

TEST(Compile, TheCornersOfTheSpecSpaceAssemble) {
  for (const char* text : {
           "op=decode heads=256 kv_heads=1 q_tokens=16 head_dim=576 kv_dtype=e4m3 split_k=256",
           "op=prefill heads=256 head_dim=576 page_size=1 softcap=1e30 alibi=true",
           "op=decode heads=1 head_dim=16 v_head_dim=568 kv_dtype=e5m2 page_size=1073741824",
           "op=prefill heads=255 kv_heads=1 head_dim=568 v_head_dim=16 kv_dtype=e4m3fnuz",
           "op=decode heads=1 head_dim=24 causal=false window=1073741824 sink_tokens=1073741824",
           "op=prefill heads=1 head_dim=24 causal=false chunk=1073741824",
           "op=prefill heads=1 head_dim=16 window=1 chunk=1 softcap=1",
           "op=merge heads=256 head_dim=576 dtype=f16",
           "op=append heads=256 head_dim=568 v_head_dim=16 kv_dtype=e5m2fnuz kv_scale=token",
           "op=calibrate heads=256 head_dim=576 kv_scale=head",
       }) {
    for (const Target target : {Target::Sm86, Target::Gfx942}) {
      const jit::Artifact artifact = jit::compile(parse_spec(text), target);
      EXPECT_FALSE(artifact.binary.empty()) << text << "\n" << artifact.assembler_log;
    }
  }
}

TEST(Compile, EveryOperationThatARegionAllowsAssembles) {
  const std::string source = with_score(R"(
    %c = arith.constant 7 : i32
    %i0 = arith.subi %q, %k : i32
    %i1 = arith.addi %i0, %h : i32
    %i2 = arith.muli %i1, %k : i32
    %i3 = arith.divsi %i2, %c : i32
    %i4 = arith.remsi %i3, %c : i32
    %i5 = arith.floordivsi %i4, %c : i32
    %i6 = arith.minsi %i5, %q : i32
    %i7 = arith.maxsi %i6, %k : i32
    %i8 = math.absi %i7 : i32
    %b0 = arith.cmpi ult, %i8, %c : i32
    %b1 = arith.cmpf une, %s, %s : f32
    %b2 = arith.andi %b0, %b1 : i1
    %b3 = arith.ori %b2, %b0 : i1
    %b4 = arith.xori %b3, %b1 : i1
    %i9 = arith.extui %b4 : i1 to i32
    %f0 = arith.sitofp %i9 : i32 to f32
    %f1 = attn.lookup alibi_slopes[%h]
    %f2 = math.fma %f0, %f1, %s : f32
    %f3 = math.exp2 %f2 : f32
    %f4 = math.log2 %f3 : f32
    %f5 = math.tanh %f4 : f32
    %f6 = math.absf %f5 : f32
    %f7 = arith.negf %f6 : f32
    %f8 = arith.divf %f7, %s : f32
    %f9 = arith.addf %f8, %s : f32
    %g0 = arith.subf %f9, %f1 : f32
    %g1 = arith.mulf %g0, %s : f32
    %g2 = arith.minnumf %g1, %s : f32
    %g3 = arith.maxnumf %g2, %f1 : f32
    %r = arith.select %b0, %g3, %s : f32)");
  for (const Target target : {Target::Sm80, Target::Sm100a, Target::Gfx942}) {
    EXPECT_TRUE(
        jit::emit_from_mlir(source, "all.mlir", target, Format::Binary).starts_with("\177ELF"));
  }
}

TEST(Compile, AScoreRegionMayIgnoreItsArguments) {
  EXPECT_NE(ptx_of(with_score("%r = arith.constant 1.0 : f32")).find(".entry by_hand"),
            std::string::npos);
}

TEST(Compile, MlirMayHaveAByteOrderMarkOrBeUtf16) {
  const std::string plain = "attn.merge @m heads = 1 v_head_dim = 16 -> f16\r\n";
  std::string utf16 = "\xFF\xFE";
  for (char c : plain) utf16 += {c, '\0'};
  EXPECT_EQ(ptx_of("\xEF\xBB\xBF" + plain), ptx_of(plain));
  EXPECT_EQ(ptx_of(utf16), ptx_of(plain));
}

TEST(Compile, BadMlirIsRefusedWithItsPlace) {
  EXPECT_TRUE(refuses([] { ptx_of(with_score("%r = math.sin %s : f32")); },
                      "by_hand.mlir:4:6: 'math.sin' op is not allowed"));
  EXPECT_TRUE(refuses([] { ptx_of("attn.merge @m heads ="); }, "by_hand.mlir:1:"));
  EXPECT_TRUE(refuses([] { ptx_of(""); }, "exactly one"));
  EXPECT_TRUE(refuses([] { ptx_of("func.func @f() { return }"); }, "exactly one"));
}

TEST(Compile, TheCacheKeyCoversTheSpecTargetAndTilesButNotTheScale) {
  const auto key = [](const std::string& words, Target target = Target::Sm80,
                      std::optional<jit::TileConfig> config = {}) {
    const Spec spec = parse_spec("op=decode heads=1 head_dim=16 " + words);
    return jit::compile(spec, target, {.config = config, .assemble = false}).cache_key;
  };
  const std::string plain = key("");
  EXPECT_EQ(key("scale=0.5"), plain);
  EXPECT_NE(key("window=5"), plain);
  EXPECT_NE(key("", Target::Sm86), plain);
  EXPECT_NE(key("", Target::Sm80, jit::TileConfig{16, 16, 1, 1}), plain);
}

}  // namespace
}  // namespace attngen::test
