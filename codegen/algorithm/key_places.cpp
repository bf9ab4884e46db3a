#include "codegen/algorithm/key_places.h"

namespace attngen::codegen {

KeyPlaces::KeyPlaces(const Kernel& kernel, const WorkItem& item)
    : kernel_(kernel), item_(item), first_slot_(kernel.b.i32(0)) {
  Builder& b = kernel.b;
  const auto& args = kernel.args;
  const auto start = [&] { first_slot_ = b.load_i32(args.kv_start, item.request); };
  switch (kernel.problem.kv_layout) {
    case KvLayout::Paged: {
      Expr offset = wide(item.request) * args.page_table.row_stride;
      b.when(~equal(args.page_start, 0), {&offset},
             [&] { offset = wide(b.load_i32(args.page_start, item.request)) * 4; });
      page_table_ = args.page_table.address + offset;
      break;
    }
    case KvLayout::Dense:
      b.when(~equal(args.kv_start, 0), {&first_slot_}, start);
      break;
    case KvLayout::Ring: {
      const int kept = kernel.problem.kept_slots;
      ring_slots_ = max(args.capacity - kept, 1);
      turned_keys_ = uniform(max(item.kv_len - 1 - kept, 0) / ring_slots_ * ring_slots_);
      break;
    }
    default:
      start();
  }
}

Expr KeyPlaces::page_of(Expr key) const {
  if (!page_table_) return {};
  return kernel_.b.load_i32(page_table_, item_.keys.nearest(key) / kernel_.problem.page_size);
}

Expr KeyPlaces::base(const TensorParameter<Expr>& tensor) const {
  const Expr base = row_address(tensor, first_slot_, item_.queries.kv_head);
  return has_capacity(kernel_.problem.kv_layout) ? base + wide(item_.request) * tensor.outer_stride
                                                 : base;
}

Expr KeyPlaces::offset(const TensorParameter<Expr>& tensor, Expr key, Expr page) const {
  if (page_table_) {
    return wide(page) * tensor.outer_stride +
           wide(key % kernel_.problem.page_size) * tensor.row_stride;
  }
  if (ring_slots_) {
    // A visible key is of this turn or the last, which spares each key a division.
    const int kept = kernel_.problem.kept_slots;
    const Expr slot = key - turned_keys_;
    const Expr wrapped = select(slot < kept, slot + ring_slots_, slot);
    key = kept > 0 ? select(key < kept, key, wrapped) : wrapped;
  }
  return wide(key) * tensor.row_stride;
}

std::array<Expr, 3> KeyPlaces::coordinates(Expr key, Expr page) const {
  const Expr head = item_.queries.kv_head;
  if (page_table_) return {key % kernel_.problem.page_size, head, page};
  return {first_slot_ + key, head, has_capacity(kernel_.problem.kv_layout) ? item_.request : 0};
}

}  // namespace attngen::codegen
