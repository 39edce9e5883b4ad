"""What a spec asks of a slim library."""

from pathlib import Path

from tfsmith.catalog import Catalog
from tfsmith.methods.slim import ops
from tfsmith.models import Model
from tfsmith.spec import Spec


def read(path: Path) -> Model:
    from tfsmith.models.reading import read_model  # protobuf is slow to import

    return read_model(path)


def demands_of(spec: Spec, catalog: Catalog) -> set[ops.Demand]:
    version = spec.recipe.tensorflow
    release, sources = catalog.slim_release(version), catalog.slim_sources(version)
    return ops.demands(spec.recipe.ops, map(read, spec.model_paths), release, sources)
