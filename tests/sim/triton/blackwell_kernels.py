"""Triton kernels that use Blackwell's tensor memory by hand. make_kernels compiles them."""

from hopper_kernels import load_steps
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia import blackwell
from triton.experimental.gluon.language.nvidia.blackwell import mbarrier, tma


@gluon.jit
def multiply_steps(depth, a_tiles, b_tiles, full, empty, total, done):
    for step in range(gl.cdiv(depth, 32)):
        stage = step % 2
        mbarrier.wait(full.index(stage), step // 2 & 1)
        blackwell.tcgen05_mma(a_tiles.index(stage), b_tiles.index(stage), total, use_acc=step > 0)
        blackwell.tcgen05_commit(empty.index(stage))
    blackwell.tcgen05_commit(done)


@gluon.jit
def store_result(c, total, done):
    layout: gl.constexpr = blackwell.get_tmem_reg_layout(gl.float32, (64, 64), total.layout, 4)
    mbarrier.wait(done, 0)
    result = gl.allocate_shared_memory(c.dtype, [64, 64], c.layout, total.load(layout).to(c.dtype))
    blackwell.fence_async_shared()
    tma.async_copy_shared_to_global(c, [gl.program_id(0) * 64, gl.program_id(1) * 64], result)
    tma.store_wait(0)


@gluon.jit
def specialized_matmul(a, b, c, depth):
    """One warp loads into a ring of two stages, one multiplies, and four store the result."""
    a_tiles = gl.allocate_shared_memory(a.dtype, [2, 64, 32], a.layout)
    b_tiles = gl.allocate_shared_memory(b.dtype, [2, 32, 64], b.layout)
    full = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    empty = gl.allocate_shared_memory(gl.int64, [2, 1], mbarrier.MBarrierLayout())
    done = gl.allocate_shared_memory(gl.int64, [1], mbarrier.MBarrierLayout())
    layout: gl.constexpr = blackwell.TensorMemoryLayout((64, 64), col_stride=1)
    total = blackwell.allocate_tensor_memory(gl.float32, [64, 64], layout)
    mbarrier.init(done, count=1)
    for stage in gl.static_range(2):
        mbarrier.init(full.index(stage), count=1)
        mbarrier.init(empty.index(stage), count=1)
    gl.warp_specialize(
        [
            (store_result, (c, total, done)),
            (multiply_steps, (depth, a_tiles, b_tiles, full, empty, total, done)),
            (load_steps, (a, b, c, depth, a_tiles, b_tiles, full, empty)),
        ],
        [1, 1],
        [24, 24],
    )


@gluon.jit
def places(layout: gl.constexpr):
    rows = gl.arange(0, 128, gl.SliceLayout(1, layout))[:, None]
    return rows * 32 + gl.arange(0, 32, gl.SliceLayout(0, layout))[None, :]


@gluon.jit
def store_and_load(source, result, SHAPE: gl.constexpr):
    """Copies 128 rows of 32 through tensor memory, twice, with that shape at either end."""
    held: gl.constexpr = blackwell.TensorMemoryLayout((128, 32), col_stride=1)
    plain: gl.constexpr = blackwell.get_tmem_reg_layout(gl.float32, (128, 32), held, 4)
    other: gl.constexpr = blackwell.get_tmem_reg_layout(gl.float32, (128, 32), held, 4, SHAPE)
    first = blackwell.allocate_tensor_memory(gl.float32, [128, 32], held)
    second = blackwell.allocate_tensor_memory(gl.float32, [128, 32], held)
    first.store(gl.load(source + places(plain)))
    second.store(gl.load(source + places(other)))
    gl.store(result + places(other), first.load(other))
    gl.store(result + 128 * 32 + places(plain), second.load(plain))
