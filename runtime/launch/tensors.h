// Checks a launch's tensors against their table, and turns them into kernel parameters. Failures
// throw InvalidArgument.
#pragma once

#include <cstdint>

#include "codegen/plan/abi.h"
#include "runtime/signature/tensors.h"

namespace attngen::jit {

using tensors::Id;
using tensors::Need;
using TensorParameter = codegen::TensorParameter<std::int64_t>;

struct Argument {
  const char* name;
  Need need;
  const char* used_when = "";  ///< For the error about a tensor that would be ignored.
};

constexpr Need required_unless(bool empty) { return empty ? Need::Optional : Need::Required; }

std::int64_t address_of(const Argument& argument, const void* data, int alignment);

/// What a launch says of its tensors, beside their addresses and strides.
struct TensorFacts {
  int tokens = 0;
  int capacity = 0;
  std::array<int, 2> list_widths{};  ///< Of each source, as are the next.
  std::array<bool, 2> has_keys{};
  bool has_requests = false;
  bool has_parts = false;
  std::array<int, 2> pool_page_sizes{};
  int logit_columns = 0;
};

TensorParameter tensor_of(const Argument& argument, const Input& tensor,
                          const tensors::Shape& shape, const TensorFacts& facts);

class BoundTensors {
 public:
  template <class Args>
  BoundTensors(const Spec& spec, const Args& args, const TensorFacts& facts)
      : spec_(spec), facts_(facts) {
    given_[index_of(Id::pool_page_size)] = facts.pool_page_sizes[0] > 0;
    given_[index_of(Id::extra_pool_page_size)] = facts.pool_page_sizes[1] > 0;
    tensors::for_each_tensor(args, [&](Id id, const auto& field) {
      given_[index_of(id)] = input_of(field).data != nullptr;
    });
    tensors::for_each_tensor(args, [&](Id id, const auto& field) { bind(id, input_of(field)); });
  }

  const TensorParameter& operator[](Id id) const { return bound_[index_of(id)]; }
  const tensors::Given& given() const { return given_; }

  /// Sets each of the parameters that has a tensor's name.
  template <class Parameters>
  void fill(Parameters& parameters) const {
    tensors::for_each_tensor(parameters, [&](Id id, auto& field) { assign(field, (*this)[id]); });
    if constexpr (requires { parameters.cache; }) fill(parameters.cache);
  }

 private:
  static Input input_of(const void* data) { return {data}; }
  static Input input_of(const Slots& slots) { return {slots.data}; }
  static Input input_of(const Output& tensor) { return {tensor.data, tensor.stride_bytes}; }
  static Input input_of(const Input& tensor) { return tensor; }
  static void assign(TensorParameter& field, const TensorParameter& tensor) { field = tensor; }
  static void assign(std::int64_t& field, const TensorParameter& tensor) { field = tensor.address; }

  void bind(Id id, const Input& tensor);

  const Spec& spec_;
  TensorFacts facts_;
  tensors::Given given_;
  std::array<TensorParameter, std::size(tensors::kNames)> bound_{};
};

void check_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most);

/// Of an optional size, which only some kernels use.
void check_size(const char* name, int size, bool used = true, const char* used_when = "");

}  // namespace attngen::jit
