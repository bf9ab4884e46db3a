// Each layer's attention, from a Hugging Face config.json. docs/models.md lists the families.
//
//   const Model model = read_model("gemma-3-27b/config.json", {.tensor_parallel = 2});
//   for (int layer = model.first_layer(); layer < model.end_layer(); ++layer) {
//     if (auto spec = model.spec(layer, Op::Decode)) kernels.push_back(jit::get_kernel(*spec));
//   }
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/spec.h"

namespace attngen {

struct ModelOptions {
  int first_layer = 0;           ///< A pipeline stage's first.
  std::optional<int> end_layer;  ///< One past its last. By default, the model's end.
  int tensor_parallel = 1;       ///< The ranks that divide the heads. Specs are one rank's.
  std::string model_type;        ///< Reads the decoder as this family, whatever the file says.
};

/// What the engine must put in the lists of a layer with kv_layout=indexed; see docs/latent.md.
struct RowLists {
  int window = 0;          ///< The latest tokens, counting the query's own. 0 is none.
  int compress_ratio = 0;  ///< The tokens that each further row stands for. 0 if there are none.
  int top_k = 0;           ///< How many of those rows the indexer picks. 0 is all.

  bool operator==(const RowLists&) const = default;
};

/// Layers are always named by their index in the whole model.
class ATTNGEN_API Model {
 public:
  const std::string& model_type() const { return model_type_; }
  int layer_count() const { return layer_count_; }  ///< Of the whole model.
  int first_layer() const { return first_layer_; }
  int end_layer() const { return first_layer_ + static_cast<int>(layers_.size()); }

  /// None for a layer without attention. Throws InvalidArgument for one outside this stage.
  /// The cache's type and layout are left at their defaults, for the engine to choose.
  /// With Op::Index it is the layer's indexer, or none if that picks no rows.
  std::optional<Spec> spec(int layer, std::optional<Op> op = {}) const;

  /// None unless the layer is indexed.
  std::optional<RowLists> lists(int layer) const;

  /// This stage's distinct specs, as jit::precompile takes them.
  std::vector<Spec> specs(Op op) const;

 private:
  friend Model parse_model(std::string_view json, const ModelOptions& options);
  Model() = default;

  std::string model_type_;
  int layer_count_ = 0;
  int first_layer_ = 0;
  std::vector<std::optional<Spec>> layers_;
  std::vector<std::optional<RowLists>> lists_;
  std::vector<std::optional<Spec>> indexers_;
};

/// Throws InvalidArgument, naming the key, for whatever it does not understand.
ATTNGEN_API Model parse_model(std::string_view json, const ModelOptions& options = {});

/// `path` is the file, or a folder that holds config.json.
ATTNGEN_API Model read_model(const std::string& path, const ModelOptions& options = {});

}  // namespace attngen
