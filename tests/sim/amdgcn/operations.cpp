#include "tests/sim/amdgcn/operations.h"

namespace attngen::sim_test {
namespace {

#define ATTNGEN_INLINE [[gnu::always_inline]] inline

template <class T, int kCount>
using Vector [[gnu::vector_size(sizeof(T) * kCount)]] = T;

class Results {
 public:
  explicit Results(Word* first) : first_(first), next_(first) {}

  int count() const { return next_ - first_; }
  template <class... T>
  ATTNGEN_INLINE void add(T... values) {
    (add_one(values), ...);
  }

 private:
  template <class T>
  ATTNGEN_INLINE void add_one(T value) {
    if constexpr (requires { value[0]; }) {
      for (unsigned index = 0; index < sizeof(value) / sizeof(value[0]); ++index)
        add_one(value[index]);
    } else {
      Word bits = 0;
      __builtin_memcpy(&bits, &value, sizeof(value));
      *next_++ = value == value ? bits : ~Word{0};  // NOLINT(misc-redundant-expression): NaN.
    }
  }

  Word* first_;
  Word* next_;
};

template <class T>
ATTNGEN_INLINE T as(Word bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof(value));
  return value;
}

template <class T>
ATTNGEN_INLINE T min(T a, T b) {
  return a < b ? a : b;
}

template <class T>
ATTNGEN_INLINE T max(T a, T b) {
  return a > b ? a : b;
}

template <class T>
ATTNGEN_INLINE void integers(Results& out, T a, T b, T c) {
  const auto x = static_cast<Word>(+a);
  const auto y = static_cast<Word>(+b);
  const int shift = y % (8 * sizeof(T));
  const T divisor = b == 0 || b == T(-1) ? 3 : b;
  T product = 0;
  const bool overflows = __builtin_mul_overflow(a, b, &product);
  const T sum = __builtin_elementwise_add_sat(Vector<T, 1>{a}, Vector<T, 1>{b})[0];
  const T difference = __builtin_elementwise_sub_sat(Vector<T, 1>{a}, Vector<T, 1>{b})[0];
  out.add(T(x + y + c), T(x - y), T(x * y + c), T(a / divisor), T(a % divisor), T(a / 7), sum,
          difference, product, overflows, T(x << shift), T(a >> shift), T((x << 3) + c),
          T((a & b) | (~a & c)), T(~(a ^ b) & c), T(a | ~b), min(min(a, b), c), max(max(a, b), c),
          min(max(a, T(3)), T(100)), T(a >> 2 & 15), a < b ? c : T(-x), a >= c || b == 5);
}

ATTNGEN_INLINE void bit_tricks(Results& out, Word a, Word b) {
  const unsigned x = a;
  const unsigned y = b;
  out.add(__builtin_popcount(x), __builtin_popcountl(a), __builtin_clzg(x, 32),
          __builtin_clzg(a, 64), __builtin_ctzg(x, 32), __builtin_ctzg(a, 64), __builtin_clrsb(x),
          __builtin_bitreverse32(x), __builtin_bitreverse64(a), __builtin_bswap32(x),
          __builtin_rotateleft32(x, y), __builtin_rotateright64(a, b),
          (x & 0xFFFFFF) * (y & 0xFFFFFF) + x, long{int(x << 8) >> 8} * (int(y << 8) >> 8),
          long{int(x)} * int(y) + b, Word{x} * y + b, (x & 0xFFFF) | y << 16,
          x >> 16 | (y & 0xFFFF0000), x | 1U << y % 32, (x >> y % 32 & 1) != 0, x + 0x1234,
          y * 0x321, x<0x9000, int(y)> - 0x7000, a + 0xFFFFFFF0, a & 0x80000000,
          Word(static_cast<unsigned __int128>(a) * b >> 64));
}

template <class T>
ATTNGEN_INLINE void integer_vectors(Results& out, T a, T b) {
  out.add(a * b + a, a - b, a >> (b & 7), __builtin_elementwise_min(a, b),
          __builtin_elementwise_add_sat(a, b), __builtin_shufflevector(a, b, 1, 2) + a[0]);
}

// The libraries disagree on the sign of a zero minimum, and on signalling NaNs.
template <class T>
ATTNGEN_INLINE T plain(T value) {
  return value + T{};
}

template <class T>
ATTNGEN_INLINE void floats(Results& out, T a, T b, T c) {
  const T magnitude = __builtin_elementwise_abs(a);
  const T least = __builtin_elementwise_minnum(plain(a), plain(b));
  out.add(T(a + b), T(-a - c), T(magnitude * -b), T(a / b), T(a * T(0.15915494309189535)),
          T(a + T(42)), __builtin_elementwise_floor(a), __builtin_elementwise_ceil(b),
          __builtin_elementwise_trunc(c), __builtin_elementwise_rint(a),
          __builtin_elementwise_copysign(a, b), least,
          __builtin_elementwise_maxnum(least, plain(c)), __builtin_elementwise_maximum(a, b),
          plain(a > T(0) ? min(a, T(1)) : T(0)), a < b, !(a >= b), a != c, a == b ? b : c,
          __builtin_isfpclass(a, __FPCLASS_NEGNORMAL | __FPCLASS_POSSUBNORMAL | __FPCLASS_POSINF),
          magnitude < T(30000) ? int(a) : 0, float(a), double(b), _Float16(c));
}

template <class T>
ATTNGEN_INLINE void fused(Results& out, T a, T b, T c) {
  out.add(__builtin_elementwise_fma(a, b, c), __builtin_elementwise_fma(a, -b, a));
}

ATTNGEN_INLINE void conversions(Results& out, Word a, Word b) {
  const auto single = as<float>(a);
  const auto wide = as<double>(a);
  const auto halves = as<Vector<_Float16, 4>>(b);
  const auto singles = as<Vector<float, 2>>(a);
  // The host rounds halves only when they are assigned.
  const auto products = halves * __builtin_shufflevector(halves, halves, 3, 2, 1, 0);
  const int power = int(b) % 300;
  int exponent = 0;
  const float fraction = __builtin_frexpf(single, &exponent);
  out.add(float(a), float(long(a)), double(a), double(int(a)), float(unsigned(a)),
          float(a >> 8 & 0xFF), _Float16(short(a)),
          __builtin_fabsf(single) < 1e18F ? long(single) : 0,
          wide >= 0 && wide < 1e19 ? Word(wide) : 0, __builtin_ldexpf(single, power),
          __builtin_ldexp(wide, power), fraction, __builtin_isfinite(single) ? exponent : 0,
          __builtin_sqrtf(single), __builtin_fmaf(halves[1], single, -halves[2]), products - halves,
          singles * singles[1] - __builtin_shufflevector(singles, singles, 1, 0),
          __builtin_convertvector(singles, Vector<_Float16, 2>));
}

// Four e4m3 values that are no NaN, and their codes again with the two pairs swapped.
ATTNGEN_INLINE void fp8_pairs(Results& out, unsigned bits) {
  const unsigned codes = bits & 0xF7FEF7FE;
#if defined(__gfx950__) || defined(__gfx1201__) || defined(__gfx1250__)
  const auto low = __builtin_amdgcn_cvt_pk_f32_fp8(codes, false);
  const auto high = __builtin_amdgcn_cvt_pk_f32_fp8(codes, true);
  const unsigned first = __builtin_amdgcn_cvt_pk_fp8_f32(high[0], high[1], bits, false);
  out.add(low, high, unsigned(__builtin_amdgcn_cvt_pk_fp8_f32(low[0], low[1], first, true)));
#else
  for (int byte = 0; byte < 4; ++byte) {
    const unsigned code = codes >> 8 * byte;
    const int exponent = code >> 3 & 15;
    const float size = float(exponent == 0 ? (code & 7) * 2 : (8 + (code & 7)) << exponent) / 1024;
    out.add((code & 0x80) != 0 ? -size : size);
  }
  out.add(codes >> 16 | codes << 16);
#endif
}

// A table in the code object, and an array that has to live in scratch memory.
ATTNGEN_INLINE void indexing(Results& out, Word a, Word b) {
  static constexpr short kTable[] = {3, -1, 4, -1, 5, -9, 2, 6};
  signed char bytes[600];
#pragma GCC unroll 1
  for (int index = 0; index < 600; index += 15) bytes[index] = a * index;
  int steps = 0;
  for (unsigned rest = b % 1000; rest > 1; rest = rest % 2 == 0 ? rest / 2 : rest + 1) ++steps;
  out.add(int{kTable[a % 8]}, int{bytes[b % 40 * 15]}, steps);
}

ATTNGEN_INLINE int apply(Word a, Word b, Word c, Word* results) {
  Results out(results);
  integers<signed char>(out, a, b, c);
  integers<unsigned char>(out, a, b, c);
  integers<short>(out, a, b, c);
  integers<unsigned short>(out, a, b, c);
  integers<int>(out, a, b, c);
  integers<unsigned>(out, a, b, c);
  integers<long>(out, a, b, c);
  integers<Word>(out, a, b, c);
  bit_tricks(out, a, b);
  integer_vectors(out, as<Vector<short, 2>>(a) >> 8, as<Vector<short, 2>>(b) >> 9);
  integer_vectors(out, as<Vector<unsigned short, 2>>(a), as<Vector<unsigned short, 2>>(b));
  floats(out, as<_Float16>(a), as<_Float16>(b), as<_Float16>(c));
  floats(out, as<float>(a), as<float>(b), as<float>(c));
  floats(out, as<double>(a), as<double>(b), as<double>(c));
  fused(out, as<Vector<float, 2>>(a), as<Vector<float, 2>>(b), as<Vector<float, 2>>(c));
  fused(out, as<double>(a), as<double>(b), as<double>(c));
  conversions(out, a, b);
  fp8_pairs(out, a);
  indexing(out, a, b);
  return out.count();
}

}  // namespace

