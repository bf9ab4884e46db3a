#include "tools/attngen/options.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "tools/attngen/device.h"

namespace attngen::cli {
namespace {

constexpr int kMaxRequests = 1 << 16;
constexpr int kMaxRandomTokens = 1 << 24;

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != text.npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(trimmed(text.substr(0, end)));
  }
  return pieces;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = std::tolower(static_cast<unsigned char>(c));
  return result;
}

std::int64_t parse_count(std::string_view what, std::string_view text, std::int64_t least,
                         std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
    throw InvalidArgument(fmt::format("{} is '{}', but must be a whole number from {} to {}", what,
                                      text, least, most));
  }
  return value;
}

Target chosen_target(const KernelOptions& options) {
  if (options.target) return parse_target(*options.target);
  const std::optional<driver::DeviceInfo> device = device_at_hand();
  return device ? device->target : Target::Sm90a;
}

std::optional<jit::TileConfig> chosen_config(const KernelOptions& options,
                                             const std::function<jit::TileConfig()>& get_default) {
  using jit::TileConfig;
  if (!options.config) return std::nullopt;
  std::string text = lower_case(*options.config);
  std::erase(text, ' ');

  TileConfig config;
  std::optional<jit::WarpSplit> warp_split;
  for (std::string_view item : split(text, ',')) {
    const std::vector<std::string_view> sides = split(item, '=');
    if (sides.size() != 2) {
      throw InvalidArgument(fmt::format("--config has '{}' where it needs key=value", item));
    }
    std::string key(sides[0]);
    std::ranges::replace(key, '-', '_');
    const auto count = parse_choice<int TileConfig::*>("a key of --config", key,
                                                       {{"query_tile", &TileConfig::query_tile},
                                                        {"key_tile", &TileConfig::key_tile},
                                                        {"warps", &TileConfig::warps},
                                                        {"stages", &TileConfig::stages},
                                                        {"warp_split", nullptr}});
    if (count != nullptr) {
      config.*count = parse_count(key, sides[1], 1, 1 << 16);
    } else {
      warp_split = parse_choice<jit::WarpSplit>(key, sides[1],
                                                {{"queries", jit::WarpSplit::Queries},
                                                 {"keys", jit::WarpSplit::Keys},
                                                 {"groups", jit::WarpSplit::Groups}});
    }
  }

  std::optional<TileConfig> fallback;
  auto defaults = [&] { return fallback ? *fallback : fallback.emplace(get_default()); };
  for (int TileConfig::* count :
       {&TileConfig::query_tile, &TileConfig::key_tile, &TileConfig::warps, &TileConfig::stages}) {
    if (config.*count == 0) config.*count = defaults().*count;
  }
  config.warp_split = warp_split ? *warp_split : defaults().warp_split;
  return config;
}

std::optional<jit::TileConfig> chosen_config(const KernelOptions& options, const Spec& spec,
                                             Target target) {
  if (options.config && !is_attention(*spec.op)) {
    throw InvalidArgument(
        fmt::format("--config would be ignored: op={} has no tiles", attngen::to_string(*spec.op)));
  }
  return chosen_config(options,
                       [&] { return *jit::compile(spec, target, {.assemble = false}).config; });
}

std::vector<harness::Lengths> parse_requests(std::string_view text) {
  std::vector<harness::Lengths> requests;
  std::int64_t tokens = 0;
  for (std::string_view item : split(text, ',')) {
    const std::vector<std::string_view> factors = split(item, '*');
    const std::vector<std::string_view> lengths = split(factors.back(), ':');
    if (factors.size() > 2 || lengths.size() != 2) {
      throw InvalidArgument(fmt::format("--requests has '{}' where it needs Q:KV or N*Q:KV", item));
    }
    const int copies =
        factors.size() == 2 ? parse_count("N in --requests", factors[0], 1, kMaxRequests) : 1;
    const int q_len = parse_count("Q in --requests", lengths[0], 0, kMaxRandomTokens);
    const int kv_len = parse_count("KV in --requests", lengths[1], 0, kMaxRandomTokens);
    requests.insert(requests.end(), copies, {q_len, kv_len});
    tokens += std::int64_t{copies} * std::max(q_len, kv_len);
    if (requests.size() > kMaxRequests || tokens > kMaxRandomTokens) {
      throw InvalidArgument(fmt::format("--requests may hold {} requests and {} tokens in all",
                                        kMaxRequests, kMaxRandomTokens));
    }
  }
  return requests;
}

}  // namespace attngen::cli
