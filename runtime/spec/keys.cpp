#include "runtime/spec/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <type_traits>
#include <vector>

#include "dialect/format/formats.h"
#include "runtime/expression/parse.h"
#include "runtime/spec/spelling.h"

namespace attngen::spec_text {
namespace {

// Each kind of value below has `parse`, `print`, `accepts` and `allowed`, and `hint` for a typo.

template <class T>
std::optional<T> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

template <int kLeast, int kMost, int kStep = 1>
struct Count {
  static std::optional<int> parse(std::string_view text) { return parse_number<int>(text); }
  static std::string print(int value) { return std::to_string(value); }
  static bool accepts(int value) { return value >= kLeast && value <= kMost && value % kStep == 0; }
  static std::string allowed() {
    return fmt::format("{} from {} to {}",
                       kStep == 1 ? "a whole number" : fmt::format("a multiple of {}", kStep),
                       kLeast, kMost);
  }
  static std::string hint(std::string_view /*text*/) { return {}; }
};

/// The kernels compute in float32 and flush subnormal values.
template <bool kZeroIsNone>
struct Factor {
  using Float = std::numeric_limits<float>;
  static std::optional<double> parse(std::string_view text) { return parse_number<double>(text); }
  static std::string print(double value) { return fmt::format("{}", value); }
  static bool accepts(double value) {
    return (kZeroIsNone && value == 0) || (value >= Float::min() && value <= Float::max());
  }
  static std::string allowed() {
    return fmt::format("{}a positive number in float32's normal range ({:.3g} to {:.3g})",
                       kZeroIsNone ? "0 (none) or " : "", Float::min(), Float::max());
  }
  static std::string hint(std::string_view /*text*/) { return {}; }
};

template <class T>
struct Name {
  std::string_view text;
  T value;
};

// A value's first name is the one that is printed.
constexpr Name<Op> kOps[] = {{"decode", Op::Decode}, {"prefill", Op::Prefill},
                             {"append", Op::Append}, {"calibrate", Op::Calibrate},
                             {"merge", Op::Merge},   {"index", Op::Index}};
constexpr Name<DType> kTypes[] = {{"bf16", DType::BF16},         {"f16", DType::F16},
                                  {"e4m3", DType::E4M3},         {"e5m2", DType::E5M2},
                                  {"e4m3fnuz", DType::E4M3FNUZ}, {"e5m2fnuz", DType::E5M2FNUZ},
                                  {"fp8", DType::FP8},           {"f32", DType::F32},
                                  {"int8", DType::INT8},         {"nvfp4", DType::NVFP4},
                                  {"mxfp4", DType::MXFP4},       {"bfloat16", DType::BF16},
                                  {"fp16", DType::F16},          {"float16", DType::F16},
                                  {"half", DType::F16},          {"e4m3fn", DType::E4M3},
                                  {"float8", DType::FP8},        {"float32", DType::F32},
                                  {"fp32", DType::F32},          {"i8", DType::INT8}};
constexpr Name<KvScale> kScales[] = {
    {"tensor", KvScale::Tensor}, {"head", KvScale::Head}, {"token", KvScale::Token}};
constexpr Name<KvLayout> kLayouts[] = {{"paged", KvLayout::Paged},
                                       {"ragged", KvLayout::Ragged},
                                       {"dense", KvLayout::Dense},
                                       {"ring", KvLayout::Ring},
                                       {"indexed", KvLayout::Indexed}};
constexpr auto kFormats = [] {
  std::array<Name<KvFormat>, std::size(formats::kFormats)> names;
  std::ranges::transform(formats::kFormats, names.begin(), [](const formats::Format& format) {
    return Name<KvFormat>{format.name, format.id};
  });
  return names;
}();
constexpr Name<ScaleOrder> kOrders[] = {{"linear", ScaleOrder::Linear},
                                        {"swizzled", ScaleOrder::Swizzled}};
constexpr Name<Rope> kRopes[] = {
    {"none", Rope::None}, {"neox", Rope::Neox}, {"interleaved", Rope::Interleaved}};
constexpr Name<int> kAlignments[] = {{"16", 16}, {"4", 4}};
constexpr Name<bool> kFlags[] = {{"true", true}, {"false", false}, {"1", true},  {"0", false},
                                 {"yes", true},  {"no", false},    {"on", true}, {"off", false}};
constexpr Name<int> kSplits[] = {{"auto", kSplitAuto}, {"invariant", kSplitInvariant}};

/// One of `kNames`, with a value that `kAllows`.
template <const auto& kNames, auto kAllows = [](auto) { return true; }>
struct Choice {
  using Value = decltype(kNames[0].value);

