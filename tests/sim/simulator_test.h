// A fixture that gives each test a context of its own on the simulated driver.
#pragma once

#include <cuda.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "attngen_sim.h"

namespace attngen::sim_test {

struct Shape {
  std::array<unsigned, 3> grid{1, 1, 1};
  unsigned threads = 32;
  unsigned shared_bytes = 0;
};

// Throws, with the simulator's message, unless the call succeeded.
void check(CUresult result);

// A kernel `test(.u64 buffer)` around `body`. These registers are set: %buffer, %thread, %block,
// and %shared, the address of dynamic shared memory. %p, %h, %r and %d are ten free ones each, of
// 1, 16, 32 and 64 bits. At the end each thread stores %r0, which starts as 0, in word %thread of
// the buffer.
std::string kernel_around(const std::string& body, const std::string& target = "sm_90a");

class SimulatorTest : public testing::Test {
 protected:
  void SetUp() override { use_chip("sm_90a"); }
  void TearDown() override;

  // Replaces the context, and all that was in it.
  void use_chip(const std::string& target);
  // Until the test ends.
  void set_variable(const char* name, const char* value);

  virtual CUdeviceptr allocate(std::size_t bytes);
  virtual void copy_to_device(CUdeviceptr address, const void* host, std::size_t bytes);
  virtual void copy_to_host(void* host, CUdeviceptr address, std::size_t bytes);

  static CUfunction load(const std::string& ptx, const std::string& kernel = "test");
  // Each argument is the low bytes of its entry.
  static CUresult launch(CUfunction function, const Shape& shape,
                         std::vector<std::uint64_t> arguments);
  // Runs `kernel_around(body)` on a buffer of 4 KiB.
  CUresult try_body(const std::string& body, const Shape& shape = {});
  // Returns each thread's %r0.
  std::vector<std::uint32_t> run_body(const std::string& body, const Shape& shape = {},
                                      const std::string& target = "sm_90a");

  template <class T>
  CUdeviceptr upload(const std::vector<T>& values) {
    const CUdeviceptr address = allocate(values.size() * sizeof(T));
    copy_to_device(address, values.data(), values.size() * sizeof(T));
    return address;
  }

  template <class T>
  std::vector<T> download(CUdeviceptr address, std::size_t count) {
    std::vector<T> values(count);
    copy_to_host(values.data(), address, count * sizeof(T));
    return values;
  }

  template <class T, class Make>
  static std::vector<T> make(std::size_t count, Make make_one) {
    std::vector<T> values(count);
    for (std::size_t index = 0; index < count; ++index)
      values[index] = static_cast<T>(make_one(index));
    return values;
  }

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): tests must repeat.

 private:
  CUcontext context_ = nullptr;
  std::vector<const char*> variables_;
};

}  // namespace attngen::sim_test
