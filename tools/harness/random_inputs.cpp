#include "tools/harness/random_inputs.h"

#include <algorithm>

#include "runtime/expression/parse.h"

namespace attngen::harness {
namespace {

using expression::Kind;
using expression::Node;
using expression::Type;

constexpr std::int64_t kMostElements = 1 << 22;
constexpr int kLabelsPerRow = 4;

bool is_free(const Node& index) { return index.kind != Kind::Batch && index.kind != Kind::Head; }

/// Indices are clamped, so any shape is valid. This one mostly holds them.
Shape shape_for(const Node& input, const Spec& spec, const Limits& limits) {
  for (std::int64_t reach = std::max(1, limits.max_kv_len);; reach = (reach + 1) / 2) {
    Shape shape;
    double elements = 1;
    for (const Node& index : input.operands) {
      shape.push_back(is_free(index)             ? reach
                      : index.kind == Kind::Head ? spec.heads
                                                 : std::max(1, limits.requests));
      elements *= static_cast<double>(shape.back());
    }
    if (elements <= kMostElements || reach == 1) return shape;
  }
}

/// `user` is the operation that takes the input.
Tensor draw(const Node& input, const Node& user, const Shape& shape, int most_keys,
            Random& random) {
  Tensor tensor = Tensor::zeros(input.is_byte             ? Scalar::U8
                                : input.type == Type::Int ? Scalar::I32
                                                          : Scalar::F32,
                                shape);
  const bool is_matched = user.kind == Kind::Equal || user.kind == Kind::NotEqual;
  const bool are_flags =
      is_matched && std::ranges::count(user.operands, Kind::Literal, &Node::kind) > 0;
  const bool are_labels = is_matched && !shape.empty() && is_free(input.operands.back());
  int label = 0;
  for (std::int64_t i = 0; i < tensor.elements(); ++i) {
    if (input.type == Type::Float) {
      tensor.set(i, random.uniform(0.25, 2));  // Fit for a divisor, a logarithm or a root too.
    } else if (are_flags) {
      tensor.set(i, random.between(0, 1));
    } else if (are_labels) {
      label += random.chance(kLabelsPerRow / static_cast<double>(shape.back())) ? 1 : 0;
      tensor.set(i, label);
    } else {
      tensor.set(i, random.between(1, input.is_byte ? 255 : std::max(1, most_keys / 2)));
    }
  }
  return tensor;
}

}  // namespace

Tensors random_named_inputs(const Spec& spec, const Limits& limits, Random& random) {
  const expression::Expressions expressions(spec);
  Tensors inputs;
  const auto add = [&](const Node& node, const Node& user) {
    if (node.kind != Kind::Input || inputs.contains(node.name)) return;
    inputs[node.name] = draw(node, user, shape_for(node, spec, limits), limits.max_kv_len, random);
  };
  for (const std::optional<Node>& root : {expressions.mask, expressions.score}) {
    if (!root) continue;
    add(*root, *root);
    root->for_each([&](const Node& user) {
      for (const Node& operand : user.operands) add(operand, user);
    });
  }
  return inputs;
}

}  // namespace attngen::harness
