"""From a path to a Model."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from google.protobuf import text_format
from google.protobuf.message import DecodeError

from tfsmith.models import Model, UnreadableModelError, graphs, signatures
from tfsmith.models.messages import new_message
from tfsmith.problems import InputError, Problem

_SAVED_MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
_INIT_COLLECTIONS = ("saved_model_main_op", "legacy_init_op")
_WHAT_TO_NAME = "name a frozen GraphDef (.pb or .pbtxt), or the folder of a SavedModel"
_FROM_KERAS = "in Python, tf.keras.models.load_model(FILE).export(FOLDER) writes a SavedModel"
# By their first bytes: what the file is, and how to get a model from it.
_OTHER_FORMATS = {
    rb"\x89HDF": ("a Keras model in HDF5", _FROM_KERAS),
    rb"PK\x03\x04.*\.json": ("a Keras model", _FROM_KERAS),
    rb"....TFL3": (
        "a TensorFlow Lite model",
        "libtensorflow cannot run it: name the SavedModel that it was converted from",
    ),
    rb"PK\x03\x04|\x1f\x8b": ("an archive", "unpack it, and name the model inside"),
    rb"version https://git-lfs": ("a Git LFS pointer", "run `git lfs pull`"),
}


def read_model(path: Path) -> Model:
    """Raises UnreadableModelError."""
    file = path
    if path.is_dir():
        file = next((path / n for n in _SAVED_MODEL_FILES if (path / n).is_file()), path)
    if file.is_dir():
        hint = f"{_WHAT_TO_NAME}; a checkpoint holds only weights"
        raise UnreadableModelError(f"{path} holds no saved_model.pb", hint)
    try:
        facts = file.stat()
        return _read(file.absolute(), facts.st_mtime_ns, facts.st_size)
    except OSError as error:
        raise UnreadableModelError(f"{file}: {error.strerror}", _WHAT_TO_NAME) from None


def require_model(path: Path) -> Model:
    """For a path that a command was given."""
    try:
        return read_model(path)
    except UnreadableModelError as error:
        raise InputError(Problem("model-invalid", f"--model: {error}", error.hint)) from None


@lru_cache(maxsize=32)
def _read(file: Path, *version: int) -> Model:
    content = file.read_bytes()
    for start, (kind, hint) in _OTHER_FORMATS.items():
        if re.match(start, content[:64], re.DOTALL):
            raise UnreadableModelError(f"{file} is {kind}", hint)
    if file.name in _SAVED_MODEL_FILES:
        message, is_text = _parse("SavedModel", content)
        if message and message.meta_graphs:
            return _saved_model(file.parent, message, is_text)
    message, is_text = _parse("GraphDef", content)
    if not (message and message.node and all(node.name and node.op for node in message.node)):
        raise UnreadableModelError(f"{file} is not a whole TensorFlow graph", _WHAT_TO_NAME)
    return Model(
        path=file,
        tags=None,
        is_text=is_text,
        # A session places every node of its graph, whichever are run.
        uses=graphs.uses(message, message.node),
        signatures={"graph": signatures.of_graph(message)},
    )


def _parse(kind: str, content: bytes) -> tuple[Any, bool]:
    """The message or None, and whether it was text. Text fails at once on binary, and not back."""
    with suppress(UnicodeDecodeError, text_format.ParseError, RecursionError):
        text = content.decode("utf-8-sig")
        message = text_format.Parse(text, new_message(kind), allow_unknown_field=True)
        return message, True
    with suppress(DecodeError):
        return new_message(kind).FromString(content), False
    return None, False


def _saved_model(folder: Path, message: Any, is_text: bool) -> Model:
    meta = min(message.meta_graphs, key=lambda each: list(each.meta_info_def.tags) != ["serve"])
    found = signatures.of_meta_graph(meta)
    roots = [output.value.name for entry in meta.signature_def for output in entry.value.outputs]
    roots += [meta.saver_def.restore_op_name]
    for collection in meta.collection_def:
        roots += collection.value.node_list.value if collection.key in _INIT_COLLECTIONS else ()
    nodes = graphs.leading_to(roots, meta.graph_def)
    if not found:  # Then a program may fetch any tensor.
        saving = graphs.leading_to([meta.saver_def.save_tensor_name], meta.graph_def)
        only_saving = {node.name for node in saving}
        nodes += [node for node in meta.graph_def.node if node.name not in only_saving]
    return Model(
        path=folder,
        tags=tuple(meta.meta_info_def.tags),
        is_text=is_text,
        uses=graphs.uses(meta.graph_def, nodes),
        signatures=found,
    )
