// The address of an mbarrier, for the copies that signal one too.
#pragma once

#include "tools/sim/ptx/decoder.h"
#include "tools/sim/ptx/memory_access.h"

namespace attngen::sim::ptx {

// Takes the state space and `.b64`, and binds this operand as the instruction's address.
void bind_mbarrier(Decoder& decoder, std::size_t index);

SharedAccess mbarrier_access(const Instruction& instruction, const Warp& warp, LaneMask lanes,
                             std::uint64_t address);

}  // namespace attngen::sim::ptx
