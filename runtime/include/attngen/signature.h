// Which tensors a spec takes. Launches, the C API and Python check theirs against the same table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "attngen/spec.h"

namespace attngen {

struct TensorAxis {
  std::string_view name;  ///< May be empty if the spec fixes the extent.
  /// Otherwise the batch decides it, and all axes of one name agree on their `extent - surplus`.
  std::optional<std::int64_t> extent;
  int surplus = 0;
};

struct TensorInfo {
  std::string_view name;  ///< The field of the op's arguments. "extra_k" is `extra.k`.
  std::vector<TensorAxis> axes;
  /// What may hold its elements, the usual one first: "bf16", "e4m3", "uint8", "int32" and so on.
  std::vector<std::string_view> types;
  bool is_required = false;
  bool is_written = false;
  bool strides_last_axis = false;  ///< Otherwise that axis must be contiguous.
};

/// All but the inputs of expressions. Some shapes and needs depend on which tensors are `given`: a
/// `page_table` is flat with `page_start`. With "pool_page_size" or "extra_pool_page_size" an
/// indexed pool has pages, and with "q_scale_stride" that scale has one entry for each KV head.
/// Throws InvalidArgument for a name that it does not take.
ATTNGEN_API std::vector<TensorInfo> signature(const Spec& spec,
                                              std::span<const std::string_view> given = {});

}  // namespace attngen
