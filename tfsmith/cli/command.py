"""Makes a function an invoke task, with help for each of its options."""

import inspect
from collections.abc import Callable

from invoke.collection import Collection
from invoke.context import Context
from invoke.parser.argument import Argument
from invoke.tasks import Task

from tfsmith.settings import Settings

Body = Callable[..., None]

DEFAULT_RECIPE = "quickstart"
_OPTIONS = {
    "all": "Also remove downloads and tools.",
    "cache": "Where downloads, tools and compiled objects are kept.",
    "cudnn": "The folder of cuDNN, if it is not inside the toolkit or in /usr.",
    "force": "Build even if nothing changed. The cache is still used.",
    "inputs": "A folder of archives or wheels, or one from `fetch`, to try before downloading.",
    "jobs": "Compilers at once. Default: what cores and memory allow.",
    "json": "Print only JSON on stdout.",
    "memory": "Memory for the build, such as 8G. A hard limit in Docker.",
    "offline": "Use no network.",
    "only": "A build id from `list`. May be repeated.",
    "out": "Where finished builds go. Default: ./builds.",
    "output_root": "A short folder without spaces, where full builds compile.",
    "python": "The Python for a full build on this machine. It needs NumPy up to 2.13.",
    "script": "Print the steps as a bash script, or as PowerShell for Windows.",
    "path": "A build folder or archive.",
    "recipe": f"A path, a name in ./recipes, or a name from `list`. Default: {DEFAULT_RECIPE}.",
    "remote_cache": "A Bazel cache to share work through: http(s):// or grpc(s)://.",
    "remote_executor": "A Remote Execution API service to compile on: grpc(s)://.",
    "remote_header": "NAME=VALUE, sent to both. May be repeated. Prefer TFSMITH_REMOTE_HEADER.",
    "remote_instance": "The instance name that the service expects.",
    "time_limit": "Stop compiling after this long, such as 5h30m. The next run resumes.",
    "runner": "host, docker or msys. The default depends on the method and platform.",
    "set": "KEY=VALUE, laid over the recipe. May be repeated.",
    "strict": "Count skipped checks as failed.",
    "toolkit": "The folder of CUDA, ROCm or ComputeCpp, if it is not in its usual place.",
    "traceback": "Show Python's traceback on an error.",
}

namespace = Collection()


class _Command(Task[Body]):
    def get_arguments(self, ignore_unknown_help: bool | None = None) -> list[Argument]:
        """invoke uses the help up, and the options are read twice."""
        kept = dict(self.help)
        try:
            return super().get_arguments(ignore_unknown_help)
        finally:
            self.help = kept


def command(name: str, /, **own_help: str) -> Callable[[Body], Body]:
    """`own_help` describes the options that no other command has, or that mean more here.

    An option whose default is None may be repeated, and arrives as a list.
    """

    def register(body: Body) -> Body:
        _, *options = inspect.signature(body).parameters.values()
        task = _Command(
            body,
            name=name,
            auto_shortflags=False,
            iterable=[option.name for option in options if option.default is None],
            help={option.name: (_OPTIONS | own_help)[option.name] for option in options},
        )
        namespace.add_task(task)
        return body

    return register


def settings_of(context: Context, **flags: object) -> Settings:
    return Settings.gather(flags, dict(context.config.get("tfsmith") or {}))
