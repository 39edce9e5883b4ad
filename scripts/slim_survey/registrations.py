"""Reads which kernels a preprocessed source registers, and for which types."""

import re
from collections.abc import Collection, Iterator, Mapping

Registration = tuple[str, dict[str, str]]
"""An op, and the type that its kernel requires of each attribute."""

_KERNEL = re.compile(r"register_kernel::Name\(\s*([\w:\"]+)\s*\)([^;]*?)\.Build\(\)")
_FOR_CPU = re.compile(r"\bDEVICE_(CPU|DEFAULT)\b")
_LABELLED = re.compile(r"\.Label\(")
_BY_TYPE = re.compile(r'TypeConstraint<([^()"]+)>\("(\w+)"\)')
_BY_NUMBER = re.compile(r'TypeConstraint\("(\w+)",(?:DataType::)?DT_(\w+)\)')
_BETWEEN_LITERALS = re.compile(r'"\s+"')
_DEFINITION = re.compile(r'^REGISTER_OP\("(\w+)"\)', re.MULTILINE)
_DEFAULT = re.compile(r'\.Attr\(\s*"(\w+) ?:[^()]*= ?DT_(\w+)"')


def registered_ops(preprocessed: str) -> list[str]:
    """For any device."""
    return sorted({_op_name(name, preprocessed) for name, _ in _KERNEL.findall(preprocessed)})


def default_types(source: str) -> dict[str, dict[str, str]]:
    """For each op that a source defines, the types of the attributes that a node may leave out."""
    _, *parts = _DEFINITION.split(_BETWEEN_LITERALS.sub("", source))
    return {
        op: {key: type.lower() for key, type in found}
        for op, text in zip(parts[::2], parts[1::2], strict=True)
        if (found := _DEFAULT.findall(text))
    }


def for_cpu(preprocessed: str, spellings: Mapping[str, str]) -> Iterator[Registration]:
    for name, builder in _KERNEL.findall(preprocessed):
        if _FOR_CPU.search(builder) and not _LABELLED.search(builder):
            text = re.sub(r"(::)?tensorflow::|(?<=<)::", "", "".join(builder.split()))
            types = {key: spellings.get(type, type) for type, key in _BY_TYPE.findall(text)}
            types |= {key: type.lower() for key, type in _BY_NUMBER.findall(text)}
            yield _op_name(name, preprocessed), types


def merged(
    registrations: Collection[Registration], order: tuple[str, ...]
) -> dict[str, dict[str, tuple[str, ...]]]:
    """Each op's kernels as one set of constraints, over the types in `order`."""
    by_op: dict[str, list[dict[str, str]]] = {}
    for op, types in registrations:
        if set(types.values()) <= set(order):
            by_op.setdefault(op, []).append(types)
    return {
        op: {
            key: tuple(type for type in order if any(kernel[key] == type for kernel in kernels))
            for key in sorted(set.intersection(*map(set, kernels)))
        }
        for op, kernels in sorted(by_op.items())
    }


def _op_name(argument: str, preprocessed: str) -> str:
    """A kernel names its op with a string, or with a constant that holds one."""
    if argument.startswith('"'):
        return argument.strip('"')
    constant = re.search(rf'\b{argument.rpartition(":")[2]}(?:\[\])? =\s*"(\w+)"', preprocessed)
    return constant[1] if constant else argument
