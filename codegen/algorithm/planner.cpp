// The line of plan_records.h is cut into one stretch for each block and round. Rounds take the line
// section by section, so that the blocks that run together share keys in L2. Their cuts fall
// between items, and each makes up for the last one's rounding. The last round's are exact.
#include "codegen/algorithm/planner.h"

#include "codegen/algorithm/records.h"
#include "codegen/algorithm/request.h"

namespace attngen::codegen {
namespace {

/// Costs are capped so that the line stays below this.
constexpr int kLongestLine = 1 << 30;
/// In steps: what cutting items adds to the busiest block, with the joining of their parts.
constexpr int kCuttingCost = 2 * kItemCost;
/// A second block on an SM must have so many steps to repay its start.
constexpr int kLeastCrowdedShare = 4;

/// A row for each warp.
SharedRegion scratch_region() { return SharedRegion::padded("warp_buffer", 0, kPlanWarps, 1, 4); }

/// A point of the line, by what lies there.
struct Cut {
  Expr position, item, request, number, step, item_start, item_end;
};

/// A request's units, on the line of one head.
struct Span {
  /// From that line to the whole.
  Expr shift(int heads, Expr head) const { return start * (heads - 1) + head * length; }

  Expr request, first_unit, pieces, start, length;
};

class Planner {
 public:
  explicit Planner(const Kernel& kernel)
      : kernel_(kernel),
        b_(kernel.b),
        plan_(kernel.plan),
        heads_(kernel.problem.kv_heads),
        is_short_(b_.block() > 0),
        stretches_{own(&Share::stretches), true},
        requests_{own(&Share::requests), true},
        units_{own(&Share::units), true},
        cuts_{own(&Share::cuts), true},
        headers_{own(&Share::headers), true} {}

  void run() {
    clear();
    find_prefix();
    count_units();
    b_.when(unit_count_ > 0, {}, [&] {
      measure_units();
      link_requests();
      choose_blocks_and_rounds();
      Expr base = b_.i32(0);
      b_.loop(0, rounds_, 1, {&base}, [&](Expr round) {
        place_cuts(round, base);
        write_stretches(round);
        base = cuts_.load(blocks_, CutField::Position);
        publish();
      });
    });
  }

 private:
  using Share = ShareParameters<Expr, Expr>;

  Expr own(Expr Share::* field) const {
    const auto& args = kernel_.args;
    return plan_.short_tiles ? select(is_short_, args.short_share.*field, args.share.*field)
                             : args.share.*field;
  }
  Expr own(int Tiles::* field) const {
    return plan_.short_tiles ? select(is_short_, *plan_.short_tiles.*field, plan_.tiles.*field)
                             : b_.i32(plan_.tiles.*field);
  }

  /// Lets the block read what it has written.
  void publish() const {
    b_.wait(0);
    b_.barrier(tile::Scope::Block);
  }

  TileType lanes_type() const {
    return {{plan_.lanes, 1}, b_.getI32Type(), Layout::row_major(1, 1, plan_.lanes)};
  }

  /// The block's lanes take one index each. Those past the end repeat the last.
  void for_each(Expr count, const Variables& variables,
                llvm::function_ref<void(Expr index, Expr exists)> body) const {
    const int lanes = plan_.lanes;
    const Expr lane = b_.warp() * lanes + b_.row_numbers(lanes_type());
    b_.loop(0, count, kPlanWarps * lanes, variables,
            [&](Expr first) { body(min(first + lane, count - 1), first + lane < count); });
  }

  /// Each warp gives a number, and gets those of all warps.
  std::array<Expr, kPlanWarps> exchange(Expr number) const {
    const Expr buffer = b_.view(scratch_region(), b_.getI32Type());
    b_.store_shared(number, buffer, b_.warp());
    b_.barrier(tile::Scope::Block);
    std::array<Expr, kPlanWarps> all;
    for (int warp = 0; warp < kPlanWarps; ++warp)
      all[warp] = b_.load_shared(buffer, warp, 0, {1, 1}, {});
    b_.barrier(tile::Scope::Block);
    return all;
  }

