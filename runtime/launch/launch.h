// What the launches of all operations share.
#pragma once

#include "runtime/jit/module.h"
#include "runtime/launch/tensors.h"

namespace attngen::jit {

/// Kernels count rows, positions and blocks in 32 bits, with room for sums.
inline constexpr int kMaxCount = (1 << 30) - 1;

/// Throws unless the spec's op is launched with the structure of that name.
void check_args_type(const Spec& spec, std::string_view given);

/// Checks the tensors of a KV cache, whether they are read or written.
class CacheTensors {
 public:
  /// `empty`: the launch touches no key, so the tensors may be null.
  CacheTensors(const Spec& spec, int capacity, bool empty);

  TensorParameter rows(const char* name, const void* data, const Strides& strides,
                       int columns) const;
  TensorParameter scales(const char* name, const void* data, const Strides& strides) const;

  template <class Args, class Parameters>
  void bind(const Args& args, Parameters& parameters) const {
    parameters.k = rows("k", args.k.data, args.k.stride_bytes, spec_.head_dim);
    parameters.v = rows("v", args.v.data, args.v.stride_bytes, spec_.v_head_dim);
    parameters.k_scale = scales("k_scale", args.k_scale.data, args.k_scale.stride_bytes);
    parameters.v_scale = scales("v_scale", args.v_scale.data, args.v_scale.stride_bytes);
    parameters.capacity = args.capacity;
  }

 private:
  const Spec& spec_;
  std::int64_t rows_per_outer_ = -1;
  bool empty_;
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
