"""Commands that read recipes and the catalog, and build nothing."""

from dataclasses import replace
from typing import Any

from invoke.context import Context

from tfsmith.cli import printing
from tfsmith.cli.command import DEFAULT_RECIPE, command, settings_of
from tfsmith.cli.outcome import reporting
from tfsmith.problems import InputError, has_errors


@command("list", recipe="A path or a name. Default: those in ./recipes, and the shipped ones.")
def list_builds(
    context: Context, recipe: str = "", set: Any = None, json: bool = False, traceback: bool = False
) -> None:
    """Show recipes and the build ids that they expand to.

    Example: tfsmith list slim-linux
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith import checking
        from tfsmith.catalog import Catalog
        from tfsmith.recipe.inheritance import locate, named_recipes

        catalog = Catalog(settings_of(context).catalog)
        rows, problems = [], []
        for name, path in ({recipe: locate(recipe)} if recipe else named_recipes()).items():
            specs, found = checking.expand(path, set, catalog)
            rows += [{"recipe": name, "id": spec.id} for spec in specs]
            problems += found
        if problems and recipe:
            raise InputError(*problems)
        if json:
            printing.as_json(rows)
        else:
            printing.table([(row["recipe"], row["id"]) for row in rows])
        # A base that is only extended need not be complete, so it does not spoil the listing.
        printing.problems(replace(problem, severity="warning") for problem in problems)


@command("check")
def check(
    context: Context,
    recipe: str = DEFAULT_RECIPE,
    set: Any = None,
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Report every problem of a recipe, before anything is built.

    Example: tfsmith check my-recipe.yaml --set cpu=avx2
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.api import check_recipe

        problems = check_recipe(recipe, overrides=set, settings=settings_of(context))
        if has_errors(problems):
            raise InputError(*problems)
        if json:
            printing.as_json({"ok": True, "problems": problems})
        else:
            printing.problems(problems)
            print(f"{recipe}: ok")


@command("plan")
def plan(
    context: Context,
    recipe: str = DEFAULT_RECIPE,
    set: Any = None,
    only: Any = None,
    script: bool = False,
    json: bool = False,
    traceback: bool = False,
) -> None:
    """Show what a build would fetch, write and run.

    Example: tfsmith plan quickstart --json
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith import checking
        from tfsmith.catalog import Catalog
        from tfsmith.methods import METHODS
        from tfsmith.recipe.inheritance import locate

        catalog = Catalog(settings_of(context).catalog)
        specs, warnings = checking.select(locate(recipe), set, only, catalog)
        printing.problems(warnings)
        plans = (METHODS[spec.recipe.method].plan(spec, catalog) for spec in specs)
        if script:
            from tfsmith.script import script_for

            checking.require_hashes(warnings)
            print(script_for(list(plans)), end="")
        elif json:
            printing.as_json([printing.plan_as_json(each) for each in plans])
        else:
            for each in plans:
                printing.plan(each)


@command("ops")
def list_ops(context: Context, json: bool = False, traceback: bool = False) -> None:
    """Show the presets and ops that slim can build.

    Example: tfsmith ops | grep Conv
    """
    with reporting(as_json=json, traceback=traceback):
        from tfsmith.catalog import Catalog
        from tfsmith.methods.slim.ops import available, of_preset

        catalog = Catalog(settings_of(context).catalog)
        for_json = []
        for version in catalog.slim_versions:
            release, sources = catalog.slim_release(version), catalog.slim_sources(version)
            presets = {name: of_preset(name, release, sources) for name in release.presets}
            ops = sorted(available(sources))
            for_json.append({"tensorflow": version, "presets": presets, "ops": ops})
            if not json:
                lines = (
                    f"{name} (preset): {'every op below' if [*names] == ops else ' '.join(names)}"
                    for name, names in presets.items()
                )
                print(f"TensorFlow {version}", *lines, *ops, sep="\n  ")
        if json:
            printing.as_json(for_json)


@command("schema")
def schema(context: Context, traceback: bool = False) -> None:
    """Print the JSON Schema of recipes, for editors.

    Example: tfsmith schema > recipe.schema.json
    """
    with reporting(as_json=False, traceback=traceback):
        from tfsmith.recipe.json_schema import json_schema

        printing.as_json(json_schema())
