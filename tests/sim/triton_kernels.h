// Runs what Triton makes of triton/, and converts between its element types and doubles.
//
// Triton's output is known to be right on hardware. So where the simulator gives the host's answer
// for it, the simulator reads those instructions as the hardware does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/sim/amdgcn/amd_device.h"
#include "tests/sim/simulator_test.h"

namespace attngen::sim_test {

// A type by Triton's name: fp64, fp32, fp16, bf16, fp8e4nv, fp8e5, the FNUZ types fp8e4b8 and
// fp8e5b16, i8 or i32. Small floats go through a table of all their values, which has nothing in
// common with the simulator's method.
class ElementType {
 public:
  explicit ElementType(const std::string& name);

  std::size_t bytes() const { return bytes_; }
  double decode(std::uint64_t bits) const;
  // To nearest even, or toward zero. FP8 saturates.
  std::uint64_t encode(double value, bool toward_zero = false) const;
  double round(double value) const { return decode(encode(value)); }

 private:
  bool is_fnuz() const { return name_ == "fp8e4b8" || name_ == "fp8e5b16"; }

  std::string name_;
  std::size_t bytes_;
  std::vector<double> magnitudes_;  // The finite ones, ascending, indexed by their bits.
};

// The position of occurrence `index`, from 0. Throws if there is none.
std::size_t find_nth(const std::string& text, const std::string& wanted, int index);
std::string replace_nth(std::string text, const std::string& old_text, int index,
                        const std::string& new_text);

class TritonTest : public SimulatorTest {
 protected:
  // Reads the text of `NAME.TARGET`, and switches to that chip.
  std::string read_kernel(const std::string& name_and_target);
  // For PTX alone.
  static CUresult try_triton(const std::string& ptx, std::array<unsigned, 3> grid,
                             std::vector<std::uint64_t> arguments);
  // For either vendor. Throws if the launch fails.
  void run_triton(const std::string& text, std::array<unsigned, 3> grid,
                  const std::vector<std::uint64_t>& arguments);

  // Each pointer is to one argument's bytes.
  static CUresult try_triton_with(const std::string& ptx, std::array<unsigned, 3> grid,
                                  std::vector<void*> arguments);

  CUdeviceptr allocate(std::size_t bytes) override;
  void copy_to_device(CUdeviceptr address, const void* host, std::size_t bytes) override;
  void copy_to_host(void* host, CUdeviceptr address, std::size_t bytes) override;
  CUdeviceptr upload_as(const ElementType& type, const std::vector<double>& values);
  std::vector<double> download_as(const ElementType& type, CUdeviceptr address, std::size_t count);

 private:
  std::optional<AmdDevice> amd_;  // While the chip is AMD's.
};

}  // namespace attngen::sim_test
