// Tensors that lie in device memory with strides of their own.
#pragma once

#include <cstring>
#include <ranges>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {

struct Strided {
  char* data;
  std::vector<std::int64_t> stride_bytes;  ///< For each axis but the last.

  Input input() const { return {data, Strides(stride_bytes)}; }
  Output output() const { return {data, Strides(stride_bytes)}; }

  void upload(const Tensor& tensor) const {
    for_each_row(tensor, [&](char* row, std::size_t offset, std::size_t bytes) {
      device().copy_to_device(row, &tensor.bytes[offset], bytes);
    });
  }

  /// Into a tensor that already has its shape.
  void download(Tensor& tensor) const {
    for_each_row(tensor, [&](const char* row, std::size_t offset, std::size_t bytes) {
      device().copy_to_host(&tensor.bytes[offset], row, bytes);
    });
  }

  /// Calls `visit(address on the device, offset on the host, bytes)`.
  template <class Visit>
  void for_each_row(const Tensor& tensor, Visit visit) const {
    const std::size_t bytes = tensor.shape.back() * size_bytes(tensor.type);
    for (std::size_t offset = 0; offset < tensor.bytes.size(); offset += bytes) {
      char* row = data;
      std::int64_t rest = offset / bytes;
      for (int axis = std::ssize(stride_bytes) - 1; axis >= 0; --axis) {
        row += rest % tensor.shape[axis] * stride_bytes[axis];
        rest /= tensor.shape[axis];
      }
      visit(row, offset, bytes);
    }
  }
};

/// NaN-filled device memory for one tensor, with its axes in any order and gaps between its rows.
class Rearranged {
 public:
  /// `order` lists all axes but the last, outermost first.
  Rearranged(const Tensor& like, const std::vector<int>& order, int gap_bytes)
      : view_{nullptr, std::vector<std::int64_t>(order.size())},
        buffer_(device(), lay_out(like, order, gap_bytes)) {
    view_.data = buffer_.data() + gap_bytes;
    device().fill(buffer_.data(), 0xff, buffer_.bytes());
  }

  const Strided& view() const { return view_; }

  bool gaps_are_untouched(const Tensor& like) const {
    std::string all(buffer_.bytes(), '\0');
    device().copy_to_host(all.data(), buffer_.data(), all.size());
    view_.for_each_row(like, [&](const char* row, std::size_t /*offset*/, std::size_t bytes) {
      std::memset(&all[row - buffer_.data()], 0xff, bytes);
    });
    return all.find_first_not_of('\xff') == all.npos;
  }

 private:
  /// Sets the strides, and returns the size.
  std::size_t lay_out(const Tensor& like, const std::vector<int>& order, int gap_bytes) {
    std::int64_t bytes = like.shape.back() * size_bytes(like.type) + gap_bytes;
    for (int axis : std::views::reverse(order)) {
      view_.stride_bytes[axis] = bytes;
      bytes *= like.shape[axis];
    }
    return bytes;
  }

  Strided view_;
  harness::DeviceBuffer buffer_;
};

}  // namespace attngen::test
