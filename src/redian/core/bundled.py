"""The `sql/` and `include/` folders: inside the package in a wheel, beside `src/` in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_ROOT = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent.parent

INCLUDE = _ROOT / "include"
SQL = _ROOT / "sql"


def query(name: str) -> str:
    """Return the text of `sql/NAME.sql`."""
    return (SQL / f"{name}.sql").read_text("utf-8")


def queries_in(folder: str) -> dict[str, str]:
    """Return the text of each query in a folder of `sql/`, by its name."""
    return {f"{folder}/{path.stem}": path.read_text("utf-8") for path in sorted((SQL / folder).glob("*.sql"))}
