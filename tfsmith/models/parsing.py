"""From a file to a message, or to the reason why it holds none."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import re2
import yaml
from google.protobuf import text_format
from google.protobuf.message import DecodeError

from tfsmith.models import UnreadableModelError
from tfsmith.models.messages import new_message

WHAT_TO_NAME = "name a frozen GraphDef (.pb or .pbtxt), or the folder of a SavedModel"
COPY_AGAIN = "copy or export it again"
_LARGEST_MESSAGE = 2**31 - 1
_START = 4096
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
"""A binary graph has one within its first node."""
_FIRST_FIELDS = {
    "GraphDef": rb"node|library|versions?|debug_info",
    "SavedModel": rb"saved_model_schema_version|meta_graphs",
}
_PREAMBLE = rb"(?:\xef\xbb\xbf)?(?:\s|#[^\n]*\n)*"
_WEIGHTS = rb'tensor_content: *"(?:[^"\\\n]|\\.)*(?:"|\\?$)'
"""Nearly all of a text graph, which protobuf's parser would take minutes to skip."""


def parse(file: Path, kind: str) -> tuple[Any, bool]:
    """The message, and whether it was text."""
    with file.open("rb") as stream:
        start = stream.read(_START)
    if not start.strip():
        raise UnreadableModelError(f"{file} is empty", COPY_AGAIN)
    for other in _other_formats():
        if "start" in other and re.match(other["start"].encode(), start, re.DOTALL):
            raise UnreadableModelError(f"{file} is {other['is']}", other["hint"])
    if _CONTROL_BYTE.search(start):
        return _binary(file, kind), False
    return _text(file, kind), True


def refusal(file: Path, cause: str, hint: str = WHAT_TO_NAME) -> UnreadableModelError:
    """For a file that holds no graph. Its name may tell more than the cause does."""
    for other in _other_formats():
        if "name" in other and re.search(f"{other['name']}$", file.name, re.IGNORECASE):
            return UnreadableModelError(f"{file} is {other['is']}", other["hint"])
    return UnreadableModelError(f"{file} {cause}", hint)


def _binary(file: Path, kind: str) -> Any:
    if file.stat().st_size > _LARGEST_MESSAGE:
        raise refusal(file, f"is larger than the 2 GB that a {kind} can be")
    try:
        return new_message(kind).FromString(file.read_bytes())
    except DecodeError:
        cause = f"is cut short, damaged, or not a {kind}"
        raise refusal(file, cause, f"{COPY_AGAIN}; or {WHAT_TO_NAME}") from None


def _text(file: Path, kind: str) -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    content = file.read_bytes()
    if not re2.match(rb"%b(?:%b)\b" % (_PREAMBLE, _FIRST_FIELDS[kind]), content, options):
        raise refusal(file, "holds no TensorFlow graph")
    light = re2.compile(_WEIGHTS, options).sub(b'tensor_content: ""', content)
    try:
        text = light.decode("utf-8-sig", "replace")
        return text_format.Parse(text, new_message(kind), allow_unknown_field=True)
    except RecursionError:
        raise refusal(file, f"is nested more deeply than any {kind}", COPY_AGAIN) from None
    except text_format.ParseError as error:
        # The message quotes the whole line, which may be the whole file.
        said = re.sub(r"^\d+:\d+ : ('.*': )?", "", str(error), flags=re.DOTALL)[:200].rstrip(".")
        where = f"line {error.GetLine()}: " if error.GetLine() else ""
        cause = f"is cut short or mistyped: {where}{said}"
        raise refusal(file, cause, f"mend it, or {COPY_AGAIN}") from None


@cache
def _other_formats() -> list[dict[str, str]]:
    return list(yaml.safe_load(Path(__file__).with_name("other_formats.yaml").read_bytes()))
