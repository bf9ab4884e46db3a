// The values that a row of a tensor stands for, whether it is plain, in two tensors, or packed.
#pragma once

#include <string>
#include <vector>

#include "attngen/spec.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

inline constexpr int kRopeColumns = 64;

/// The bytes of a packed row in its main tensor.
constexpr int packed_row_bytes(KvFormat format) { return format == KvFormat::Dsv32 ? 656 : 512; }

/// The rows of NAME and, if there is one, of NAME_rope. `format` is Plain unless they are packed.
/// A row is one head of one token. Scales that lie in other tensors are not applied.
std::vector<double> read_row(KvFormat format, const Tensors& tensors, const std::string& name,
                             std::int64_t row);
void write_row(KvFormat format, Tensors& tensors, const std::string& name, std::int64_t row,
               const std::vector<double>& values);

/// Whether rows of keys or queries may have their rotary parts in a tensor of their own, or not.
inline bool may_lie_apart(const Spec& spec, DType type, KvFormat format) {
  return spec.kv_format != KvFormat::Plain && !is_packed(format) && !is_fp8(type) &&
         spec.head_dim > kRopeColumns && spec.head_dim % kRopeColumns == 0;
}

inline KvFormat format_of_queries(const Spec& spec) {
  return packs_queries(spec) ? KvFormat::Dsv4 : KvFormat::Plain;
}

}  // namespace attngen::harness
