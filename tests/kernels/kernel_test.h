// What the kernel tests share. They run on the GPU, or on the simulator with ATTNGEN_DEVICE=sim.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "attngen/jit.h"
#include "tests/support/support.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random_batch.h"

namespace attngen::test {

using harness::BatchShape;
using harness::DeviceBatch;
using harness::random_batch;
using harness::random_writes;
using harness::Scalar;
using harness::Tensor;
using harness::Tensors;

driver::Driver& device();

/// The default options, except that the simulator is spared the cubin that it cannot use.
jit::Options kernel_options();
jit::Kernel kernel_for(const Spec& spec);

/// Overwrites the start of a buffer.
void upload(const harness::DeviceBuffer& buffer, const Tensor& tensor);

/// A whole number from the environment.
int setting(const char* variable, int fallback);

/// ATTNGEN_TEST_SEED.
std::uint64_t test_seed();

/// Compares with the float64 reference.
testing::AssertionResult agrees(const Spec& spec, const Tensors& inputs, const Tensors& outputs);

/// Runs the kernel and compares. A failure saves the inputs, and gives a command that repeats it.
testing::AssertionResult kernel_agrees(const Spec& spec, const Tensors& inputs,
                                       std::optional<Limits> limits = {});
testing::AssertionResult kernel_agrees(const std::string& spec_text, const BatchShape& shape);

}  // namespace attngen::test
