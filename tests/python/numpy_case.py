"""One small decode step in NumPy, for the tests that need no torch."""

import numpy as np

SPEC = "op=decode heads=2 head_dim=16 dtype=f16 kv_layout=dense"


def decode_step(keys=40):
    random = np.random.default_rng(0)
    k, v = random.standard_normal((2, 3, keys, 2, 16)).astype(np.float16)
    return {
        "q": random.standard_normal((3, 2, 16)).astype(np.float16),
        "k": k,
        "v": v,
        "q_start": np.arange(4, dtype=np.int32),
        "kv_len": np.full(3, keys, np.int32),
        "out": np.full((3, 2, 16), np.nan, np.float16),
    }


def check_step(step):
    q, k, v = (step[name].astype(np.float64) for name in "qkv")
    weights = np.exp(np.einsum("bhd,bjhd->bhj", q, k) / 4)
    expected = np.einsum("bhj,bjhd->bhd", weights / weights.sum(-1, keepdims=True), v)
    np.testing.assert_allclose(step["out"], expected, atol=2**-9, rtol=2**-10)
