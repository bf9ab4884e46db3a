#include "runtime/model/config.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "attngen/error.h"

namespace attngen::model {
namespace {

using nlohmann::json;

constexpr int kMaxCount = 1 << 30;
constexpr std::size_t kShownBytes = 60;

const json* find_member(const json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() ? &*found : nullptr;
}

std::string shown(const json* value) {
  if (value == nullptr) return "missing";
  if (value->is_number_float()) return fmt::format("{}", value->get<double>());
  const std::string text = value->dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() > kShownBytes ? text.substr(0, kShownBytes) + "..." : text;
}

/// transformers leaves a nested decoder's default sizes out of the file, and Gemma-3's files rely
/// on that. It never leaves them out at the top, so there a missing size is damage.
json defaults_of(const Family& family, bool nested) {
  json defaults = json::parse(fmt::format("{{{}}}", family.keys));
  if (family.kv_heads != 0) defaults["num_key_value_heads"] = family.kv_heads;
  if (family.head_dim != 0) defaults["head_dim"] = family.head_dim;
  if (nested || family.model_type == "gemma3_text") {
    defaults.update({{"hidden_size", family.hidden_size},
                     {"num_hidden_layers", family.layers},
                     {"num_attention_heads", family.heads}});
  }
  return defaults;
}

}  // namespace

void Field::refuse(std::string_view problem) const {
  throw InvalidArgument(fmt::format("{} is {}, {}", name_, shown(value_), problem));
}

int Field::count(int least) const {
  const double number = *this && value_->is_number() ? value_->get<double>() : NAN;
  if (number >= least && number <= kMaxCount && number == std::floor(number)) return number;
  refuse(fmt::format("but must be a whole number from {} to {}", least, kMaxCount));
}

double Field::positive_number() const {
  const double number = *this && value_->is_number() ? value_->get<double>() : NAN;
  if (number > 0 && std::isnormal(static_cast<float>(std::min(number, 1e39)))) return number;
  refuse("but must be a positive number in float32's range");
}

bool Field::flag() const {
  if (*this && !value_->is_boolean()) refuse("but must be true or false");
  return *this && value_->get<bool>();
}

std::string Field::text() const {
  if (!*this || !value_->is_string()) refuse("but must be a string");
  return value_->get<std::string>();
}

std::vector<Field> Field::items() const {
  if (!*this || !value_->is_array()) refuse("but must be a list");
  std::vector<Field> fields;
  for (const json& item : *value_) {
    fields.emplace_back(fmt::format("{}[{}]", name_, fields.size()), &item);
  }
  return fields;
}

Field Field::member(const std::string& key) const {
  if (*this && !value_->is_object()) refuse("but must be an object");
  return {name_ + "." + key, *this ? find_member(*value_, key) : nullptr};
}

Field Field::for_layer(int layer) const {
  if (!*this || !value_->is_array()) refuse("but must be a list");
  if (layer >= std::ssize(*value_)) refuse("but must have an entry for each layer");
  return {fmt::format("{}[{}]", name_, layer), &(*value_)[layer]};
}

Config::Config(const json& file, std::string_view model_type) {
  if (!file.is_object()) throw InvalidArgument("it is not a JSON object");
  descend(file);
  const Field own = get("model_type");
  const Field named =
      own || prefix_.empty() ? own : Field("model_type", find_member(file, "model_type"));
  if (model_type.empty()) {
    family_ = &find_family(named.name(), named.text());
  } else {
    family_ = &find_family("the model type", model_type);
    is_forced_ = !named || (named.value() != model_type && named.value() != family_->model_type);
  }
  defaults_ = defaults_of(*family_, !prefix_.empty());

  for (const char* key : {"kv_lora_rank", "compress_ratios", "compress_rates", "index_topk"}) {
    if (get(key) && !is_familys_key(key)) {
      get(key).refuse(fmt::format("but a {} model has no latent or sparse attention of that kind",
                                  family_->model_type));
    }
  }

  if (const Field group = get("attn_config"); group && is_familys_key("attn_config")) {
    if (!group.value().is_object()) group.refuse("but must be an object");
    given_->update(json(group.value()));
  }
}

/// Multimodal models nest their decoder, and may state the type of its weights further out.
void Config::descend(const json& file) {
  given_ = std::make_shared<json>(file);
  for (const char* key : {"thinker_config", "text_config", "llm_config", "language_config"}) {
    const Field nested = get(key);
    if (!nested) continue;
    if (!nested.value().is_object()) nested.refuse("but must be an object");
    json inner = nested.value();
    const Field type = get({"dtype", "torch_dtype"});
    if (type && inner["dtype"].is_null() && inner["torch_dtype"].is_null()) {
      inner["dtype"] = type.value();
    }
    prefix_ = nested.name() + ".";
    *given_ = std::move(inner);
  }
}

Field Config::get(std::initializer_list<const char*> spellings) const {
  for (const char* key : spellings) {
    if (Field field(prefix_ + key, find_member(*given_, key)); field) return field;
  }
  for (const json* source :
       {&std::as_const(*given_), &defaults_}) {  // A null in the file overrides a default.
    for (const char* key : spellings) {
      if (const json* value = find_member(*source, key)) return {prefix_ + key, value};
    }
  }
  return {prefix_ + *spellings.begin(), nullptr};
}

std::vector<std::pair<std::string, Field>> Config::given() const {
  std::vector<std::pair<std::string, Field>> fields;
  for (const auto& [key, value] : given_->items())
    fields.emplace_back(key, Field(prefix_ + key, &value));
  return fields;
}

Config Config::for_layer(int layer) const {
  Config result = *this;
  const Field overrides = get("per_layer_config");
  if (!overrides) return result;
  if (!overrides.value().is_object()) overrides.refuse("but must map layers' indices to objects");
  for (const auto& [index, values] : overrides.value().items()) {
    if (index.empty() || index.size() > 9 || index.find_first_not_of("0123456789") != index.npos ||
        !values.is_object()) {
      overrides.refuse("but must map layers' indices to objects");
    }
    if (std::stoi(index) != layer) continue;
    result.given_ = std::make_shared<json>(*result.given_);
    result.given_->update(values);
  }
  return result;
}

}  // namespace attngen::model
