"""The error of attention over an e4m3 cache, by kind of scale, when keys lie far outside its range.

Usage: scale_error.py ATTNGEN [OPTION...]. The options, such as --target, go to `attngen run`.
Calibration, appending and decoding are all done by attngen's kernels. Needs NumPy.
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
HEADS, KV_HEADS, HEAD_DIM, KEYS, QUERIES, FIRST_CHUNK = 28, 4, 128, 2048, 16, 256
LAYER = f"heads={HEADS} kv_heads={KV_HEADS} head_dim={HEAD_DIM} dtype=f16 kv_layout=ragged"
TAGS = {"F16": "<f2", "F32": "<f4", "I32": "<i4", "U8": "u1"}


def run(spec: str, tensors: dict[str, Array]) -> dict[str, Array]:
    header, body = {}, b""
    for name, tensor in tensors.items():
        tag = next(tag for tag, dtype in TAGS.items() if tensor.dtype == dtype)
        span = [len(body), len(body) + tensor.nbytes]
        header[name] = {"dtype": tag, "shape": tensor.shape, "data_offsets": span}
        body += tensor.tobytes()
    text = json.dumps(header).encode()
    with tempfile.TemporaryDirectory() as folder:
        inputs, outputs = Path(folder, "in"), Path(folder, "out")
        inputs.write_bytes(struct.pack("<Q", len(text)) + text + body)
        files = ["--inputs", str(inputs), "--outputs", str(outputs)]
        command = [sys.argv[1], "run", *f"{LAYER} {spec}".split(), *files, *sys.argv[2:]]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        data = outputs.read_bytes()
    start = 8 + struct.unpack_from("<Q", data)[0]
    return {
        name: np.frombuffer(
            data[start:][slice(*entry["data_offsets"])], TAGS.get(entry["dtype"], "u1")
        ).reshape(entry["shape"])
        for name, entry in json.loads(data[8:start]).items()
    }


def make_data(growth: float) -> tuple[Array, Array, Array]:
    """Keys of up to a few thousand, in heads of unlike sizes. Values grow along the context."""
    random = np.random.default_rng(0)
    key_size = np.array([600, 300, 10, 0.05])[:, None]
    k = random.standard_normal((KEYS, KV_HEADS, HEAD_DIM)) * key_size
    q = random.standard_normal((QUERIES, KV_HEADS, HEADS // KV_HEADS, HEAD_DIM))
    q = (q / key_size[..., None]).reshape(QUERIES, HEADS, HEAD_DIM)
    v = random.standard_normal(k.shape) * np.geomspace(1, growth, KEYS)[:, None, None]
    return q.astype("<f2"), k.astype("<f2"), v.astype("<f2")


def exact_attention(q: Array, k: Array, v: Array) -> Array:
    k, v = (x.astype(float).repeat(HEADS // KV_HEADS, axis=1) for x in (k, v))
    weights = np.exp(np.einsum("thd,jhd->thj", q.astype(float), k) / np.sqrt(HEAD_DIM))
    return np.asarray(np.einsum("thj,jhd->thd", weights / weights.sum(-1, keepdims=True), v))


def attention_over_fp8(q: Array, k: Array, v: Array, scope: str, calibrates: bool) -> Array:
    spec = f"kv_dtype=e4m3 kv_scale={scope} causal=false q_tokens={QUERIES}"
    shape = {"tensor": (1,), "head": (KV_HEADS,), "token": (KEYS, KV_HEADS)}[scope]
    scales: dict[str, Array] = {name: np.ones(shape, "<f4") for name in ("k_scale", "v_scale")}
    if calibrates:
        first = {"k_new": k[:FIRST_CHUNK], "v_new": v[:FIRST_CHUNK]}
        scales = run(f"op=calibrate {spec}", first | scales | {"calibrated": np.zeros(1, "<i4")})
        del scales["calibrated"]
    empty = np.zeros(k.shape, "u1")
    new = {"k_new": k, "v_new": v, "slots": np.arange(KEYS, dtype="<i4"), "k": empty, "v": empty}
    cache = run(f"op=append {spec}", new | scales)
    lengths = {"q_start": [0, QUERIES], "kv_start": [0], "kv_len": [KEYS]}
    indices = {name: np.array(values, "<i4") for name, values in lengths.items()}
    return run(f"op=decode {spec}", cache | indices | {"q": q})["out"]


def main() -> None:
    data = [make_data(growth) for growth in (1, 16)]
    exact = [exact_attention(*tensors) for tensors in data]
    print("| Scales | Steady values | Values that grow 16-fold |\n|---|---|---|")
    for name, scope, calibrates in (
        ("Fixed at 1", "tensor", False),
        ("Calibrated, per tensor", "tensor", True),
        ("Calibrated, per head", "head", True),
        ("Per token", "token", False),
    ):
        cells = []
        for (q, k, v), right in zip(data, exact, strict=True):
            difference = attention_over_fp8(q, k, v, scope, calibrates) - right
            errors = np.linalg.norm(difference, axis=-1) / np.linalg.norm(right, axis=-1)
            cells.append(f"{errors.mean():.1%} (worst {errors.max():.1%})")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main()
