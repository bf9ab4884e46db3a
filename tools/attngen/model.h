// What `model` and `precompile --model` share.
#pragma once

#include <span>
#include <string>

#include "attngen/model.h"
#include "tools/attngen/commands.h"

namespace attngen::cli {

Model chosen_model(const ModelChoice& choice);

/// The spec with `key=value` words applied over it.
Spec with_words(const Spec& spec, std::span<const std::string> words);

}  // namespace attngen::cli
