#include "attngen/signature.h"

#include <fmt/format.h>

#include <algorithm>

#include "attngen/args.h"
#include "runtime/signature/tensors.h"

namespace attngen {
namespace {

using namespace tensors;

template <class Args>
std::vector<Id> ids_in() {
  std::vector<Id> ids;
  const Args args;
  for_each_tensor(args, [&](Id id, const auto& /*field*/) { ids.push_back(id); });
  return ids;
}

TensorInfo info_of(Id id, const Spec& spec, const Given& given) {
  const Use use = use_of(id, spec, given);
  const Shape shape = shape_of(id, spec, given);
  TensorInfo info{.name = name_of(id),
                  .is_required = use.need == Need::Required,
                  .is_written = use.is_written,
                  .strides_last_axis = shape.strides_last_axis()};
  for (const Axis& axis : std::span(shape.axes.all).first(shape.axes.count)) {
    info.axes.push_back({axis.name, {}, axis.surplus});
    if (axis.extent != Axis::kAny) info.axes.back().extent = axis.extent;
  }
  for (const std::string_view type : shape.elements.types) {
    if (!type.empty()) info.types.push_back(type);
  }
  return info;
}

}  // namespace

std::vector<TensorInfo> signature(const Spec& spec, std::span<const std::string_view> given) {
  const Spec resolved = resolve(spec);
  std::vector<Id> ids = spec.op == Op::Append      ? ids_in<AppendArgs>()
                        : spec.op == Op::Calibrate ? ids_in<CalibrateArgs>()
                        : spec.op == Op::Merge     ? ids_in<MergeArgs>()
                                                   : ids_in<AttentionArgs>();
  std::erase_if(ids, [&](Id id) { return use_of(id, resolved, {}).need == Need::Unused; });
  std::vector<std::string_view> names(ids.size());
  std::ranges::transform(ids, names.begin(), name_of);

  Given present;
  for (const std::string_view name : given) {
    const auto forms = std::span(kNames).first(kFirstTensor);
    if (const auto form = std::ranges::find(forms, name); form != forms.end()) {
      present.set(form - forms.begin());
      continue;
    }
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw InvalidArgument(
          fmt::format("this kernel takes no {}; its tensors are {}", name, fmt::join(names, ", ")));
    }
    present.set(index_of(ids[found - names.begin()]));
  }
  std::vector<TensorInfo> infos(ids.size());
  std::ranges::transform(ids, infos.begin(), [&](Id id) { return info_of(id, resolved, present); });
  return infos;
}

}  // namespace attngen
