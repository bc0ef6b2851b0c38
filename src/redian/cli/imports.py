"""`redian import`."""

from pathlib import Path

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err
from redian.home import Home

app = typer.Typer()


@app.command("import")
def import_(files: list[Path], home: HomeOption = DEFAULT_HOME) -> None:
    """Add articles from Parquet, JSON Lines, CSV or WARC files."""
    from redian.stages.import_files import import_file
    from redian.stages.import_warc import import_warc

    for path in files:
        count = (import_warc if ".warc" in path.suffixes else import_file)(Home(home), path)
        err.print(f"{path}: {count:,} rows")
