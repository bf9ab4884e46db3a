// The names in scope while a kernel is decoded, and the layout of its register file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

struct Symbol {
  std::optional<Space> space;  // None for a register.
  std::uint64_t address = 0;
  Storage storage = Storage::kWord;
  Slot slot = 0;
  bool read_only = false;
};

class Symbols {
 public:
  explicit Symbols(Kernel& kernel) : kernel_(kernel) {}

  void open_scope() { scopes_.emplace_back(); }
  void close_scope() { scopes_.pop_back(); }

  void define(std::string_view name, const Symbol& symbol);
  // With a range, this declares `name0` up to but without `name<range>`.
  void declare_registers(std::string_view name, std::uint32_t range, Storage storage);
  std::optional<Symbol> find(std::string_view name);

  Slot new_register(Storage storage);
  Slot constant(Storage storage, std::uint64_t bits);
  Slot always() { return constant(Storage::kPredicate, kAllLanes); }
  // The flag of `add.cc` and its relatives.
  Slot carry();

 private:
  struct Range {
    std::uint32_t count;
    Storage storage;
  };
  struct Names {
    std::unordered_map<std::string_view, Symbol> symbols;
    std::unordered_map<std::string_view, Range> ranges;
  };

  std::optional<Symbol> find_in(Names& scope, std::string_view name);

  Kernel& kernel_;
  std::vector<Names> scopes_;
  std::map<std::pair<Storage, std::uint64_t>, Slot> constants_;
  std::optional<Slot> carry_;
  Slot next_predicate_ = 0;
};

}  // namespace attngen::sim::ptx
