"""Triton kernels whose compiled code proves the simulators. make_kernels compiles them.

The kernels with many results write each to a row of `out`, in the order that the tests expect.
"""

import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def matmul(a, b, c, rows, columns, depth, TILE: tl.constexpr, B_BY_COLUMN: tl.constexpr):
    row = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    column = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), c.dtype.element_ty)
    for start in range(0, depth, 32):
        k = start + tl.arange(0, 32)
        b_offset = column * depth + k[:, None] if B_BY_COLUMN else k[:, None] * columns + column
        a_tile = tl.load(a + row * depth + k[None, :], (row < rows) & (k[None, :] < depth), 0.0)
        b_tile = tl.load(b + b_offset, (column < columns) & (k[:, None] < depth), 0.0)
        total = tl.dot(a_tile, b_tile, total, out_dtype=c.dtype.element_ty)
    tl.store(c + row * columns + column, total, (row < rows) & (column < columns))


@triton.jit
def scaled_matmul(a, a_scales, b, b_scales, c):
    """32 x 256 times 256 x 32, with a power of two for each 32 steps along a row or column."""
    line = tl.arange(0, 32)[:, None]
    k = tl.arange(0, 256)
    scale = line * 8 + tl.arange(0, 8)[None, :]
    a_tile = tl.load(a + line * 256 + k[None, :])
    b_tile = tl.trans(tl.load(b + line * 256 + k[None, :]))
    a_scale = tl.load(a_scales + scale)
    b_scale = tl.load(b_scales + scale)
    total = tl.dot_scaled(a_tile, a_scale, "e4m3", b_tile, b_scale, "e5m2")
    tl.store(c + line * 32 + tl.arange(0, 32)[None, :], total)


