"""Triton kernels that use Hopper's tensor maps, mbarriers and wgmma. make_kernels compiles them."""

import triton
import triton.language as tl
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia import hopper
from triton.experimental.gluon.language.nvidia.hopper import mbarrier, tma


@triton.jit
def load_tile(source, outer, inner, BY_COLUMN: tl.constexpr):
    return source.load([inner, outer]).T if BY_COLUMN else source.load([outer, inner])


@triton.jit
def tma_matmul(a, b, c, depth, A_BY_COLUMN: tl.constexpr, B_BY_COLUMN: tl.constexpr):
    ROWS: tl.constexpr = c.block_shape[0]
    COLUMNS: tl.constexpr = c.block_shape[1]
    STEP: tl.constexpr = a.block_shape[0 if A_BY_COLUMN else 1]
    row = tl.program_id(0) * ROWS
    column = tl.program_id(1) * COLUMNS
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for k in range(0, depth, STEP):
        total = tl.dot(
            load_tile(a, row, k, A_BY_COLUMN), load_tile(b, k, column, B_BY_COLUMN), total
        )
    c.store([row, column], total.to(c.dtype))


@gluon.jit
def load_steps(a, b, c, depth, a_tiles, b_tiles, full, empty):
    for step in range(gl.cdiv(depth, 32)):
        stage = step % 2
        mbarrier.wait(empty.index(stage), (step // 2 & 1) ^ 1)
        ready = full.index(stage)
        mbarrier.expect(ready, a.block_type.nbytes + b.block_type.nbytes)
        row, column = gl.program_id(0) * 64, gl.program_id(1) * 64
        tma.async_copy_global_to_shared(a, [row, step * 32], ready, a_tiles.index(stage))
        tma.async_copy_global_to_shared(b, [step * 32, column], ready, b_tiles.index(stage))


@gluon.jit
def multiply_steps(a, b, c, depth, a_tiles, b_tiles, full, empty):
    layout: gl.constexpr = gl.NVMMADistributedLayout([3, 0], [4, 1], [16, 64, 16])
    total = gl.zeros([64, 64], gl.float32, layout)
    for step in range(gl.cdiv(depth, 32)):
        stage = step % 2
        mbarrier.wait(full.index(stage), step // 2 & 1)
        total = hopper.warpgroup_mma(a_tiles.index(stage), b_tiles.index(stage), total)
        mbarrier.arrive(empty.index(stage))
    result = gl.allocate_shared_memory(c.dtype, [64, 64], c.layout, total.to(c.dtype))
    hopper.fence_async_shared()
    tma.async_copy_shared_to_global(c, [gl.program_id(0) * 64, gl.program_id(1) * 64], result)
    tma.store_wait(0)


@gluon.jit
def specialized_matmul(a, b, c, depth):
    """One warp loads into a ring of two stages, and a warpgroup multiplies."""
    a_tiles = gl.allocate_shared_memory(a.dtype, [2, 64, 32], a.layout)
    b_tiles = gl.allocate_shared_memory(b.dtype, [2, 32, 64], b.layout)
    full = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    empty = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    for stage in gl.static_range(2):
        mbarrier.init(full.index(stage), count=1)
        mbarrier.init(empty.index(stage), count=1)
    shared = (a, b, c, depth, a_tiles, b_tiles, full, empty)
    gl.warp_specialize([(multiply_steps, shared), (load_steps, shared)], [1], [24])


@triton.jit
def follow(source, result, WAITS_FIRST: tl.constexpr):
    """Adds 1, in a launch that may overlap the one before."""
    if WAITS_FIRST:
        tl.extra.cuda.gdc_wait()
    values = tl.load(source + tl.arange(0, 128))
    tl.extra.cuda.gdc_wait()
    tl.extra.cuda.gdc_launch_dependents()
    tl.store(result + tl.arange(0, 128), values + 1)
