// Debian's LLVM names temporary files with arc4random, which is glibc 2.36's. This private copy is
// all that it takes for the library to load on older hosts, such as Ubuntu 22.04.
#include <sys/random.h>

#include <chrono>
#include <cstdint>

extern "C" std::uint32_t attngen_arc4random() __asm__("arc4random");

std::uint32_t attngen_arc4random() {
  std::uint32_t number = 0;
  if (getrandom(&number, sizeof number, GRND_NONBLOCK) == sizeof number) return number;
  // LLVM tries again if a name is taken, so any changing number will do.
  return static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}
