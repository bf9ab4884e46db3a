#include "tools/harness/device_batch.h"

#include <utility>

#include "attngen/expression.h"
#include "runtime/signature/tensors.h"
#include "tools/harness/batch.h"
#include "tools/harness/cache_writes.h"

namespace attngen::harness {

DeviceBuffer::DeviceBuffer(driver::Driver& driver, std::size_t bytes)
    : memory_(static_cast<char*>(driver.allocate(bytes > 0 ? bytes : 1)), Free{&driver}),
      bytes_(bytes) {}

template <class Args>
Args DeviceBatch::with_tensors(Args args) const {
  tensors::for_each_tensor(args, [&]<class Field>(tensors::Id id, Field& field) {
    if constexpr (std::is_pointer_v<Field>) {
      field = address<std::remove_pointer_t<Field>>(name_of(id));
    } else {
      field.data = address(name_of(id));
    }
  });
  return args;
}

DeviceBatch::DeviceBatch(driver::Driver& driver, jit::Kernel kernel, const Tensors& inputs,
                         std::optional<Limits> limits)
    : driver_(&driver), kernel_(std::move(kernel)), spec_(kernel_.spec()) {
  for (const auto& [name, tensor] : inputs) {
    buffers_.try_emplace(name, driver, tensor.bytes.size());
    driver.copy_to_device(address(name), tensor.bytes.data(), tensor.bytes.size());
  }
  if (spec_.op == Op::Append || spec_.op == Op::Calibrate) {
    bind_write_args(inputs);
    return;
  }
  const int tokens = token_count(spec_, inputs);
  if (spec_.op == Op::Index) {
    add_output("logits", Scalar::F32, {tokens, limits_of(inputs).max_kv_len});
  } else {
    add_output("out", scalar_of(out_type(spec_)), {tokens, spec_.heads, spec_.v_head_dim});
  }
  if (spec_.lse) add_output("lse", Scalar::F32, {tokens, spec_.heads});
  if (spec_.op == Op::Merge) {
    merge_args_ =
        with_tensors(MergeArgs{tokens, static_cast<int>(inputs.at("out_parts").shape[0])});
  } else {
    bind_attention_args(inputs, limits ? *limits : limits_of(inputs));
    bind_named_inputs(inputs);
  }
}

void DeviceBatch::add_poisoned(const std::string& name, std::size_t bytes) {
  buffers_.try_emplace(name, *driver_, bytes);
  driver_->fill(address(name), 0xff, bytes);  // NaN in all types but the FNUZ ones.
}

void DeviceBatch::add_output(const std::string& name, Scalar type, const Shape& shape) {
  std::size_t bytes = size_bytes(type);
  for (std::int64_t extent : shape) bytes *= extent;
  add_poisoned(name, bytes);
  output_shapes_[name] = {type, shape};
}

void DeviceBatch::bind_attention_args(const Tensors& inputs, const Limits& limits) {
  const std::size_t workspace_bytes = kernel_.workspace_bytes(limits);
  if (workspace_bytes > 0) add_poisoned("workspace", workspace_bytes);
  attention_args_ = with_tensors(AttentionArgs{.limits = limits,
                                               .capacity = capacity_of(spec_, inputs),
                                               .workspace = address("workspace"),
                                               .workspace_bytes = workspace_bytes});
  const auto bind_source = [&](auto& args, const std::string& source) {
    args.pool_page_size = pool_page_size(spec_, inputs, source);
    if (args.kv_index.data == nullptr || args.kv_index_start != nullptr) return;
    args.kv_index_width = static_cast<int>(inputs.at(source + "kv_index").shape[1]);
  };
  bind_source(attention_args_, kSources[0]);
  bind_source(attention_args_.extra, kSources[1]);
  if (spec_.op == Op::Index) attention_args_.logit_columns = limits_of(inputs).max_kv_len;
  if (inputs.contains("q_scale") && inputs.at("q_scale").elements() > 1)
    attention_args_.q_scale_stride_bytes = sizeof(float);
  if (inputs.contains("page_table") && !inputs.contains("page_start")) {
    const std::int64_t width = inputs.at("page_table").shape[1];
    attention_args_.page_table.stride_bytes = {width * size_bytes(Scalar::I32)};
  }
}

void DeviceBatch::bind_named_inputs(const Tensors& inputs) {
  for (const ExpressionInput& input : expression_inputs(spec_)) {
    const std::string& name = buffers_.find(input.name)->first;  // It outlives the arguments.
    const Tensor& tensor = inputs.at(name);
    if (input.axes > 0) {
      named_tensors_.push_back({name, address<const std::int32_t>(name), Extents(tensor.shape)});
      if (input.is_float) named_tensors_.back().data = address<const float>(name);
      if (tensor.type == Scalar::U8) named_tensors_.back().data = address<const std::uint8_t>(name);
    } else if (input.is_float) {
      named_scalars_.push_back({name, static_cast<float>(tensor.get(0))});
    } else {
      named_scalars_.push_back({name, static_cast<std::int32_t>(tensor.integer(0))});
    }
  }
  attention_args_.tensors = named_tensors_;
  attention_args_.scalars = named_scalars_;
}

void DeviceBatch::bind_write_args(const Tensors& inputs) {
  for (const std::string& name : written_names(spec_, inputs)) {
    output_shapes_[name] = {inputs.at(name).type, inputs.at(name).shape};
  }
  const int tokens = token_count(spec_, inputs);
  Slots slots;
  if (inputs.contains("slots")) slots.element_bytes = size_bytes(inputs.at("slots").type);
  if (spec_.op == Op::Append) {
    append_args_ = with_tensors(AppendArgs{.tokens = tokens,
                                           .slots = slots,
                                           .capacity = capacity_of(spec_, inputs),
                                           .pool_page_size = pool_page_size(spec_, inputs, "")});
  } else {
    calibrate_args_ = with_tensors(CalibrateArgs{.tokens = tokens, .slots = slots});
  }
}

void DeviceBatch::plan(jit::Stream stream) {
  AttentionArgs& args = attention_args_;
  const std::size_t bytes = kernel_.plan_bytes(args.limits);
  if (!buffers_.contains("plan")) add_poisoned("plan", bytes);
  args.plan =
      kernel_.plan(with_tensors(PlanArgs{.limits = args.limits,
                                         .buffer = address("plan"),
                                         .buffer_bytes = buffer("plan").bytes(),
                                         .kv_index_width = args.kv_index_width,
                                         .extra = {.kv_index_width = args.extra.kv_index_width},
                                         .tensors = args.tensors,
                                         .scalars = args.scalars}),
                   stream);
}

void DeviceBatch::launch(jit::Stream stream) const {
  switch (*spec_.op) {
    case Op::Append:
      return kernel_.launch(append_args_, stream);
    case Op::Calibrate:
      return kernel_.launch(calibrate_args_, stream);
    case Op::Merge:
      return kernel_.launch(merge_args_, stream);
    default:
      return kernel_.launch(attention_args_, stream);
  }
}

Tensors DeviceBatch::download() const {
  driver_->synchronize();
  Tensors outputs = output_shapes_;
  for (auto& [name, tensor] : outputs) {
    tensor.bytes.resize(buffer(name).bytes());
    driver_->copy_to_host(tensor.bytes.data(), address(name), tensor.bytes.size());
  }
  return outputs;
}

Tensors run_kernel(const Spec& spec, const Tensors& inputs, const jit::Options& options) {
  const DeviceBatch batch(driver::open(options.device, options.target),
                          jit::get_kernel(spec, options), inputs);
  batch.launch();
  return batch.download();
}

}  // namespace attngen::harness
