#pragma once

#include "runtime/model/config.h"

namespace attngen::model {

/// Refuses a key that is set, sounds as if it changes attention, and is not one that we read.
void refuse_unknown_keys(const Config& config);

}  // namespace attngen::model
