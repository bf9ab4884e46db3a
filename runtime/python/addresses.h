// The device addresses of one launch's tensors. The simulator borrows host memory for that long.
#pragma once

#include <vector>

#include "runtime/driver/driver.h"
#include "runtime/python/tensor.h"

namespace attngen::python {

using MapHostMemory = void* (*)(void* host, std::size_t bytes);

class Addresses {
 public:
  /// Tensors that are on the device need no `map`.
  Addresses(driver::Driver& driver, MapHostMemory map, jit::Stream stream)
      : driver_(driver), map_(map) {
    if (map == nullptr) return;
    const driver::Context context = driver.current_context();
    is_captured_ = stream != nullptr && driver.is_capturing(context, stream);
    mappings_.reserve(16);
  }
  Addresses(const Addresses&) = delete;
  Addresses& operator=(const Addresses&) = delete;
  ~Addresses() {
    if (is_captured_) return;  // The graph goes on using them.
    for (void* mapping : mappings_) driver_.free(mapping);
  }

  std::byte* of(const Tensor& tensor) {
    // Null would say that it was not given.
    alignas(16) static constexpr std::byte kNoElements{};
    if (tensor.elements() == 0) return const_cast<std::byte*>(&kNoElements);
    if (map_ == nullptr) return tensor.data;
    std::int64_t first = 0;
    std::int64_t end = tensor.element_bytes;
    for (int axis = 0; axis < tensor.axes; ++axis) {
      const std::int64_t reach = (tensor.extents[axis] - 1) * tensor.stride_bytes[axis];
      (reach < 0 ? first : end) += reach;
    }
    void* const device = map_(tensor.data + first, end - first);
    if (device == nullptr) throw DriverError(driver_.library_path() + " cannot map host memory");
    return static_cast<std::byte*>(mappings_.emplace_back(device)) - first;
  }

 private:
  driver::Driver& driver_;
  MapHostMemory map_;
  bool is_captured_ = false;
  std::vector<void*> mappings_;
};

}  // namespace attngen::python