  static std::optional<Value> parse(std::string_view text) {
    const std::string wanted = spelling::canonical(text);
    for (const auto& name : kNames) {
      if (name.text == wanted) return name.value;
    }
    return std::nullopt;
  }
  static std::string_view print(Value value) {
    for (const auto& name : kNames) {
      if (name.value == value) return name.text;
    }
    return "?";
  }
  static bool accepts(Value value) {
    return kAllows(value) &&
           std::ranges::any_of(kNames, [&](auto name) { return name.value == value; });
  }
  static std::string allowed() {
    std::vector<std::string_view> names;
    for (const auto& name : kNames) {
      if (accepts(name.value) && name.text == print(name.value)) names.push_back(name.text);
    }
    return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
  }
  static std::string hint(std::string_view text) {
    std::vector<std::string_view> names;
    for (const auto& name : kNames) {
      if (accepts(name.value)) names.push_back(name.text);
    }
    return spelling::suggestion(text, names);
  }
};

constexpr bool is_half(DType type) { return type == DType::BF16 || type == DType::F16; }
constexpr bool is_wide(DType type) { return is_half(type) || type == DType::F32; }
constexpr bool suits_queries(DType type) { return is_half(type) || is_fp8(type); }
constexpr bool suits_results(DType type) { return is_wide(type) || is_fp8(type); }
constexpr bool suits_caches(DType type) { return type != DType::F32; }

template <auto kAllows>
struct Type : Choice<kTypes, kAllows> {
  static std::optional<DType> parse(std::string_view text) {
    const std::string name = spelling::canonical(text);
    std::string_view rest = name;
    for (std::string_view module : {"torch.", "numpy.", "np.", "jnp.", "ml_dtypes."}) {
      if (rest.starts_with(module)) rest.remove_prefix(module.size());
    }
    for (std::string_view family : {"float8_", "fp8_", "f8_", "float8", "fp8", "f8"}) {
      if (rest.starts_with(family) && rest.substr(family.size()).starts_with('e')) {
        rest.remove_prefix(family.size());
      }
    }
    return Choice<kTypes>::parse(rest);
  }
};

struct Splits {
  using Named = Choice<kSplits>;
  using Counted = Count<1, 256>;

