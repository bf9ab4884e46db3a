// Device memory, straight from the CUDA driver so that the example needs no toolkit. An engine has
// its own allocator in place of this file.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

/// Calls the driver that attngen uses: the GPU's, or with ATTNGEN_DEVICE=sim the simulator's.
template <class... Args>
void call_driver(const std::string& function, Args... args) {
  static void* const driver = [] {
    const char* device = std::getenv("ATTNGEN_DEVICE");
    const bool simulated = device != nullptr && std::string(device) == "sim";
    void* library = dlopen(simulated ? "libattngen_sim_cuda.so" : "libcuda.so.1", RTLD_NOW);
    if (library == nullptr) throw std::runtime_error(dlerror());
    return library;
  }();
  const int status = reinterpret_cast<int (*)(Args...)>(dlsym(driver, function.c_str()))(args...);
  if (status != 0) throw std::runtime_error(function + " gave error " + std::to_string(status));
}

/// Lives as long as the process. The thread must have a context.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(std::size_t size) : size_(size) {
    if (size > 0) call_driver("cuMemAlloc_v2", &data_, size * sizeof(T));
  }
  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
    write(0, values);
  }

  T* data() const { return data_; }

  void write(std::size_t offset, const std::vector<T>& values) const {
    call_driver("cuMemcpyHtoD_v2", data_ + offset, values.data(), values.size() * sizeof(T));
  }

  /// Waits for the default stream.
  std::vector<T> read() const {
    std::vector<T> values(size_);
    call_driver("cuMemcpyDtoH_v2", values.data(), data_, size_ * sizeof(T));
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};
