#include "tools/attngen/model.h"

#include <fmt/format.h>

#include <climits>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/attngen/options.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

void set_layer_range(std::string_view text, ModelOptions& options) {
  const std::size_t colon = text.find(':');
  if (colon == text.npos) {
    throw InvalidArgument(fmt::format(
        "--layers is '{}', but must be FIRST:END, where END is one past the last layer", text));
  }
  const std::string_view first = text.substr(0, colon);
  const std::string_view end = text.substr(colon + 1);
  if (!first.empty()) options.first_layer = parse_count("FIRST in --layers", first, 0, INT_MAX);
  if (!end.empty()) options.end_layer = parse_count("END in --layers", end, 0, INT_MAX);
}

/// Always the keys that a model decides, and any other that is not at its default.
Report spec_report(const Spec& spec) {
  Report report = {{"heads", spec.heads},
                   {"kv_heads", spec.kv_heads},
                   {"head_dim", spec.head_dim},
                   {"v_head_dim", spec.v_head_dim},
                   {"dtype", to_string(spec.dtype)},
                   {"causal", spec.causal},
                   {"window", spec.window},
                   {"chunk", spec.chunk},
                   {"sink_logits", spec.sink_logits},
                   {"softcap", spec.softcap},
                   {"alibi", spec.alibi},
                   {"scale", *spec.scale}};
  std::istringstream words(to_string(spec));
  for (std::string key, value; std::getline(words >> std::ws, key, '=');) {
    const bool is_expression = words.peek() == '\'';
    words >> std::quoted(value, '\'');
    report.emplace(key,
                   !is_expression && Report::accept(value) ? Report::parse(value) : Report(value));
  }
  return report;
}

/// As a comment, so that the line stays a spec.
std::string describe(const std::optional<RowLists>& lists) {
  if (!lists) return "";
  std::vector<std::string> parts;
  if (lists->window > 0) parts.push_back(fmt::format("the last {} tokens", lists->window));
  if (lists->compress_ratio > 0) {
    parts.push_back((lists->top_k > 0 ? fmt::format("the best {}", lists->top_k) : "all") +
                    (lists->compress_ratio > 1
                         ? fmt::format(" rows of {} tokens", lists->compress_ratio)
                         : " tokens"));
  }
  return fmt::format("  # lists {}", fmt::join(parts, " and "));
}

}  // namespace

Model chosen_model(const ModelChoice& choice) {
  ModelOptions options{.model_type = choice.model_type.value_or("")};
  if (choice.model_type == "") throw InvalidArgument("--model-type is empty");
  if (choice.layers) set_layer_range(*choice.layers, options);
  if (choice.tensor_parallel) {
    options.tensor_parallel = parse_count("--tensor-parallel", *choice.tensor_parallel, 1, 1 << 16);
  }
  return read_model(*choice.path, options);
}

Spec with_words(const Spec& spec, std::span<const std::string> words) {
  std::vector<std::string> all = {to_string(spec)};
  all.insert(all.end(), words.begin(), words.end());
  return parse_spec(all);
}

void model(const ModelChoice& choice, const std::vector<std::string>& words, bool json) {
  const Model model = chosen_model(choice);
  const std::optional<Op> op = with_words({}, words).op;
  Report layers = Report::array();
  std::string table;
  for (int layer = model.first_layer(); layer < model.end_layer(); ++layer) {
    std::optional<Spec> spec = model.spec(layer, op);
    if (spec) {
      spec = with_words(*spec, words);
      Spec checked = *spec;
      checked.op = spec->op.value_or(Op::Decode);
      resolve(checked);
    }
    layers.push_back(spec ? spec_report(*spec) : Report());
    // In a part of the model, the position in the array is not the layer's index.
    if (spec && choice.layers) layers.back()["layer"] = layer;
    table += fmt::format("{:3}  {}{}\n", layer,
                         spec              ? to_string(*spec)
                         : op == Op::Index ? "no indexer"
                                           : "no attention",
                         op == Op::Index ? "" : describe(model.lists(layer)));
  }
  json ? print_report(layers, json) : print(table);
}

}  // namespace attngen::cli
