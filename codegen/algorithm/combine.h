// The kernel that joins the workspace's parts, in a fixed order.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

int combine_shared_bytes(const WorkPlan& plan);

/// The blocks of a query tile's headers share out its rows and columns.
void combine_parts(const Kernel& kernel);

}  // namespace attngen::codegen
