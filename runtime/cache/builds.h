// Tells one build of a program from another, by content alone, so that caches can be moved.
#pragma once

#include <string>

namespace attngen::cache {

/// This library's version and ELF build ID. The ID also covers the LLVM that is linked into it.
const std::string& own_build();

/// A hash of the file's size and of both its ends, where the ELF tables are. Running ptxas to ask
/// its version, or reading all 40 MB of it, would take several times as long as a cache hit.
std::string fingerprint_of(const std::string& program_path);

}  // namespace attngen::cache
