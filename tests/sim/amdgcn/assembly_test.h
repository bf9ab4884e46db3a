// A fixture that runs a few lines of AMDGCN assembly.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/sim/amdgcn/amd_device.h"

namespace attngen::sim_test {

// A kernel around `body`, whose instructions are separated by semicolons. v0 is the thread, v2 is
// four times that, s[2:3] is a buffer of 4 KiB whose words count up from 0, and s[4:7] describes
// its first 256 bytes. Registers up to v63, a31 and s31 are free, as are 4 KiB of LDS and 16 bytes
// of scratch. At the end each thread stores v1, which starts as 0, in its word of the buffer.
std::string amd_kernel_around(const std::string& body, const std::string& directives = "");

// One of these lines, with these directives in its descriptor.
std::string kernel_of(const std::string& lines, const std::string& directives);

class AssemblyTest : public testing::Test {
 protected:
  virtual std::string kernel_around(const std::string& body) const {
    return amd_kernel_around(body, directives_);
  }

  // Returns each thread's v1.
  std::vector<std::uint32_t> run(const std::string& body, unsigned threads = 64);
  // The message of the error that it ends in, or "".
  std::string failure_of(const std::string& body, unsigned threads = 64);

  template <class Make>
  static std::vector<std::uint32_t> lanes(Make make_one, unsigned count = 64) {
    std::vector<std::uint32_t> values(count);
    for (unsigned lane = 0; lane < count; ++lane) values[lane] = make_one(lane);
    return values;
  }

  std::string chip_ = "gfx950";
  std::string directives_;        // For the kernel descriptor.
  sim::LaunchCounters counters_;  // Of the last run.
};

}  // namespace attngen::sim_test
