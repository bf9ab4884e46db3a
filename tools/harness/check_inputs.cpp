#include "tools/harness/check_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "attngen/expression.h"
#include "attngen/signature.h"
#include "runtime/indices/check.h"
#include "tools/harness/batch.h"

namespace attngen::harness {
namespace {

constexpr std::int64_t kMaxIndex = std::numeric_limits<std::int32_t>::max();
constexpr std::string_view kAnyExtent = "any";

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InvalidArgument(fmt::format(format, std::forward<Args>(args)...));
}

/// The types that a file may give a tensor. U8 is read as the first.
std::vector<Scalar> scalars_of(const TensorInfo& info) {
  static const std::map<std::string_view, Scalar> kScalars = {{"bf16", Scalar::BF16},
                                                              {"f16", Scalar::F16},
                                                              {"e4m3", Scalar::E4M3},
                                                              {"e5m2", Scalar::E5M2},
                                                              {"e4m3fnuz", Scalar::E4M3FNUZ},
                                                              {"e5m2fnuz", Scalar::E5M2FNUZ},
                                                              {"float32", Scalar::F32},
                                                              {"uint8", Scalar::U8},
                                                              {"int32", Scalar::I32},
                                                              {"int64", Scalar::I64},
                                                              {"int8", Scalar::I8}};
  std::vector<Scalar> scalars;
  for (const std::string_view type : info.types) {
    if (kScalars.contains(type)) scalars.push_back(kScalars.at(type));
  }
  // Packed rows are read as e4m3, so that all their NaNs are alike.
  if (info.types.size() == 3 || scalars.front() == Scalar::I64) std::ranges::sort(scalars);
  if (scalars.back() == Scalar::I32) scalars.push_back(Scalar::I64);
  return scalars;
}

/// Checks the tensors that a spec uses, and so knows which are left over.
class Inventory {
 public:
  explicit Inventory(Tensors& inputs) : inputs_(inputs) {}

  void take(const TensorInfo& info) {
    const std::string name(info.name);
    if (!inputs_.contains(name)) {
      if (!info.is_required) return;
      std::vector<std::string_view> present;
      for (const auto& entry : inputs_) present.push_back(entry.first);
      refuse("tensor '{}' is missing; it must be {}. The tensors given are: {}", name,
             describe(info), present.empty() ? "none" : fmt::to_string(fmt::join(present, ", ")));
    }
    Tensor& tensor = inputs_.at(name);
    if (tensor.shape.empty() && info.axes.size() == 1 && info.axes[0].extent == 1)
      tensor.shape = {1};
    const auto fits = [&](std::int64_t extent, const TensorAxis& axis) {
      return extent == extent_of(axis).value_or(std::min(extent, kMaxIndex));
    };
    const std::vector<Scalar> types = scalars_of(info);
    if (std::ranges::count(types, tensor.type) == 0 ||
        !std::ranges::equal(tensor.shape, info.axes, fits)) {
      refuse("tensor '{}' is {} {}, but must be {}", name, tag_of(tensor.type),
             to_string(tensor.shape), describe(info));
    }
    if (tensor.type == Scalar::U8) tensor.type = types.front();
    for (std::size_t i = 0; i < info.axes.size(); ++i) {
      const TensorAxis& axis = info.axes[i];
      if (axis.name != kAnyExtent) sizes_[axis.name] = tensor.shape[i] - axis.surplus;
    }
    taken_.push_back(name);
  }

  void refuse_the_rest() const {
    for (const auto& entry : inputs_) {
      if (std::ranges::count(taken_, entry.first) > 0) continue;
      refuse("tensor '{}' would be ignored; this spec uses {}", entry.first,
             fmt::join(taken_, ", "));
    }
  }

 private:
  /// None where the tensor itself decides.
  std::optional<std::int64_t> extent_of(const TensorAxis& axis) const {
    if (axis.extent || !sizes_.contains(axis.name)) return axis.extent;
    return sizes_.at(axis.name) + axis.surplus;
  }

  std::string describe(const TensorInfo& info) const {
    std::vector<std::string> words;
    for (const TensorAxis& axis : info.axes) {
      std::string& word = words.emplace_back(axis.name);
      if (axis.surplus > 0) word += fmt::format("+{}", axis.surplus);
      if (const auto extent = extent_of(axis))
        word += fmt::format("{}{}", word.empty() ? "" : "=", *extent);
    }
    return fmt::format("{} [{}]", tag_of(scalars_of(info).front()), fmt::join(words, ", "));
  }

