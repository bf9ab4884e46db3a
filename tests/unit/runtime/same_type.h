// Compares a type in a vendor's header with our spelling of it.
#pragma once

#include <type_traits>

#include "runtime/driver/vendor_api.h"

namespace attngen::driver::api {

/// We spell an enumeration as an int, and an opaque handle as a void*.
template <class Ours, class Theirs>
inline constexpr bool kSameType = std::is_same_v<Ours, Theirs>;

template <class Theirs>
  requires std::is_enum_v<Theirs>
inline constexpr bool kSameType<int, Theirs> = sizeof(Theirs) == sizeof(int);

template <class Theirs>
  requires std::is_class_v<Theirs>
inline constexpr bool kSameType<void, Theirs> = true;

template <class Ours, class Theirs>
inline constexpr bool kSameType<Ours*, Theirs*> = kSameType<Ours, Theirs>;

template <class Ours, class... OurParameters, class Theirs, class... TheirParameters>
inline constexpr bool kSameType<Ours(OurParameters...), Theirs(TheirParameters...)> =
    kSameType<Ours, Theirs> && (kSameType<OurParameters, TheirParameters> && ...);

}  // namespace attngen::driver::api
