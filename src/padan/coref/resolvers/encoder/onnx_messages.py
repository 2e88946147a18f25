"""The messages that an ONNX file is made of.

Importing `onnx` takes as long as all the rest of a first answer, because it loads `ml_dtypes`. So only its module of
messages is loaded, which needs nothing else from the package.
"""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""
_OPSET, _IR_VERSION = 20, 9
_TYPES = {
    "float32": "FLOAT",
    "uint8": "UINT8",
    "int8": "INT8",
    "int32": "INT32",
    "int64": "INT64",
    "bool": "BOOL",
}


def _load_messages() -> Any:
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
    domain: str = "",
    **attributes: float | str,
) -> Any:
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
    data = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
    data_type = _onnx.TensorProto.DataType.Value(_TYPES[values.dtype.name])
    return _onnx.TensorProto(name=name, dims=values.shape, data_type=data_type, raw_data=data)


def variable(name: str, dtype: str, shape: list[int | None]) -> Any:
    """An input or an output. None stands for any length."""
    dimensions = [{"dim_value": size} if size else {} for size in shape]
    element = _onnx.TensorProto.DataType.Value(_TYPES[dtype])
    return _onnx.ValueInfoProto(
        name=name, type={"tensor_type": {"elem_type": element, "shape": {"dim": dimensions}}}
    )


def model_bytes(
    nodes: list[Any], inputs: list[Any], outputs: list[Any], constants: list[Any]
) -> bytes:
    graph = {
        "name": "padan",
        "node": nodes,
        "input": inputs,
        "output": outputs,
        "initializer": constants,
    }
    opsets = [{"domain": "", "version": _OPSET}, {"domain": RUNTIME, "version": 1}]
    return bytes(
        _onnx.ModelProto(
            graph=graph, opset_import=opsets, ir_version=_IR_VERSION
        ).SerializeToString()
    )
