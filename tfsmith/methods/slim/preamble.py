"""The lines that go before a kernel file, and narrow it to a Part. See slim/selection.h."""

from collections.abc import Iterator

from tfsmith.catalog import Catalog
from tfsmith.methods.slim.selection import Part


def wanted(part: Part, catalog: Catalog) -> Iterator[str]:
    for op, attributes in part.ops.items():
        yield op
        for attribute, types in attributes.items():
            yield f"{op}.{attribute}"
            yield from (f"{op}.{attribute}.{catalog.element_types[t].number}" for t in types)


def preamble(part: Part, catalog: Catalog) -> str:
    words = wanted(part, catalog)
    dropped = [name for name in catalog.element_types if name not in part.types]
    dropped += ["tstring"] if "string" in dropped else []
    lines = [f"#undef TF_CALL_{name}\n#define TF_CALL_{name}(m)\n" for name in dropped]
    return f'#define SLIM_WANTED " {" ".join(sorted(words))} "\n' + "".join(lines)
