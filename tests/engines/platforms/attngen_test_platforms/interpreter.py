"""What the engines' kernels need of Triton's interpreter, and its version 3.6 lacks."""

import torch
from triton.runtime import interpreter

patch_tensor = interpreter._patch_lang_tensor
convert_float = interpreter._convert_float


def patch_tensor_and_index(tensor, scope):
    """NumPy 2.4 turns no array of one element into an int."""
    patch_tensor(tensor, scope)
    scope.set_attr(tensor, "__index__", lambda self: int(self.handle.data.item()))


def constant_parameters(kernel):
    annotations = kernel.fn.__annotations__
    return [
        i for i, name in enumerate(kernel.arg_names) if "constexpr" in str(annotations.get(name))
    ]


def round_fp8_as_a_gpu_does(values, source, target, rounding):
    """The interpreter rounds ties up, drops the carry into the exponent, and cuts subnormals."""
    if not (target.is_fp8e4nv() and source.is_fp32()):
        return convert_float(values, source, target, rounding)
    codes = torch.tensor(values).clamp(-448, 448).to(torch.float8_e4m3fn)
    return codes.view(torch.uint8).numpy()


def mend():
    interpreter._convert_float = round_fp8_as_a_gpu_does
    interpreter._patch_lang_tensor = patch_tensor_and_index
    interpreter.InterpretedFunction.constexprs = property(constant_parameters)
