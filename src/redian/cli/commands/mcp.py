"""`redian mcp`."""

from importlib.util import find_spec

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption
from redian.errors import RedianError

app = typer.Typer()


@app.command()
def mcp(home: HomeOption = DEFAULT_HOME) -> None:
    """Serve the published news to an assistant, by the Model Context Protocol on standard input and output."""
    if not find_spec("mcp"):
        raise RedianError("`redian mcp` needs the extra mcp; in redian's folder, run pip install '.[mcp]'")
    from redian.presentation.assistant import server_for

    server_for(home).run()
