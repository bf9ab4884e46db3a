// The kernel that reads a batch's lengths and deals out its work. It has a block for each share.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

int plan_shared_bytes();
void write_plan(const Kernel& kernel);

}  // namespace attngen::codegen
