#include "tools/harness/check_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "attngen/expression.h"
#include "runtime/indices/check.h"
#include "tools/harness/batch.h"
#include "tools/harness/rows.h"

namespace attngen::harness {
namespace {

constexpr std::int64_t kMaxIndex = std::numeric_limits<std::int32_t>::max();

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw InvalidArgument(fmt::format(format, std::forward<Args>(args)...));
}

struct Axis {
  std::string_view name;
  std::optional<std::int64_t> extent;  ///< None where the tensor itself decides.
};

std::string describe(Scalar type, const std::vector<Axis>& axes) {
  std::vector<std::string> words;
  words.reserve(axes.size());
  for (const auto& [name, extent] : axes) {
    words.push_back(extent && !name.empty() ? fmt::format("{}={}", name, *extent)
                    : extent                ? std::to_string(*extent)
                                            : std::string(name));
  }
  return fmt::format("{} [{}]", tag_of(type), fmt::join(words, ", "));
}

bool is_stored_as(Scalar wanted, Scalar stored) {
  return stored == wanted || (stored == Scalar::U8 && size_bytes(wanted) == 1) ||
         (stored == Scalar::I64 && wanted == Scalar::I32);
}

/// Hands out the tensors that a spec uses, and so knows which are left over.
class Inventory {
 public:
  explicit Inventory(Tensors& inputs) : inputs_(inputs) {}

  bool has(const std::string& name) const { return inputs_.contains(name); }

  Shape take(const std::string& name, Scalar type, const std::vector<Axis>& axes) {
    if (!has(name)) {
      std::vector<std::string_view> present;
      for (const auto& entry : inputs_) present.push_back(entry.first);
      refuse("tensor '{}' is missing; it must be {}. The tensors given are: {}", name,
             describe(type, axes),
             present.empty() ? "none" : fmt::to_string(fmt::join(present, ", ")));
    }
    Tensor& tensor = inputs_.at(name);
    if (tensor.shape.empty() && axes.size() == 1 && axes[0].extent == 1) tensor.shape = {1};
    auto fits = [](std::int64_t extent, const Axis& axis) {
      return axis.extent ? extent == *axis.extent : extent <= kMaxIndex;
    };
    if (!is_stored_as(type, tensor.type) || !std::ranges::equal(tensor.shape, axes, fits)) {
      refuse("tensor '{}' is {} {}, but must be {}", name, tag_of(tensor.type),
             to_string(tensor.shape), describe(type, axes));
    }
    if (tensor.type == Scalar::U8) tensor.type = type;
    taken_.push_back(name);
    return tensor.shape;
  }

  void refuse_the_rest() const {
    for (const auto& entry : inputs_) {
      if (std::ranges::count(taken_, entry.first) > 0) continue;
      refuse("tensor '{}' would be ignored; this spec uses {}", entry.first,
             fmt::join(taken_, ", "));
    }
  }

