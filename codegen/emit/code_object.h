// From AMDGCN assembly to a code object, within this process. It needs no ROCm.
#pragma once

#include "attngen/compile.h"

namespace attngen::codegen {

/// Sets the artifact's binary, registers and spills. The assembler refuses any instruction that the
/// chip lacks, which LLVM's code generator does not always do.
void link_code_object(jit::Artifact& artifact);

}  // namespace attngen::codegen
