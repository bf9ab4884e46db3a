#pragma once

#include "attngen/error.h"

namespace attngen::support {

/// While a thread holds one, fork() waits in every other thread. A child has no thread but its
/// own, so it must not inherit a lock that is held, or a static that is half made.
/// Guards nest. Their holder must not wait for a thread that has yet to take one.
class ATTNGEN_API ForkGuard {
 public:
  ForkGuard();
  ForkGuard(const ForkGuard&) = delete;
  ForkGuard& operator=(const ForkGuard&) = delete;
  ~ForkGuard();
};

}  // namespace attngen::support
