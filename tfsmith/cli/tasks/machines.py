"""Commands about the machine that a library is to run on."""

import sys
from contextlib import redirect_stderr
from pathlib import Path
from typing import TYPE_CHECKING

from invoke.context import Context
from invoke.exceptions import Exit

from tfsmith.cli import printing
from tfsmith.cli.command import command, settings_of
from tfsmith.cli.outcome import FAILED, reporting
from tfsmith.problems import InputError, Problem, has_errors

if TYPE_CHECKING:
    from tfsmith.catalog import Catalog
    from tfsmith.diagnose.machines import Machine

_MACHINE = "A machine file, or what `doctor --json` printed there. Default: this machine."
_BINDING = "The binding that will load the library, as NAME==VERSION."


@command(
    "doctor",
    path="A library, wheel, archive, NuGet package or build folder.",
    machine=_MACHINE,
    binding=_BINDING,
    model="A frozen GraphDef or a SavedModel, whose ops the library must have.",
)
def doctor(
    context: Context,
    path: str = "",
    machine: str = "",
    binding: str = "",
    model: str = "",
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Describe a machine, and say what will go wrong when it loads a library.

    Example: tfsmith doctor tensorflow.dll --machine pc.json --binding tensorflow.net==0.150.0
    Example: tfsmith doctor libtensorflow.so --model model.pb
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.bindings import parse
        from tfsmith.catalog import Catalog
        from tfsmith.diagnose.doctor import examine
        from tfsmith.diagnose.overview import overview

        if model and not path:
            hint = f"name one, as in: tfsmith doctor libtensorflow.so --model {model}"
            raise InputError(Problem("usage", "--model needs a library", hint))
        catalog = Catalog(settings_of(context).catalog)
        parsed = parse(binding, catalog) if binding else None
        target = _machine(machine, catalog)
        wanted = None
        if model:
            from tfsmith.models.reading import require_model  # protobuf is slow to import

            wanted = require_model(Path(model))
        problems = examine(Path(path) if path else None, target, parsed, catalog, wanted)
        ok = not has_errors(problems)
        if json:
            printing.as_json({"ok": ok, "problems": problems, "machine": target.as_json()})
        else:
            if not path:
                printing.table(overview(target))
            with redirect_stderr(sys.stdout):
                printing.problems(problems)
            if path and ok:
                print(f"{path}: no error found")
        if not ok:
            raise Exit(code=FAILED)


@command(
    "new",
    machine=_MACHINE,
    binding=_BINDING,
    tensorflow="Consider only this release, such as 2.10.",
    method="Consider only wheel, slim or full.",
    cpu_only="Leave the machine's NVIDIA cards unused.",
    out="The file to write. Default: stdout.",
    force="Replace that file if it exists.",
)
def new(
    context: Context,
    machine: str = "",
    binding: str = "",
    tensorflow: str = "",
    method: str = "",
    cpu_only: bool = False,
    out: str = "",
    force: bool = False,
    traceback: bool = False,
) -> None:
    """Write the recipe that fits a machine and a binding, by the quickest method that serves.

    Example: tfsmith new --machine pc.json --binding tensorflow.net==0.100.5 --out pc.yaml
    """
    with reporting(as_json=False, traceback=traceback):
        from tfsmith.catalog import Catalog
        from tfsmith.diagnose.advice import advise, read_wishes, save

        catalog = Catalog(settings_of(context).catalog)
        wishes = read_wishes(binding, tensorflow, method, catalog, cpu_only=cpu_only)
        advice = advise(_machine(machine, catalog), wishes, catalog)
        if out:
            save(advice.recipe, Path(out), replace=force)
            printing.problems(advice.warnings)
            print(f"wrote {out}; `tfsmith build {out}` builds it")
        else:
            print(advice.recipe, end="")


def _machine(file: str, catalog: "Catalog") -> "Machine":
    from tfsmith.diagnose.machines import load_machine, this_machine

    return load_machine(Path(file), catalog) if file else this_machine(catalog)
