"""Commands that make a build, check it again, and free its cache."""

from typing import Any

from invoke.context import Context
from invoke.exceptions import Exit

from tfsmith.cli import printing
from tfsmith.cli.command import DEFAULT_RECIPE, command, settings_of
from tfsmith.cli.outcome import FAILED, reporting
from tfsmith.problems import InputError, Problem


@command("build")
def build(
    context: Context,
    recipe: str = DEFAULT_RECIPE,
    set: Any = None,
    only: Any = None,
    out: str = "",
    cache: str = "",
    inputs: str = "",
    runner: str = "",
    jobs: str = "",
    memory: str = "",
    python: str = "",
    toolkit: str = "",
    cudnn: str = "",
    output_root: str = "",
    remote_cache: str = "",
    remote_executor: str = "",
    remote_instance: str = "",
    remote_header: Any = None,
    time_limit: str = "",
    force: bool = False,
    offline: bool = False,
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Build, verify and package a recipe.

    Example: tfsmith build quickstart --set cpu=none --runner docker
    Example: tfsmith build quickstart --set ops= --set model=model.pb
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.api import build_recipe
        from tfsmith.cli.progress import for_stderr

        settings = settings_of(
            context,
            out=out,
            cache=cache,
            inputs=inputs,
            runner=runner,
            jobs=jobs,
            memory=memory,
            python=python,
            toolkit=toolkit,
            cudnn=cudnn,
            output_root=output_root,
            remote_cache=remote_cache,
            remote_executor=remote_executor,
            remote_instance=remote_instance,
            remote_header=remote_header,
            time_limit=time_limit,
            offline=offline or None,
        )
        results = build_recipe(
            recipe, overrides=set, only=only, force=force, settings=settings, progress=for_stderr()
        )
        if json:
            printing.as_json([vars(result) for result in results])
        else:
            printing.summary(results)
        if any(result.status == "failed" for result in results):
            raise Exit(code=FAILED)


@command("verify")
def verify(
    context: Context,
    path: str = "",
    strict: bool = False,
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Check a build folder or archive against its manifest, and run its library.

    Example: tfsmith verify builds/tf2.14.1-linux-x86_64-avx2-slim-* --strict
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.api import verify_build

        if not path:
            raise InputError(
                Problem("usage", "verify needs a path", "name a build folder or archive")
            )
        checks = verify_build(path, settings=settings_of(context))
        accepted = ("passed",) if strict else ("passed", "skipped")
        ok = all(check.status in accepted for check in checks)
        if json:
            printing.as_json({"ok": ok, "checks": [check.model_dump() for check in checks]})
        else:
            printing.table([(check.name, check.status, check.detail) for check in checks])
        if not ok:
            raise Exit(code=FAILED)


@command("clean")
def clean(context: Context, cache: str = "", all: bool = False, traceback: bool = False) -> None:
    """Free the cache of compiled objects and work folders. Finished builds stay.

    Example: tfsmith clean --all
    """
    with reporting(as_json=False, traceback=traceback):
        from tfsmith.fetch.cache import Cache

        root = settings_of(context, cache=cache).cache
        print(f"freed {Cache(root).clean(everything=all) / 1e6:.0f} MB in {root}")