@triton.jit
def attention(q, k, v, pages, out, length, scale, QUERIES: tl.constexpr):
    """Causal attention of one head of 64, over keys in pages of 32."""
    query = tl.program_id(0) * QUERIES + tl.arange(0, QUERIES)[:, None]
    column = tl.arange(0, 64)[None, :]
    slot = tl.arange(0, 32)
    queries = tl.load(q + query * 64 + column, query < length, 0.0)
    peak = tl.full((QUERIES, 1), -float("inf"), tl.float32)
    weight_sum = tl.zeros((QUERIES, 1), tl.float32)
    total = tl.zeros((QUERIES, 64), tl.float32)
    for start in range(0, tl.minimum(length, (tl.program_id(0) + 1) * QUERIES), 32):
        offset = (tl.load(pages + start // 32).to(tl.int64) * 32 + slot[:, None]) * 64 + column
        present = start + slot[:, None] < length
        keys = tl.load(k + offset, present, 0.0).to(queries.dtype)
        values = tl.load(v + offset, present, 0.0).to(queries.dtype)
        scores = tl.dot(queries, tl.trans(keys)) * scale
        scores = tl.where(start + slot[None, :] <= query, scores, -float("inf"))
        new_peak = tl.maximum(peak, tl.max(scores, 1, keep_dims=True))
        weights = tl.exp(scores - new_peak)
        decay = tl.exp(peak - new_peak)
        weight_sum = weight_sum * decay + tl.sum(weights, 1, keep_dims=True)
        total = tl.dot(weights.to(queries.dtype), values, total * decay)
        peak = new_peak
    tl.store(out + query * 64 + column, total / weight_sum, query < length)


@triton.jit
def store_rows(out, results, count, index):
    for row in tl.static_range(len(results)):
        tl.store(out + row * count + index, results[row])


@triton.jit
def integers(left, right, out, count):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    a = tl.load(left + index)
    b = tl.load(right + index)
    shift = b & (a.dtype.primitive_bitwidth - 1)
    divisor = tl.where(b + 1 > 1, b, 3)
    results = (
        a + b,
        a - b,
        a * b + a,
        a // divisor,
        a % divisor,
        a // 7,
        a % 10,
        a & b,
        a | b,
        a ^ ~b,
        a << shift,
        a >> shift,
        (a >> 3) & 15,
        tl.minimum(a, b),
        tl.maximum(a, b),
        tl.abs(a),
        tl.where((a < b) ^ (a == 5), a, -b),
        (a >= b) | (a <= 1) & (b != 0),
        a.to(tl.int8),
        a.to(tl.uint16),
        a.to(tl.int64) * b.to(tl.int64) >> 5,
    )
    store_rows(out, results, count, index)


@triton.jit
def bits(left, right, out, count):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    a = tl.load(left + index)
    b = tl.load(right + index)
    x = a.to(tl.int32)
    y = b.to(tl.int32)
    word = x.to(tl.uint32)
    results = (
        libdevice.popc(a),
        libdevice.clz(a),
        libdevice.clz(x),
        libdevice.ffs(x),
        libdevice.brev(a),
        libdevice.brev(x),
        libdevice.mulhi(x, y),
        tl.umulhi(a.to(tl.uint64), b.to(tl.uint64)),
        libdevice.sad(x, y, word),
        libdevice.byte_perm(x, y, y >> 8),
        word << 7 | word >> 25,
        word << 24 | (word & 0xFF00) << 8 | word >> 8 & 0xFF00 | word >> 24,
        x << 9 >> 20,
    )
    store_rows(out, results, count, index)


@triton.jit
def convert(source, out, ROUNDING: tl.constexpr):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    tl.store(out + index, tl.load(source + index).to(out.dtype.element_ty, ROUNDING))


@triton.jit
def casts(reals, wholes, out, count):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    x = tl.load(reals + index)
    n = tl.load(wholes + index)
    results = (
        x.to(tl.int64),
        x.to(tl.float32).to(tl.int32),
        x.to(tl.float16).to(tl.int16),
        tl.abs(x).to(tl.uint32),
        x.to(tl.float16),
        tl.floor(x),
        tl.ceil(x.to(tl.float32)),
        libdevice.rint(x),
        n,
        n.to(tl.uint64),
        n.to(tl.float32),
        n.to(tl.uint32).to(tl.float32),
        n.to(tl.int32).to(tl.float32),
        n.to(tl.int8).to(tl.bfloat16),
        n.to(tl.int16).to(tl.float16),
        libdevice.ll2float_rd(n),
        libdevice.ll2double_ru(n),
        libdevice.double2float_rz(x),
    )
    store_rows(out, results, count, index)


@triton.jit
def arithmetic(left, right, out, count):
    index = tl.program_id(0) * 256 + tl.arange(0, 256)
    a = tl.load(left + index)
    b = tl.load(right + index)
    results = (
        a + b,
        a - b,
        a * b,
        tl.fma(a, b, a),
        tl.where(a < b, -a, tl.abs(b)),
        tl.where(a != b, a, 2.0),
        tl.maximum(a, b),
        tl.minimum(a, b, tl.PropagateNan.ALL),
    )
    store_rows(out, results, count, index)


@triton.jit
def functions(left, right, out, count):
    index = tl.program_id(0) * 128 + tl.arange(0, 128)
    a = tl.load(left + index)
    b = tl.load(right + index)
    results = (
        a / b,
        tl.exp(a),
        tl.log(b),
        tl.sqrt(b),
        tl.rsqrt(b),
        tl.erf(a),
        tl.sin(a),
        tl.cos(a * 1099511627776.0),  # 2^40, for the slow reduction with its table and carries.
        libdevice.tanh(a),
        libdevice.pow(b, a),
        libdevice.atan2(a, b),
        libdevice.fmod(a, b),
        libdevice.log1p(b),
        libdevice.copysign(b, a),
    )
    store_rows(out, results, count, index)


@triton.jit
def reductions(source, out):
    """Of a 32 x 32 matrix of integers. Results that lack an axis are repeated along it."""
    index = tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    x = tl.load(source + index)
    results = (
        tl.sum(x, 0, keep_dims=True),
        tl.sum(x.to(tl.float32), 1, keep_dims=True),
        tl.max(x, keep_dims=True),
        tl.argmin(x, 1, keep_dims=True),
        tl.xor_sum(x, 0, keep_dims=True),
        tl.cumsum(x, 0),
        tl.cumsum(x, 1, reverse=True),
        tl.sort(x, 1),
        tl.trans(x.to(tl.int8)),
        tl.gather(x, x & 31, 0),
        tl.histogram(tl.ravel(x) & 31, 32)[None, :],
    )
    store_rows(out, results, 1024, index)


@triton.jit
def gather_rows(table, row_of, out, stride, count):
    """Rows of 48 bytes. A negative row number gives zeros."""
    row = tl.program_id(0) * 16 + tl.arange(0, 16)[:, None]
    column = tl.arange(0, 64)[None, :]
    source = tl.load(row_of + row, row < count, -1, eviction_policy="evict_last")
    address = table + source.to(tl.int64) * stride + column
    data = tl.load(address, (source >= 0) & (column < 48), 0, cache_modifier=".cg")
    tl.store(out + row * 48 + column, data, (row < count) & (column < 48))


@triton.jit
def atomics(source, wholes, reals, halves, lock):
    index = tl.program_id(0) * 256 + tl.arange(0, 256)
    x = tl.load(source + index)
    tl.atomic_add(wholes + (x & 7), x)
    tl.atomic_min(wholes + 8 + (x & 7), x, sem="relaxed")
    tl.atomic_xor(wholes + 16 + (x & 7), x)
    tl.atomic_add(reals + (x & 7), x.to(tl.float32))
    tl.atomic_max(reals + 8 + (x & 7), x.to(tl.float32))
    tl.atomic_add(halves + index % 256, x.to(tl.float16))
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.store(wholes + 24, tl.load(wholes + 24) + tl.sum(x))
    tl.debug_barrier()
    tl.atomic_xchg(lock, 0)


@triton.jit(noinline=True)
def collatz_step(n):
    if n % 2 == 0:
        return n // 2
    return 3 * n + 1


@triton.jit
def collatz(out):
    place = (tl.program_id(2) * tl.num_programs(1) + tl.program_id(1)) * tl.num_programs(0)
    place += tl.program_id(0)
    n = place.to(tl.int64) + 1
    steps = 0
    while n != 1:
        n = collatz_step(n)
        steps += 1
    tl.store(out + place, steps)


@triton.jit
def nibble_matmul(a, a_scales, b, c):
    """A is 32 by 64 in E2M1, with a power of two for each 32, and B is 64 by 32."""
    line = tl.arange(0, 32)
    a_tile = tl.load(a + line[:, None] * 32 + line[None, :])
    a_scale = tl.load(a_scales + line[:, None] * 2 + tl.arange(0, 2)[None, :])
    b_tile = tl.load(b + tl.arange(0, 64)[:, None] * 32 + line[None, :])
    b_format: tl.constexpr = "bf16" if b_tile.dtype == tl.bfloat16 else "fp16"
    total = tl.dot_scaled(a_tile, a_scale, "e2m1", b_tile, None, b_format)
    tl.store(c + line[:, None] * 32 + line[None, :], total)
