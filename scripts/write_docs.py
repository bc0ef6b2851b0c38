"""Rewrite the generated end of each reference page, from the schemas, the settings and the example queries."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import duckdb
from pydantic import BaseModel

from redian.core.bundled import queries_in
from redian.ingest.crawl.sources import bundled_rules
from redian.stages.publish.published import TABLES
from redian.user_files.settings import Settings, WriterSettings

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARK = "<!-- `make docs` writes the rest of this page. -->\n"
DESCRIBED_DEFAULTS = {"workers": "the cores", "hot.routine_titles": "four patterns"}
DESCRIBED_DEFAULTS |= {"writer.base_url": "required", "writer.model": "required"}


def tables() -> Iterator[str]:
    for table in TABLES:
        yield f"\n## {table.name}\n\n{table.comment}\n\n| Column | Type | Meaning |\n|---|---|---|"
        for field, kind in zip(table.schema, duckdb.from_arrow(table.schema.empty_table()).types, strict=True):
            yield f"| `{field.name}` | {str(kind).lower()} | {field.metadata[b'comment'].decode()} |"


def settings() -> Iterator[str]:
    yield "\n| Setting | Default | Meaning |\n|---|---|---|"
    yield from _settings(Settings(), "")
    yield from _settings(WriterSettings(base_url="https://example.org", model="any"), "writer.")


def _settings(section: BaseModel, prefix: str) -> Iterator[str]:
    values, schemas = section.model_dump(mode="json"), section.model_json_schema()["properties"]
    descriptions = _docstrings(type(section))
    for name in type(section).model_fields:
        if isinstance(inner := getattr(section, name), BaseModel):
            yield from _settings(inner, f"{name}.")
            continue
        default = DESCRIBED_DEFAULTS.get(prefix + name) or "`{}`".format(json.dumps(values[name]).strip('"'))
        choices = [f"`{choice}`" for choice in schemas[name].get("enum", ())]
        meaning = f"{descriptions[name]} One of {', '.join(choices)}." if choices else descriptions[name]
        yield f"| `{prefix}{name}` | {default} | {meaning} |"


def _docstrings(section: type[BaseModel]) -> dict[str, str]:
    """Return the docstring under each field. Pydantic can read them too, but would in every command that starts."""
    statements = ast.parse(inspect.getsource(section)).body[0].body
    return {
        field.target.id: inspect.cleandoc(below.value.value)
        for field, below in pairwise(statements)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def sources() -> Iterator[str]:
    yield "\n| Group | Source | Site | Archive | Checked against |\n|---|---|---|---|---|"
    for name, rule in sorted(bundled_rules().items(), key=lambda item: item[1].group or ""):
        group, archive = f"`{rule.group}`" if rule.group else "default", rule.has_archive
        yield f"| {group} | `{name}` | {rule.site} | {'yes' if archive else 'no'} | {rule.checked_against} |"


def examples() -> Iterator[str]:
    for query in queries_in("examples").values():
        yield f"\n```sql\n{query}```"


def pages() -> dict[Path, str]:
    ends = {DOCS / "tables.md": tables(), DOCS / "settings.md": settings(), DOCS / "bi.md": examples()}
    ends[DOCS / "bundled-sources.md"] = sources()
    return {
        path: path.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
        for path, lines in ends.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
