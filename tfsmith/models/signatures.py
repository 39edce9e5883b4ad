"""A model's inputs and outputs."""

import re
from collections.abc import Iterator
from typing import Any

from tfsmith.models import Input, Signature
from tfsmith.models.graphs import leading_to, node_name
from tfsmith.models.messages import type_name

_PLACEHOLDERS = ("Placeholder", "PlaceholderV2")
# Nodes that nothing reads, and that are no result either.
_NOT_OUTPUTS = ("Assert", "Assign", "Const", "Initialize", "NoOp", "Placeholder", "Save")
_OF_A_SAVER = re.compile(r"save(_\d+)?/")
_RETURNED = re.compile(r"Identity(_\d+)?")
"""What TensorFlow 2 calls the results of a function that it freezes."""
_FIRST_WITH_SCALARS = 22
"""In a GraphDef of an earlier version, a placeholder's empty shape is an open one."""


def of_meta_graph(meta: Any) -> dict[str, Signature]:
    """The default one first. One with a sparse or ragged input has no plain name to feed."""
    found = {}
    for entry in sorted(meta.signature_def, key=lambda e: (e.key != "serving_default", e.key)):
        inputs = {
            each.key: _input(each.value.name, each.value.dtype, each.value.tensor_shape)
            for each in sorted(entry.value.inputs, key=lambda each: each.key)
        }
        outputs = tuple(sorted({t for each in entry.value.outputs for t in tensors(each.value)}))
        is_plain = all(each.tensor for each in inputs.values())
        if outputs and is_plain and not entry.key.startswith("__saved_model"):
            found[entry.key] = Signature(inputs, outputs)
    return found


def tensors(info: Any) -> Iterator[str]:
    """The names in a TensorInfo. A sparse or ragged tensor is made of several."""
    if info.name:
        yield info.name
    yield from (name for _, name in info.coo_sparse.ListFields())
    for component in info.composite_tensor.components:
        yield from tensors(component)


def of_graph(graph: Any) -> Signature:
    """A frozen graph does not name them: they are its placeholders, and what nothing reads."""
    outputs = _outputs(graph)
    inputs = {}
    for node in sorted(leading_to(outputs, graph), key=lambda node: node.name):
        if node.op in _PLACEHOLDERS:
            attributes = {entry.key: entry.value for entry in node.attr}
            if "dtype" in attributes:
                shape = attributes["shape"].shape if "shape" in attributes else None
                if shape and not shape.dim and graph.versions.producer < _FIRST_WITH_SCALARS:
                    shape = None
                inputs[node.name] = _input(node.name, attributes["dtype"].type, shape)
    return Signature(inputs, outputs)


def _outputs(graph: Any) -> tuple[str, ...]:
    read = {node_name(name) for node in graph.node for name in node.input}
    ends = (n for n in graph.node if n.name not in read and not n.op.startswith(_NOT_OUTPUTS))
    names = [node.name for node in ends if not _OF_A_SAVER.match(node.name)]
    return tuple(filter(_RETURNED.fullmatch, names)) or tuple(names)


def _input(tensor: str, data_type: int, shape: Any) -> Input:
    is_open = shape is None or shape.unknown_rank
    sizes = None if is_open else tuple(max(dimension.size, -1) for dimension in shape.dim)
    return Input(tensor, type_name(data_type), sizes)
