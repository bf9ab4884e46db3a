// The keywords of one call, sorted by kind, with each array viewed as a Tensor.
#pragma once

#include <optional>
#include <vector>

#include "attngen/c_api.h"
#include "runtime/python/tensor.h"
#include "runtime/signature/tensors.h"

namespace attngen::python {

inline constexpr int kMostKeys = (1 << 30) - 1;

/// 0 is none.
struct Bounds {
  int max_q_len = 0;
  int max_kv_len = 0;
};

/// Of a keyword such as max_q_len, which may be None.
int bound_of(std::string_view name, nb::handle value);

struct Plan {
  attngen_plan made;
  Bounds bounds;
  Tensor buffer;
};

class Call {
 public:
  struct Argument {
    tensors::Id id;
    Tensor tensor;
    std::vector<Tensor> parts;  ///< If it was a list. `tensor` then has the shape of their stack.
  };

  /// What a mask or a score names.
  struct Input {
    std::string name;
    std::optional<Tensor> tensor;
    double number = 0;
  };

  /// Without a stream, the first array's library gives one, and makes any workspace. A function
  /// `takes_keys` of a spec, and a device.
  Call(const nb::dict& keywords, std::optional<std::uintptr_t> given_stream, bool takes_keys);

  void add(std::string_view name, nb::handle array);
  bool has_separate_parts() const;
  const Tensor* find(tensors::Id id) const;
  const Tensor* find(std::string_view name) const;

  /// Equal for two calls of a function only if they need the same kernel.
  nb::bytes fingerprint() const;

  std::vector<Argument> arguments;
  std::vector<Input> inputs;
  tensors::Given given;
  std::string unknown;  ///< The name of an array that no kernel takes.
  std::optional<Tensor> workspace;
  const Plan* plan = nullptr;
  Bounds bounds;
  nb::object like;  ///< An array whose library may allocate in the order of the stream, if any.
  std::uintptr_t stream = 0;
  std::vector<std::pair<nb::object, nb::object>> keys;
  /// The first two axes of a function's `q` that has four. Its tensors and results join those two.
  std::optional<std::pair<std::int64_t, std::int64_t>> batch;
  std::string device;  ///< The keyword's, or ATTNGEN_DEVICE.

 private:
  void take(nb::handle name, nb::handle value);
  void pack(tensors::Id id, nb::handle array, Tensor& tensor) const;
  void bound_queries();
  void add_inputs(nb::handle mapping);
  void add_key(nb::handle name, nb::handle value);

  bool takes_keys_;
  nb::object plan_owner_;
  std::string key_bytes_;
};

}  // namespace attngen::python