  /// For each lane, `sum` and the earlier lanes' amounts. Adds all of them to `sum`.
  Expr starts(Expr amounts, Expr& sum) const {
    Expr before = sum;
    for (auto [warp, amount] : llvm::enumerate(exchange(total(amounts)))) {
      sum = sum + amount;
      before = select(warp < b_.warp(), sum, before);
    }
    return before + prefix_sums(amounts) - amounts;
  }

  void clear() const {
    for_each(own(&Share::blocks), {}, [&](Expr block, Expr /*exists*/) {
      stretches_.store(block, {{StretchField::Items, 0}, {StretchField::HasMore, 0}});
    });
    if (!plan_.splits()) return;
    for_each(
        own(plan_.has_fixed_parts() ? &Share::most_units : &Share::blocks), {},
        [&](Expr index, Expr /*exists*/) { headers_.store(index, {{HeaderField::Parts, 0}}); });
  }

  Expr steps_of_tile(const Request& request, Expr tile) const {
    const Expr rows = own(&Tiles::query_tile);
    return request.keys_of_rows(tile * rows, rows, own(&Tiles::key_tile)).steps();
  }

  /// It ends before any request's queries, and within the first request, whose table has it.
  void find_prefix() {
    prefix_keys_ = b_.i32(0);
    if (!kernel_.problem.shared_prefix) return;
    const auto& args = kernel_.args;
    const Expr given = max(b_.load_i32(args.shared_prefix_len, b_.i32(0)), 0);
    Expr excess = b_.fill(lanes_type(), 0);
    for_each(args.requests, {&excess}, [&](Expr index, Expr /*exists*/) {
      const Request request(kernel_, index, prefix_keys_, Loads(kernel_));
      const Expr counts = (request.q_len > 0) | equal(index, 0);
      excess = max(excess, select(counts, given - max(request.kv_len - request.q_len, 0), 0));
    });
    Expr keys = select(args.requests > 0, given, 0);
    for (const Expr& amount : exchange(maximum(excess))) keys = min(keys, given - amount);
    prefix_keys_ = keys - keys % kernel_.problem.page_size;
    b_.when(equal(b_.block() + b_.warp(), 0), {}, [&] {
      Records<PrefixField>{args.prefix}.store(
          b_.i32(0), {{PrefixField::FirstToken, b_.load_i32(args.q_start, b_.i32(0))},
                      {PrefixField::EndToken, b_.load_i32(args.q_start, args.requests)},
                      {PrefixField::Keys, prefix_keys_}});
    });
  }

  void count_units() {
    const Expr most = own(&Share::most_units);
    unit_count_ = b_.i32(0);
    for_each(kernel_.args.requests, {&unit_count_}, [&](Expr index, Expr exists) {
      const Request request(kernel_, index, prefix_keys_, Loads(kernel_));
      const Expr tiles = min(divide_up(max(request.rows, 0), own(&Tiles::query_tile)),
                             min(own(&Tiles::most_tiles), most));
      Expr parts = b_.i32(1);
      if (plan_.has_fixed_parts()) {
        // The last tile's steps stand for those of the others.
        const int least = plan_.policy == WorkPolicy::SplitAll ? 1 : plan_.invariant_part_steps();
        parts =
            max(min(steps_of_tile(request, max(tiles - 1, 0)) / least, own(&Share::most_parts)), 1);
      }
      const Expr is_long = (request.rows > kernel_.args.short_rows) &
                           (max(request.q_len, request.kv_len) > kernel_.args.short_len);
      const Expr pieces = select(exists & (is_long ^ is_short_), tiles * parts, 0);
      // Lengths beyond the limits lose tiles, but overrun nothing.
      const Expr first = min(starts(pieces, unit_count_), most);
      unit_count_ = min(unit_count_, most);
      requests_.store(index,
                      {{RequestField::FirstUnit, first},
                       {RequestField::Pieces, min(pieces, most - first)},
                       {RequestField::Parts, select(pieces <= most - first, parts, 1)},
                       {RequestField::FirstToken, request.first_token},
                       {RequestField::QLen, request.q_len}},
                      exists);
    });
    publish();
  }