  Tensors& inputs_;
  std::map<std::string_view, std::int64_t> sizes_;
  std::vector<std::string> taken_;
};

void check_tensors(const Spec& spec, Tensors& inputs) {
  std::vector<std::string_view> given;
  for (const TensorInfo& info : signature(spec)) {
    if (inputs.contains(std::string(info.name))) given.push_back(info.name);
  }
  if (pool_page_size(spec, inputs, kSources[0]) > 0) given.emplace_back("pool_page_size");
  if (pool_page_size(spec, inputs, kSources[1]) > 0) given.emplace_back("extra_pool_page_size");
  if (inputs.contains("q_scale") && inputs.at("q_scale").elements() > 1)
    given.emplace_back("q_scale_stride");
  Inventory inventory(inputs);
  std::vector<TensorInfo> infos = signature(spec, given);
  // Starts come last, since a missing final entry is the usual mistake.
  std::ranges::stable_partition(infos,
                                [](const TensorInfo& info) { return info.axes[0].surplus == 0; });
  for (const TensorInfo& info : infos) {
    if (info.name != "out" && info.name != "lse" && info.name != "logits") inventory.take(info);
  }
  for (const ExpressionInput& input : expression_inputs(spec)) {
    // A scalar has the shape [] or [1].
    const TensorAxis axis = input.axes == 0 ? TensorAxis{"", 1} : TensorAxis{kAnyExtent};
    inventory.take({input.name,
                    std::vector(std::max(input.axes, 1), axis),
                    {std::ranges::count(byte_inputs(spec), input.name) > 0 ? "uint8"
                     : input.is_float                                      ? "float32"
                                                                           : "int32"},
                    /*is_required=*/true});
  }
  inventory.refuse_the_rest();
  if (spec.op == Op::Merge && inputs.at("out_parts").shape[0] == 0) {
    refuse("tensor 'out_parts' has 0 parts, but a merge needs at least 1");
  }
}

void check_named_input(const std::string& name, const Tensor& tensor, bool is_read) {
  if (is_read && tensor.elements() == 0) {
    refuse("tensor '{}' is {}, which has no element to clamp an index to", name,
           to_string(tensor.shape));
  }
  for (std::int64_t i = 0; tensor.type == Scalar::I64 && i < tensor.elements(); ++i) {
    if (std::in_range<std::int32_t>(tensor.integer(i))) continue;
    refuse("tensor '{}' holds {}, but an expression's ints have 32 bits", name, tensor.integer(i));
  }
}

indices::Entries entries_of(const Tensor& tensor, std::int64_t first, std::int64_t count) {
  indices::Entries entries(count);
  for (std::int64_t i = 0; i < count; ++i) entries[i] = tensor.integer(first + i);
  return entries;
}

indices::Entries entries_of(const Tensors& inputs, const std::string& name) {
  if (!inputs.contains(name)) return {};
  return entries_of(inputs.at(name), 0, inputs.at(name).elements());
}

indices::Source source_of(const Tensors& inputs, const std::string& lists,
                          const std::string& starts, const std::string& pool) {
  indices::Source source{.pool_size = inputs.at(pool).shape[0]};
  if (!inputs.contains(lists)) return source;
  const Tensor& tensor = inputs.at(lists);
  source.lists = {entries_of(inputs, starts), tensor.shape.back(),
                  [&tensor](std::int64_t row, std::int64_t count) {
                    return entries_of(tensor, row * tensor.shape.back(), count);
                  }};
  return source;
}

void check_indices(const Spec& spec, const Tensors& inputs) {
  const int tokens = token_count(spec, inputs);
  if (spec.kv_layout != KvLayout::Indexed) {
    return check_requests(spec, {.tokens = tokens,
                                 .q_start = entries_of(inputs, "q_start"),
                                 .q_len = entries_of(inputs, "q_len"),
                                 .kv_len = entries_of(inputs, "kv_len"),
                                 .kv_start = entries_of(inputs, "kv_start"),
                                 .pages = source_of(inputs, "page_table", "page_start", "k"),
                                 .capacity = capacity_of(spec, inputs),
                                 .shared_prefix_len = entries_of(inputs, "shared_prefix_len")});
  }
  for (const std::string prefix : kSources) {
    if (!inputs.contains(prefix + "kv_index")) continue;
    indices::Source source =
        source_of(inputs, prefix + "kv_index", prefix + "kv_index_start", prefix + "k");
    source.pool_size =
        source.pool_size.value_or(0) * std::max(pool_page_size(spec, inputs, prefix), 1);
    check_rows(source, prefix, tokens);
  }
}

/// After the checks, only an entry that is never followed can be out of range.
Tensor narrow_to_int32(const Tensor& wide) {
  Tensor narrow = Tensor::zeros(Scalar::I32, wide.shape);
  for (std::int64_t i = 0; i < wide.elements(); ++i) {
    narrow.set(i, static_cast<double>(std::clamp(wide.integer(i), -kMaxIndex - 1, kMaxIndex)));
  }
  return narrow;
}

}  // namespace

Tensors check_inputs(const Spec& spec, Tensors inputs) {
  check_tensors(spec, inputs);
  if (is_attention(*spec.op)) check_indices(spec, inputs);
  for (const ExpressionInput& input : expression_inputs(spec)) {
    const Limits limits = limits_of(inputs);
    check_named_input(input.name, inputs.at(input.name), limits.requests > 0 && limits.tokens > 0);
  }
  if (spec.op == Op::Append) {
    const Tensor& k = inputs.at("k");
    check_slots(entries_of(inputs, "slots"), k.elements() / spec.kv_heads / k.shape.back());
    if (spec.rope != Rope::None)
      indices::check_positions(entries_of(inputs, "positions"), inputs.at("cos_sin").shape[0]);
  }
  for (auto& [name, tensor] : inputs) {
    if (tensor.type == Scalar::I64 && name != "slots" && name != "saturated") {
      tensor = narrow_to_int32(tensor);
    }
  }
  return inputs;
}

}  // namespace attngen::harness
