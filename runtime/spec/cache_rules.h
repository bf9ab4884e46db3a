// Which formats, types and sizes of a cache go together.
#pragma once

#include <fmt/format.h>

#include "attngen/spec.h"

namespace attngen::spec_text {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InvalidArgument(fmt::format(format, std::forward<Args>(args)...));
}

/// Of a spec that has its defaults.
void check_cache(const Spec& spec);

/// Of a spec as it was given, since op=calibrate does not keep its kv_dtype.
void check_calibration(const Spec& spec);

}  // namespace attngen::spec_text
