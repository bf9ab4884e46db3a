#include "codegen/algorithm/key_places.h"

namespace attngen::codegen {

namespace {

Expr table_of(const Cache& cache, Expr request, const ListSpan& list) {
  return cache.table.address + select(list.has_starts, 0, wide(request) * cache.table.row_stride) +
         wide(list.begin) * 4;
}

}  // namespace

KeyPlaces::KeyPlaces(const Kernel& kernel, const WorkItem& item)
    : kernel_(kernel), item_(item), first_slot_(kernel.b.i32(0)) {
  const Label label(kernel.b, "table");
  const auto& args = kernel.args;
  const Request& request = item.request;
  switch (kernel.problem.kv_layout) {
    case KvLayout::Indexed:
      first_extra_key_ = request.list.length() + request.least_key;
      extra_table_ =
          table_of(args.extra, request.index, request.extra_list) - wide(first_extra_key_) * 4;
      [[fallthrough]];
    case KvLayout::Paged:
      table_ = table_of(args.cache, request.index, request.list);
      if (request.least_key) table_ = table_ - wide(request.least_key) * 4;
      break;
    case KvLayout::Ring: {
      const int kept = kernel.problem.kept_slots;
      ring_slots_ = max(args.cache.capacity - kept, 1);
      turned_keys_ = uniform(max(request.kv_len - 1 - kept, 0) / ring_slots_ * ring_slots_);
      break;
    }
    default:
      first_slot_ = request.first_slot;
  }
}

Expr KeyPlaces::is_extra(Expr key) const {
  return extra_table_ ? item_.keys.nearest(key, 1) >= first_extra_key_ : Expr();
}

Expr KeyPlaces::page_of(Expr key, Expr source) const {
  if (!table_) return {};
  // A key that begins its page then stays one that does, which spares rounding its offset.
  key = item_.keys.nearest(key, std::max(kernel_.problem.page_size, 1));
  if (extra_table_) {
    return kernel_.b.load_i32(
        select(source ? source : key >= first_extra_key_, extra_table_, table_), key);
  }
  return kernel_.b.load_i32(table_, key / kernel_.problem.page_size);
}

Expr KeyPlaces::without_blanks(Expr seen, Expr page) const {
  return extra_table_ ? seen & (page >= 0) : seen;
}

Expr KeyPlaces::base(CacheTensor which) const {
  if (extra_table_) return kernel_.b.i64(0);
  const TensorParameter<Expr>& tensor = kernel_.args.cache.*which;
  const Expr base = row_address(tensor, first_slot_, item_.queries.kv_head);
  return has_capacity(kernel_.problem.kv_layout)
             ? base + wide(item_.request.index) * tensor.outer_stride
             : base;
}

Expr KeyPlaces::offset(CacheTensor which, Expr key, Expr page, Expr source) const {
  const TensorParameter<Expr>& tensor = kernel_.args.cache.*which;
  if (extra_table_) {
    const Expr row = page;
    const auto pick = [&](auto number) {
      return select(source ? source : key >= first_extra_key_, number(kernel_.args.extra),
                    number(kernel_.args.cache));
    };
    const auto of_tensor = [&](Expr TensorParameter<Expr>::* field) {
      return pick([&](const Cache& cache) { return cache.*which.*field; });
    };
    const Expr pages =
        narrow(wide(row) * wide(pick([](const Cache& cache) { return cache.page_factor; })) >>
               wide(pick([](const Cache& cache) { return cache.page_shift; })));
    return pick([&](const Cache& cache) {
             return row_address(cache.*which, kernel_.b.i32(0), item_.queries.kv_head);
           }) +
           wide(row) * of_tensor(&TensorParameter<Expr>::row_stride) +
           wide(pages) * wide(narrow(of_tensor(&TensorParameter<Expr>::outer_stride)));
  }
  if (table_) {
    // Each lane finds its own scale, and a stride of 32 bits makes that one multiplication.
    const bool is_scale = which != &Cache::k && which != &Cache::v && which != &Cache::k_rope;
    return wide(page) * (is_scale ? wide(narrow(tensor.outer_stride)) : tensor.outer_stride) +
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
  if (table_) return {key % kernel_.problem.page_size, head, page};
  return {first_slot_ + key, head,
          has_capacity(kernel_.problem.kv_layout) ? item_.request.index : 0};
}

}  // namespace attngen::codegen
