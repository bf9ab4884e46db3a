// Number formats and files.
#include <cmath>

#include "tests/support/support.h"
#include "tools/harness/files.h"
#include "tools/harness/safetensors.h"

namespace attngen::harness {
namespace {

using test::refuses;

constexpr DType kTypes[] = {DType::BF16, DType::F16,      DType::E4M3,
                            DType::E5M2, DType::E4M3FNUZ, DType::E5M2FNUZ};

TEST(NumberFormats, HaveThePublishedRanges) {
  const double largest[] = {0x1.fep127, 65504, 448, 57344, 240, 57344};
  const double smallest[] = {0x1p-133, 0x1p-24, 0x1p-9, 0x1p-16, 0x1p-10, 0x1p-17};
  const int nans[] = {254, 2046, 2, 6, 1, 1};
  for (int i = 0; i < std::ssize(kTypes); ++i) {
    EXPECT_EQ(largest_finite(kTypes[i]), largest[i]);
    EXPECT_EQ(decode(1, kTypes[i]), smallest[i]);
    int count = 0;
    for (int code = 0; code < 1 << 8 * size_bytes(kTypes[i]); ++code) {
      count += std::isnan(decode(code, kTypes[i]));
    }
    EXPECT_EQ(count, nans[i]);
  }
}

TEST(NumberFormats, RoundToNearestAndTiesToEven) {
  for (DType type : kTypes) {
    for (int code = 0; decode(code, type) < largest_finite(type); ++code) {
      const double middle = (decode(code, type) + decode(code + 1, type)) / 2;
      ASSERT_EQ(encode(decode(code, type), type), code);
      ASSERT_EQ(encode(std::nextafter(middle, 0), type), code);
      ASSERT_EQ(encode(middle, type), code + code % 2);
      ASSERT_EQ(decode(encode(-std::nextafter(middle, INFINITY), type), type),
                -decode(code + 1, type));
    }
  }
}

TEST(NumberFormats, OnlyFp8SaturatesAndNanStaysNan) {
  for (DType type : kTypes) {
    EXPECT_EQ(decode(encode(-1e300, type), type), is_fp8(type) ? -largest_finite(type) : -INFINITY);
    EXPECT_TRUE(std::isnan(decode(encode(NAN, type), type)));
    EXPECT_TRUE(std::isnan(Tensor::nans(scalar_of(type), {1}).get(0)));
  }
  EXPECT_EQ(encode(-0.0, DType::E4M3FNUZ), 0);
}

std::string file_of(const std::string& header, int data_bytes) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), 8) + header +
         std::string(data_bytes, '\1');
}

std::string entry(const std::string& name, const std::string& shape, const std::string& offsets,
                  const std::string& type = "U8") {
  return '"' + name + R"(":{"dtype":")" + type + R"(","shape":)" + shape + R"(,"data_offsets":)" +
         offsets + "}";
}

const Tensors kSample = {{"bytes", Tensor::vector(Scalar::E5M2, {1, 2, 3})},
                         {"empty", Tensor::zeros(Scalar::BF16, {0, 8})},
                         {"scalar", Tensor::zeros(Scalar::F32, {})},
                         {"wide", Tensor::vector(Scalar::I64, {-1, 1e12})}};

TEST(Safetensors, ReadsWhatItWritesAndLeavesNothingElse) {
  const test::ScratchDirectory folder;
  write_safetensors(folder.write("file", "older content"), kSample);
  EXPECT_EQ(read_safetensors(folder.path("file")), kSample);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Safetensors, SkipsMetadataAndTakesAnyOrder) {
  const test::ScratchDirectory folder;
  const std::string header = R"({"__metadata__":{"format":"pt"},)" + entry("a", "[2]", "[1,3]") +
                             "," + entry("b", "[1]", "[0,1]") + "}  ";
  const Tensors expected = {{"a", {Scalar::U8, {2}, {1, 1}}}, {"b", {Scalar::U8, {1}, {1}}}};
  EXPECT_EQ(read_safetensors(folder.write("file", file_of(header, 3))), expected);
}

TEST(Safetensors, NamesTheDamage) {
  const test::ScratchDirectory folder;
  const std::string a = entry("a", "[2]", "[0,2]");
  auto alone = [](const std::string& item, int bytes) { return file_of("{" + item + "}", bytes); };
  const std::pair<std::string, std::string> cases[] = {
      {"", "only 0 bytes"},
      {"version 1 of a pointer", "Git LFS"},
      {"PK\3\4 and so on", "zip archive"},
      {alone(a, 2).substr(0, 20), "truncated: its header"},
      {alone(a, 1), "truncated: tensor 'a'"},
      {alone(a, 3), "bytes after the last tensor"},
      {file_of("{\"a\":", 0), "not valid JSON"},
      {file_of("[]", 0), "not a JSON object"},
      {file_of(std::string(100000, '['), 0), "nested too deeply"},
      {alone("\"a\":1e999", 0), "out of range"},
      {alone("\"a\":7", 0), "has no \"dtype\""},
      {alone(a + "," + a, 2), "listed twice"},
      {alone(a + "," + entry("b", "[2]", "[1,3]"), 3), "'b' starts at byte 1"},
      {alone(entry("a", "[2]", "[0,2]", "F64"), 2), "has type F64"},
      {alone(entry("a", "[-2]", "[0,2]"), 2), "needs \"shape\""},
      {alone(entry("a", "[2.0]", "[0,2]"), 2), "needs \"shape\""},
      {alone(entry("a", "[2]", "[0,18446744073709551615]"), 2), "needs \"data_offsets\""},
      {alone(entry("a", "[2]", "[2,0]"), 2), "not [begin, end]"},
      {alone(entry("a", "[3]", "[0,2]"), 2), "takes 3 bytes"},
      {alone(entry("a", "[4294967296,4294967296]", "[0,0]"), 0), "impossible shape"},
      {alone(entry("a", "[1000000000000000]", "[0,1000000000000000]"), 2), "truncated"}};
  for (const auto& [content, message] : cases) {
    EXPECT_TRUE(refuses([&] { read_safetensors(folder.write("file", content)); }, message));
  }
}

TEST(Safetensors, EveryTruncationIsRefusedAndNoChangedByteCrashes) {
  const test::ScratchDirectory folder;
  write_safetensors(folder.path("file"), kSample);
  const std::vector<std::uint8_t> bytes = InputFile(folder.path("file")).read(1 << 20);
  const std::string whole(bytes.begin(), bytes.end());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    EXPECT_THROW(read_safetensors(folder.write("cut", whole.substr(0, i))), InvalidArgument);
    std::string changed = whole;
    changed[i] ^= 1 << i % 8;
    try {
      EXPECT_EQ(read_safetensors(folder.write("changed", changed)).size(), kSample.size());
    } catch (const InvalidArgument& error) {
      EXPECT_TRUE(std::string_view(error.what()).starts_with(folder.path("changed")));
    }
  }
}

TEST(WriteFile, FollowsLinksAndRefusesBadPaths) {
  const test::ScratchDirectory folder;
  std::filesystem::create_symlink(folder.write("target", "old"), folder.path("link"));
  write_file(folder.path("link"), "newer");
  EXPECT_EQ(std::filesystem::file_size(folder.path("target")), 5);
  EXPECT_TRUE(refuses([&] { write_file(folder.path("absent/file"), ""); }, "No such file"));
  EXPECT_TRUE(refuses([&] { write_file(folder.path(), ""); }, "Is a directory"));
}

}  // namespace
}  // namespace attngen::harness