  void write_header(Expr index, Expr mask, Expr request, Expr tile, Expr head,
                    std::initializer_list<std::pair<HeaderField, Expr>> parts) const {
    const Expr first_row = tile * own(&Tiles::query_tile);
    const Expr rows = requests_.load(request, RequestField::QLen) * kernel_.problem.group();
    headers_.store(index, parts, mask);
    headers_.store(index,
                   {{HeaderField::FirstToken, requests_.load(request, RequestField::FirstToken)},
                    {HeaderField::FirstRow, first_row},
                    {HeaderField::RowCount, min(rows - first_row, own(&Tiles::part_rows))},
                    {HeaderField::KvHead, head}},
                   mask);
  }

  void measure_units() {
    const bool has_rounds = plan_.tiles.most_rounds > 1;
    const Expr most_cost = kLongestLine / (unit_count_ * heads_);
    Expr length = b_.i32(0), longest = b_.fill(lanes_type(), 0), shared_steps = longest;
    for_each(unit_count_, {&length, &longest, &shared_steps}, [&](Expr unit, Expr exists) {
      const Expr index = requests_.last_up_to(RequestField::FirstUnit, kernel_.args.requests, unit);
      const Expr piece = unit - requests_.load(index, RequestField::FirstUnit);
      const Expr pieces = requests_.load(index, RequestField::Pieces);
      const Expr parts =
          plan_.has_fixed_parts() ? requests_.load(index, RequestField::Parts) : b_.i32(1);
      const Expr tile = (pieces - 1 - piece) / parts;
      const Expr steps =
          max(divide_up(steps_of_tile(Request(kernel_, index, prefix_keys_, Loads(kernel_)), tile),
                        parts),
              1);
      const Expr cost = select(exists, min(steps + kItemCost, most_cost), 0);
      units_.store(unit, {{UnitField::Request, index}, {UnitField::Start, starts(cost, length)}},
                   exists);
      longest = max(longest, cost);
      shared_steps = shared_steps + select((piece < parts) & (pieces > parts), cost, 0);
      if (!plan_.has_fixed_parts()) return;
      const Expr stride = own(&Tiles::part_rows) * heads_;
      const Expr first_row = (unit - piece % parts) * stride;
      write_header(unit, piece % parts > 0, index, tile, 0,
                   {{HeaderField::Parts, parts},
                    {HeaderField::Sharer, piece % parts - 1},
                    {HeaderField::FirstPartRow, first_row},
                    {HeaderField::SecondPartRow, first_row + stride},
                    {HeaderField::PartStride, stride}});
    });
    units_.store(unit_count_, {{UnitField::Request, 0}, {UnitField::Start, length}});
    length_ = length * heads_;
    longest_ = shared_steps_ = b_.i32(1);
    for (const Expr& cost : exchange(maximum(longest))) longest_ = max(longest_, cost);
    if (has_rounds) {
      for (const Expr& steps : exchange(total(shared_steps)))
        shared_steps_ = shared_steps_ + steps * heads_;
    }
    publish();
  }

  void link_requests() const {
    for_each(kernel_.args.requests, {}, [&](Expr index, Expr exists) {
      const Expr end = requests_.load(index, RequestField::FirstUnit) +
                       requests_.load(index, RequestField::Pieces);
      requests_.store(index, {{RequestField::Next, units_.load(end, UnitField::Request)}}, exists);
    });
  }

