#include "runtime/c_api/named_launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/signature/tensors.h"
#include "runtime/spec/spelling.h"

namespace attngen::c_api {
namespace {

Strides strides_of(const attngen_tensor& tensor) {
  if (tensor.stride_count < 0 || tensor.stride_count > std::ssize(tensor.stride_bytes)) {
    throw InvalidArgument(fmt::format("{}: stride_count is {}, but must be from 0 to 3",
                                      tensor.name, tensor.stride_count));
  }
  return Strides(std::span(tensor.stride_bytes, tensor.stride_count));
}

void assign(Input& field, const attngen_tensor& tensor) {
  field = {tensor.data, strides_of(tensor)};
}

void assign(Output& field, const attngen_tensor& tensor) {
  field = {const_cast<void*>(tensor.data), strides_of(tensor)};
}

template <class T>
void assign(T*& field, const attngen_tensor& tensor) {
  if (tensor.stride_count != 0)
    throw InvalidArgument(fmt::format("{} takes no strides", tensor.name));
  field = static_cast<T*>(const_cast<void*>(tensor.data));
}

void assign(Slots& field, const attngen_tensor& tensor) { assign(field.data, tensor); }

/// The entries that have a type, which are the inputs of expressions.
class NamedInputs {
 public:
  void add(const attngen_tensor& input) {
    const bool is_float = input.type == ATTNGEN_TYPE_FLOAT32;
    const bool is_byte = input.type == ATTNGEN_TYPE_UINT8 && input.axis_count > 0;
    if (!is_float && !is_byte && input.type != ATTNGEN_TYPE_INT32) {
      refuse(input,
             "type must be ATTNGEN_TYPE_INT32 or ATTNGEN_TYPE_FLOAT32, or for a tensor "
             "ATTNGEN_TYPE_UINT8");
    }
    if (input.axis_count < 0 || input.axis_count > kMaxAxes) {
      refuse(input, "axis_count must be from 0 to 4");
    }
    if (tensor_count_ + scalar_count_ == kMaxNamedInputs) {
      refuse(input, "a launch takes at most 16 inputs of expressions");
    }
    input.axis_count > 0 ? add_tensor(input, is_float) : add_scalar(input, is_float);
  }

  void lend_to(auto& args) const {
    args.tensors = std::span(tensors_).first(tensor_count_);
    args.scalars = std::span(scalars_).first(scalar_count_);
  }

 private:
  [[noreturn]] static void refuse(const attngen_tensor& input, std::string_view why) {
    throw InvalidArgument(fmt::format("{}: {}", input.name, why));
  }

  void add_tensor(const attngen_tensor& input, bool is_float) {
    if (input.value != 0) refuse(input, "a tensor's value would be ignored");
    NamedTensor& tensor = tensors_[tensor_count_++];
    tensor = {input.name, static_cast<const std::int32_t*>(input.data),
              Extents(std::span(input.shape, input.axis_count)), strides_of(input)};
    if (is_float) tensor.data = static_cast<const float*>(input.data);
    if (input.type == ATTNGEN_TYPE_UINT8)
      tensor.data = static_cast<const std::uint8_t*>(input.data);
  }

  void add_scalar(const attngen_tensor& input, bool is_float) {
    if (input.data != nullptr || input.stride_count != 0) {
      refuse(input, "axis_count is 0, which makes it a scalar: that has a value, and no data");
    }
    using Int = std::numeric_limits<std::int32_t>;
    if (!is_float &&
        std::trunc(std::clamp<double>(input.value, Int::min(), Int::max())) != input.value) {
      refuse(input, fmt::format("its value, {}, is no int32", input.value));
    }
    scalars_[scalar_count_++] =
        is_float ? NamedScalar{input.name, static_cast<float>(input.value)}
                 : NamedScalar{input.name, static_cast<std::int32_t>(input.value)};
  }

  std::array<NamedTensor, kMaxNamedInputs> tensors_;
  std::array<NamedScalar, kMaxNamedInputs> scalars_;
  std::size_t tensor_count_ = 0;
  std::size_t scalar_count_ = 0;
};

/// The entries "out_part" and "lse_part", which a merge may have many of.
class SeparateParts {
 public:
  bool add(std::string_view name, const attngen_tensor& tensor) {
    const bool is_out = name == "out_part";
    if (!is_out && name != "lse_part") return false;
    std::size_t& count = is_out ? outs_ : lses_;
    if (count == parts_.size()) {
      throw InvalidArgument(
          fmt::format("a merge takes at most {} separate parts; stack more", count));
    }
    MergePart& part = parts_[count++];
    assign(is_out ? part.out : part.lse, tensor);
    return true;
  }

