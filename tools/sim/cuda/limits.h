// What is the same on every NVIDIA chip.
#pragma once

namespace attngen::sim::host {

inline constexpr int kDefaultSharedBytes = 48 << 10;  // More must be dynamic, and asked for.

}  // namespace attngen::sim::host
