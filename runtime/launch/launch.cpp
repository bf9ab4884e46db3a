#include "runtime/launch/launch.h"

#include <fmt/format.h>

namespace attngen::jit {

void check_args_type(const Spec& spec, std::string_view given) {
  const std::string_view wanted = spec.op == Op::Merge       ? "MergeArgs"
                                  : spec.op == Op::Append    ? "AppendArgs"
                                  : spec.op == Op::Calibrate ? "CalibrateArgs"
                                                             : "AttentionArgs";
  if (given == wanted) return;
  throw InvalidArgument(fmt::format("op={} takes {}, not {}", to_string(*spec.op), wanted, given));
}

void check_list_width(const Spec& spec, int width, bool is_extra) {
  const char* const name = is_extra ? "extra_kv_index_width" : "kv_index_width";
  check_range(name, width, 0, kMaxCount / 2);
  if (width > 0) check_size(name, width, spec.kv_layout == KvLayout::Indexed, "kv_layout=indexed");
}

int checked_page_size(const Spec& spec, int given, bool is_extra) {
  const char* const name = is_extra ? "extra_pool_page_size" : "pool_page_size";
  const bool indexed = spec.kv_layout == KvLayout::Indexed;
  if (given != 0) check_size(name, given, indexed, "kv_layout=indexed");
  check_range(name, given, 0, kMaxCount);
  if (!indexed || is_extra || spec.page_size == Spec{}.page_size || given == spec.page_size)
    return given;
  throw InvalidArgument(fmt::format("page_size={0}, so k must have pages of {0}, but {1} is {2}",
                                    spec.page_size, name, given));
}

void check_capacity(const Spec& spec, int capacity, bool has_keys) {
  if (has_capacity(spec.kv_layout))
    return check_range("capacity", capacity, has_keys ? 1 : 0, kMaxCount);
  if (capacity == 0) return;
  throw InvalidArgument(
      "capacity was given, but this kernel would ignore it: it needs kv_layout=dense or ring");
}

}  // namespace attngen::jit
