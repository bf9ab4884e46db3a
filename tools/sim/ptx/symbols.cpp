#include "tools/sim/ptx/symbols.h"

#include <charconv>

#include "tools/sim/ptx/special_registers.h"

namespace attngen::sim::ptx {

void Symbols::define(std::string_view name, const Symbol& symbol) {
  scopes_.back().symbols[name] = symbol;
}

void Symbols::declare_registers(std::string_view name, std::uint32_t range, Storage storage) {
  if (range == 0) {
    define(name, {.storage = storage, .slot = new_register(storage)});
  } else {
    scopes_.back().ranges[name] = {range, storage};
  }
}

// A register of a range gets its slot at its first use, so unused ones cost nothing.
std::optional<Symbol> Symbols::find_in(Names& scope, std::string_view name) {
  if (const auto known = scope.symbols.find(name); known != scope.symbols.end()) {
    return known->second;
  }
  const std::size_t stem = name.find_last_not_of("0123456789") + 1;
  const auto range = scope.ranges.find(name.substr(0, stem));
  std::uint32_t index = 0;
  if (range == scope.ranges.end() ||
      std::from_chars(name.begin() + stem, name.end(), index).ec != std::errc() ||
      index >= range->second.count) {
    return std::nullopt;
  }
  const Storage storage = range->second.storage;
  return scope.symbols[name] = {.storage = storage, .slot = new_register(storage)};
}

std::optional<Symbol> Symbols::find(std::string_view name) {
  for (std::size_t depth = scopes_.size(); depth-- > 0;) {
    if (const std::optional<Symbol> symbol = find_in(scopes_[depth], name)) return symbol;
  }
  std::optional<SpecialRegister> special = find_special_register(name);
  if (!special) return std::nullopt;
  special->slot = new_register(Storage::kWord);
  kernel_.special_registers.push_back(*special);
  return scopes_.front().symbols[name] = {.slot = special->slot, .read_only = true};
}

Slot Symbols::new_register(Storage storage) {
  if (storage == Storage::kPredicate) {
    // Predicates are packed into the room of a word register, which keeps the others aligned.
    if (next_predicate_ % kWarpSize == 0) {
      next_predicate_ = kernel_.register_words;
      kernel_.register_words += kWarpSize;
    }
    return next_predicate_++;
  }
  const Slot slot = kernel_.register_words;
  kernel_.register_words += storage == Storage::kDouble ? 2 * kWarpSize : kWarpSize;
  kernel_.registers.emplace_back(slot, storage);
  return slot;
}

Slot Symbols::constant(Storage storage, std::uint64_t bits) {
  const auto [entry, is_new] = constants_.try_emplace({storage, bits});
  if (is_new) {
    entry->second = new_register(storage);
    kernel_.constants.push_back({entry->second, storage, bits});
  }
  return entry->second;
}

Slot Symbols::carry() {
  if (!carry_) carry_ = new_register(Storage::kPredicate);
  return *carry_;
}

}  // namespace attngen::sim::ptx
