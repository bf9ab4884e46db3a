// NVIDIA's optional tools. Without them the driver assembles the PTX.
#pragma once

#include <string>

#include "attngen/compile.h"

namespace attngen::codegen {

/// Looks in $`variable`, beside this library, on the PATH and in the CUDA toolkit. Gives "" if
/// there is none, or if the variable is "none".
std::string find_tool(const char* name, const char* variable);

std::string ptxas_version(const std::string& ptxas);

/// Sets the artifact's binary, log, registers and spills. On failure only the log is set.
void assemble(const std::string& ptxas, jit::Artifact& artifact);

std::string disassemble(const std::string& nvdisasm, const std::string& cubin);

}  // namespace attngen::codegen
