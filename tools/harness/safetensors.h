// The safetensors format: an 8-byte length, a JSON header, and the tensors' bytes back to back.
#pragma once

#include <string>

#include "tools/harness/tensor.h"

namespace attngen::harness {

/// Throws InvalidArgument, naming the file and the damage.
Tensors read_safetensors(const std::string& path);

void write_safetensors(const std::string& path, const Tensors& tensors);

}  // namespace attngen::harness
