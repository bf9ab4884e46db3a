#include "codegen/plan/products.h"

#include <initializer_list>

namespace attngen::codegen {
namespace {

using layout::column_step;
using layout::Layout;
using layout::row_step;

constexpr int kWordBytes = 4;
constexpr int kWidestLoadBytes = 16;

/// The longest run from `least` on that needs no further padding, in elements.
int longest_run(const Layout& layout, int least, int most_bytes, int padded, int columns,
                int bits) {
  most_bytes = std::min(most_bytes, layout::copy_piece_bytes(columns * bits / 8));
  int run = least;
  while (2 * run * bits <= 8 * most_bytes && padded % (2 * run * layout.lanes_per_row()) == 0)
    run *= 2;
  return run;
}

/// A lane reads whole words or vectors, so it gets neighbouring columns where the instruction
/// expects distant ones. Renumbering the axis in both tiles that have it costs nothing.
void give_runs(int run, Layout& read, Layout& other) {
  if (run <= read.run_length()) return;
  const int columns = run * read.lanes_per_row();
  const std::vector<int> order = read.widened_to(columns).register_columns_first();
  for (Layout* layout : {&read, &other}) {
    *layout = layout->widened_to(columns).with_column_order(order);
  }
}

Layout with_columns_packed(const Layout& layout, int element_bytes) {
  return element_bytes == 1 ? layout.packing({column_step(1), column_step(2)})
                            : layout.packing({column_step(1)});
}

}  // namespace

HeldTypes::HeldTypes(const Problem& problem, bool widens_all)
    : queries(problem.packs_queries() ? problem.kv_type : problem.q_type),
      cache(problem.kv_type),
      // The two sources' scales differ, so each key looks its own up.
      scale(problem.is_indexed() && is_scaled(cache) ? KvScale::Token : problem.kv_scale),
      scales_weights(scale == KvScale::Token && problem.op != Op::Index),
      converts_keys(problem.has_block_scales()),
      converts_queries(problem.packs_queries()) {
  if (is_4_bit(cache)) {
    // Only bf16 has the range of a power of two as a scale.
    leaves_exponent = cache == DType::NVFP4;
    cache = leaves_exponent || queries == DType::F16 ? DType::F16 : DType::BF16;
  }
  // A lane converts 16 bytes at a time. Only K and V of their own are padded to whole runs.
  const int unit = problem.values_are_keys() || is_fp8(queries) ? kConvertedColumns : 16;
  if (problem.head_dim % unit != 0 || problem.stored_value_columns() % unit != 0) return;
  // Many warps read a key that is its own value twice, so it is widened once.
  if (is_8_bit(cache) && (widens_all || (problem.values_are_keys() && !is_fp8(queries)))) {
    converts_keys = leaves_exponent = true;
    cache = DType::F16;
  }
  if (is_fp8(queries) && widens_all) {
    converts_queries = true;
    queries = cache;
  }
}

bool turns_values(const Problem& problem, const HeldTypes& held, const Chip& chip) {
  return chip.widens_once && !problem.values_are_keys() && !problem.has_block_scales() &&
         size_bytes(held.cache) == 2;
}

Products::Products(const Problem& problem, const HeldTypes& held, const Chip& chip,
                   const Matrix& matrix, int warp_rows, bool from_shared)
    : query_type(matrix.factors == Factors::Fp8 ? held.queries : held.wide()),
      cache_type(is_fp8(query_type) ? held.cache : query_type),
      weight_type(in_fp8() ? chip.e4m3_encoding : query_type),
      swapped(problem.op == Op::Index || warp_rows % matrix.a.atom().row != 0 ||
              !matrix.c.has_lane_axes_of(matrix.a)),
      matrix_warps(matrix.warps) {
  const Layout& query_side = swapped ? matrix.b : matrix.a;
  const Layout& key_side = swapped ? matrix.a : matrix.b;
  const Layout sum = (swapped ? matrix.c.transposed() : matrix.c).sorted();
  // If the keys are numbered to suit it, a weight is needed in the lane that has its score.
  const std::vector<int> key_order =
      query_side.has_lane_axes_of(sum) ? query_side.lane_columns_as_in(sum) : std::vector<int>();
  layouts = {.query = query_side,
             .key = key_side,
             .scores = sum,
             .weights = query_side.with_column_order(key_order),
             .value = key_side.with_column_order(key_order).transposed(),
             .output = sum};

  const int bytes = size_bytes(held.cache);
  // Codes that go straight to the products are unpacked into any order of registers.
  const bool unpacks = held.converts_keys && !from_shared;
  const int bits = size_bits(unpacks ? problem.kv_type : held.cache);
  const int least_key_run = 8 * kWordBytes / (unpacks ? bits : size_bits(held.queries));
  depth = round_up(
      problem.head_dim,
      std::max(matrix.a.atom().column, unpacks ? least_key_run * layouts.key.lanes_per_row() : 1));
  give_runs(
      longest_run(layouts.key, least_key_run, from_shared ? chip.key_read_bytes : kWidestLoadBytes,
                  depth, problem.head_dim, bits),
      layouts.key, layouts.query);
  layouts.stored_query = with_columns_packed(layouts.query, size_bytes(held.queries));
  layouts.stored_key = with_columns_packed(layouts.key, bytes);

  const int lane_keys = layouts.value.atom().row / layouts.value.transposed().lanes_per_row();
  const bool transposes = from_shared && chip.transposed_read_bytes > 0 &&
                          lane_keys * bytes >= chip.transposed_read_bytes;
  // Without such reads, a lane reads words from several keys, and permutes their bytes.
  // Values that are turned on their way to shared memory load in those runs too.
  const int read_bits =
      from_shared && turns_values(problem, held, chip) ? size_bits(problem.kv_type) : bits;
  const int least_run =
      std::max(1, 8 * (transposes ? chip.transposed_unit_bytes : kWordBytes) / read_bits);
  width = round_up(problem.v_head_dim,
                   std::max(matrix.a.atom().row, least_run * layouts.value.lanes_per_row()));
  // In shared memory, the lanes of a 16-byte read would take two keys from the same banks.
  const int most_bytes = transposes ? 0 : from_shared ? 8 : kWidestLoadBytes;
  give_runs(longest_run(layouts.value, least_run, most_bytes, width, problem.v_head_dim, bits),
            layouts.value, layouts.output);
  layouts.output = layouts.output.sorted();
  layouts.stored_value = !transposes     ? with_columns_packed(layouts.value, bytes)
                         : least_run > 1 ? layouts.value.packing({column_step(1), row_step(1)})
                                         : layouts.value;
  if (unpacks) return;
  if (!is_8_bit(held.cache) || (in_fp8() && transposes)) {
    layouts.value = layouts.stored_value;
  } else if (in_fp8()) {
    // Half of the transposition. The product does the rest.
    layouts.value = layouts.value.packing({row_step(1), column_step(1)});
  }
}

}  // namespace attngen::codegen
