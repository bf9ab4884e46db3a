#include "runtime/python/call.h"

#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <unordered_map>

#include "attngen/spec.h"

namespace attngen::python {
namespace {

using tensors::Id;

constexpr unsigned kMostDecodeTokens = 16;

enum class Kind : std::uint8_t {
  Unknown,
  Tensor,
  Key,
  Workspace,
  Plan,
  Inputs,
  MaxQLen,
  MaxKvLen,
  Device
};

struct Keyword {
  Kind kind = Kind::Unknown;
  Id id{};
};

Keyword keyword_named(std::string_view name) {
  static const auto kKeywords = [] {
    std::unordered_map<std::string_view, Keyword> keywords = {
        {"workspace", {Kind::Workspace}}, {"plan", {Kind::Plan}},
        {"inputs", {Kind::Inputs}},       {"max_q_len", {Kind::MaxQLen}},
        {"max_kv_len", {Kind::MaxKvLen}}, {"device", {Kind::Device}}};
    for (const SpecKey& key : spec_keys()) keywords[key.name] = {Kind::Key};
    // As keywords, lse and sink_logits are the tensors.
    for (std::size_t id = tensors::kFirstTensor; id < std::size(tensors::kNames); ++id) {
      keywords[tensors::kNames[id]] = {Kind::Tensor, static_cast<Id>(id)};
    }
    return keywords;
  }();
  const auto found = kKeywords.find(name);
  return found != kKeywords.end() ? found->second : Keyword{};
}

bool is_list(nb::handle value) { return PyList_Check(value.ptr()) || PyTuple_Check(value.ptr()); }

bool is_number(nb::handle value) { return PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()); }

/// The first that is no bound tensor, whose library would be unknown.
nb::object first_array(const nb::dict& keywords) {
  for (const auto [name, value] : keywords) {
    if (value.is_none() || keyword_named(nb::cast<std::string_view>(name)).kind != Kind::Tensor)
      continue;
    if (is_list(value) && nb::len(value) > 0) return value[0];
    if (!nb::isinstance<Tensor>(value)) return nb::borrow(value);
  }
  return nb::none();
}

std::uintptr_t current_stream(nb::handle array) {
  static const PackageFunction kCurrentStream("_libraries", "current_stream");
  return nb::cast<std::uintptr_t>(kCurrentStream(array));
}

/// What the parts would be if they were stacked.
Tensor stack_of(std::string_view name, const std::vector<Tensor>& parts) {
  if (parts.empty()) throw InvalidArgument(fmt::format("{} is an empty list", name));
  Tensor stack = parts.front();
  for (const Tensor& part : parts) {
    if (std::ranges::equal(part.shape(), stack.shape()) && part.dtype == stack.dtype &&
        part.place == stack.place)
      continue;
    throw InvalidArgument(
        fmt::format("{} holds {} [{}] on {}, and {} [{}] on {}; its parts must be alike", name,
                    stack.dtype, fmt::join(stack.shape(), ", "), stack.place.text(), part.dtype,
                    fmt::join(part.shape(), ", "), part.place.text()));
  }
  std::shift_right(stack.extents.begin(), stack.extents.end(), 1);
  stack.extents[0] = std::ssize(parts);
  stack.axes = std::min(stack.axes + 1, Tensor::kMostAxes);
  return stack;
}

void append_bytes(std::string& bytes, const auto&... numbers) {
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof(numbers)), ...);
}

void append_text(std::string& bytes, std::string_view text) {
  append_bytes(bytes, text.size());
  bytes += text;
}

}  // namespace

int bound_of(std::string_view name, nb::handle value) {
  if (value.is_none()) return 0;
  const nb::object index = nb::steal(PyNumber_Index(value.ptr()));
  if (!index.is_valid()) {
    PyErr_Clear();
    throw InvalidArgument(
        fmt::format("{} is {}, but must be a whole number", name, nb::repr(value).c_str()));
  }
  std::int64_t bound = 0;
  if (!nb::try_cast(index, bound) || bound < 0) {
    throw InvalidArgument(
        fmt::format("{} is {}, but must be from 0 to 2^63 - 1", name, nb::str(index).c_str()));
  }
  return static_cast<int>(std::clamp<std::int64_t>(bound, 1, kMostKeys));
}

