"""The path that a GPU's tensors take. The CUDA simulator plays the driver of two devices."""

import ctypes
import os
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import attngen
import numpy as np
from numpy_case import SPEC, check_step, decode_step

DRIVER = (Path(attngen.__file__).parent / "bin").resolve().parent / "lib/libattngen_sim_cuda.so"
cuda = ctypes.CDLL(DRIVER)
Handle = ctypes.c_void_p
DLPACK_CUDA = 2


class Header(ctypes.Structure):
    """The start of a DLTensor."""

    _fields_ = [("data", Handle), ("device_type", ctypes.c_int32), ("device_id", ctypes.c_int32)]


def call(name, *arguments):
    assert getattr(cuda, name)(*arguments) == 0, name


def make(name, *arguments):
    handle = Handle()
    call(name, ctypes.byref(handle), *arguments)
    return handle


def select(device):
    call("cuCtxSetCurrent", make("cuDevicePrimaryCtxRetain", device))


class Device(nullcontext):
    def __init__(self, ordinal):
        super().__init__()
        self.id = ordinal


class DeviceArray:
    """Device memory that only DLPack describes."""

    is_cuda, requires_grad = True, False

    def __init__(self, host, device=0):
        self.host, self.device, self.streams = host, Device(device), []
        before = make("cuCtxGetCurrent")
        select(device)
        self.size = ctypes.c_size_t(host.nbytes)
        self.address = make("cuMemAlloc_v2", self.size)
        call("cuMemcpyHtoD_v2", self.address, Handle(host.ctypes.data), self.size)
        call("cuCtxSetCurrent", before)

    def is_neg(self):
        return False

    def detach(self):
        return self

    def download(self):
        call("cuMemcpyDtoH_v2", Handle(self.host.ctypes.data), self.address, self.size)
        return self.host

    def __dlpack_device__(self):
        return DLPACK_CUDA, self.device.id

    def __dlpack__(self, stream):
        self.streams.append(stream)
        capsule = self.host.__dlpack__()
        get = ctypes.PYFUNCTYPE(Handle, ctypes.py_object, ctypes.c_char_p)
        header = Header.from_address(
            get(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
        )
        header.data, header.device_type, header.device_id = (
            self.address,
            DLPACK_CUDA,
            self.device.id,
        )
        return capsule


class StandInForTorch:
    """Takes a DeviceArray for its tensor, and notes which streams wait for which."""

    Tensor = DeviceArray

    def __init__(self, current, capturing):
        self.cuda, self.current, self.capturing, self.waits = self, current, capturing, []
        self.utils = SimpleNamespace(dlpack=SimpleNamespace(to_dlpack=lambda t: t.__dlpack__(None)))

    def ExternalStream(self, handle, device=None):
        return SimpleNamespace(
            cuda_stream=handle, wait_stream=lambda on: self.waits.append((handle, on.cuda_stream))
        )

    def current_stream(self, device):
        return self.ExternalStream(self.current)

    def stream(self, chosen):
        return mock.patch.object(self, "current", chosen.cuda_stream)

    def is_current_stream_capturing(self):
        return self.current in self.capturing


def on_device(device=0):
    return {name: DeviceArray(array, device) for name, array in decode_step().items()}


def check(step):
    check_step({name: array.download() for name, array in step.items()})


def setUpModule():
    os.environ.pop("ATTNGEN_DEVICE", None)
    os.environ.update(ATTNGEN_CUDA_DRIVER=str(DRIVER), ATTNGEN_SIM_TARGET="sm_80,sm_90a")
    call("cuInit", 0)
    select(0)


class Devices(unittest.TestCase):
    def assert_captured(self, stream, step, launch):
        call("cuStreamBeginCapture_v2", stream, 0)
        launch()
        graph = Handle()
        call("cuStreamEndCapture", stream, ctypes.byref(graph))
        self.assertTrue(np.isnan(step["out"].download()).all())
        call(
            "cuGraphLaunch", make("cuGraphInstantiateWithFlags", graph, ctypes.c_uint64(0)), stream
        )
        check(step)
        self.assertEqual(step["q"].streams, [stream.value])

    def test_a_launch_goes_to_the_stream_given(self):
        kernel, step, stream = attngen.get_kernel(SPEC), on_device(), make("cuStreamCreate", 0)
        workspace = DeviceArray(np.empty(kernel.workspace_bytes(requests=3, tokens=3), np.uint8))
        wrapped = SimpleNamespace(cuda_stream=stream.value)
        self.assert_captured(
            stream, step, lambda: kernel.launch(**step, stream=wrapped, workspace=workspace)
        )

    def test_a_function_takes_the_librarys_current_stream(self):
        step, stream = on_device(), make("cuStreamCreate", 0)
        current = SimpleNamespace(get_current_stream=lambda _: SimpleNamespace(ptr=stream.value))
        with mock.patch.dict(sys.modules, cupy=SimpleNamespace(ndarray=DeviceArray, cuda=current)):
            self.assert_captured(stream, step, lambda: attngen.attention(**step, split_k=1))

    def test_a_function_runs_where_its_tensors_are_and_leaves_the_current_device(self):
        step, before = on_device(1), make("cuCtxGetCurrent").value
        attngen.attention(**step, max_q_len=1, split_k=1)
        self.assertEqual(make("cuCtxGetCurrent").value, before)
        check(step)
        self.assertEqual(step["q"].streams, [1])  # DLPack's name for the default stream.

    def test_a_kernel_is_made_for_its_device(self):
        kernels = [attngen.get_kernel(SPEC, device=device) for device in (None, "cuda:1")]
        self.assertEqual(
            [(k.device, k.target) for k in kernels], [("cuda:0", "sm_80"), ("cuda:1", "sm_90a")]
        )
        with self.assertRaisesRegex(ValueError, "there is no device 2"):
            attngen.get_kernel(SPEC, device="cuda:2")

    def test_a_kernel_for_another_device_leaves_the_threads_context(self):
        def contexts_around_get_kernel():
            seen = [make("cuCtxGetCurrent").value]
            attngen.get_kernel(SPEC, device="cuda:1")
            return [*seen, make("cuCtxGetCurrent").value]

        with ThreadPoolExecutor(1) as thread:
            self.assertEqual(thread.submit(contexts_around_get_kernel).result(), [None, None])
            for device in (0, 1):
                own = thread.submit(make, "cuCtxCreate_v2", 0, device).result().value
                self.assertEqual(thread.submit(contexts_around_get_kernel).result(), [own, own])

    def test_a_kernel_for_another_device_makes_no_context_on_the_first(self):
        script = f"""
import attngen, ctypes
attngen.get_kernel("{SPEC}", device="cuda:1")
release = ctypes.CDLL("{DRIVER}").cuDevicePrimaryCtxRelease_v2
assert release(0) != 0 and release(1) == 0
"""
        subprocess.run([sys.executable, "-B", "-c", script], check=True)

    def test_a_stream_given_waits_for_pytorchs_current_one(self):
        stream = make("cuStreamCreate", 0).value
        for current, capturing, waits in [
            (0, (), [(stream, 0)]),
            (stream, (), []),
            (7, (7, stream), [(stream, 7)]),
            (0, (stream,), []),
        ]:
            step, torch = on_device(), StandInForTorch(current, capturing)
            with self.subTest(current), mock.patch.dict(sys.modules, torch=torch):
                attngen.get_kernel(SPEC, split_k=1).launch(**step, stream=stream)
                self.assertEqual(torch.waits, waits)
                check(step)

    def test_tensors_elsewhere_are_refused(self):
        kernel, step = attngen.get_kernel(SPEC), on_device()
        with self.assertRaisesRegex(ValueError, "k is on cuda:1, but the kernel is on cuda:0"):
            kernel.launch(**{**step, "k": on_device(1)["k"]})
        with self.assertRaisesRegex(ValueError, "kv_len is on cpu"):
            kernel.launch(**{**step, "kv_len": step["kv_len"].host})
        with self.assertRaisesRegex(
            ValueError, "q is on cuda:0, but the kernel is on the simulator"
        ):
            attngen.attention(**step, max_q_len=1, device="sim")

    def test_it_asks_for_what_it_cannot_make(self):
        with self.assertRaisesRegex(ValueError, "out must be given.*DeviceArray"):
            attngen.attention(**{**on_device(), "out": None}, max_q_len=1)
        with self.assertRaisesRegex(ValueError, r"give a workspace too, of \d+ bytes"):
            attngen.get_kernel(SPEC, split_k=2).launch(**on_device(), stream=0, max_kv_len=9999)