 private:
  Tensors& inputs_;
  std::vector<std::string> taken_;
};

void take_merge_tensors(const Spec& spec, Inventory& inventory) {
  const Axis heads{"heads", spec.heads};
  const Shape parts =
      inventory.take("out_parts", scalar_of(spec.dtype),
                     {{"parts"}, {"tokens"}, heads, {"v_head_dim", spec.v_head_dim}});
  if (parts[0] == 0) refuse("tensor 'out_parts' has 0 parts, but a merge needs at least 1");
  inventory.take("lse_parts", Scalar::F32, {{"parts", parts[0]}, {"tokens", parts[1]}, heads});
}

/// `pool` counts only if the scales are per token.
void take_scales(const Spec& spec, Inventory& inventory, const std::string& source,
                 std::vector<Axis> pool) {
  if (spec.kv_scale != KvScale::Token) pool.clear();
  pool.push_back(spec.kv_scale == KvScale::Tensor ? Axis{"", 1} : Axis{"kv_heads", spec.kv_heads});
  inventory.take(source + "k_scale", Scalar::F32, pool);
  if (spec.kv_format == KvFormat::Plain) inventory.take(source + "v_scale", Scalar::F32, pool);
}

/// Takes keys or queries, with their rotary parts if those lie apart. Gives `axes` with extents.
std::vector<Axis> take_rows(const Spec& spec, Inventory& inventory, const std::string& name,
                            DType type, KvFormat format, std::vector<Axis> axes) {
  const bool may_part = may_lie_apart(spec, type, format);
  const bool apart = format == KvFormat::Dsv4 || (may_part && inventory.has(name + "_rope"));
  axes.push_back(is_packed(format) ? Axis{"packed bytes", packed_row_bytes(format)}
                 : apart           ? Axis{"head_dim-64", spec.head_dim - kRopeColumns}
                                   : Axis{"head_dim", spec.head_dim});
  const Shape shape = inventory.take(name, scalar_of(is_packed(format) ? DType::E4M3 : type), axes);
  for (std::size_t i = 0; i < axes.size(); ++i) axes[i].extent = shape[i];
  axes.back() = {"", kRopeColumns};
  if (apart)
    inventory.take(name + "_rope", scalar_of(is_packed(format) ? DType::BF16 : type), axes);
  axes.pop_back();
  return axes;
}

/// Takes two tensors of rows, whose other `axes` must agree. Gives those axes, with their extents.
std::vector<Axis> take_keys_and_values(const Spec& spec, Inventory& inventory, const std::string& k,
                                       const std::string& v, DType type, KvFormat format,
                                       std::vector<Axis> axes) {
  axes.push_back({"kv_heads", spec.kv_heads});
  axes = take_rows(spec, inventory, k, type, format, axes);
  axes.push_back({"v_head_dim", spec.v_head_dim});
  if (spec.kv_format == KvFormat::Plain) inventory.take(v, scalar_of(type), axes);
  axes.resize(axes.size() - 2);
  return axes;
}

void take_cache(const Spec& spec, Inventory& inventory, const Axis& requests,
                const std::string& source = "") {
  std::vector<Axis> pool = {{"rows"}};
  if (spec.kv_layout == KvLayout::Paged) pool = {{"pages"}, {"page_size", spec.page_size}};
  if (has_capacity(spec.kv_layout)) pool = {requests, {"capacity"}};
  pool = take_keys_and_values(spec, inventory, source + "k", source + "v", *spec.kv_dtype,
                              spec.kv_format, pool);
  if (is_fp8(*spec.kv_dtype)) take_scales(spec, inventory, source, pool);
}

void take_lists(const Spec& spec, Inventory& inventory, const Axis& tokens) {
  for (const std::string source : kSources) {
    if (!source.empty() && !inventory.has(source + "kv_index") && !inventory.has(source + "k"))
      continue;
    take_cache(spec, inventory, tokens, source);
    if (inventory.has(source + "kv_index_start")) {
      inventory.take(source + "kv_index_start", Scalar::I32, {{"tokens+1", *tokens.extent + 1}});
      inventory.take(source + "kv_index", Scalar::I32, {{"entries, as the starts are given"}});
    } else {
      inventory.take(source + "kv_index", Scalar::I32, {tokens, {"entries"}});
    }
  }
}

void take_write_tensors(const Spec& spec, Inventory& inventory) {
  const Axis tokens = take_keys_and_values(spec, inventory, "k_new", "v_new", spec.dtype,
                                           KvFormat::Plain, {{"tokens"}})[0];
  if (spec.op == Op::Append || inventory.has("slots"))
    inventory.take("slots", Scalar::I32, {tokens});
  if (spec.op == Op::Append) {
    take_cache(spec, inventory, {"requests"});
    if (is_fp8(*spec.kv_dtype) && inventory.has("saturated")) {
      inventory.take("saturated", Scalar::I64, {{"", 2}});
    }
    return;
  }
  take_scales(spec, inventory, "", {});
  inventory.take("calibrated", Scalar::I32, {{"", 1}});
  if (!inventory.has("q")) return;
  take_rows(spec, inventory, "q", spec.dtype, KvFormat::Plain, {tokens, {"heads", spec.heads}});
  inventory.take("q_scale", Scalar::F32, {{"", 1}});
}

void take_requests(const Spec& spec, Inventory& inventory) {
  const Axis requests{"requests", inventory.take("kv_len", Scalar::I32, {{"requests"}})[0]};
  take_cache(spec, inventory, requests);
  const Axis boundaries{"requests+1", *requests.extent + 1};
  inventory.take("q_start", Scalar::I32, {boundaries});
  if (inventory.has("q_len")) inventory.take("q_len", Scalar::I32, {requests});
  if (spec.kv_layout != KvLayout::Paged) {
    if (spec.kv_layout == KvLayout::Ragged ||
        (spec.kv_layout == KvLayout::Dense && inventory.has("kv_start"))) {
      inventory.take("kv_start", Scalar::I32, {requests});
    }
  } else if (inventory.has("page_start")) {
    inventory.take("page_start", Scalar::I32, {boundaries});
    inventory.take("page_table", Scalar::I32, {{"entries, as page_start is given"}});
  } else {
    inventory.take("page_table", Scalar::I32, {requests, {"most pages"}});
  }
}

/// A scalar has the shape [] or [1].
void take_named_input(const ExpressionInput& input, Inventory& inventory) {
  const Scalar type = input.is_float ? Scalar::F32 : Scalar::I32;
  inventory.take(
      input.name, type,
      input.axes == 0 ? std::vector<Axis>{{"", 1}} : std::vector<Axis>(input.axes, {"any"}));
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

void take_attention_tensors(const Spec& spec, Inventory& inventory) {
  const Axis heads{"heads", spec.heads};
  const Axis tokens = take_rows(spec, inventory, "q", *spec.q_dtype, format_of_queries(spec),
                                {{"tokens"}, heads})[0];
  spec.kv_layout == KvLayout::Indexed ? take_lists(spec, inventory, tokens)
                                      : take_requests(spec, inventory);
  if (is_fp8(*spec.q_dtype) && !packs_queries(spec))
    inventory.take("q_scale", Scalar::F32, {{"", 1}});
  if (spec.sink_logits) inventory.take("sink_logits", Scalar::F32, {heads});
  if (spec.alibi) inventory.take("alibi_slopes", Scalar::F32, {heads});
  for (const ExpressionInput& input : expression_inputs(spec)) take_named_input(input, inventory);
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
                                 .capacity = capacity_of(spec, inputs)});
  }
  for (const std::string prefix : kSources) {
    if (!inputs.contains(prefix + "kv_index")) continue;
    check_rows(source_of(inputs, prefix + "kv_index", prefix + "kv_index_start", prefix + "k"),
               prefix, tokens);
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
  Inventory inventory(inputs);
  (is_attention(*spec.op) ? take_attention_tensors
   : spec.op == Op::Merge ? take_merge_tensors
                          : take_write_tensors)(spec, inventory);
  inventory.refuse_the_rest();
  if (is_attention(*spec.op)) check_indices(spec, inputs);
  for (const ExpressionInput& input : expression_inputs(spec)) {
    const Limits limits = limits_of(inputs);
    check_named_input(input.name, inputs.at(input.name), limits.requests > 0 && limits.tokens > 0);
  }
  if (spec.op == Op::Append) {
    const Tensor& k = inputs.at("k");
    check_slots(entries_of(inputs, "slots"), k.elements() / spec.kv_heads / k.shape.back());
  }
  for (auto& [name, tensor] : inputs) {
    if (tensor.type == Scalar::I64 && name != "slots" && name != "saturated") {
      tensor = narrow_to_int32(tensor);
    }
  }
  return inputs;
}

}  // namespace attngen::harness
