// Our declarations of the CUDA Driver API against NVIDIA's.
#include "runtime/driver/cuda_api.h"

#include <cuda.h>
#include <gtest/gtest.h>

#include <string_view>
#include <type_traits>

namespace attngen::driver::cuda {
namespace {

/// A type of cuda.h as we spell it: an enumeration is an int, and an opaque handle a void*.
template <class T>
struct Plain {
  using Type = T;
};
template <class T>
  requires(std::is_enum_v<T> && sizeof(T) == sizeof(int))
struct Plain<T> {
  using Type = int;
};
template <class T>
struct Plain<T*> {
  using Type = std::conditional_t<std::is_class_v<T>, void, typename Plain<T>::Type>*;
};
template <class Return, class... Parameters>
struct Plain<Return(Parameters...)> {
  using Type = typename Plain<Return>::Type(typename Plain<Parameters>::Type...);
};

#define CHECK_PROTOTYPE(name, symbol, parameters) \
  static_assert(std::is_same_v<Plain<decltype(name)>::Type, Result parameters>);  // NOLINT
ATTNGEN_CUDA_FUNCTIONS(CHECK_PROTOTYPE)

#define CHECK_CONSTANT(name, vendor_name, value) static_assert((name) == (vendor_name));
ATTNGEN_CUDA_CONSTANTS(CHECK_CONSTANT)

TEST(CudaApi, WeLoadTheSymbolsThatCudaHeaderNames) {
  auto check = [](std::string_view ours, std::string_view theirs) {
    // This one got its suffix in 12.8, and the driver class falls back to the old name.
    if (CUDA_VERSION < 12080 && theirs == "cuEventElapsedTime") return;
    EXPECT_EQ(ours, theirs);
  };
#define AS_TEXT(expanded) #expanded
#define CHECK_SYMBOL(name, symbol, parameters) check(#symbol, AS_TEXT(name));
  ATTNGEN_CUDA_FUNCTIONS(CHECK_SYMBOL)
}

}  // namespace
}  // namespace attngen::driver::cuda
