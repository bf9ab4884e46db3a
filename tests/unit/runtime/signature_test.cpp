#include "attngen/signature.h"

#include <fmt/format.h>

#include "tests/support/support.h"

namespace attngen::test {
namespace {

/// "name type[axes]", with ? if it is optional and ! if it is written.
std::map<std::string, std::string> described(std::string_view spec,
                                             const std::vector<std::string_view>& given = {}) {
  std::map<std::string, std::string> tensors;
  for (const TensorInfo& info : signature(parse_spec(spec), given)) {
    std::vector<std::string> axes(info.axes.size());
    std::ranges::transform(info.axes, axes.begin(), [](const TensorAxis& axis) {
      return axis.extent ? std::to_string(*axis.extent)
                         : std::string(axis.name) + std::string(axis.surplus, '+');
    });
    tensors[std::string(info.name)] =
        fmt::format("{}[{}]{}{}", info.types.front(), fmt::join(axes, ","),
                    info.is_required ? "" : "?", info.is_written ? "!" : "");
  }
  return tensors;
}

TEST(Signature, ListsWhatAPagedFp8DecodeTakes) {
  const std::map<std::string, std::string> expected = {
      {"q", "bf16[tokens,32,128]"},        {"k", "e4m3[pages,16,8,128]"},
      {"v", "e4m3[pages,16,8,128]"},       {"k_scale", "float32[1]"},
      {"v_scale", "float32[1]"},           {"q_start", "int32[requests+]"},
      {"q_len", "int32[requests]?"},       {"kv_len", "int32[requests]"},
      {"page_start", "int32[requests+]?"}, {"page_table", "int32[requests,page_table_width]"},
      {"out", "bf16[tokens,32,128]!"}};
  EXPECT_EQ(described("llama3-8b-decode-fp8"), expected);
}

TEST(Signature, ShapesAndNeedsFollowWhatIsGiven) {
  EXPECT_EQ(described("llama3-8b-decode", {"page_start"})["page_table"],
            "int32[page_table_entries]");
  EXPECT_EQ(described("deepseek-v3-decode")["k"], "bf16[pages,64,1,576]");
  EXPECT_EQ(described("deepseek-v3-decode", {"k_rope"})["k"], "bf16[pages,64,1,512]");
  EXPECT_EQ(described("deepseek-v32-decode")["extra_k"], "uint8[extra_rows,1,656]?");
  EXPECT_EQ(described("deepseek-v4-pro-decode", {"extra_k"})["extra_k_rope"],
            "bf16[extra_rows,1,64]");
  EXPECT_EQ(described("llama3-8b op=calibrate", {"q"})["q_scale"], "float32[1]!");
  EXPECT_EQ(described("llama3-8b op=append kv_dtype=e4m3 kv_scale=token")["v_scale"],
            "float32[pages,16,8]!");
}

TEST(Signature, RefusesATensorThatTheSpecDoesNotTake) {
  EXPECT_TRUE(refuses([] { described("llama3-8b-decode", {"kv_start"}); }, "takes no kv_start"));
}

}  // namespace
}  // namespace attngen::test
