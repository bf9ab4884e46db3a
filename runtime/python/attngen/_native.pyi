from typing import Any

version: str
ask_for_simulator: str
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

class Tensor:
    shape: list[int]
    dtype: str
    has_aligned_rows: bool
    device: str
    def __init__(self, capsule: object, /) -> None: ...

class Call:
    fingerprint: bytes
    views: dict[str, Tensor]
    byte_inputs: list[str]
    max_q_len: int  # 0 is no bound.
    keys: list[tuple[str, Any]]
    batch: tuple[int, int] | None
    device: str
    like: Any
    def __init__(
        self, keywords: dict[str, Any], stream: int | None, takes_keys: bool, /
    ) -> None: ...
    def add(self, name: str, array: object, /) -> None: ...
    def extent(self, name: str, axis: int, /) -> int: ...

class Plan: ...

class Kernel:
    spec: str
    target: str
    device: str
    cache_key: str
    schedule: str
    def __init__(
        self,
        spec: str,
        simulator: bool | None,
        ordinal: int | None,
        target: str | None,
        strict: bool,
        /,
    ) -> None: ...
    def workspace_bytes(
        self, requests: int, tokens: int, max_q_len: int | None, max_kv_len: int | None, /
    ) -> int: ...
    def plan_bytes(
        self, requests: int, tokens: int, max_q_len: int | None, max_kv_len: int | None, /
    ) -> int: ...
    def launch(self, call: Call, /) -> None: ...
    def launch_with(self, keywords: dict[str, Any], stream: int | None, /) -> None: ...
    def plan(self, call: Call, tokens: int, list_widths: tuple[int, int], /) -> Plan: ...
