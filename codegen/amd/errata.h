// Mends LLVM 22's assembly for gfx1250: for faults of the hardware, and one of LLVM's own.
#pragma once

#include <string>

namespace attngen::codegen::amd {

std::string with_errata_avoided(const std::string& assembly);

}  // namespace attngen::codegen::amd
