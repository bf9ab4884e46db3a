// What the package knows of a DLPack tensor.
#pragma once

#include <nanobind/nanobind.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "attngen/args.h"

namespace attngen::python {

namespace nb = nanobind;

struct Place {
  enum class Kind : std::uint8_t { Host, Cuda, Rocm, Other };

  bool operator==(const Place&) const = default;
  /// "cpu", "cuda:0" or "rocm:0"
  std::string text() const;

  Kind kind = Kind::Host;
  int ordinal = 0;
};

struct Tensor {
  static constexpr int kMostAxes = 5;

  std::span<const std::int64_t> shape() const { return std::span(extents).first(axes); }
  std::int64_t elements() const;

  /// Of all axes but the last, which must be contiguous unless it may have a stride of its own.
  Strides strides(std::string_view name, bool strides_last_axis = false) const;
  /// As a cache needs them, unless it has kv_align=4.
  bool has_aligned_rows() const;
  /// False if no one stride steps through both.
  bool join_first_axes();
  void check_writable(std::string_view name) const;

  std::byte* data = nullptr;
  int axes = 0;
  std::array<std::int64_t, kMostAxes> extents{}, stride_bytes{};
  int element_bytes = 0;
  std::string_view dtype;  ///< As a spec spells it, or else "float32", "int64" and so on.
  Place place;
  bool writable = false;
  nb::object owner;
};

Tensor tensor_of(const nb::capsule& capsule);

/// Shares the array's memory for the length of a call that uses it on `stream`.
Tensor view(std::string_view name, nb::handle array, std::uintptr_t stream);

/// A function of one of the package's modules, for what is best said in Python.
class PackageFunction {
 public:
  PackageFunction(const char* module, const char* name);

  nb::object operator()(const auto&... arguments) const {
    return module_.attr(name_)(arguments...);
  }

 private:
  nb::handle module_, name_;  ///< Never released, as the interpreter may end first.
};

/// Device memory from PyTorch's allocator, with no Python object. Nothing for another library.
std::optional<Tensor> allocate_bytes(nb::handle like, std::int64_t bytes);

}  // namespace attngen::python
