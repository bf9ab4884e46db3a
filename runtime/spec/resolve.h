// Resolving in steps, for get_kernel, which must not allocate for a spec that it has seen.
#pragma once

#include "attngen/spec.h"

namespace attngen::spec_text {

/// The resolved spec without its scale. Specs that resolve alike share one, which lives for ever.
const Spec& resolve_once(const Spec& spec);

/// What resolve makes of the scale of a spec that is otherwise valid.
double resolve_scale(const Spec& spec);

/// For shared_prefix=true: the kernel that takes all queries, as one request, through the prefix.
Spec prefix_pass(Spec spec);

/// Throws InvalidArgument if the spec is ambiguous on the target.
void check_unambiguous(const Spec& spec, Target target);

}  // namespace attngen::spec_text
