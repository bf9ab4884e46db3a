// Private copies of the two functions that are newer than glibc 2.34 and GCC 11's C++ library. With
// them the library loads on hosts such as Ubuntu 22.04 and RHEL 9.
#include <sys/random.h>

#include <chrono>
#include <condition_variable>
#include <cstdint>

// GCC 12 gave this a new symbol version, only to drop its noexcept.
void std::condition_variable::wait(std::unique_lock<std::mutex>& lock) {
  pthread_cond_wait(native_handle(), lock.mutex()->native_handle());
}

// LLVM names temporary files with it.
extern "C" std::uint32_t attngen_arc4random() __asm__("arc4random");

std::uint32_t attngen_arc4random() {
  std::uint32_t number = 0;
  if (getrandom(&number, sizeof number, GRND_NONBLOCK) == sizeof number) return number;
  // LLVM tries again if a name is taken, so any changing number will do.
  return static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}