  std::span<const MergePart> all() const {
    if (outs_ == lses_) return std::span(parts_).first(outs_);
    throw InvalidArgument(
        fmt::format("a merge has {} of out_part, but {} of lse_part", outs_, lses_));
  }

 private:
  std::array<MergePart, kMaxSeparateParts> parts_;
  std::size_t outs_ = 0, lses_ = 0;
};

constexpr std::string_view kShaped[] = {"k", "extra_k", "q_scale", "logits", "cos_sin"};

/// Sets the sizes for which attngen_sizes has no room. Gives the entry, less what that used up.
template <class Args>
attngen_tensor take_shape(Args& args, tensors::Id id, attngen_tensor tensor) {
  using tensors::Id;
  if (tensor.axis_count == 0) return tensor;
  const auto extent = [&](int axis, int axes) {
    if (tensor.axis_count == axes && tensor.shape[axis] >= 0 &&
        std::in_range<int>(tensor.shape[axis]))
      return static_cast<int>(tensor.shape[axis]);
    throw InvalidArgument(
        fmt::format("{}'s shape must have {} axes, of sizes that fit an int32", tensor.name, axes));
  };
  if constexpr (requires { args.pool_page_size; }) {
    if (id == Id::k) args.pool_page_size = extent(1, 4);
  }
  if constexpr (requires { args.most_positions; }) {
    if (id == Id::cos_sin) args.most_positions = extent(0, 2);
  }
  if constexpr (requires { args.logit_columns; }) {
    if (id == Id::extra_k) args.extra.pool_page_size = extent(1, 4);
    if (id == Id::logits) args.logit_columns = extent(1, 2);
    if (id == Id::q_scale && extent(0, 1) > 1) {
      const bool is_strided = std::exchange(tensor.stride_count, 0) > 0;
      args.q_scale_stride_bytes = is_strided ? tensor.stride_bytes[0] : std::int64_t{sizeof(float)};
    }
  }
  return tensor;
}

/// `inputs` is null for an op that has no expressions, and `parts` for all but a merge.
template <class Args>
Args with_tensors(Args args, std::span<const attngen_tensor> entries, NamedInputs* inputs = nullptr,
                  SeparateParts* parts = nullptr) {
  tensors::Given given;
  for (const attngen_tensor& tensor : entries) {
    if (tensor.name == nullptr) throw InvalidArgument("a tensor's name is null");
    const std::string_view name = tensor.name;
    if (tensor.type != 0 || tensor.value != 0 ||
        (tensor.axis_count != 0 && !std::ranges::count(kShaped, name))) {
      if (inputs == nullptr) {
        throw InvalidArgument(fmt::format(
            "{} has a type, axes or a value, which only the input of an expression takes", name));
      }
      inputs->add(tensor);
      continue;
    }
    bool is_known = false;
    tensors::for_each_tensor(args, [&](tensors::Id id, auto& field) {
      if (is_known || name != name_of(id)) return;
      if (given[index_of(id)]) throw InvalidArgument(fmt::format("tensor {} is given twice", name));
      given[index_of(id)] = is_known = true;
      assign(field, take_shape(args, id, tensor));
    });
    if (is_known || (parts != nullptr && parts->add(name, tensor))) continue;
    std::vector<std::string_view> names;
    tensors::for_each_tensor(
        args, [&](tensors::Id id, auto& /*field*/) { names.emplace_back(name_of(id)); });
    throw InvalidArgument(fmt::format(
        "unknown tensor {}; this op's are {}{}", spelling::quote(name), fmt::join(names, ", "),
        inputs ? ", and the input of an expression needs a type" : ""));
  }
  return args;
}

struct PaddedPlan {
  Plan plan;
  std::uint64_t spare = 0;
};

int size_of(int given) { return given == 0 ? kNoBound : given == ATTNGEN_EMPTY ? 0 : given; }

void check_unused(std::string_view field, int value, Op op) {
  if (value == 0) return;
  throw InvalidArgument(
      fmt::format("sizes.{}={} would be ignored with op={}", field, value, to_string(op)));
}

}  // namespace

Limits limits_of(const attngen_sizes& sizes) {
  // A C caller zeroes the fields that it does not think about.
  const auto bound = [](int length) { return length == 0 ? kNoBound : length; };
  return {sizes.requests, sizes.tokens, bound(sizes.max_q_len), bound(sizes.max_kv_len)};
}

attngen_plan make_plan(const attngen_kernel& handle, const attngen_sizes& sizes,
                       std::span<const attngen_tensor> tensors, void* buffer,
                       std::size_t buffer_bytes, jit::Stream stream) {
  NamedInputs inputs;
  PlanArgs args = with_tensors(PlanArgs{.limits = limits_of(sizes),
                                        .buffer = buffer,
                                        .buffer_bytes = buffer_bytes,
                                        .kv_index_width = sizes.kv_index_width,
                                        .extra = {.kv_index_width = sizes.extra_kv_index_width}},
                               tensors, &inputs);
  inputs.lend_to(args);
  return std::bit_cast<attngen_plan>(PaddedPlan{handle.kernel.plan(args, stream)});
}

void launch(const attngen_kernel& handle, const attngen_sizes& sizes,
            std::span<const attngen_tensor> tensors, void* workspace, std::size_t workspace_bytes,
            jit::Stream stream, const attngen_plan& plan) {
  const auto& [kernel, op] = handle;
  for (const int later : sizes.reserved) check_unused("reserved", later, op);
  if (op != Op::Merge) check_unused("parts", sizes.parts, op);
  if (op != Op::Append && op != Op::Calibrate) check_unused("slot_bytes", sizes.slot_bytes, op);
  if (is_attention(op)) {
    NamedInputs inputs;
    AttentionArgs args{.limits = limits_of(sizes),
                       .capacity = sizes.capacity,
                       .workspace = workspace,
                       .workspace_bytes = workspace_bytes,
                       .kv_index_width = sizes.kv_index_width,
                       .extra = {.kv_index_width = sizes.extra_kv_index_width,
                                 .pool_size = size_of(sizes.extra_pool_size),
                                 .kv_index_entries = size_of(sizes.extra_kv_index_entries)},
                       .page_table_width = size_of(sizes.page_table_width),
                       .pool_size = size_of(sizes.pool_size),
                       .kv_index_entries = size_of(sizes.kv_index_entries),
                       .plan = std::bit_cast<PaddedPlan>(plan).plan};
    args = with_tensors(args, tensors, &inputs);
    inputs.lend_to(args);
    return kernel.launch(args, stream);
  }
  if (plan.data != nullptr)
    throw InvalidArgument(fmt::format("op={} takes no plan", to_string(op)));
  check_unused("kv_index_width", sizes.kv_index_width, op);
  check_unused("extra_kv_index_width", sizes.extra_kv_index_width, op);
  check_unused("page_table_width", sizes.page_table_width, op);
  check_unused("extra_pool_size", sizes.extra_pool_size, op);
  check_unused("kv_index_entries", sizes.kv_index_entries, op);
  check_unused("extra_kv_index_entries", sizes.extra_kv_index_entries, op);
  check_unused("requests", sizes.requests, op);
  check_unused("max_q_len", sizes.max_q_len, op);
  check_unused("max_kv_len", sizes.max_kv_len, op);
  Slots slots;
  slots.element_bytes = sizes.slot_bytes;
  if (op == Op::Append) {
    const AppendArgs args{.tokens = sizes.tokens,
                          .slots = slots,
                          .capacity = sizes.capacity,
                          .pool_size = size_of(sizes.pool_size)};
    return kernel.launch(with_tensors(args, tensors), stream);
  }
  check_unused("pool_size", sizes.pool_size, op);
  check_unused("capacity", sizes.capacity, op);
  if (op == Op::Calibrate) {
    const CalibrateArgs args{.tokens = sizes.tokens, .slots = slots};
    return kernel.launch(with_tensors(args, tensors), stream);
  }
  SeparateParts parts;
  MergeArgs args = with_tensors(MergeArgs{.tokens = sizes.tokens, .parts = sizes.parts}, tensors,
                                nullptr, &parts);
  args.separate_parts = parts.all();
  kernel.launch(args, stream);
}

}  // namespace attngen::c_api
