// The library sees only addresses, so the types, shapes and places of tensors are checked here.
#pragma once

#include <optional>
#include <vector>

#include "attngen/signature.h"
#include "runtime/python/call.h"

namespace attngen::python {

inline constexpr std::string_view kAskForSimulator =
    R"(to run CPU tensors on the simulator, pass device="sim" or set ATTNGEN_DEVICE=sim)";

/// The sizes of the axes that a batch decides, each settled by the first tensor to have it.
class Axes {
 public:
  std::optional<std::int64_t> operator[](std::string_view name) const;
  bool agree(std::string_view name, std::int64_t size);

 private:
  std::array<std::pair<std::string_view, std::int64_t>, 20> sizes_;
  int count_ = 0;
};

/// The tensors that a kernel takes, when these are given.
class Signature {
 public:
  struct Parameter {
    tensors::Id id;
    TensorInfo info;
  };

  Signature(const Spec& spec, const Call& call);

  void check_none_missing() const;
  Axes check(const Call& call) const;
  const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  std::vector<Parameter> parameters_;
  std::optional<TensorInfo> missing_;
};

void check_place(std::string_view name, const Tensor& tensor, Place kernels);

/// Of a workspace, or a plan's buffer.
void check_scratch(std::string_view name, const Tensor& tensor, Place kernels);

}  // namespace attngen::python
