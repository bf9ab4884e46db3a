// Runs Triton's products over tensor maps, as they are and with seeded faults.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {

// One of the `tma_*.ptx` files.
struct Product {
  std::string name;
  std::array<std::string, 3> types;
  unsigned tile_rows;
  unsigned tile_columns;
  std::array<bool, 3> by_column;
  std::string target = "sm_90";
};

// No size is a multiple of a tile, and rows are padded with NaN, so filling and clipping matter.
inline constexpr unsigned kRows = 150;
inline constexpr unsigned kColumns = 75;
inline constexpr unsigned kDepth = 333;
inline constexpr unsigned kPitch = 352;

class TritonProducts : public TritonTest {
 protected:
  // Triton passes each map with the tensor's sizes and strides.
  struct Argument {
    CUtensorMap map;
    std::array<std::uint32_t, 2> sizes;
    std::array<std::uint64_t, 2> strides{kPitch, 1};
  };

  std::string ptx_of(const Product& product) {
    return read_kernel("tma_" + product.name + "." + product.target);
  }

  void encode(Argument& argument, const std::string& ptx, int index, const ElementType& type,
              CUdeviceptr address) {
    std::array<cuuint32_t, 2> box{};
    int swizzle = 0;
    std::string word;
    std::istringstream(ptx.substr(find_nth(ptx, "map: box", index) + 8)) >> box[0] >> box[1] >>
        word >> swizzle;
    const std::array<cuuint64_t, 2> sizes{argument.sizes[1], argument.sizes[0]};
    const cuuint64_t stride_bytes = kPitch * type.bytes();
    check(cuTensorMapEncodeTiled(
        &argument.map, static_cast<CUtensorMapDataType>(std::countr_zero(type.bytes())), 2,
        std::bit_cast<void*>(address), sizes.data(), &stride_bytes, box.data(),
        std::array<cuuint32_t, 2>{1, 1}.data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
        static_cast<CUtensorMapSwizzle>(swizzle), CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
        CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
  }

  // Multiplies `a_` by `b_` into `c_`, whose padding is left as -1.
  CUresult multiply(const Product& product, const std::string& ptx) {
    const std::array<std::array<unsigned, 2>, 3> shapes{
        {{kRows, kDepth}, {kDepth, kColumns}, {kRows, kColumns}}};
    std::array<Argument, 3> arguments;
    std::vector<void*> pointers;
    CUdeviceptr address = 0;
    for (int index = 0; index < 3; ++index) {
      const auto [rows, columns] = shapes[index];
      const bool by_column = product.by_column[index];
      std::vector<double> stored((by_column ? columns : rows) * kPitch, index < 2 ? NAN : -1);
      for (unsigned at = 0; index < 2 && at < rows * columns; ++at) {
        const unsigned row = at / columns;
        const unsigned column = at % columns;
        stored[by_column ? column * kPitch + row : row * kPitch + column] =
            (index == 0 ? a_ : b_)[at];
      }
      const ElementType type(product.types[index]);
      Argument& argument = arguments[index];
      argument.sizes = by_column ? std::array{columns, rows} : std::array{rows, columns};
      address = upload_as(type, stored);
      encode(argument, ptx, index, type, address);
      pointers.insert(pointers.end(), {&argument.map, &argument.sizes[0], &argument.sizes[1],
                                       &argument.strides[0], &argument.strides[1]});
    }
    unsigned depth = kDepth;
    pointers.push_back(&depth);
    const CUresult result = try_triton_with(
        ptx, {kRows / product.tile_rows + 1, kColumns / product.tile_columns + 1, 1}, pointers);
    c_ = download_as(ElementType(product.types[2]), address, kRows * kPitch);
    return result;
  }

  // Small whole numbers make every sum exact.
  void expect_right(const Product& product) {
    const ElementType c_type(product.types[2]);
    check(multiply(product, ptx_of(product)));
    const auto expected = [&](std::size_t at) {
      if (at % kPitch >= kColumns) return -1.0;
      const double* a = &a_[at / kPitch * kDepth];
      const double* b = &b_[at % kPitch];
      double sum = 0;
      for (unsigned k = 0; k < kDepth; ++k) sum += a[k] * b[k * kColumns];
      return c_type.round(sum);
    };
    EXPECT_TRUE(c_ == make<double>(c_.size(), expected)) << product.name;
  }

  template <class Check>
  void in_every_order(Check check_one) {
    for (const char* order : {"forward", "reverse", "random"}) {
      for (const char* async : {"late", "early"}) {
        SCOPED_TRACE(std::string(order) + " " + async);
        set_variable("ATTNGEN_SIM_ORDER", order);
        set_variable("ATTNGEN_SIM_ASYNC", async);
        check_one();
      }
    }
  }

  void expect_fault(const Product& product, const std::string& old_text, int index,
                    const std::string& new_text, const std::string& message) {
    const std::string ptx = replace_nth(ptx_of(product), old_text, index, new_text);
    in_every_order([&] {
      EXPECT_NE(multiply(product, ptx), CUDA_SUCCESS) << old_text;
      EXPECT_THAT(attngenSimLastError(), testing::ContainsRegex(message)) << old_text;
    });
  }

  std::vector<double> small_numbers(std::size_t count) {
    return make<double>(count, [&](std::size_t) { return std::round(uniform(-3.4, 3.4)); });
  }

  std::vector<double> a_ = small_numbers(kRows * kDepth);
  std::vector<double> b_ = small_numbers(kDepth * kColumns);
  std::vector<double> c_;
};

}  // namespace attngen::sim_test