  static std::optional<int> parse(std::string_view text) {
    const std::optional<int> count = Counted::parse(text);
    return count && Counted::accepts(*count) ? count : Named::parse(text);
  }
  static std::string print(int value) {
    return Named::accepts(value) ? std::string(Named::print(value)) : Counted::print(value);
  }
  static bool accepts(int value) { return Named::accepts(value) || Counted::accepts(value); }
  static std::string allowed() { return Counted::allowed() + ", " + Named::allowed(); }
  static std::string hint(std::string_view text) { return Named::hint(text); }
};

template <class T>
T value_of(T field) {
  return field;
}
template <class T>
T value_of(std::optional<T> field) {
  return *field;
}

template <auto kField>
bool same(const Spec& a, const Spec& b) {
  return a.*kField == b.*kField;
}

template <auto kField, class Kind, bool kMayStayUnset = false>
constexpr Key key(std::string_view key_name) {
  return {
      .name = key_name,
      .read =
          [](Spec& spec, std::string_view name, std::string_view text) {
            const auto value = Kind::parse(text);
            if (!value || !Kind::accepts(*value)) {
              throw InvalidArgument(fmt::format("{} is {}, but must be {}{}", name,
                                                spelling::quote(text), Kind::allowed(),
                                                value ? "" : Kind::hint(text)));
            }
            spec.*kField = *value;  // NOLINT(bugprone-optional-value-conversion): some fields are.
          },
      .print =
          [](const Spec& spec) {
            if (spec.*kField == Spec{}.*kField) return std::string();
            return std::string(Kind::print(value_of(spec.*kField)));
          },
      .check =
          [](const Spec& spec, std::string_view name) {
            if (spec.*kField == Spec{}.*kField || Kind::accepts(value_of(spec.*kField))) return;
            throw InvalidArgument(fmt::format("{} is {}, but must be {}", name,
                                              Kind::print(value_of(spec.*kField)),
                                              Kind::allowed()));
          },
      .same = same<kField>,
      .describe =
          [](std::string_view name) {
            using Value = decltype(value_of(Spec{}.*kField));
            SpecKey key{.name = name,
                        .takes_names = std::is_enum_v<Value> || std::is_same_v<Kind, Splits>,
                        .takes_counts = std::is_same_v<Value, int>,
                        .takes_reals = std::is_same_v<Value, double>,
                        .is_flag = std::is_same_v<Value, bool>};
            const std::optional<Value> initial = Spec{}.*kField;
            if (initial && Kind::accepts(*initial)) key.default_value = Kind::print(*initial);
            if (kMayStayUnset) key.default_value = "";
            return key;
          },
  };
}

template <std::string Spec::* kField>
constexpr Key expression_key(std::string_view key_name) {
  return {
      .name = key_name,
      .read =
          [](Spec& spec, std::string_view name, std::string_view text) {
            if (!text.empty()) expression::check(name, text);
            spec.*kField = text;
          },
      .print =
          [](const Spec& spec) { return (spec.*kField).empty() ? "" : "'" + spec.*kField + "'"; },
      .check =
          [](const Spec& spec, std::string_view name) {
            if (!(spec.*kField).empty()) expression::check(name, spec.*kField);
          },
      .same = same<kField>,
      .describe =
          [](std::string_view name) {
            return SpecKey{.name = name, .takes_names = true, .default_value = ""};
          },
  };
}

/// Leaves room to add a length to a position in 32 bits.
constexpr int kMaxLength = 1 << 30;

using Heads = Count<1, 256>;
using HeadDim = Count<16, 576, 8>;
using Length = Count<0, kMaxLength>;
using Flag = Choice<kFlags>;

// New keys go last, as Python's Spec takes them by position.
constexpr Key kKeys[] = {
    key<&Spec::op, Choice<kOps>>("op"),
    key<&Spec::heads, Heads>("heads"),
    key<&Spec::kv_heads, Heads>("kv_heads"),
    key<&Spec::head_dim, HeadDim>("head_dim"),
    key<&Spec::v_head_dim, HeadDim>("v_head_dim"),
    key<&Spec::dtype, Type<is_half>>("dtype"),
    key<&Spec::kv_dtype, Type<suits_caches>>("kv_dtype"),
    key<&Spec::q_dtype, Type<suits_queries>>("q_dtype"),
    key<&Spec::kv_scale, Choice<kScales>>("kv_scale"),
    key<&Spec::kv_layout, Choice<kLayouts>>("kv_layout"),
    key<&Spec::page_size, Count<1, kMaxLength>>("page_size"),
    key<&Spec::kv_format, Choice<kFormats>>("kv_format"),
    key<&Spec::causal, Flag>("causal"),
    key<&Spec::window, Length>("window"),
    key<&Spec::sink_tokens, Length>("sink_tokens"),
    key<&Spec::sink_logits, Flag>("sink_logits"),
    key<&Spec::chunk, Length>("chunk"),
    key<&Spec::softcap, Factor<true>>("softcap"),
    key<&Spec::alibi, Flag>("alibi"),
    key<&Spec::scale, Factor<false>>("scale"),
    key<&Spec::q_tokens, Count<1, 16>>("q_tokens"),
    key<&Spec::split_k, Splits>("split_k"),
    key<&Spec::lse, Flag>("lse"),
    key<&Spec::k_range, Factor<false>>("k_range"),
    key<&Spec::v_range, Factor<false>>("v_range"),
    key<&Spec::q_range, Factor<false>>("q_range"),
    expression_key<&Spec::mask>("mask"),
    expression_key<&Spec::score>("score"),
    key<&Spec::shared_prefix, Flag>("shared_prefix"),
    key<&Spec::sink_dtype, Type<is_wide>>("sink_dtype"),
    key<&Spec::extra_kv_format, Choice<kFormats>, true>("extra_kv_format"),
    key<&Spec::v_scale_order, Choice<kOrders>>("v_scale_order"),
    key<&Spec::kv_align, Choice<kAlignments>>("kv_align"),
    key<&Spec::out_dtype, Type<suits_results>, true>("out_dtype"),
    key<&Spec::part_dtype, Type<is_wide>, true>("part_dtype"),
    key<&Spec::rope, Choice<kRopes>>("rope"),
    key<&Spec::rope_dim, Count<0, 576, 8>>("rope_dim"),
    key<&Spec::rope_dtype, Type<is_wide>>("rope_dtype"),
};

}  // namespace

std::span<const Key> keys() { return kKeys; }
std::string_view to_string(KvScale scale) { return Choice<kScales>::print(scale); }
std::string_view to_string(KvFormat format) { return Choice<kFormats>::print(format); }

}  // namespace attngen::spec_text

namespace attngen {

std::string_view to_string(Op op) { return spec_text::Choice<spec_text::kOps>::print(op); }
std::string_view to_string(DType type) { return spec_text::Choice<spec_text::kTypes>::print(type); }
std::string_view to_string(KvLayout layout) {
  return spec_text::Choice<spec_text::kLayouts>::print(layout);
}

std::vector<SpecKey> spec_keys() {
  std::vector<SpecKey> keys;
  for (const spec_text::Key& key : spec_text::keys()) keys.push_back(key.describe(key.name));
  return keys;
}

std::string to_string(const Spec& spec) {
  std::string text;
  for (const spec_text::Key& key : spec_text::keys()) {
    const std::string value = key.print(spec);
    if (!value.empty()) text += fmt::format("{}{}={}", text.empty() ? "" : " ", key.name, value);
  }
  return text;
}

}  // namespace attngen
