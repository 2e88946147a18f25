"""The Protocol Buffers messages that an ONNX file is made of.

A file holds one graph. Its nodes apply operators to inputs, to constants and to the results of
other nodes, all of which are known by their names.

Importing `onnx` takes as long as all the rest of a first answer, because it loads `ml_dtypes`. So
only its module of messages is loaded, which needs nothing else from the package.
"""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

# The domains of operators: ONNX Runtime's own, and those of the standard.
RUNTIME = "com.microsoft"
_STANDARD = ""

_RUNTIME_OPSET = 1
_STANDARD_OPSET = 20  # The first that has `Gelu`.
_IR_VERSION = 9  # The version of the file format that goes with it.

# ONNX's name for each of NumPy's types.
_TYPES = {
    "float32": "FLOAT",
    "uint8": "UINT8",
    "int8": "INT8",
    "int32": "INT32",
    "int64": "INT64",
    "bool": "BOOL",
}


def _load_messages() -> Any:
    """The module `onnx.onnx_ml_pb2`, without running the `__init__.py` of its package."""
    package: Any = find_spec("onnx")
    spec: Any = PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_onnx = _load_messages()


def node(
    operator: str,
    inputs: list[str],
    outputs: list[str],
    domain: str = _STANDARD,
    **attributes: float | str,
) -> Any:
    """One step, such as `node("Add", ["states", "bias"], ["sum"])`."""
    made = _onnx.NodeProto(op_type=operator, input=inputs, output=outputs, domain=domain)
    for name, value in attributes.items():
        if isinstance(value, str):
            made.attribute.add(name=name, type="STRING", s=value.encode())
        elif isinstance(value, int):
            made.attribute.add(name=name, type="INT", i=value)
        else:
            made.attribute.add(name=name, type="FLOAT", f=value)
    return made


def constant(name: str, values: np.ndarray) -> Any:
    """An array that is stored in the file."""
    little_endian = values.dtype.newbyteorder("<")
    data = values.astype(little_endian, copy=False).tobytes()
    return _onnx.TensorProto(
        name=name,
        dims=values.shape,
        data_type=_type_code(values.dtype.name),
        raw_data=data,
    )


def variable(name: str, dtype: str, shape: list[int | None]) -> Any:
    """An input or an output. In `shape`, None stands for any length."""
    dimensions = [{"dim_value": size} if size else {} for size in shape]
    tensor_type = {
        "elem_type": _type_code(dtype),
        "shape": {"dim": dimensions},
    }
    return _onnx.ValueInfoProto(name=name, type={"tensor_type": tensor_type})


def model_bytes(
    nodes: list[Any],
    inputs: list[Any],
    outputs: list[Any],
    constants: list[Any],
) -> bytes:
    """The whole file."""
    graph = {
        "name": "padan",
        "node": nodes,
        "input": inputs,
        "output": outputs,
        "initializer": constants,
    }
    opsets = [
        {"domain": _STANDARD, "version": _STANDARD_OPSET},
        {"domain": RUNTIME, "version": _RUNTIME_OPSET},
    ]
    model = _onnx.ModelProto(graph=graph, opset_import=opsets, ir_version=_IR_VERSION)
    return bytes(model.SerializeToString())


def _type_code(dtype: str) -> Any:
    return _onnx.TensorProto.DataType.Value(_TYPES[dtype])