Call::Call(const nb::dict& keywords, std::optional<std::uintptr_t> given_stream, bool takes_keys)
    : like(given_stream ? nb::none() : first_array(keywords)),
      stream(given_stream ? *given_stream : current_stream(like)),
      takes_keys_(takes_keys) {
  arguments.reserve(keywords.size() + 2);
  for (const auto [name, value] : keywords) {
    if (!value.is_none()) take(name, value);
  }
  if (batch) bound_queries();
  if (plan != nullptr && bounds.max_q_len == 0) bounds.max_q_len = plan->bounds.max_q_len;
  if (plan != nullptr && bounds.max_kv_len == 0) bounds.max_kv_len = plan->bounds.max_kv_len;
  if (!takes_keys || !device.empty()) return;
  if (const char* variable = std::getenv("ATTNGEN_DEVICE")) device = variable;
}

void Call::take(nb::handle name, nb::handle value) {
  const auto text = nb::cast<std::string_view>(name);
  const Kind kind = keyword_named(text).kind;
  if (kind == Kind::Key && takes_keys_) {
    add_key(name, value);
  } else if (kind == Kind::Device && takes_keys_) {
    device = nb::str(value).c_str();
  } else if (kind == Kind::Workspace) {
    workspace = view(text, value, stream);
  } else if (kind == Kind::Inputs) {
    add_inputs(value);
  } else if (kind == Kind::MaxQLen || kind == Kind::MaxKvLen) {
    (kind == Kind::MaxQLen ? bounds.max_q_len : bounds.max_kv_len) = bound_of(text, value);
  } else if (kind == Kind::Plan) {
    if (!nb::try_cast(value, plan)) {
      throw InvalidArgument(fmt::format("plan is a {}, but must come from Kernel.plan",
                                        nb::inst_name(value).c_str()));
    }
    plan_owner_ = nb::borrow(value);
  } else {
    static const PackageFunction kRefuseKeyword("_foreign", "refuse_keyword");
    if (kind == Kind::Unknown) kRefuseKeyword(name);
    if (is_number(value) || PyUnicode_Check(value.ptr())) {
      throw InvalidArgument(fmt::format("{} is {}, but must be a tensor{}", text,
                                        nb::repr(value).c_str(),
                                        takes_keys_ ? ", as it is no key of a spec" : ""));
    }
    add(text, value);
  }
}

void Call::add(std::string_view name, nb::handle array) {
  const auto [kind, id] = keyword_named(name);
  if (kind != Kind::Tensor) {
    unknown = name;
    return;
  }
  given.set(index_of(id));
  if ((id != Id::out_parts && id != Id::lse_parts) || !is_list(array)) {
    Tensor& tensor = arguments.emplace_back(id, view(name, array, stream)).tensor;
    if (id == Id::k && tensor.axes == 4) given.set(index_of(Id::pool_page_size));
    if (id == Id::extra_k && tensor.axes == 4) given.set(index_of(Id::extra_pool_page_size));
    if (id == Id::q_scale && tensor.elements() > 1) given.set(index_of(Id::q_scale_stride));
    if (id == Id::q && tensor.axes == 4 && takes_keys_ && !given[index_of(Id::k_new)])
      batch = {tensor.extents[0], tensor.extents[1]};
    if (batch && (id == Id::q || id == Id::q_rope || id == Id::out || id == Id::lse ||
                  id == Id::weights || id == Id::logits))
      pack(id, array, tensor);
    return;
  }
  std::vector<Tensor> parts;
  for (const nb::handle part : array) parts.push_back(view(name, part, stream));
  arguments.push_back({id, stack_of(name, parts), std::move(parts)});
}

void Call::pack(Id id, nb::handle array, Tensor& tensor) const {
  const auto [requests, length] = *batch;
  const bool is_read = id == Id::q || id == Id::q_rope;
  if (is_read && tensor.axes == 3) return;
  if (tensor.axes < 3 || tensor.extents[0] != requests || tensor.extents[1] != length) {
    throw InvalidArgument(fmt::format("{} has shape [{}], but must begin with q's [{}, {}]",
                                      name_of(id), fmt::join(tensor.shape(), ", "), requests,
                                      length));
  }
  if (tensor.join_first_axes()) return;
  if (!is_read) {
    throw InvalidArgument(
        fmt::format("{} needs one stride that steps through its first two axes", name_of(id)));
  }
  static const PackageFunction kPacked("_libraries", "packed");
  tensor = view(name_of(id), kPacked(array), stream);
}

void Call::bound_queries() {
  const std::int64_t length = batch->second;
  if (given[index_of(Id::q_start)])
    throw InvalidArgument("q_start needs a q of [tokens, heads, head_dim]");
  if (bounds.max_q_len == 0)
    bounds.max_q_len = static_cast<int>(std::clamp<std::int64_t>(length, 1, kMostKeys));
  if (bounds.max_q_len < length && !given[index_of(Id::q_len)]) {
    throw InvalidArgument(
        fmt::format("max_q_len is {}, but q has {} tokens a request", bounds.max_q_len, length));
  }
  if (given[index_of(Id::kv_index)]) bounds.max_q_len = 0;
}

