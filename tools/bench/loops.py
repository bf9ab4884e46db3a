"""Finds the loops of disassembled SASS or AMDGCN, and the steady path through each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

MATRIX = re.compile(r"[HQ]G?MMA|v_mfma|v_wmma")
GLOBAL_LOAD = re.compile(r"LDG(STS)?(\.|$)|(global|buffer|flat)_load")
WORK = re.compile(f"{MATRIX.pattern}|{GLOBAL_LOAD.pattern}")
TENSOR_MEMORY_WORK = re.compile(r"UTC[HQ]MMA|UTMALDG")


class Instruction(NamedTuple):
    opcode: str
    jumps: list[str]
    falls_through: bool


class Function(NamedTuple):
    instructions: list[Instruction]
    labels: dict[str, int]


class Loop(NamedTuple):
    body: set[int]
    path: list[str]
    """The opcodes of the shortest trip that issues the most matrix instructions and loads."""


def sass_functions(sass: str) -> Iterator[Function]:
    for body in re.findall(r"^\.text\.\S+:$(.*?)(?=^//---|\Z)", sass, re.S | re.M):
        function = Function([], {})
        for line in body.splitlines():
            if label := re.match(r"(\S+):", line):
                function.labels[label[1]] = len(function.instructions)
            elif found := re.match(r"\s+/\*\w+\*/\s+(@\S+\s+)?([A-Z][\w.]*)\s*(.*);", line):
                guard, opcode, operands = found.groups()
                name = opcode.split(".")[0]
                jumps = re.findall(r"\.L_\w+", operands) if name in ("BRA", "BRX", "CALL") else []
                ends = name in ("EXIT", "RET", "BRX") or (opcode == "BRA" and operands[0] == "`")
                function.instructions.append(Instruction(opcode, jumps, bool(guard) or not ends))
        yield function


def amdgcn_functions(text: str) -> Iterator[Function]:
    """Reads the output of `llvm-objdump -d --symbolize-operands`."""
    for body in re.split(r"^\w+ <(?!L\d+>)\S+>:$", text, flags=re.M)[1:]:
        function = Function([], {})
        for line in body.splitlines():
            if label := re.match(r"\w+ <(L\d+)>:", line):
                function.labels[label[1]] = len(function.instructions)
            elif found := re.match(r"\s+([a-z]\w+)([^/]*)", line):
                opcode, operands = found[1], found[2].split()
                jumps = operands[:1] if re.match(r"s_c?branch", opcode) else []
                ends = opcode in ("s_branch", "s_endpgm")
                opcode += ".lds" if "lds" in operands else ""
                function.instructions.append(Instruction(opcode, jumps, not ends))
        yield function


def postorder(
    start: int, edges: Mapping[int, list[int]], allowed: Callable[[int], bool]
) -> list[int]:
    order, seen, stack = [], {start}, [(start, iter(edges[start]))]
    while stack:
        child = next((n for n in stack[-1][1] if n not in seen and allowed(n)), None)
        if child is None:
            order.append(stack.pop()[0])
        else:
            seen.add(child)
            stack.append((child, iter(edges[child])))
    return order


def loops(function: Function, work_of: re.Pattern[str] = WORK) -> Iterator[Loop]:
    code = function.instructions
    after: dict[int, list[int]] = defaultdict(list)
    before: dict[int, list[int]] = defaultdict(list)
    for i, instruction in enumerate(code):
        targets = [function.labels[name] for name in instruction.jumps if name in function.labels]
        after[i] = [j for j in targets + [i + 1] * instruction.falls_through if j < len(code)]
    rank = {i: n for n, i in enumerate(postorder(0, after, lambda _: True))}
    for i in rank:
        for j in after[i]:
            before[j].append(i)

    for head in sorted(rank):
        # Backward by control flow, not by address: ptxas rotates loops and moves blocks.
        latches = [i for i in before[head] if rank[i] < rank[head]]
        body = {head}.union(*(postorder(i, before, head.__ne__) for i in latches))
        if not latches or (head != 0 and 0 in body):
            continue
        best: dict[int, tuple[int, int, int]] = {}  # work, -length and next of the best route
        for i in sorted(body, key=rank.__getitem__):
            routes = [(*best[j][:2], j) for j in after[i] if j in best]
            routes += [(0, 0, -1)] * (i in latches)
            if routes:
                work, length, following = max(routes)
                wanted = work_of.match(code[i].opcode)
                best[i] = (work + bool(wanted), length - 1, following)
        path = [head]
        while best[path[-1]][2] >= 0:
            path.append(best[path[-1]][2])
        yield Loop(body, [code[i].opcode for i in path])


def inner_matrix_loops(function: Function) -> list[list[str]]:
    """The steady path of each loop that holds a matrix instruction, and no other such loop."""
    found = [loop for loop in loops(function) if any(map(MATRIX.match, loop.path))]
    return [loop.path for loop in found if not any(other.body < loop.body for other in found)]


def role_loop(function: Function, opcode: str) -> list[str]:
    """Of a kernel with tensor memory: the steady path of the innermost loop that runs `opcode`."""
    found = [
        loop
        for loop in loops(function, TENSOR_MEMORY_WORK)
        if any(each.startswith(opcode) for each in loop.path)
    ]
    inner = [loop for loop in found if not any(other.body < loop.body for other in found)]
    return max((loop.path for loop in inner), key=len)
