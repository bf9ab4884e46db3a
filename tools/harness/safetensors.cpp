#include "tools/harness/safetensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "tools/harness/files.h"

namespace attngen::harness {
namespace {

using nlohmann::json;

constexpr std::uint64_t kMaxHeaderBytes = 100'000'000;  // The format's own limit.
constexpr int kMaxHeaderDepth = 8;

std::string_view as_text(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// What else a file that starts with these bytes is likely to be.
std::string_view guess_format(std::string_view start) {
  if (start.starts_with("PK")) return "; it looks like a zip archive, as .pt and .npz files are";
  if (start.starts_with("\x93NUMPY")) return "; it looks like a .npy file";
  if (start.starts_with("version ")) return "; it looks like a Git LFS pointer";
  if (start.starts_with("\x1f\x8b")) return "; it looks compressed with gzip";
  return "";
}

class Reader {
 public:
  explicit Reader(const std::string& path) : path_(path), file_(path) {}

  Tensors read() {
    const json header = read_header();
    std::vector<Entry> entries;
    for (const auto& [name, description] : header.items()) {
      if (name != "__metadata__") entries.push_back(parse_entry(name, description));
    }
    std::ranges::sort(entries, {}, [](const Entry& e) { return std::tie(e.begin, e.end); });
    Tensors tensors;
    std::uint64_t offset = 0;
    for (Entry& entry : entries) {
      if (entry.begin != offset) {
        refuse("tensor '{}' starts at byte {}, but the data before it ends at {}", entry.name,
               entry.begin, offset);
      }
      entry.tensor.bytes = file_.read(entry.end - entry.begin);
      offset += entry.tensor.bytes.size();
      if (offset != entry.end) {
        refuse("the file is truncated: tensor '{}' ends at byte {} of the data, which has {}",
               entry.name, entry.end, offset);
      }
      tensors[entry.name] = std::move(entry.tensor);
    }
    if (!file_.read(1).empty()) refuse("there are bytes after the last tensor");
    return tensors;
  }

 private:
  struct Entry {
    std::string name;
    Tensor tensor;
    std::uint64_t begin;
    std::uint64_t end;
  };

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    throw InvalidArgument(
        fmt::format("{}: {}", path_, fmt::format(format, std::forward<Args>(args)...)));
  }

  json read_header() {
    std::uint64_t header_bytes = 0;
    const std::vector<std::uint8_t> start = file_.read(sizeof(header_bytes));
    if (start.size() < sizeof(header_bytes)) {
      refuse("not a safetensors file: it has only {} bytes", start.size());
    }
    std::memcpy(&header_bytes, start.data(), sizeof(header_bytes));
    if (header_bytes > kMaxHeaderBytes) {
      refuse("not a safetensors file: its header would take {} bytes{}", header_bytes,
             guess_format(as_text(start)));
    }
    const std::vector<std::uint8_t> text = file_.read(header_bytes);
    if (text.size() < header_bytes) {
      refuse("the file is truncated: its header has {} of {} bytes", text.size(), header_bytes);
    }
    std::set<std::string> names;
    auto inspect = [&](int depth, json::parse_event_t event, const json& parsed) {
      if (depth > kMaxHeaderDepth) refuse("the header is nested too deeply");
      if (event == json::parse_event_t::key && depth == 1 &&
          !names.insert(parsed.get<std::string>()).second) {
        refuse("tensor '{}' is listed twice", parsed.get<std::string>());
      }
      return true;
    };
    json header;
    try {
      header = json::parse(as_text(text), inspect);
    } catch (const json::parse_error& error) {
      refuse("the header is not valid JSON, at its byte {}", error.byte);
    } catch (const json::out_of_range&) {
      refuse("the header holds a number that is out of range");
    }
    if (!header.is_object()) refuse("the header is not a JSON object");
    return header;
  }

  Shape counts(const std::string& name, const json& description, const char* field) const {
    const auto list = description.find(field);
    auto is_count = [](const json& value) {
      return value.is_number_unsigned() && value.get<std::int64_t>() >= 0;
    };
    if (list == description.end() || !list->is_array() ||
        !std::all_of(list->begin(), list->end(), is_count)) {
      refuse("tensor '{}' needs \"{}\", a list of whole numbers from 0", name, field);
    }
    return list->get<Shape>();
  }

  Entry parse_entry(const std::string& name, const json& description) const {
    const auto tag = description.find("dtype");
    if (tag == description.end() || !tag->is_string()) refuse("tensor '{}' has no \"dtype\"", name);
    const std::optional<Scalar> type = scalar_with_tag(tag->get<std::string>());
    if (!type) {
      refuse("tensor '{}' has type {}; attngen reads BF16, F16, FP8 types, U8, F32, I32 and I64",
             name, tag->get<std::string>());
    }
    const Shape shape = counts(name, description, "shape");
    const Shape offsets = counts(name, description, "data_offsets");
    if (offsets.size() != 2 || offsets[0] > offsets[1]) {
      refuse("tensor '{}' has data_offsets {}, not [begin, end]", name, to_string(offsets));
    }
    // Empty axes are left out here, so that no product of some of the axes can overflow later.
    std::int64_t bytes = size_bytes(*type);
    for (std::int64_t extent : shape) {
      if (__builtin_mul_overflow(bytes, std::max<std::int64_t>(extent, 1), &bytes)) {
        refuse("tensor '{}' has the impossible shape {}", name, to_string(shape));
      }
    }
    if (std::ranges::count(shape, 0) > 0) bytes = 0;
    if (bytes != offsets[1] - offsets[0]) {
      refuse("tensor '{}' is {} {}, which takes {} bytes, but its data_offsets span {}", name,
             tag_of(*type), to_string(shape), bytes, offsets[1] - offsets[0]);
    }
    return {name, {*type, shape, {}}, std::uint64_t(offsets[0]), std::uint64_t(offsets[1])};
  }

  std::string path_;
  InputFile file_;
};

}  // namespace

Tensors read_safetensors(const std::string& path) { return Reader(path).read(); }

void write_safetensors(const std::string& path, const Tensors& tensors) {
  json header = json::object();
  std::vector<std::string_view> pieces(2);
  std::size_t offset = 0;
  // Wider types go first, which aligns every tensor for a reader that maps the file.
  for (int element_bytes : {8, 4, 2, 1}) {
    for (const auto& [name, tensor] : tensors) {
      if (size_bytes(tensor.type) != element_bytes) continue;
      header[name] = {{"dtype", tag_of(tensor.type)},
                      {"shape", tensor.shape},
                      {"data_offsets", {offset, offset + tensor.bytes.size()}}};
      offset += tensor.bytes.size();
      pieces.push_back(as_text(tensor.bytes));
    }
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t header_bytes = text.size();
  pieces[0] = {reinterpret_cast<const char*>(&header_bytes), sizeof(header_bytes)};
  pieces[1] = text;
  write_file(path, pieces);
}

}  // namespace attngen::harness