#ifdef __AMDGCN__

// Later compilers begin each kernel so.
ATTNGEN_INLINE void enter() {
#ifdef __gfx1250__
  asm volatile("s_mov_b64 s[64:65], 0\nv_nop\nglobal_prefetch_b8 v0, s[64:65] scope:SCOPE_SE" ::
                   : "s64", "s65", "memory");
#endif
}

// Values that differ between lanes need vector instructions.
extern "C" [[clang::amdgpu_kernel]] void for_each_thread(const Word* in, Word* out) {
  enter();
  const unsigned index = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
                         __builtin_amdgcn_workitem_id_x();
  apply(in[3 * index], in[3 * index + 1], in[3 * index + 2], out + index * kMostResults);
}

// Values that all lanes share get scalar ones.
extern "C" [[clang::amdgpu_kernel]] void for_each_block(const __attribute__((address_space(4)))
                                                        Word* in,
                                                        __attribute__((address_space(1)))
                                                        Word* out) {
  enter();
  const unsigned index = __builtin_amdgcn_workgroup_id_x();
  apply(in[3 * index], in[3 * index + 1], in[3 * index + 2], (Word*)(out + index * kMostResults));
}

// Each thread stores its place in the grid, and the grid's width in threads.
extern "C" [[clang::amdgpu_kernel]] void find_places(unsigned* out) {
  enter();
  const unsigned x = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
                     __builtin_amdgcn_workitem_id_x();
  const unsigned y = __builtin_amdgcn_workgroup_id_y() * __builtin_amdgcn_workgroup_size_y() +
                     __builtin_amdgcn_workitem_id_y();
  const unsigned z = __builtin_amdgcn_workgroup_id_z() * __builtin_amdgcn_workgroup_size_z() +
                     __builtin_amdgcn_workitem_id_z();
  const unsigned width = __builtin_amdgcn_grid_size_x();
  out[(z * __builtin_amdgcn_grid_size_y() + y) * width + x] = x | y << 8 | z << 16 | width << 24;
}

#else

int apply_operations(Word a, Word b, Word c, Word* results) { return apply(a, b, c, results); }

#endif

}  // namespace attngen::sim_test
