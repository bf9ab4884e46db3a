#include "tools/attngen/lengths_file.h"

#include <algorithm>
#include <map>

#include "tools/attngen/options.h"
#include "tools/harness/files.h"

namespace attngen::cli {
namespace {

constexpr std::size_t kMaxFileBytes = 64 << 20;
constexpr int kMaxLength = 1 << 24;
constexpr int kDecodeBatchSize = 32;
constexpr int kPrefillBatchSize = 4;

struct Row {
  int line = 0;
  std::vector<std::string> cells;  ///< Without empty ones at the end.

  std::string_view at(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }

  std::optional<std::size_t> find(std::string_view name) const {
    const auto is_named = [&](const std::string& cell) {
      std::string typed = lower_case(cell);
      std::ranges::replace_if(typed, [](char c) { return c == '-' || c == ' '; }, '_');
      return typed == name;
    };
    if (std::ranges::count_if(cells, is_named) > 1) {
      throw InvalidArgument(fmt::format("line {} names {} twice", line, name));
    }
    const auto found = std::ranges::find_if(cells, is_named);
    return found != cells.end() ? std::optional(found - cells.begin()) : std::nullopt;
  }
};

std::string read_text(const std::string& path) {
  const std::vector<std::uint8_t> bytes = harness::InputFile(path).read(kMaxFileBytes + 1);
  if (bytes.size() > kMaxFileBytes) throw InvalidArgument(path + " is over 64 MiB; take a sample");
  std::string text(bytes.begin(), bytes.end());
  if (text.find('\0') != text.npos) throw InvalidArgument(path + " is not UTF-8 text; save it so");
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

/// Takes one cell off the front of `text`, up to its separator or line end.
std::string take_cell(std::string_view& text, char separator, int& line) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::string cell;
  while (text.starts_with('"')) {  // A doubled quote ends one run and begins the next.
    const std::size_t end = text.find('"', 1);
    if (end == text.npos) throw InvalidArgument(fmt::format("line {} has an open quote", line));
    cell += text.substr(1, end - 1);
    text.remove_prefix(end + 1);
  }
  line += static_cast<int>(std::ranges::count(cell, '\n'));
  const std::string_view rest =
      text.substr(0, text.find_first_of(std::string{separator, '\r', '\n'}));
  text.remove_prefix(rest.size());
  cell += rest;
  cell.erase(cell.find_last_not_of(" \t") + 1);
  return cell.erase(0, cell.find_first_not_of(" \t"));
}

/// Leaves out empty rows and comments.
std::vector<Row> split_rows(std::string_view text, char separator) {
  std::vector<Row> rows;
  for (int line = 1; !text.empty(); ++line) {
    Row row{line};
    if (text.starts_with('#'))
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    row.cells.push_back(take_cell(text, separator, line));
    while (text.starts_with(separator)) {
      text.remove_prefix(1);
      row.cells.push_back(take_cell(text, separator, line));
    }
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

/// The rows from the header on. The separator is the one with which kv_len is a cell of its own.
std::vector<Row> find_table(std::string_view text) {
  for (const char separator : {',', ';', '\t', ' '}) {
    std::vector<Row> rows = split_rows(text, separator);
    const auto header =
        std::ranges::find_if(rows, [](const Row& row) { return !!row.find("kv_len"); });
    if (header == rows.end()) continue;
    rows.erase(rows.begin(), header);
    return rows;
  }
  std::vector<Row> rows = split_rows(text, ',');
  if (!rows.empty() && (rows.front().cells.size() > 1 ||
                        rows.front().at(0).find_first_not_of("0123456789.") != text.npos)) {
    throw InvalidArgument("it needs a column named kv_len, or else just one length on each line");
  }
  rows.insert(rows.begin(), {0, {"kv_len"}});
  return rows;
}

int read_length(const Row& row, std::size_t column, std::string_view name) {
  std::string_view cell = row.at(column);
  // As data frames write whole numbers. "4.000" might be four thousand.
  for (const std::string_view fraction : {".0", ".00"}) {
    if (cell.ends_with(fraction)) cell = row.at(column).substr(0, cell.size() - fraction.size());
  }
  return static_cast<int>(
      parse_count(fmt::format("{} on line {}", name, row.line), cell.substr(0, 40), 0, kMaxLength));
}

std::vector<jit::Batch> read_batches(std::string_view text, const Spec& spec,
                                     std::optional<int> batch_size) {
  const std::vector<Row> rows = find_table(text);
  if (rows.size() < 2) throw InvalidArgument("it has no requests");
  const Row& header = rows.front();
  const std::size_t kv_column = *header.find("kv_len");
  const auto q_column = header.find("q_len");
  const auto batch_column = header.find("batch");
  if (batch_column && batch_size) {
    throw InvalidArgument("--batch-size would be ignored, as it has a batch column");
  }
  const bool decode = spec.op == Op::Decode;
  const int size = batch_size.value_or(decode ? kDecodeBatchSize : kPrefillBatchSize);

  std::vector<jit::Batch> batches;
  std::map<std::string, std::size_t> by_label;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const Row& row = rows[i];
    if (row.cells.size() > header.cells.size()) {
      throw InvalidArgument(fmt::format("line {} has {} cells, but the table has {}", row.line,
                                        row.cells.size(), header.cells.size()));
    }
    const int kv_len = read_length(row, kv_column, "kv_len");
    const int usual_q_len = decode ? spec.q_tokens : kv_len;
    const int q_len = q_column ? read_length(row, *q_column, "q_len") : usual_q_len;
    if (decode && q_len > spec.q_tokens) {
      throw InvalidArgument(fmt::format("q_len on line {} is {}, but op=decode has q_tokens={}",
                                        row.line, q_len, spec.q_tokens));
    }
    const std::string label(batch_column ? row.at(*batch_column) : std::to_string((i - 1) / size));
    if (label.empty()) throw InvalidArgument(fmt::format("line {} names no batch", row.line));
    const auto [place, is_new] = by_label.try_emplace(label, batches.size());
    if (is_new) batches.emplace_back();
    batches[place->second].push_back({q_len, kv_len});
  }
  return batches;
}

}  // namespace

std::vector<jit::Batch> read_lengths_file(const std::string& path, const Spec& spec,
                                          std::optional<int> batch_size) {
  const std::string text = read_text(path);
  try {
    return read_batches(text, spec, batch_size);
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace attngen::cli
