// Where the tuning file meets the kernel cache.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "runtime/jit/code_cache.h"

namespace attngen::tuning {

/// As get_code, for the device's winner if it has one and the key has no configuration of its own.
/// A winner that cannot be had costs a warning.
std::shared_ptr<const jit::Compiled> get_tuned_code(const jit::CodeKey& key,
                                                    std::string_view device_name, bool strict);

/// With ATTNGEN_MMA_SYNC=1, on a chip with warp groups: the default among the other tiles.
std::optional<jit::TileConfig> config_without_groups(const jit::CodeKey& key);

/// All that get_tuned_code may ask of get_code, on any device: the key, and then each winner's.
std::vector<jit::CodeKey> with_winners(const jit::CodeKey& key);

}  // namespace attngen::tuning
