// The rows of tensors.def, in a form that a launch can read without allocating.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "attngen/spec.h"

namespace attngen::tensors {

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses): spelt as the fields are.
enum class Id : std::uint8_t {
  // These are no tensors. They are given to choose between a tensor's two shapes.
  pool_page_size,
  extra_pool_page_size,
  q_scale_stride,
#define ATTNGEN_TENSOR(name, ...) name,
#include "runtime/signature/tensors.def"
#define ATTNGEN_TENSOR(...)
#define ATTNGEN_SOURCE_TENSOR(name, ...) extra_##name,
#include "runtime/signature/tensors.def"
};

inline constexpr const char* kNames[] = {
    "pool_page_size",
    "extra_pool_page_size",
    "q_scale_stride",
#define ATTNGEN_TENSOR(name, ...) #name,
#include "runtime/signature/tensors.def"
#define ATTNGEN_TENSOR(...)
#define ATTNGEN_SOURCE_TENSOR(name, ...) "extra_" #name,
#include "runtime/signature/tensors.def"
};

/// Calls `visit(id, field)` for each field of `args`, or of its `extra`, that has a tensor's name.
template <class Args, class Visit>
void for_each_tensor(Args& args, Visit visit) {
#define ATTNGEN_TENSOR(name, ...) \
  if constexpr (requires { args.name; }) visit(Id::name, args.name);
#include "runtime/signature/tensors.def"
#define ATTNGEN_TENSOR(...)
#define ATTNGEN_SOURCE_TENSOR(name, ...) \
  if constexpr (requires { args.extra.name; }) visit(Id::extra_##name, args.extra.name);
#include "runtime/signature/tensors.def"
}
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)

constexpr std::size_t index_of(Id id) { return static_cast<std::size_t>(id); }
constexpr const char* name_of(Id id) { return kNames[index_of(id)]; }
inline constexpr std::size_t kFirstTensor = index_of(Id::q);
constexpr bool is_extra(Id id) { return id >= Id::extra_kv_index; }
inline constexpr std::size_t kToExtra = index_of(Id::extra_kv_index) - index_of(Id::kv_index);
/// One of a source's tensors, in the first source or the extra one.
constexpr Id of_source(Id id, bool extra) {
  return static_cast<Id>(index_of(id) + (extra ? kToExtra : 0));
}

using Given = std::bitset<std::size(kNames)>;

enum class Need : std::uint8_t { Unused, Optional, Required };

/// Frameworks give a null pointer for a tensor with no elements, so a launch that has none of these
/// may lack the tensor.
enum class Touched : std::uint8_t { Always, Tokens, Requests, Keys, Parts, Logits };

struct Use {
  Need need;
  const char* used_when;
  Touched touched;
  bool is_written;
};

/// Which of a kernel's strides steps along an axis. Element is Head, for a last axis that kernels
/// read one element at a time, and that so may have a stride too.
enum class Stride : std::uint8_t { None, Outer, Row, Head, Element, Column };

struct Axis {
  static constexpr int kAny = -1;

  std::string_view name;
  int extent = kAny;
  Stride stride = Stride::None;
  int surplus = 0;
};

struct Axes {
  Axes(std::initializer_list<Axis> axes) {
    for (const Axis& axis : axes) all[count++] = axis;
  }
  Axes then(const Axis& axis) const {
    Axes longer = *this;
    longer.all[longer.count++] = axis;
    return longer;
  }

  std::array<Axis, 4> all{};
  int count = 0;
};

struct Elements {
  int bytes;
  std::array<std::string_view, 3> types;
};

struct Shape {
  Elements elements;
  Axes axes;
  /// Of a rotary part: where it begins within its rows, if it is not given.
  int joined_offset_bytes = 0;
  int alignment = 0;  ///< In place of the usual one.

  bool strides_last_axis() const { return axes.all[axes.count - 1].stride == Stride::Element; }
};

/// The spec must be resolved.
Use use_of(Id id, const Spec& spec, const Given& given);
Shape shape_of(Id id, const Spec& spec, const Given& given);

}  // namespace attngen::tensors
