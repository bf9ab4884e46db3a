// What the launches of all operations share.
#pragma once

#include "runtime/jit/module.h"
#include "runtime/launch/tensors.h"

namespace attngen::jit {

/// Kernels count rows, positions and blocks in 32 bits, with room for sums.
inline constexpr int kMaxCount = (1 << 30) - 1;

/// Throws unless the spec's op is launched with the structure of that name.
void check_args_type(const Spec& spec, std::string_view given);

using CacheParameters = codegen::CacheParameters<std::int64_t, std::int32_t>;

/// A tensor of rows, and the tensor that may hold their rotary parts.
struct SplitRows {
  Argument main;
  const char* rope_name;
  codegen::RowFormat format;
  int heads;
  std::int64_t rows_per_outer = -1;

  /// Without a rope tensor, the kernel's points into the main one.
  void bind(const Input& rows, const Input& rope_rows, TensorParameter& to,
            TensorParameter& rope_to) const;
};

/// Checks the tensors of a KV cache, whether they are read or written.
class CacheTensors {
 public:
  /// `need`: Optional if the launch touches no key. `is_extra`: of the second source.
  CacheTensors(const Spec& spec, int capacity, Need need, bool is_extra = false);

  CacheParameters bind(const auto& args) const {
    const auto input = [](const auto& tensor) { return Input{tensor.data, tensor.stride_bytes}; };
    return bind_inputs(input(args.k), input(args.v), input(args.k_rope), input(args.k_scale),
                       input(args.v_scale));
  }

  /// Gives "extra_k" as it is for the second source, and otherwise "k".
  const char* name(const char* of_extra) const {
    return of_extra + (is_extra_ ? 0 : sizeof("extra_") - 1);
  }

 private:
  CacheParameters bind_inputs(const Input& k, const Input& v, const Input& k_rope,
                              const Input& k_scale, const Input& v_scale) const;
  TensorParameter scales(const Argument& argument, const Input& tensor) const;

  const Spec& spec_;
  int capacity_;
  Need need_;
  bool is_extra_;
  std::int64_t rows_per_outer_ = -1;
};

template <class Parameters>
void enqueue(const LoadedModule& module, std::size_t entry_point, std::int64_t blocks,
             Parameters& parameters, Stream stream, std::span<driver::TensorMap> maps = {}) {
  std::array<void*, sizeof(Parameters) / sizeof(std::int32_t)> pointers{};
  std::size_t count = 0;
  parameters.for_each([&](auto&... fields) { ((pointers[count++] = &fields), ...); });
  for (driver::TensorMap& map : maps) pointers[count++] = &map;
  const EntryPoint& entry = module.compiled->artifact.entry_points[entry_point];
  module.driver->launch(module.context, module.functions[entry_point],
                        {static_cast<unsigned>(blocks), 1, 1}, entry.threads, entry.shared_bytes,
                        stream, pointers.data());
}

}  // namespace attngen::jit