  /// Few steps go to few blocks, and a second block on each SM comes only when all get one.
  void choose_blocks_and_rounds() {
    const Expr sms = kernel_.args.sms;
    const Expr items = unit_count_ * heads_;
    const Expr steps = max(length_ - items * kItemCost, 0);
    const Expr least = own(&Tiles::least_share);
    const Expr paying =
        max(min(steps / least, sms), steps / max(least, kLeastCrowdedShare) / sms * sms);
    blocks_ = min(max(select(may_cut(), paying, 0), items), own(&Share::blocks));
    // With a round's share no less than any item, the cuts of a round stay in order.
    rounds_ =
        max(min(min(divide_up(shared_steps_, own(&Tiles::round_steps)), own(&Tiles::most_rounds)),
                length_ / blocks_ / longest_),
            1);
    deals_evenly_ =
        equal(rounds_, 1) & (longest_ <= (length_ / blocks_ + select(may_cut(), kCuttingCost, 0)) /
                                             divide_up(items, blocks_));
    blocks_ = select(deals_evenly_, min(blocks_, items), blocks_);
  }

  /// Where an item begins, or the line ends.
  Expr start_of_item(Expr item) const {
    const Expr inside = min(item, unit_count_ * heads_ - 1);
    const Span span = span_of(inside / heads_);
    const Expr number = inside - span.first_unit * heads_;
    return select(item > inside, length_,
                  start_of(span.first_unit + number % span.pieces) +
                      span.shift(heads_, number / span.pieces));
  }

  Expr start_of(Expr unit) const { return units_.load(unit, UnitField::Start); }

  Span span_of(Expr unit) const {
    const Expr request = units_.load(unit, UnitField::Request);
    const Expr first_unit = requests_.load(request, RequestField::FirstUnit);
    const Expr pieces = requests_.load(request, RequestField::Pieces);
    const Expr start = start_of(first_unit);
    return {request, first_unit, pieces, start, start_of(first_unit + pieces) - start};
  }

  Expr may_cut() const {
    return own(&Share::most_parts) > (plan_.policy == WorkPolicy::Cut ? 1 : kLongestLine);
  }

  /// The nearest place where the line may be cut.
  Cut cut_near(Expr wanted, Expr may_split) const {
    const Expr inside = min(wanted, length_ - 1);
    Expr unit = units_.last_up_to(UnitField::Start, unit_count_, inside / heads_);
    const Span span = span_of(unit);
    const Expr head = (inside - span.start * heads_) / span.length;
    const Expr shift = span.shift(heads_, head);
    if (plan_.tiles.most_tiles > 1 || plan_.has_fixed_parts()) {
      unit = units_.last_up_to(UnitField::Start, unit_count_, inside - shift);
    }
    const Expr start = start_of(unit) + shift;
    const Expr end = start_of(unit + 1) + shift;

    const Expr step = wanted - start - kItemCost;
    const Expr splits = may_split & (step > 0) & (wanted < end);
    const Expr passes = select(may_split, wanted >= end, end - wanted <= wanted - start);
    const Expr number = head * span.pieces + (unit - span.first_unit) + select(passes, 1, 0);
    const Expr leaves = equal(number, span.pieces * heads_);
    return {select(splits, wanted, select(passes, end, start)),
            span.first_unit * heads_ + number,
            select(leaves, units_.load(span.first_unit + span.pieces, UnitField::Request),
                   span.request),
            select(leaves, 0, number),
            select(splits, step, 0),
            start,
            end};
  }

  void place_cuts(Expr round, Expr base) const {
    const Expr is_last = equal(round + 1, rounds_);
    // Every block starts an item, so the line's first start is no reason to give one less.
    const Expr lead = select(equal(rounds_, 1) & may_cut(), kItemCost, b_.i32(0));
    const Expr dealt = select(is_last, length_ - lead, length_ / rounds_ * (round + 1));
    for_each(blocks_ + 1, {}, [&](Expr place, Expr exists) {
      const Expr given = select(round > 0, cuts_.load(place, CutField::Given), 0);
      const Expr due = dealt / blocks_ * place + dealt % blocks_ * place / blocks_;
      const Expr items = unit_count_ * heads_;
      Expr wanted = base + lead + due - given;
      b_.when(deals_evenly_, {&wanted}, [&] {
        wanted = start_of_item(items / blocks_ * place + min(place, items % blocks_));
      });
      // A lane past the end may have read what another warp has just written.
      const Cut cut = cut_near(select(exists, wanted, 0), is_last & may_cut());
      cuts_.store(place,
                  {{CutField::Position, cut.position},
                   {CutField::Given, given + cut.position - base},
                   {CutField::Item, cut.item},
                   {CutField::Request, cut.request},
                   {CutField::Number, cut.number},
                   {CutField::Step, cut.step},
                   {CutField::ItemStart, cut.item_start},
                   {CutField::ItemEnd, cut.item_end}},
                  exists);
    });
    publish();
  }

