"""Message classes for the little of TensorFlow's formats that is read. Other fields are skipped."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tfsmith.catalog import Catalog

_REFERENCE = 100
"""What is added to a DataType's number for a reference to it."""
_Field = descriptor_pb2.FieldDescriptorProto
_SCALARS = {"string": _Field.TYPE_STRING, "bool": _Field.TYPE_BOOL, "int64": _Field.TYPE_INT64}


def new_message(name: str) -> Any:
    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(name))()


def type_name(number: int) -> str:
    return _type_names().get(number % _REFERENCE, f"DataType {number}")


@cache
def _type_names() -> dict[int, str]:
    return {kind.number: name for name, kind in Catalog().element_types.items()}


@cache
def _pool() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="model.proto", syntax="proto3")
    data_type = file.enum_type.add(name="DataType")
    data_type.value.add(name="DT_INVALID", number=0)
    for number, name in _type_names().items():
        data_type.value.add(name=f"DT_{name.upper()}", number=number)
        data_type.value.add(name=f"DT_{name.upper()}_REF", number=number + _REFERENCE)

    table = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    for name, fields in table["messages"].items():
        message = file.message_type.add(name=name)
        for key, text in fields.items():
            number, kind = text.removesuffix("[]").split()
            field = message.field.add(name=key, number=int(number))
            field.label = _Field.LABEL_REPEATED if text.endswith("[]") else _Field.LABEL_OPTIONAL
            if kind in _SCALARS:
                field.type = _SCALARS[kind]
            else:
                field.type_name = f".{kind}"
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool
