#include "tools/sim/host/chip.h"

#include <cstdlib>

#include "tools/sim/host/abi.h"

namespace attngen::sim::host {
namespace {

const Chip& chip_named(std::span<const Chip> chips, std::string_view name) {
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ')) name.remove_suffix(1);
  std::string known;
  for (const Chip& chip : chips) {
    if (chip.target == name || chip.target == concat(name, "a")) return chip;
    known += concat(known.empty() ? "" : ", ", chip.target);
  }
  fail(Result::kNoDevice, "ATTNGEN_SIM_TARGET names '", name, "'; use one of ", known,
       ", or else only ", CUDA_OR_HIP("AMD's targets, such as gfx942", "NVIDIA's targets"));
}

}  // namespace

std::vector<const Chip*> chips_from_environment(std::span<const Chip> chips,
                                                std::string_view default_target) {
  const char* variable = std::getenv("ATTNGEN_SIM_TARGET");
  std::string_view names = variable != nullptr && *variable != '\0' ? variable : default_target;
  std::vector<const Chip*> chosen;
  for (std::size_t end = 0; end != names.npos; names.remove_prefix(end + 1)) {
    end = names.find(',');
    chosen.push_back(&chip_named(chips, names.substr(0, end)));
  }
  return chosen;
}

}  // namespace attngen::sim::host
