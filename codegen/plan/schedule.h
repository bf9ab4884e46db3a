// What every schedule supplies, and the choice among a chip's schedules and default tiles.
#pragma once

#include <variant>

#include "codegen/plan/tiling.h"

namespace attngen::codegen {

struct Kernel;

/// A plan, or the reason why there is none.
using Planned = std::variant<Tiling, std::string>;

struct Schedule {
  std::string_view name;
  /// A configuration names no schedule, but implies one.
  bool (*is_asked_for)(const Problem&, const Chip&, const jit::TileConfig&);
  /// Uses no MLIR. Whether an SM has the room is for Tiling::lack_of_room to say.
  Planned (*plan)(const Problem&, const Chip&, const jit::TileConfig&);
  /// Writes the body of the attention kernel.
  void (*emit)(const Kernel&);
};

/// The first row of kernels.def that fits, or the given configuration. Throws InvalidArgument.
Tiling choose_tiling(const Problem& problem, const Chip& chip,
                     const std::optional<jit::TileConfig>& config);

/// The default, were each warp to multiply by itself.
jit::TileConfig choose_tiles_without_groups(const Problem& problem, Chip chip);

/// A prefill's requests with few query tokens, as a decode.
Problem short_problem(Problem problem);
inline constexpr int kShortLen = 256;  ///< Their most query tokens.

/// The default tiles for those, if they are much smaller and the spec leaves the parts free. Never
/// groups, as their kernel gets no tensor maps.
std::optional<Tiling> choose_short_tiling(const Tiling& tiling);

/// Plans one configuration. With `may_spill`, the estimate of its registers is no objection.
Tiling given_tiling(const Problem& problem, const Chip& chip, const jit::TileConfig& config,
                    bool may_spill = false);

}  // namespace attngen::codegen
