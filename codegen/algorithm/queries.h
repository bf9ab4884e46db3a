// How a query tile reaches the matrix units.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

class Queries {
 public:
  /// Starts loading the rows, unless other warps do that.
  Queries(const Kernel& kernel, const QueryTile& tile);

  /// Once any copy is visible: gives this warp's rows the products' type.
  void prepare();

  /// The columns of one slice, from a multiple of that on.
  int slice_columns() const;
  Expr read(int column) const;

  /// For matrix units that read the rows in shared memory: those, and whether `prepare` writes
  /// them.
  Expr buffer() const;
  bool are_rewritten() const;

  /// Turns this warp's dot products into scores. It is positive, and a scalar or one per row.
  Expr score_factor() const { return score_factor_; }

 private:
  Expr region_index() const;
  Expr parking_place(int column) const;
  bool are_normalised() const;
  /// What the rows must be multiplied by, given their largest magnitudes. The score factor undoes
  /// it.
  Expr take_multiplier(Expr largest);
  Expr to_product_type(Expr queries);
  void rewrite();

  const Kernel& kernel_;
  Expr scale_, buffer_, loaded_, score_factor_;
  std::vector<Expr> slices_;
  std::vector<Expr> passing_;  ///< Some rows, on their way to shared memory.
  Expr first_passing_row_;     ///< Among the warp's.
};

/// Starts copying `count` rows of the tile, from `first` on, to a row of one of the regions.
/// Rows that are converted are stored at once.
void copy_queries(const Kernel& kernel, const QueryTile& tile, Expr first, int count, Expr region,
                  Expr row);

/// Some rows of the tile, as `load_segments` gives them.
std::vector<Expr> load_query_segments(const Kernel& kernel, const QueryTile& tile, Expr first,
                                      int count, const Layout& layout);

}  // namespace attngen::codegen
