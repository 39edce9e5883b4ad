"""A model's inputs and outputs."""

from typing import Any

from tfsmith.models import Input, Signature
from tfsmith.models.graphs import leading_to, node_name
from tfsmith.models.messages import type_name

_PLACEHOLDERS = ("Placeholder", "PlaceholderV2")
# Nodes that nothing reads, and that are no result either.
_NOT_OUTPUTS = ("Assert", "Assign", "Const", "Initialize", "NoOp", "Placeholder", "Save")


def of_meta_graph(meta: Any) -> dict[str, Signature]:
    """The default one first. One with a sparse or ragged tensor has no plain name to feed."""
    found = {}
    for entry in sorted(meta.signature_def, key=lambda e: (e.key != "serving_default", e.key)):
        inputs = {
            each.key: _input(each.value.name, each.value.dtype, each.value.tensor_shape)
            for each in sorted(entry.value.inputs, key=lambda each: each.key)
        }
        outputs = tuple(sorted({each.value.name for each in entry.value.outputs} - {""}))
        is_plain = all(each.tensor for each in inputs.values())
        if outputs and is_plain and not entry.key.startswith("__saved_model"):
            found[entry.key] = Signature(inputs, outputs)
    return found


def of_graph(graph: Any) -> Signature:
    """A frozen graph does not name them: they are its placeholders, and what nothing reads."""
    read = {node_name(name) for node in graph.node for name in node.input}
    ends = (node for node in graph.node if node.name not in read)
    outputs = tuple(node.name for node in ends if not node.op.startswith(_NOT_OUTPUTS))
    inputs = {}
    for node in sorted(leading_to(outputs, graph), key=lambda node: node.name):
        if node.op in _PLACEHOLDERS:
            attributes = {entry.key: entry.value for entry in node.attr}
            if "dtype" in attributes:
                shape = attributes["shape"].shape if "shape" in attributes else None
                inputs[node.name] = _input(node.name, attributes["dtype"].type, shape)
    return Signature(inputs, outputs)


def _input(tensor: str, data_type: int, shape: Any) -> Input:
    is_open = shape is None or shape.unknown_rank
    sizes = None if is_open else tuple(dimension.size for dimension in shape.dim)
    return Input(tensor, type_name(data_type), sizes)
