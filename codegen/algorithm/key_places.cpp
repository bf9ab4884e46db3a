#include "codegen/algorithm/key_places.h"

namespace attngen::codegen {

namespace {

Expr table_of(const Cache& cache, Expr request) {
  Builder& b = request.builder();
  Expr offset = wide(request) * cache.table.row_stride;
  b.when(~equal(cache.table_start, 0), {&offset},
         [&] { offset = wide(b.load_i32(cache.table_start, request)) * 4; });
  return cache.table.address + offset;
}

}  // namespace

Expr overruns_its_place(const Kernel& kernel, Expr request, Expr kv_len) {
  Builder& b = kernel.b;
  const auto& args = kernel.args;
  const KvLayout layout = kernel.problem.kv_layout;
  Expr overruns = b.fill({.element = b.getI1Type()}, 0);
  if (layout == KvLayout::Paged) {
    b.when(~equal(args.cache.table_start, 0), {&overruns}, [&] {
      const Expr last_page = (kv_len - 1) / kernel.problem.page_size;
      overruns = last_page >= list_length(args.cache, request);
    });
  } else if (layout == KvLayout::Ragged || layout == KvLayout::Dense) {
    b.when(~equal(args.kv_start, 0), {&overruns}, [&] {
      const Expr start = b.load_i32(args.kv_start, request);
      const Expr rows = layout == KvLayout::Dense ? args.cache.capacity : args.pool_rows;
      overruns = (start < 0) | (start > rows - kv_len);
    });
  }
  return overruns & (kv_len > 0);
}

KeyPlaces::KeyPlaces(const Kernel& kernel, const WorkItem& item)
    : kernel_(kernel), item_(item), first_slot_(kernel.b.i32(0)) {
  Builder& b = kernel.b;
  const Label label(b, "table");
  const auto& args = kernel.args;
  const auto start = [&] { first_slot_ = b.load_i32(args.kv_start, item.request); };
  switch (kernel.problem.kv_layout) {
    case KvLayout::Paged:
      table_ = table_of(args.cache, item.request);
      break;
    case KvLayout::Indexed:
      table_ = table_of(args.cache, item.request);
      first_extra_key_ = list_length(args.cache, item.request);
      extra_table_ = table_of(args.extra, item.request) - wide(first_extra_key_) * 4;
      break;
    case KvLayout::Dense:
      b.when(~equal(args.kv_start, 0), {&first_slot_}, start);
      break;
    case KvLayout::Ring: {
      const int kept = kernel.problem.kept_slots;
      ring_slots_ = max(args.cache.capacity - kept, 1);
      turned_keys_ = uniform(max(item.kv_len - 1 - kept, 0) / ring_slots_ * ring_slots_);
      break;
    }
    default:
      start();
  }
}

Expr KeyPlaces::page_of(Expr key) const {
  if (!table_) return {};
  // A key that begins its page then stays one that does, which spares rounding its offset.
  key = item_.keys.nearest(key, std::max(kernel_.problem.page_size, 1));
  if (extra_table_)
    return kernel_.b.load_i32(select(key < first_extra_key_, table_, extra_table_), key);
  return kernel_.b.load_i32(table_, key / kernel_.problem.page_size);
}

Expr KeyPlaces::without_blanks(Expr seen, Expr page) const {
  return extra_table_ ? seen & (page >= 0) : seen;
}

Expr KeyPlaces::base(CacheTensor which) const {
  if (extra_table_) return kernel_.b.i64(0);
  const TensorParameter<Expr>& tensor = kernel_.args.cache.*which;
  const Expr base = row_address(tensor, first_slot_, item_.queries.kv_head);
  return has_capacity(kernel_.problem.kv_layout) ? base + wide(item_.request) * tensor.outer_stride
                                                 : base;
}

Expr KeyPlaces::offset(CacheTensor which, Expr key, Expr page) const {
  const TensorParameter<Expr>& tensor = kernel_.args.cache.*which;
  if (extra_table_) {
    const Expr head = item_.queries.kv_head;
    return select(key < first_extra_key_, row_address(tensor, page, head),
                  row_address(kernel_.args.extra.*which, page, head));
  }
  if (table_) {
    // Each lane finds its own scale, and a stride of 32 bits makes that one multiplication.
    const bool is_scale = which == &Cache::k_scale || which == &Cache::v_scale;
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
  return {first_slot_ + key, head, has_capacity(kernel_.problem.kv_layout) ? item_.request : 0};
}

}  // namespace attngen::codegen
