// Triton's kernels that use tensor maps, mbarriers and wgmma, as they are and with seeded faults.
#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

// One of the `tma_*.sm_90.ptx` files.
struct Product {
  std::string name;
  std::array<std::string, 3> types;
  unsigned tile_rows;
  unsigned tile_columns;
  std::array<bool, 3> by_column;
};

const Product kPipelined{"swizzle128", {"bf16", "bf16", "fp32"}, 128, 32, {false, true}};
const Product kSpecialized{"specialized", {"bf16", "bf16", "bf16"}, 64, 64, {}};
const Product kFp8{"fp8", {"fp8e4nv", "fp8e5", "fp32"}, 64, 16, {false, true}};

// No size is a multiple of a tile, and rows are padded with NaN, so filling and clipping matter.
constexpr unsigned kRows = 150;
constexpr unsigned kColumns = 75;
constexpr unsigned kDepth = 333;
constexpr unsigned kPitch = 352;

class TritonHopper : public TritonTest {
 protected:
  // Triton passes each map with the tensor's sizes and strides.
  struct Argument {
    CUtensorMap map;
    std::array<std::uint32_t, 2> sizes;
    std::array<std::uint64_t, 2> strides{kPitch, 1};
  };

  std::string ptx_of(const Product& product) {
    return read_kernel("tma_" + product.name + ".sm_90");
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

TEST_F(TritonHopper, MultipliesInEverySwizzleAndOperandOrder) {
  expect_right({"swizzle32", {"fp16", "fp16", "fp16"}, 64, 16, {false, true}});
  expect_right({"swizzle32_by_row", {"fp16", "fp16", "fp32"}, 64, 16, {}});
  expect_right({"swizzle64_by_column", {"bf16", "bf16", "fp32"}, 64, 32, {true, false}});
  expect_right({"two_slabs_by_column", {"fp16", "fp16", "fp16"}, 128, 128, {true, false}});
  expect_right({"tf32", {"fp32", "fp32", "fp32"}, 64, 16, {false, true}});
  expect_right(kFp8);
}

TEST_F(TritonHopper, MultipliesInEveryLegalOrder) {
  in_every_order([&] {
    expect_right(kPipelined);
    expect_right(kSpecialized);
  });
}

TEST_F(TritonHopper, Fp8SumsLoseTermsThirteenBitsBelowThem) {
  std::ranges::fill(a_, 1);
  std::ranges::fill(b_, 1);
  b_[0] = 0x1p13;
  b_[1] = 0x1p14;
  b_[2] = -0x1p14;
  check(multiply(kFp8, ptx_of(kFp8)));
  EXPECT_EQ(c_[0], 0x1p13 + kDepth - 1);
  EXPECT_EQ(c_[1], 0x1p14);
  EXPECT_EQ(c_[2], -0x1p14);
}

TEST_F(TritonHopper, FindsAMissingWaitForALoad) {
  expect_fault(kPipelined, "mbarrier.try_wait.parity.shared.b64 complete,", 0,
               "mov.pred complete, 1; //", "(missing wait|race) .*shared read");
}

TEST_F(TritonHopper, FindsAStageRefilledUnderAProduct) {
  expect_fault(kPipelined, "wgmma.wait_group.sync.aligned 1;", 0,
               "wgmma.wait_group.sync.aligned 2;", "was under way when|race .*shared write");
  expect_fault(kSpecialized, "wgmma.wait_group.sync.aligned 0;", 0, "", "missing wait");
}

TEST_F(TritonHopper, FindsALoaderThatDoesNotWaitForItsStage) {
  expect_fault(kSpecialized, "mbarrier.try_wait.parity.shared.b64 complete,", 1,
               "mov.pred complete, 1; //", "missing wait|race|arrivals");
}

TEST_F(TritonHopper, FindsAResultUsedBeforeItsWait) {
  expect_fault(kPipelined, "wgmma.wait_group.sync.aligned 0;", 0, "", "while the wgmma at line");
}

TEST_F(TritonHopper, FindsMissingFences) {
  expect_fault(kPipelined, "wgmma.fence.sync.aligned;", 0, "", "no wgmma.fence");
  expect_fault(kPipelined, "fence.proxy.async.shared::cta;", 0, "", "no fence.proxy.async");
}

TEST_F(TritonHopper, FindsAStoreThatIsNotWaitedFor) {
  expect_fault(kPipelined, "cp.async.bulk.commit_group;", 0, "", "not waited for a bulk store");
}

TEST_F(TritonHopper, FindsAWrongCountOfBytes) {
  expect_fault(kSpecialized, "], 8192;", 0, "], 8208;", "deadlock .* 0 arrivals and 16 bytes");
  expect_fault(kSpecialized, "], 8192;", 0, "], 4096;", "missing wait|race|deadlock");
}

}  // namespace
}  // namespace attngen::sim_test
