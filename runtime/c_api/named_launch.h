// A launch whose tensors are given by name.
#pragma once

#include <span>

#include "attngen/c_api.h"
#include "attngen/jit.h"

struct attngen_kernel {
  attngen::jit::Kernel kernel;
  attngen::Op op = *kernel.spec().op;  ///< Kept, since copying a spec may allocate.
};

namespace attngen::c_api {

Limits limits_of(const attngen_sizes& sizes);

/// Allocates only to report an error.
void launch(const attngen_kernel& handle, const attngen_sizes& sizes,
            std::span<const attngen_tensor> tensors, void* workspace, std::size_t workspace_bytes,
            jit::Stream stream, const attngen_plan& plan = {});

attngen_plan make_plan(const attngen_kernel& handle, const attngen_sizes& sizes,
                       std::span<const attngen_tensor> tensors, void* buffer,
                       std::size_t buffer_bytes, jit::Stream stream);

}  // namespace attngen::c_api
