"""What the engines' kernels need of Triton's interpreter, and its version 3.6 lacks."""

from triton.runtime import interpreter

patch_tensor = interpreter._patch_lang_tensor


def patch_tensor_and_index(tensor, scope):
    """NumPy 2.4 turns no array of one element into an int."""
    patch_tensor(tensor, scope)
    scope.set_attr(tensor, "__index__", lambda self: int(self.handle.data.item()))


def constant_parameters(kernel):
    annotations = kernel.fn.__annotations__
    return [
        i for i, name in enumerate(kernel.arg_names) if "constexpr" in str(annotations.get(name))
    ]


def mend():
    interpreter._patch_lang_tensor = patch_tensor_and_index
    interpreter.InterpretedFunction.constexprs = property(constant_parameters)
