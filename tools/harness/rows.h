// The values that a row of a tensor stands for, whether it is plain, in two tensors, or packed.
#pragma once

#include <string>
#include <vector>

#include "attngen/spec.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

inline constexpr int kRopeColumns = 64;

/// How the rows of one tensor are stored.
struct Storage {
  Storage(KvFormat format) : format(format) {}
  /// Of "k", "v", "extra_k" or "extra_v".
  Storage(const Spec& spec, const std::string& name);

  /// Of a packed or 4-bit row of so many values: its bytes in NAME, and those in NAME_block_scale.
  /// 0 for other rows.
  int packed_bytes(int columns) const;
  int block_scale_bytes(int columns) const;

  KvFormat format;           ///< Only a packed one counts.
  DType type = DType::BF16;  ///< Only one of 4 bits counts.
  bool is_swizzled = false;
};

/// The rows of NAME and, if there are such, of NAME_rope and NAME_block_scale. A row is one head of
/// one token. NAME_scale is not applied, but a writer of NVFP4 needs it.
std::vector<double> read_row(const Storage& storage, const Tensors& tensors,
                             const std::string& name, std::int64_t row);
void write_row(const Storage& storage, Tensors& tensors, const std::string& name, std::int64_t row,
               const std::vector<double>& values, float tensor_scale = 1);

/// Whether rows of keys or queries may have their rotary parts in a tensor of their own, or not.
inline bool may_lie_apart(const Spec& spec, DType type, KvFormat format) {
  return spec.kv_format != KvFormat::Plain && !is_packed(format) && size_bits(type) == 16 &&
         spec.head_dim > kRopeColumns && spec.head_dim % kRopeColumns == 0;
}

inline KvFormat format_of_queries(const Spec& spec) {
  return packs_queries(spec) ? KvFormat::Dsv4 : KvFormat::Plain;
}

}  // namespace attngen::harness
