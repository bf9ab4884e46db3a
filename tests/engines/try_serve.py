"""Has `vllm serve` answer one chat request on loopback, with this Python's attngen and vLLM.

It downloads a model, so only `tools/dev wheel` runs it.
"""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = {"role": "user", "content": "What is the capital of France?"}


def ask(port):
    chat = {"model": MODEL, "messages": [QUESTION], "temperature": 0, "max_tokens": 8}
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}/v1/chat/completions",
        json.dumps(chat).encode(),
        {"Content-Type": "application/json"},
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=600) as response:
        return json.load(response)["choices"][0]["message"]["content"]


def answer_of(server, port):
    for _ in range(600):
        assert server.poll() is None, "the server has ended"
        try:
            return ask(port)
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
        time.sleep(1)
    raise TimeoutError("the server has not started")


def main():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("vllm"), "serve", MODEL]
    command += ["--attention-backend", "ATTNGEN", "--host", "127.0.0.1", "--port", str(port)]
    command += ["--max-model-len", "512"]
    with tempfile.TemporaryDirectory() as kernels:
        variables = {**os.environ, "ATTNGEN_DEVICE": "sim", "ATTNGEN_CACHE_DIR": kernels}
        server = subprocess.Popen(command, env=variables, start_new_session=True)
        try:
            answer = answer_of(server, port)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
        assert any(path.is_file() for path in Path(kernels).rglob("*")), "attngen made no kernel"
    print(f"vllm serve answered: {answer}")
    assert "Paris" in answer


if __name__ == "__main__":
    main()
