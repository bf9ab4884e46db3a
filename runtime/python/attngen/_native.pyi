version: str
rope_columns: int
packed_columns: dict[str, int]  # The head_dim of each packed format.

class Error(RuntimeError): ...
class InvalidArgument(Error, ValueError): ...
class DriverError(Error): ...
class CacheMiss(Error): ...

class SpecKey:
    name: str
    takes_names: bool
    takes_counts: bool
    takes_reals: bool
    is_flag: bool
    default_value: str | None

def spec_keys() -> list[SpecKey]: ...

class TensorAxis:
    name: str
    extent: int | None
    surplus: int

class TensorInfo:
    name: str
    axes: list[TensorAxis]
    types: list[str]
    is_required: bool
    is_written: bool

class Tensor:
    shape: list[int]
    stride_bytes: list[int]
    element_bytes: int
    dtype: str
    device: str
    writable: bool
    def __init__(self, capsule: object, /) -> None: ...

class Plan: ...

class Kernel:
    spec: str
    target: str
    device: str
    cache_key: str
    schedule: str
    inputs: dict[str, tuple[bool, int]]  # Whether each is of floats, and its axes.
    def __init__(
        self,
        spec: str,
        simulator: bool | None,
        ordinal: int | None,
        target: str | None,
        strict: bool,
        /,
    ) -> None: ...
    def signature(self, given: list[str], /) -> list[TensorInfo]: ...
    def workspace_bytes(self, sizes: dict[str, int], /) -> int: ...
    def launch(
        self,
        sizes: dict[str, int],
        tensors: list[tuple[str, Tensor, list[int]]],
        inputs: list[tuple[str, Tensor, list[int]]],
        numbers: list[tuple[str, float, bool]],
        workspace: Tensor | None,
        plan: Plan | None,
        stream: int,
        /,
    ) -> None: ...
    def plan_bytes(self, sizes: dict[str, int], /) -> int: ...
    def plan(
        self,
        sizes: dict[str, int],
        tensors: list[tuple[str, Tensor, list[int]]],
        inputs: list[tuple[str, Tensor, list[int]]],
        numbers: list[tuple[str, float, bool]],
        buffer: Tensor,
        stream: int,
        /,
    ) -> Plan: ...
