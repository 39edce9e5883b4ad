"""Walks a GraphDef and its functions."""

from collections.abc import Iterable
from typing import Any

from tfsmith.models import Use
from tfsmith.models.messages import type_name


def node_name(tensor: str) -> str:
    return tensor.removeprefix("^").partition(":")[0]


def leading_to(tensors: Iterable[str], graph: Any) -> list[Any]:
    """The nodes that must run to give these tensors."""
    unseen = {node.name: node for node in graph.node}
    pending, found = list(tensors), []
    while pending:
        if (node := unseen.pop(node_name(pending.pop()), None)) is not None:
            found.append(node)
            pending += node.input
    return found


def uses(graph: Any, nodes: Iterable[Any]) -> frozenset[Use]:
    """Of these nodes, and of the whole of each function that they lead to."""
    bodies = {function.signature.name: function.node_def for function in graph.library.function}
    uncalled = dict(bodies)
    pending, found = list(nodes), set()
    while pending:
        node = pending.pop()
        # Those with an underscore are hints, such as which function would be a node's gradient.
        attributes = [(a.key, a.value) for a in node.attr if not a.key.startswith("_")]
        named = (f.name for _, value in attributes for f in (value.func, *value.list.func))
        for function in (node.op, *named):
            pending += uncalled.pop(function, ())
        if node.op not in bodies:
            types = ((key, t) for key, v in attributes for t in (v.type, *v.list.type) if t)
            found.add(Use(node.op, tuple(sorted({(key, type_name(t)) for key, t in types}))))
    return frozenset(found)
