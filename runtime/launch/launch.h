// What the launches of all operations share.
#pragma once

#include "runtime/jit/module.h"
#include "runtime/launch/tensors.h"

namespace attngen::jit {

/// Kernels count rows, positions and blocks in 32 bits, with room for sums.
inline constexpr int kMaxCount = (1 << 30) - 1;

/// Throws unless the spec's op is launched with the structure of that name.
void check_args_type(const Spec& spec, std::string_view given);

void check_list_width(const Spec& spec, int width, bool is_extra);

/// Throws unless a dense cache or a ring has its capacity, and no other has one.
void check_capacity(const Spec& spec, int capacity, bool has_keys);

/// Of an indexed pool, or 0 if it has no pages. The spec may give the first source's.
int checked_page_size(const Spec& spec, int given, bool is_extra);

template <class Parameters>
void enqueue(const LoadedModule& module, std::size_t entry_point, std::int64_t blocks,
             Parameters& parameters, Stream stream, std::span<driver::TensorMap> maps = {}) {
  std::array<void*, sizeof(Parameters) / sizeof(std::int32_t)> pointers{};
  std::size_t count = 0;
  codegen::for_each_number(parameters, [&](auto& number) { pointers[count++] = &number; });
  for (driver::TensorMap& map : maps) pointers[count++] = &map;
  const EntryPoint& entry = module.compiled->artifact.entry_points[entry_point];
  module.driver->launch(module.context, module.functions[entry_point],
                        {static_cast<unsigned>(blocks), 1, 1}, entry.threads, entry.shared_bytes,
                        stream, pointers.data());
}

}  // namespace attngen::jit
