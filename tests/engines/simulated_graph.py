"""A CUDA graph of the launches on CPU tensors, as the simulator captures it."""

import ctypes
from pathlib import Path
from unittest import mock

import attngen
from torch.utils._python_dispatch import TorchDispatchMode

LIBRARIES = (Path(attngen.__file__).parent / "bin").resolve().parent / "lib"
cuda = ctypes.CDLL(LIBRARIES / "libattngen_sim_cuda.so")


def call(name, *arguments):
    assert getattr(cuda, name)(*arguments) == 0, name


class Graph(TorchDispatchMode):
    """Like PyTorch's, it keeps what is allocated meanwhile. It could replay no other operator."""

    def __init__(self, function):
        super().__init__()
        self.stream, graph, self.executable = (ctypes.c_void_p() for _ in range(3))
        self.memory = []
        call("cuStreamCreate", ctypes.byref(self.stream), 0)
        call("cuStreamBeginCapture_v2", self.stream, 0)
        try:
            with mock.patch("attngen._libraries.current_stream", lambda _: self.stream.value), self:
                function()
        finally:
            call("cuStreamEndCapture", self.stream, ctypes.byref(graph))
        call(
            "cuGraphInstantiateWithFlags", ctypes.byref(self.executable), graph, ctypes.c_uint64(0)
        )

    def __torch_dispatch__(self, operator, types, arguments=(), keywords=None):
        assert operator.is_view or "empty" in operator.__name__, operator
        self.memory.append(operator(*arguments, **keywords or {}))
        return self.memory[-1]

    def replay(self):
        call("cuGraphLaunch", self.executable, self.stream)
