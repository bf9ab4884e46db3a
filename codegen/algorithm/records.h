// An array of a plan's records in global memory. An index may be a tile.
#pragma once

#include "codegen/builder/builder.h"
#include "codegen/plan/plan_records.h"

namespace attngen::codegen {

template <class Field>
struct Records {
  Expr load(Expr index, Field field) const {
    return base.builder().load(address(index, field), base.builder().getI32Type(), are_own);
  }

  void store(Expr index, std::initializer_list<std::pair<Field, Expr>> fields,
             Expr mask = {}) const {
    Builder& b = base.builder();
    for (const auto& [field, value] : fields) {
      b.store(b.fill(index.type(), value), address(index, field), mask);
    }
  }

  /// The last of the first `count` records whose field is at most `value`, or else 0. They ascend.
  Expr last_up_to(Field field, Expr count, Expr value) const {
    Builder& b = base.builder();
    Expr found = b.fill(value.type(), 0);
    b.loop_while([&] { return count > 1; }, {&found, &count},
                 [&] {
                   const Expr half = count / 2;
                   found = select(load(found + half, field) <= value, found + half, found);
                   count = count - half;
                 });
    return found;
  }

  static Expr offset_bytes(Expr index, Field field) {
    return wide(index) * kRecordBytes<Field> + 4 * static_cast<int>(field);
  }
  Expr address(Expr index, Field field) const { return base + offset_bytes(index, field); }

  Expr base;
  bool are_own = false;  ///< The kernel that reads them is the one that writes them.
};

}  // namespace attngen::codegen