void Call::add_inputs(nb::handle mapping) {
  static const PackageFunction kAsDict("_inputs", "as_dict");
  const auto entries =
      nb::cast<nb::dict>(PyDict_Check(mapping.ptr()) ? nb::borrow(mapping) : kAsDict(mapping));
  for (const auto [key, value] : entries) {
    Input& input = inputs.emplace_back();
    if (!nb::try_cast(key, input.name)) {
      throw InvalidArgument(
          fmt::format("inputs has the key {}, which is no name", nb::repr(key).c_str()));
    }
    static const nb::handle kReal =
        nb::object(nb::module_::import_("numbers").attr("Real")).release();
    if (is_number(value) || nb::isinstance(value, kReal)) {
      input.number = nb::cast<double>(nb::float_(value));
      continue;
    }
    input.tensor = view(input.name, value, stream);
    if (input.tensor->axes == 0) {
      throw InvalidArgument(fmt::format(
          "{0} has no axes: pass a number, or give it one axis and read it as {0}[0]", input.name));
    }
  }
}

void Call::add_key(nb::handle name, nb::handle value) {
  append_text(key_bytes_, nb::cast<std::string_view>(name));
  std::int64_t count = 0;
  if (PyBool_Check(value.ptr())) {
    append_bytes(key_bytes_, 'b', value.ptr() == Py_True);
  } else if (PyLong_CheckExact(value.ptr()) && nb::try_cast(value, count)) {
    append_bytes(key_bytes_, 'i', count);
  } else if (PyFloat_CheckExact(value.ptr())) {
    append_bytes(key_bytes_, 'f', nb::cast<double>(value));
  } else {
    static const PackageFunction kWordOf("_spec", "word_of");
    const nb::object word = PyUnicode_Check(value.ptr()) ? nb::borrow(value) : kWordOf(name, value);
    key_bytes_ += 's';
    append_text(key_bytes_, nb::cast<std::string_view>(word));
    keys.emplace_back(nb::borrow(name), word);
    return;
  }
  keys.emplace_back(nb::borrow(name), nb::borrow(value));
}

bool Call::has_separate_parts() const {
  const auto lists = std::ranges::count_if(
      arguments, [](const Argument& argument) { return !argument.parts.empty(); });
  if (lists == 1) throw InvalidArgument("out_parts and lse_parts must both be lists, or neither");
  return lists > 0;
}

const Tensor* Call::find(Id id) const {
  if (!given[index_of(id)]) return nullptr;
  return &std::ranges::find(arguments, id, &Argument::id)->tensor;
}

const Tensor* Call::find(std::string_view name) const {
  const auto [kind, id] = keyword_named(name);
  return kind == Kind::Tensor ? find(id) : nullptr;
}

// It has all that _inference.py reads, and none of the extents that change from step to step.
nb::bytes Call::fingerprint() const {
  std::string bytes;
  bytes.reserve(512);
  append_text(bytes, key_bytes_);
  append_text(bytes, device);
  const unsigned queries = std::min<unsigned>(bounds.max_q_len, kMostDecodeTokens + 1);
  append_bytes(bytes, queries == 0 ? 0 : std::bit_ceil(queries), arguments.size());
  const bool may_be_paged =
      given[index_of(Id::page_table)] || key_bytes_.find("page") != key_bytes_.npos;
  for (const auto& [id, tensor, parts] : arguments) {
    const auto shape = tensor.shape();
    append_bytes(bytes, id, tensor.axes, tensor.dtype.data(), tensor.place.kind,
                 tensor.place.ordinal);
    if (tensor.element_bytes == 1) append_bytes(bytes, tensor.has_aligned_rows());
    if (id == Id::cos_sin && tensor.axes == 2) append_bytes(bytes, shape[1]);
    if (tensor.axes >= 3 && (tensor.element_bytes <= 2 || id == Id::out_parts))
      append_bytes(bytes, shape.rbegin()[0], shape.rbegin()[1]);
    if (id == Id::k && tensor.axes == 4 && may_be_paged) append_bytes(bytes, shape[1]);
    if (id == Id::k_scale && tensor.axes == 1) append_bytes(bytes, shape[0]);
  }
  for (const Input& input : inputs) {
    if (input.tensor && input.tensor->element_bytes == 1) append_text(bytes, input.name);
  }
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace attngen::python
