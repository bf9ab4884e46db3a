#include "tools/attngen/sweep_text.h"

#include <algorithm>
#include <iomanip>
#include <regex>
#include <sstream>

#include "tools/attngen/options.h"
#include "tools/attngen/svg.h"

namespace attngen::cli {
namespace {

using jit::Trial;
using jit::TuneResult;

constexpr int kMostRows = 3;

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == text.npos) return std::string(text);
  std::ostringstream cell;
  cell << std::quoted(text, '"', '"');
  return cell.str();
}

std::string or_blank(std::optional<int> value) { return value ? std::to_string(*value) : ""; }

std::string title(const TuneResult& result) {
  const jit::TuningEntry& entry = result.entry;
  return fmt::format("{} on {} ({})", attngen::to_string(entry.spec), entry.gpu,
                     attngen::to_string(entry.target));
}

std::string_view role(const TuneResult& result, const Trial& trial) {
  const bool wins = &trial == &result.trials.front();
  if (trial.is_default) return wins ? "winner, default" : "default";
  return wins ? "winner" : "";
}

std::string label(const jit::Candidate& candidate) {
  const jit::TileConfig& config = candidate.config;
  return fmt::format("{}x{} warps={} stages={} {} split_k={}", config.query_tile, config.key_tile,
                     config.warps, config.stages, to_string(config.warp_split),
                     split_text(candidate.split_k));
}

}  // namespace

std::string split_text(int split_k) {
  if (split_k == kSplitAuto) return "auto";
  return split_k == kSplitInvariant ? "invariant" : std::to_string(split_k);
}

std::string sweep_table(const TuneResult& result) {
  constexpr std::string_view kLine = "{:>10} {:>8} {:>5} {:>6} {:>10} {:>9} {:>9} {:>6} {:>12}{}\n";
  std::string text = fmt::format("{}\nWorkload: {}\n", title(result), result.entry.workload);
  if (!result.why_estimated.empty()) text += result.why_estimated + '\n';
  text += '\n' + fmt::format(kLine, "query_tile", "key_tile", "warps", "stages", "warp_split",
                             "split_k", "registers", "spills",
                             fmt::format("{} us", to_string(result.entry.basis)), "");
  for (const Trial& trial : result.trials) {
    const jit::TileConfig& config = trial.candidate.config;
    const bool worked = trial.failure.empty();
    std::string note(role(result, trial));
    if (!worked)
      note += (note.empty() ? "" : "; ") + std::regex_replace(trial.failure, std::regex("\n"), " ");
    text += fmt::format(kLine, config.query_tile, config.key_tile, config.warps, config.stages,
                        to_string(config.warp_split), split_text(trial.candidate.split_k),
                        or_blank(trial.resources.registers), or_blank(trial.resources.spill_bytes),
                        worked ? fmt::format("{:.1f}", trial.time_us) : "failed",
                        note.empty() ? "" : "  " + note);
  }
  return text;
}

std::string sweep_csv(const TuneResult& result) {
  const jit::TuningEntry& entry = result.entry;
  const std::string_view basis = to_string(entry.basis);
  const std::size_t batches = result.trials.front().batch_times_us.size();
  std::string text = fmt::format(
      "gpu,target,spec,query_tile,key_tile,warps,stages,warp_split,split_k,registers,spill_bytes,"
      "role,failure,{}_us",
      basis);
  for (std::size_t i = 1; i <= batches; ++i) text += fmt::format(",batch_{}_{}_us", i, basis);
  for (const Trial& trial : result.trials) {
    const jit::TileConfig& config = trial.candidate.config;
    text += fmt::format("\n{},{},{},{},{},{},{},{},{},{},{},{},{},", csv_cell(entry.gpu),
                        attngen::to_string(entry.target), csv_cell(attngen::to_string(entry.spec)),
                        config.query_tile, config.key_tile, config.warps, config.stages,
                        to_string(config.warp_split), split_text(trial.candidate.split_k),
                        or_blank(trial.resources.registers), or_blank(trial.resources.spill_bytes),
                        csv_cell(role(result, trial)), csv_cell(trial.failure));
    text += trial.failure.empty()
                ? fmt::format("{:.3f},{:.3f}", trial.time_us, fmt::join(trial.batch_times_us, ","))
                : std::string(batches, ',');
  }
  return text + '\n';
}

std::string sweep_rows(const TuneResult& result) {
  const jit::TuningEntry& entry = result.entry;
  const Spec& spec = entry.spec;
  std::string text = fmt::format("// {}\n", title(result));
  std::vector<jit::TileConfig> written;
  for (const Trial& trial : result.trials) {
    const jit::TileConfig& config = trial.candidate.config;
    if (!trial.failure.empty() || written.size() == kMostRows) break;
    if (std::ranges::find(written, config) != written.end()) continue;
    written.push_back(config);
    std::string split(to_string(config.warp_split));
    split[0] = static_cast<char>(std::toupper(split[0]));
    const bool holds_all_rows =
        spec.op == Op::Decode && spec.q_tokens * spec.heads / spec.kv_heads <= config.query_tile;
    const char* use = spec.kv_format == KvFormat::Plain
                          ? (holds_all_rows ? "Decode" : "Any")
                          : (holds_all_rows ? "LatentDecode" : "Latent");
    text += fmt::format(
        "ATTNGEN_TILES({}, {}, {}, {}, {}, {}, {}, 1, \"{:.1f} us {} on {} with split_k={}.\")\n",
        result.tile_table, use, config.query_tile, config.key_tile, config.warps, config.stages,
        split, trial.time_us, to_string(entry.basis), entry.gpu,
        split_text(trial.candidate.split_k));
  }
  return text;
}

std::string sweep_plot(const TuneResult& result) {
  constexpr int kBarsLeft = 390;
  constexpr int kBarsWidth = 400;
  Svg svg;
  svg.text(Svg::kMargin, Svg::kLine, title(result));
  svg.text(Svg::kMargin, 2 * Svg::kLine, "Workload: " + result.entry.workload);
  svg.text(Svg::kMargin, 3 * Svg::kLine,
           result.entry.basis == jit::Basis::Measured
               ? "Mean time of a launch, measured"
               : "Mean time of a launch, ESTIMATED by a static model");
  const double longest_us = std::ranges::max(result.trials, {}, &Trial::time_us).time_us;
  int y = 4 * Svg::kLine;
  for (const Trial& trial : result.trials) {
    if (!trial.failure.empty()) continue;
    y += Svg::kLine;
    const double width = kBarsWidth * trial.time_us / longest_us;
    const std::string_view note = role(result, trial);
    svg.text(Svg::kMargin, y, label(trial.candidate));
    svg.rectangle(kBarsLeft, y - 11, width, 14, note.empty() ? "#9db4c8" : "#1f5f99");
    svg.text(kBarsLeft + width + 6, y, fmt::format("{:.1f} us {}", trial.time_us, note));
  }
  return svg.document();
}

}  // namespace attngen::cli
