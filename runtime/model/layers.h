// Which of a model's layers attend, and how far back.
#pragma once

#include <vector>

#include "attngen/model.h"
#include "runtime/model/config.h"

namespace attngen::model {

enum class LayerKind {
  NoAttention,
  Full,
  Sliding,
  Chunked,
  Indexed,
  SparselyCompressed,
  HeavilyCompressed
};

/// For every layer of the whole model.
std::vector<LayerKind> layer_kinds(const Config& config);

/// The keys that this layer sees if it slides, or 0 if there is no window for it.
int window_of(const Config& config, int layer);

/// Of a layer that is indexed.
RowLists row_lists(const Config& config, int layer, LayerKind kind);

}  // namespace attngen::model
