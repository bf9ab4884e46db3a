// Writes a spec's own mask or score into a region of attn.attention.
#pragma once

#include "codegen/builder/builder.h"
#include "runtime/expression/parse.h"

namespace attngen::codegen {

/// A mask has only the positions.
struct RegionArguments {
  Expr score, head, q_pos, kv_pos;
};

/// Gives an i1 for the mask of `expressions`, and an f32 for its score.
Expr build_expression(const expression::Expressions& expressions, const expression::Node& root,
                      const RegionArguments& arguments);

}  // namespace attngen::codegen
