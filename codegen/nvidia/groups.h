// Hopper's warp groups: wgmma, TMA, mbarriers and setmaxnreg.
#pragma once

#include <memory>

#include "codegen/threads/groups.h"

namespace attngen::codegen::nvidia {

std::unique_ptr<GroupInstructions> make_group_instructions(Builder& builder, Instructions& warp);

}  // namespace attngen::codegen::nvidia