  void write_stretches(Expr round) const {
    const int dies = kernel_.tiling.chip.dies;
    Expr headers = b_.i32(0);
    for_each(blocks_, {&headers}, [&](Expr block, Expr exists) {
      // Neighbours on the line share keys, so they go to one die.
      const Expr place =
          block % dies * (blocks_ / dies) + min(block % dies, blocks_ % dies) + block / dies;
      const auto first = [&](CutField field) { return cuts_.load(place, field); };
      const Expr end_step = cuts_.load(place + 1, CutField::Step);
      const Expr items =
          cuts_.load(place + 1, CutField::Item) - first(CutField::Item) + min(end_step, 1);
      stretches_.store(round * own(&Share::blocks) + block,
                       {{StretchField::Request, first(CutField::Request)},
                        {StretchField::Number, first(CutField::Number)},
                        {StretchField::Items, items},
                        {StretchField::FirstStep, first(CutField::Step)},
                        {StretchField::EndStep, end_step},
                        {StretchField::Place, place},
                        {StretchField::HasMore, rounds_ - 1 - round}});
      if (plan_.policy != WorkPolicy::Cut) return;
      const Expr splits = exists & (first(CutField::Step) > 0);
      // With no gaps among the headers, the combining kernel's busy blocks spread evenly.
      const Expr header = starts(select(splits, 1, 0), headers);
      b_.when(any(splits), {}, [&] { describe_split_item(header, place, splits); });
    });
  }

  /// Its first part ends the stretch before its first cut, and each cut begins another.
  void describe_split_item(Expr header, Expr place, Expr splits) const {
    const auto last_cut_up_to = [&](Expr position) {
      return cuts_.last_up_to(CutField::Position, blocks_, position);
    };
    const Expr before = last_cut_up_to(cuts_.load(place, CutField::ItemStart));
    const Expr last = last_cut_up_to(cuts_.load(place, CutField::ItemEnd) - 1);
    const Expr request = cuts_.load(place, CutField::Request);
    const Expr number = cuts_.load(place, CutField::Number);
    const Expr pieces = max(requests_.load(request, RequestField::Pieces), 1);
    const Expr rows = own(&Tiles::part_rows);
    write_header(header, splits, request, pieces - 1 - number % pieces, number / pieces,
                 {{HeaderField::Parts, last - before + 1},
                  {HeaderField::Sharer, place - before - 1},
                  {HeaderField::FirstPartRow,
                   own(&Share::first_part_row) + (own(&Share::blocks) + before) * rows},
                  {HeaderField::SecondPartRow, own(&Share::first_part_row) + (before + 1) * rows},
                  {HeaderField::PartStride, rows}});
  }

  const Kernel& kernel_;
  Builder& b_;
  const WorkPlan& plan_;
  int heads_;
  Expr is_short_;
  Records<StretchField> stretches_;
  Records<RequestField> requests_;
  Records<UnitField> units_;
  Records<CutField> cuts_;
  Records<HeaderField> headers_;
  Expr prefix_keys_;
  Expr unit_count_;
  Expr length_, longest_;  ///< Of the line, and of an item.
  Expr shared_steps_;      ///< Of keys that several query tiles read.
  Expr blocks_, rounds_;
  Expr deals_evenly_;  ///< Whether blocks get whole items, as many each.
};

}  // namespace

int plan_shared_bytes() { return scratch_region().end_bytes(); }

void write_plan(const Kernel& kernel) {
  const Label label(kernel.b, "plan");
  Planner(kernel).run();
}

}  // namespace attngen::codegen
