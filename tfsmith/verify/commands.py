"""Runs the short-lived programs of verification."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from tfsmith.verify.verdict import Failed

DEADLINE_S = 300
_WITHHELD = re.compile(r"TF_|TFSMITH_|.*_TOKEN$")
"""The user's logging level could hide what a library prints, and a library needs no secret."""
_ERROR = re.compile(r"error\b", re.IGNORECASE)
"""Official libraries greet with a line about round-off errors."""
_ILLEGAL_INSTRUCTION = "error: exception 0xc000001d"
"""What the probe says on Windows, which has no signals."""


class TimedOut(Failed):
    pass


def executable(name: str, system: str) -> str:
    return f"{name}.exe" if system == "windows" else name


def run(
    argv: Sequence[str | Path],
    cwd: Path,
    env: Mapping[str, str] | None = None,
    *,
    is_patient: bool = False,
) -> str:
    """Returns what the program printed. Raises Failed unless it ends well."""
    inherited = {name: value for name, value in os.environ.items() if not _WITHHELD.match(name)}
    name = Path(argv[0]).name
    if os.name == "nt":  # GCC's own parts load DLLs from beside it.
        inherited["PATH"] = os.pathsep.join([str(Path(argv[0]).parent), *os.get_exec_path()])
    try:
        finished = subprocess.run(
            argv,
            cwd=cwd,
            env=inherited | dict(env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=None if is_patient else DEADLINE_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TimedOut(f"{name} did not finish in {DEADLINE_S} s") from None
    except OSError as error:
        raise Failed(f"{name} could not be started: {error.strerror}") from None
    # qemu lists the features of each CPU model that it does not emulate.
    lines = finished.stdout.decode(errors="replace").splitlines()
    lines = [line for line in lines if line.strip() and "TCG doesn't support" not in line]
    if finished.returncode == -signal.SIGILL or _ILLEGAL_INSTRUCTION in lines:
        raise Failed("died of an illegal instruction")
    if finished.returncode:
        errors = [line.removeprefix("error: ") for line in lines if _ERROR.search(line)]
        said = (errors or lines[-1:] or [f"exit status {finished.returncode}"])[0].strip()[:400]
        if finished.returncode < 0:
            raise Failed(f"died of {signal.Signals(-finished.returncode).name}: {said}")
        raise Failed(said)
    return "\n".join(lines)
