// A decoder's settings: the file's values over its family's defaults.
#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/model/families.h"

namespace attngen::model {

/// One key's value. Asking for it as what it is not is refused by the key's name.
class Field {
 public:
  Field(std::string name, const nlohmann::json* value) : name_(std::move(name)), value_(value) {}

  const std::string& name() const { return name_; }
  const nlohmann::json& value() const { return *value_; }

  /// Neither absent nor null.
  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }

  int count(int least = 1) const;
  double positive_number() const;
  bool flag() const;  ///< False if absent or null.
  std::string text() const;
  std::vector<Field> items() const;
  Field member(const std::string& key) const;  ///< Absent if this is.
  Field for_layer(int layer) const;            ///< Of a list that has an item for each.

  /// "NAME is VALUE, `problem`"
  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  std::string name_;
  const nlohmann::json* value_;
};

class Config {
 public:
  /// Finds the decoder in `file`, and its family. `model_type` may be empty.
  Config(const nlohmann::json& file, std::string_view model_type);

  const Family& family() const { return *family_; }

  /// Whether the family is the caller's choice, and not what the file says.
  bool is_forced() const { return is_forced_; }

  /// The first of a key's spellings that the file has, or else that has a default.
  Field get(std::initializer_list<const char*> spellings) const;
  Field get(const char* key) const { return get({key}); }

  /// All that the file itself says of the decoder, by key.
  std::vector<std::pair<std::string, Field>> given() const;

  bool is_familys_key(const std::string& key) const { return defaults_.contains(key); }

  /// With what `per_layer_config` says of this layer.
  Config for_layer(int layer) const;

 private:
  void descend(const nlohmann::json& file);

  std::string prefix_;                     ///< "text_config.", if the decoder is nested.
  std::shared_ptr<nlohmann::json> given_;  ///< Shared with the layers, as it may be large.
  nlohmann::json defaults_;
  const Family* family_ = nullptr;
  bool is_forced_ = false;
};

}  // namespace attngen::model
