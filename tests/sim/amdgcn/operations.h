// Ordinary C++ that LLVM compiles for both the host and AMDGCN, which must then agree to the bit.
// There is no standard library on the device.
#pragma once

namespace attngen::sim_test {

using Word = unsigned long;

inline constexpr int kMostResults = 512;

// Returns the number of results.
int apply_operations(Word a, Word b, Word c, Word* results);

}  // namespace attngen::sim_test
