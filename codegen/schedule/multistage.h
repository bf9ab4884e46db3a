// The schedule in which every warp both copies and computes, with copies some steps ahead.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

void run_multistage(const Kernel& kernel, const WorkItem& item);

}  // namespace attngen::codegen
