// The keys of a spec: one table says how each is read, printed and limited.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "attngen/spec.h"

namespace attngen::spec_text {

struct Key {
  std::string_view name;
  /// Sets the field from text. Throws InvalidArgument for a value that the key cannot take.
  void (*read)(Spec& spec, std::string_view name, std::string_view text);
  /// The field as text, or nothing if it is as in `Spec{}`.
  std::string (*print)(const Spec& spec);
  /// Throws InvalidArgument if the field is set, and outside its limits.
  void (*check)(const Spec& spec, std::string_view name);
  bool (*same)(const Spec& a, const Spec& b);
  SpecKey (*describe)(std::string_view name);
};

std::span<const Key> keys();

std::string_view to_string(KvScale scale);
std::string_view to_string(KvFormat format);

}  // namespace attngen::spec_text
