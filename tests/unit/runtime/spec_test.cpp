#include "attngen/spec.h"

#include <cmath>
#include <utility>

#include "attngen/target.h"
#include "tests/support/support.h"

namespace attngen {
namespace {

using namespace std::string_literals;
using test::refuses;
using test::resolved;

const Spec kSmall = {.op = Op::Decode, .heads = 8, .head_dim = 64};

TEST(ParseSpec, SeparatorsCaseDashesAndSpacesDoNotMatter) {
  for (const char* text : {"op=decode heads=8 head_dim=64", "op=decode,heads=8,\r\n\thead_dim=64,",
                           "OP=Decode Heads=+8 HEAD-DIM=64", "op = decode heads= 8 head_dim =64",
                           "op=decode heads=8 # heads=9\nhead_dim=64"}) {
    EXPECT_EQ(parse_spec(text), kSmall) << text;
  }
  const std::string words[] = {"op", "=", "decode", "heads=8 head_dim=", "64"};
  EXPECT_EQ(parse_spec(words), kSmall);
}

TEST(ParseSpec, ReadsTheUsualSpellingsOfTypes) {
  const std::pair<std::string, DType> spellings[] = {{"bfloat16", DType::BF16},
                                                     {"half", DType::F16},
                                                     {"torch.float16", DType::F16},
                                                     {"FP16", DType::F16},
                                                     {"fp8", DType::FP8},
                                                     {"fp8_e4m3", DType::E4M3},
                                                     {"float8_e4m3fn", DType::E4M3},
                                                     {"fp8-e5m2", DType::E5M2},
                                                     {"F8_E5M2", DType::E5M2},
                                                     {"torch.float8_e4m3fnuz", DType::E4M3FNUZ},
                                                     {"e5m2fnuz", DType::E5M2FNUZ}};
  for (const auto& [text, type] : spellings) {
    EXPECT_EQ(parse_spec("kv_dtype=" + text).kv_dtype, type) << text;
  }
}

TEST(ParseSpec, LaterWordsOverrideThePresetAndEachOther) {
  const Spec spec = parse_spec("Llama3_8B-decode-fp8 heads=64 heads=16");
  EXPECT_EQ(spec.heads, 16);
  EXPECT_EQ(spec.kv_heads, 8);
  EXPECT_EQ(spec.kv_dtype, DType::E4M3);
  EXPECT_EQ(parse_spec("op=decode llama3-8b"), parse_spec("llama3-8b-decode"));
}

TEST(ParseSpec, RefusesAndSuggests) {
  const std::pair<std::string, std::string> cases[] = {
      {"haeds=8", "unknown key 'haeds'; did you mean 'heads'?"},
      {"sliding_window=8", "did you mean 'window'?"},
      {"zzz=1", "the keys are op, heads,"},
      {"op=decod", "did you mean 'decode'?"},
      {"kv_dtype=e4m2", "did you mean 'e4m3'?"},
      {"lama3-8b-decode", "did you mean 'llama3-8b-decode'?"},
      {"dtype=fp8", "dtype is 'fp8', but must be bf16 or f16"},
      {"dtype=float32", "must be bf16 or f16"},
      {"heads=8.5", "must be a whole number from 1 to 256"},
      {"heads=4294967304", "must be a whole number from 1 to 256"},
      {"kv_heads=0", "kv_heads is '0'"},
      {"head_dim=100", "a multiple of 8 from 16 to 576"},
      {"window=-1", "window is '-1'"},
      {"window=1073741825", "from 0 to 1073741824"},
      {"window=4,096", "a comma or a space ends a word"},
      {"split_k=0", "from 1 to 256, auto or invariant"},
      {"split_k=-1", "from 1 to 256, auto or invariant"},
      {"scale=0", "scale is '0'"},
      {"scale=nan", "scale is 'nan'"},
      {"scale=1e-40", "float32's normal range"},
      {"softcap=1e39", "float32's normal range"},
      {"causal=maybe", "must be true or false"},
      {"lse", "write lse=VALUE"},
      {"heads=", "'heads' needs one value"},
      {"window= heads=8", "'window' needs one value"},
      {"=8", "no key"},
      {"heads=\x1b", "'\\x1b'"},
      {"heads=4 llama3-8b", "put it first"},
      {"llama3-8b mistral-7b", "one preset"}};
  for (const auto& [text, message] : cases) {
    EXPECT_TRUE(refuses([&] { parse_spec(text); }, message)) << text;
  }
}

TEST(SpecFile, IsReadAsEditorsAndShellsSaveIt) {
  const test::ScratchDirectory folder;
  const std::string plain = "# a model\r\nop=decode # heads=1\r\nheads=8\rhead_dim=64";
  std::string utf16 = "\xff\xfe";
  for (char c : plain) utf16 += {c, '\0'};
  for (const std::string& content : {plain, "\xef\xbb\xbf" + plain, utf16}) {
    EXPECT_EQ(parse_spec("@" + folder.write("spec", content)), kSmall);
  }
}

TEST(SpecFile, IncludesOthersRelativeToItself) {
  const test::ScratchDirectory folder;
  folder.write("my specs/base", "op=prefill heads=8 head_dim=64");
  const std::string words[] = {"@" + folder.write("my specs/top", "@base @base"), "op=decode"};
  EXPECT_EQ(parse_spec(words), kSmall);
}

TEST(SpecFile, ErrorsNameTheFileAndLine) {
  const test::ScratchDirectory folder;
  folder.write("b", "@a");
  const std::pair<std::string, std::string> cases[] = {
      {folder.write("typo", "op=decode\r\n\r\nhedas=8"), "typo:3: unknown key"},
      {folder.write("a", "@b"), "includes itself"},
      {folder.write("binary", "op\0decode"s), "not text"},
      {folder.write("huge", std::string(2 << 20, ' ')), "larger than 1 MiB"},
      {folder.path("absent"), "No such file"},
      {folder.path(), "directory"},
      {"", "must be followed by a file's name"}};
  for (const auto& [path, message] : cases) {
    EXPECT_TRUE(refuses([&] { parse_spec("@" + path); }, message)) << path;
  }
}

TEST(Resolve, FillsInTheDefaults) {
  const Spec spec = resolved("op=decode heads=8 head_dim=64 dtype=f16");
  EXPECT_EQ(spec.kv_heads, 8);
  EXPECT_EQ(spec.v_head_dim, 64);
  EXPECT_EQ(spec.kv_dtype, DType::F16);
  EXPECT_EQ(spec.q_dtype, DType::F16);
  EXPECT_EQ(spec.scale, 0.125);
}

TEST(Resolve, EveryPresetResolvesOnceAndPrintsBack) {
  ASSERT_FALSE(presets().empty());
  for (const Preset& preset : presets()) {
    const Spec spec = resolved(preset.name + " causal=false split_k=3");
    EXPECT_EQ(resolve(spec), spec) << preset.name;
    EXPECT_EQ(parse_spec(to_string(spec)), spec) << preset.name;
  }
  EXPECT_EQ(to_string(kSmall), "op=decode heads=8 head_dim=64");
}

TEST(Resolve, MergeKeepsOnlyItsOwnKeys) {
  const Spec spec = resolved(
      "gpt-oss-local-decode-fp8 op=merge heads=4 v_head_dim=32 kv_layout=ring dtype=f16 lse=true");
  EXPECT_EQ(spec, resolved("op=merge heads=4 head_dim=32 dtype=f16 lse=true"));
  EXPECT_EQ(resolve(spec), spec);
}

TEST(Resolve, RefusesWhatHasNoKernelOrWouldBeIgnored) {
  const std::pair<std::string, std::string> cases[] = {
      {"kv_layout=indexed window=4", "kv_layout=indexed takes no window"},
      {"kv_layout=ring", "needs a window"},
      {"kv_scale=head", "only an FP8 or INT8 cache has"},
      {"op=append kv_scale=token", "only an FP8 or INT8 cache has"},
      {"op=calibrate kv_dtype=e4m3 kv_scale=token", "needs no op=calibrate"},
      {"v_range=60", "it applies to op=calibrate"},
      {"kv_format=mla heads=4 kv_heads=2", "has one KV head"},
      {"kv_format=mla kv_heads=1 v_head_dim=576", "a value is part of its key"},
      {"kv_format=dsv4 kv_heads=1", "has keys of 512"},
      {"kv_format=dsv4 kv_heads=1 head_dim=512 kv_dtype=e4m3", "takes no kv_dtype"},
      {"kv_heads=3", "heads=8 must be a multiple of kv_heads=3"},
      {"dtype=f16 kv_dtype=bf16", "q_dtype=f16 cannot be multiplied with kv_dtype=bf16"},
      {"sink_tokens=4", "sink_tokens=4 would be ignored"},
      {"kv_layout=ragged page_size=32", "page_size=32 would be ignored"},
      {"op=prefill q_tokens=2", "q_tokens=2 would be ignored"}};
  for (const auto& [text, message] : cases) {
    EXPECT_TRUE(refuses([&] { resolved(to_string(kSmall) + " " + text); }, message)) << text;
  }
}

TEST(Resolve, HoldsAStructToTheSameLimitsAsText) {
  const std::pair<Spec, std::string> cases[] = {
      {{.heads = 8, .head_dim = 64}, "op is required"},
      {{.op = Op::Decode, .head_dim = 64}, "heads is required"},
      {{.op = Op::Decode, .heads = 8}, "head_dim is required"},
      {{.op = Op::Decode, .heads = -8, .head_dim = 64}, "heads is -8"},
      {{.op = Op::Decode, .heads = 8, .head_dim = 64, .dtype = DType::E4M3}, "dtype is e4m3"},
      {{.op = Op::Decode, .heads = 8, .head_dim = 64, .page_size = 0}, "page_size is 0"},
      {{.op = Op::Decode, .heads = 8, .head_dim = 64, .softcap = NAN}, "softcap is nan"},
      {{.op = Op::Decode, .heads = 8, .head_dim = 64, .scale = -1}, "scale is -1"},
      {{.op = Op::Decode, .heads = 8, .head_dim = 64, .q_tokens = 17}, "q_tokens is 17"}};
  for (const auto& [spec, message] : cases) {
    EXPECT_TRUE(refuses([&] { resolve(spec); }, message));
  }
}

TEST(ParseTarget, TakesChipsAndProducts) {
  for (const TargetInfo& info : targets()) EXPECT_EQ(parse_target(info.name), info.target);
  EXPECT_EQ(parse_target("sm_90"), Target::Sm90a);
  EXPECT_EQ(parse_target("SM100"), Target::Sm100a);
  EXPECT_EQ(parse_target("B300"), Target::Sm100f);
  EXPECT_EQ(parse_target("gb10"), Target::Sm120);
  EXPECT_EQ(parse_target("H100"), Target::Sm90a);
  EXPECT_EQ(parse_target("RTX 4090"), Target::Sm89);
  EXPECT_TRUE(refuses([] { parse_target("h101"); }, "did you mean 'h100'?"));
  EXPECT_EQ(parse_target("MI300X"), Target::Gfx942);
  EXPECT_EQ(parse_target("gfx950:sramecc+:xnack-"), Target::Gfx950);
  EXPECT_TRUE(refuses([] { parse_target("gfx90a"); }, "gfx942, gfx950"));
  EXPECT_TRUE(refuses([] { parse_target(""); }, "unknown target"));
}

TEST(Resolve, PlainFp8IsE4m3ExceptOnGfx942) {
  const Spec spec = parse_spec("op=decode heads=1 head_dim=64 kv_dtype=fp8");
  EXPECT_EQ(parse_spec(to_string(spec)), spec);
  EXPECT_EQ(resolve(spec).kv_dtype, DType::E4M3);
  EXPECT_EQ(resolve(spec, Target::Gfx950).kv_dtype, DType::E4M3);
  EXPECT_TRUE(refuses([&] { resolve(spec, Target::Gfx942); }, "e4m3fnuz for the chip's own"));
  EXPECT_EQ(resolve(resolve(spec), Target::Gfx942).kv_dtype, DType::E4M3);
}

TEST(Resolve, AppendAndCalibrateKeepOnlyTheKeysThatConcernThem) {
  const std::string layer = " heads=8 kv_heads=2 head_dim=64 kv_dtype=e4m3 kv_scale=head ";
  const std::string mask = "window=9 sink_tokens=2 softcap=5 q_tokens=2 split_k=3 lse=true";
  for (const char* op : {"op=append", "op=calibrate"}) {
    const std::string text = op + layer;
    EXPECT_EQ(resolved(text + mask), resolved(text));
    EXPECT_EQ(resolved(text).kv_scale, KvScale::Head);
  }
  EXPECT_EQ(resolved("op=calibrate k_range=150" + layer).k_range, 150);
  EXPECT_EQ(resolved("op=append kv_layout=ring" + layer).kv_layout, KvLayout::Ring);
}

TEST(SpecLists, AreCutWhereASpecEnds) {
  const test::ScratchDirectory folder;
  const std::string first = "op=decode heads=8 head_dim=64 window=128";
  const std::string second = "op=prefill heads=4 head_dim=32";
  const std::pair<std::string, std::vector<std::string>> cases[] = {
      {first + "\n" + second, {first, second}},
      {first + " " + second, {first, second}},
      {"window=128 heads=8 head_dim=64 op=decode\r\n# next\r\nheads=4 head_dim=32 op=prefill",
       {first, second}},
      {"op=decode\nheads=8\nhead_dim=64\nwindow=128\n\nop=prefill\nheads=4\nhead_dim=32",
       {first, second}},
      {"window=128\nop=decode heads=8 head_dim=64", {first}},
      {"llama3-8b-decode\nlse=true\nqwen3-8b-prefill\n" + second,
       {"llama3-8b-decode lse=true", "qwen3-8b-prefill", second}},
      {"llama3-8b-decode\nop=append", {"llama3-8b-decode op=append"}},
      {"# none", {}}};
  for (const auto& [text, expected] : cases) {
    std::vector<Spec> specs;
    for (const std::string& one : expected) specs.push_back(parse_spec(one));
    EXPECT_EQ(parse_specs(std::array{"@" + folder.write("inner", text)}), specs) << text;
    EXPECT_EQ(parse_specs(std::array{"@" + folder.write("outer", "@inner")}), specs) << text;
  }
}

}  // namespace
}  // namespace attngen
