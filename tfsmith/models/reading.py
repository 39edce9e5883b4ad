"""From a path to a Model."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from tfsmith.models import Model, UnreadableModelError, graphs, signatures
from tfsmith.models.parsing import COPY_AGAIN, WHAT_TO_NAME, parse, refusal
from tfsmith.problems import InputError, Problem

_SAVED_MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
_INIT_COLLECTIONS = ("saved_model_main_op", "legacy_init_op")


def read_model(path: Path) -> Model:
    """Raises UnreadableModelError."""
    try:
        file = _in_folder(path) if path.is_dir() else path
        facts = file.stat()
        if not file.is_file():
            raise UnreadableModelError(f"{file} is a device or a pipe, not a file", WHAT_TO_NAME)
        # The file itself may be a link, whose target has another name.
        return _read(file.parent.resolve() / file.name, facts.st_mtime_ns, facts.st_size)
    except OSError as error:
        cause = f"{error.filename or path}: {error.strerror}"
        raise UnreadableModelError(cause, WHAT_TO_NAME) from None


def require_model(path: Path) -> Model:
    """For a path that a command was given."""
    try:
        return read_model(path)
    except UnreadableModelError as error:
        raise InputError(Problem("model-invalid", f"--model: {error}", error.hint)) from None


def _in_folder(folder: Path) -> Path:
    for name in _SAVED_MODEL_FILES:
        if (folder / name).is_file():
            return folder / name
    below = [file for name in _SAVED_MODEL_FILES for file in sorted(folder.glob(f"*/{name}"))]
    # TensorFlow Serving keeps a folder for each version, and serves the highest.
    if versions := [file for file in below if file.parent.name.isdecimal()]:
        return max(versions, key=lambda file: int(file.parent.name))
    hint = f"{WHAT_TO_NAME}; a checkpoint holds only weights"
    if below:
        hint = f"name a folder that does, such as {below[0].parent}"
    raise UnreadableModelError(f"{folder} holds no saved_model.pb", hint)


@lru_cache(maxsize=32)
def _read(file: Path, *version: int) -> Model:
    is_named_so = file.name in _SAVED_MODEL_FILES
    expected, other = (_saved_model, _graph) if is_named_so else (_graph, _saved_model)
    try:
        return expected(file)
    except UnreadableModelError as error:
        mistake = error
    # Some exporters give a frozen graph that name, and some people rename a SavedModel's file.
    with suppress(UnreadableModelError):
        model = other(file)
        if is_named_so:
            return model
        hint = f"call it {_SAVED_MODEL_FILES[model.is_text]}, and name the folder that holds it"
        mistake = UnreadableModelError(f"{file} is the graph file of a SavedModel", hint)
    raise mistake


def _graph(file: Path) -> Model:
    graph, is_text = parse(file, "GraphDef")
    _require_whole(graph, file)
    return Model(
        path=file,
        tags=None,
        is_text=is_text,
        # A session places every node of its graph, whichever are run.
        uses=graphs.uses(graph, graph.node),
        signatures={"graph": signatures.of_graph(graph)},
    )


def _saved_model(file: Path) -> Model:
    message, is_text = parse(file, "SavedModel")
    if not message.meta_graphs:
        raise refusal(file, "holds no TensorFlow graph")
    meta = min(message.meta_graphs, key=_distance_from_serving)
    graph = meta.graph_def
    _require_whole(graph, file)
    found = signatures.of_meta_graph(meta)
    nodes = graphs.leading_to(_roots(meta), graph)
    if not found:  # Then a program may fetch any tensor.
        saving = {node.name for node in graphs.leading_to([meta.saver_def.save_tensor_name], graph)}
        nodes += [node for node in graph.node if node.name not in saving]
    return Model(
        path=file.parent,
        tags=tuple(meta.meta_info_def.tags),
        is_text=is_text,
        uses=graphs.uses(graph, nodes),
        signatures=found,
    )


def _distance_from_serving(meta: Any) -> tuple[bool, int]:
    return "serve" not in meta.meta_info_def.tags, len(meta.meta_info_def.tags)


def _roots(meta: Any) -> Iterator[str]:
    """What loading runs, and what each signature names. TensorFlow 2's init op is a signature."""
    yield meta.saver_def.restore_op_name
    for collection in meta.collection_def:
        if collection.key in _INIT_COLLECTIONS:
            yield from collection.value.node_list.value
    for signature in meta.signature_def:
        for entry in (*signature.value.inputs, *signature.value.outputs):
            yield from signatures.tensors(entry.value)


def _require_whole(graph: Any, file: Path) -> None:
    if not any(node.name and node.op for node in graph.node):
        raise refusal(file, "holds no TensorFlow graph")
    names = {node.name for node in graph.node}
    for place, node in enumerate(graph.node, 1):
        if not (node.name and node.op):
            raise refusal(file, f"is damaged: its node {place} has no name or no op", COPY_AGAIN)
        for tensor in node.input:
            if graphs.node_name(tensor) not in names:
                cause = f"is not whole: '{node.name}' reads '{tensor}', which is not in the graph"
                raise refusal(file, cause, COPY_AGAIN)
