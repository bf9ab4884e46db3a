// What the package knows of a DLPack tensor.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace attngen::python {

struct Tensor {
  std::byte* data = nullptr;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> stride_bytes;  ///< Of every axis.
  int element_bytes = 0;
  std::string dtype;   ///< As a spec spells it, or else "float32", "int64" and so on.
  std::string device;  ///< "cpu", "cuda:0" or "rocm:0"
  bool writable = false;
  std::shared_ptr<void> owner;
};

}  // namespace attngen::python
