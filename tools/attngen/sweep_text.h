// A sweep's result in the forms that `tune` writes. Each says whether its times are estimates.
#pragma once

#include <string>

#include "attngen/tune.h"

namespace attngen::cli {

/// "auto", "invariant" or a count.
std::string split_text(int split_k);

/// A table for people.
std::string sweep_table(const jit::TuneResult& result);

/// One row for each candidate.
std::string sweep_csv(const jit::TuneResult& result);

/// The best few tilings, as rows of kernels.def.
std::string sweep_rows(const jit::TuneResult& result);

/// A bar for each candidate that worked, as SVG.
std::string sweep_plot(const jit::TuneResult& result);

}  // namespace attngen::cli
