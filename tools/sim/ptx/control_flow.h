// Finds a kernel's loops, and the order in which the parts of a split warp must run to meet again.
#pragma once

#include <vector>

#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

// Sets each instruction's `starts_basic_block`, `rank` and `in_matrix_loop`. `always` is the guard
// of unconditional instructions.
//
// Ranks are a topological order in which every loop is contiguous. Running the lanes of lowest rank
// first therefore holds the others at the first block that both can reach, wherever the compiler
// has placed it in the text.
void analyze_control_flow(std::vector<Instruction>& code, Slot always);

}  // namespace attngen::sim::ptx
