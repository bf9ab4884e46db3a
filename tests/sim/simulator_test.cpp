#include "tests/sim/simulator_test.h"

#include <cstdlib>
#include <stdexcept>

namespace attngen::sim_test {

void check(CUresult result) {
  if (result != CUDA_SUCCESS) throw std::runtime_error(attngenSimLastError());
}

std::string kernel_around(const std::string& body, const std::string& target) {
  return ".version 8.8\n.target " + target + R"(
.address_size 64
.extern .shared .align 16 .b8 dynamic_shared[];
.visible .entry test(.param .u64 buffer) {
  .reg .pred %p<10>; .reg .b16 %h<10>; .reg .b32 %r<10>; .reg .b64 %d<10>;
  .reg .b32 %thread, %block, %shared; .reg .b64 %buffer, %result;
  ld.param.u64 %buffer, [buffer]; mov.u32 %thread, %tid.x; mov.u32 %block, %ctaid.x;
  mov.u32 %shared, dynamic_shared; mov.u32 %r0, 0;
)" + body +
         R"(
  mad.wide.u32 %result, %thread, 4, %buffer; st.global.u32 [%result], %r0; ret;
})";
}

void SimulatorTest::TearDown() {
  EXPECT_EQ(cuCtxDestroy(context_), CUDA_SUCCESS);
  for (const char* name : variables_) unsetenv(name);
}

void SimulatorTest::use_chip(const std::string& target) {
  if (context_ != nullptr) check(cuCtxDestroy(context_));
  set_variable("ATTNGEN_SIM_TARGET", target.c_str());
  check(cuInit(0));
  check(cuCtxCreate(&context_, nullptr, 0, 0));
  attngenSimResetCounters();
}

void SimulatorTest::set_variable(const char* name, const char* value) {
  setenv(name, value, 1);
  variables_.push_back(name);
}

CUdeviceptr SimulatorTest::allocate(std::size_t bytes) {
  CUdeviceptr address = 0;
  check(cuMemAlloc(&address, bytes));
  return address;
}

void SimulatorTest::copy_to_device(CUdeviceptr address, const void* host, std::size_t bytes) {
  check(cuMemcpyHtoD(address, host, bytes));
}

void SimulatorTest::copy_to_host(void* host, CUdeviceptr address, std::size_t bytes) {
  check(cuMemcpyDtoH(host, address, bytes));
}

CUfunction SimulatorTest::load(const std::string& ptx, const std::string& kernel) {
  CUmodule loaded = nullptr;
  check(cuModuleLoadData(&loaded, ptx.c_str()));
  CUfunction function = nullptr;
  check(cuModuleGetFunction(&function, loaded, kernel.c_str()));
  return function;
}

CUresult SimulatorTest::launch(CUfunction function, const Shape& shape,
                               std::vector<std::uint64_t> arguments) {
  std::vector<void*> pointers;
  pointers.reserve(arguments.size());
  for (std::uint64_t& argument : arguments) pointers.push_back(&argument);
  return cuLaunchKernel(function, shape.grid[0], shape.grid[1], shape.grid[2], shape.threads, 1, 1,
                        shape.shared_bytes, nullptr, pointers.data(), nullptr);
}

CUresult SimulatorTest::try_body(const std::string& body, const Shape& shape) {
  return launch(load(kernel_around(body)), shape, {allocate(4096)});
}

std::vector<std::uint32_t> SimulatorTest::run_body(const std::string& body, const Shape& shape,
                                                   const std::string& target) {
  const CUdeviceptr buffer = upload(std::vector<std::uint32_t>(1024));
  check(launch(load(kernel_around(body, target)), shape, {buffer}));
  return download<std::uint32_t>(buffer, shape.threads);
}

}  // namespace attngen::sim_test
