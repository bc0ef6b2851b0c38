"""The `redian` command: its verbs."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from redian.cli.options import reporting_errors
from redian.core.own_process import set_up_own_process

_VERBS = {
    "run": ("run", "crawl"),
    "imports": ("import", "imports"),
    "build": ("build",),
    "write": ("write",),
    "hot": ("hot", "story"),
    "search": ("search",),
    "brief": ("brief", "deliver"),
    "approve": ("approve",),
    "changes": ("changes",),
    "report": ("report", "superset"),
    "feed": ("feed",),
    "mcp": ("mcp",),
    "extract": ("extract",),
    "sources": ("sources",),
    "demo": ("demo",),
    "inspect": ("status", "explain"),
    "measure": ("evaluate", "tune"),
    "models": ("idf", "train"),
}
"""The verbs of each module in `commands/`, in the order that the help lists them."""
_MODULES = {verb: module for module, verbs in _VERBS.items() for verb in verbs}


class _Commands(Mapping[str, Any]):
    """The command of each verb. Its module is imported only when the verb is looked up."""

    def __getitem__(self, verb: str) -> Any:
        module = import_module(f"redian.cli.commands.{_MODULES[verb]}")
        return typer.main.get_group(module.app).commands[verb]

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class _Verbs(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands: Any = _Commands()

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Refuse an option that takes one value and is given twice. Typer would drop the first in silence."""
        resolved = super().resolve_command(ctx, args)
        command: Any
        _, command, words = resolved
        while words and words[0] in getattr(command, "commands", ()):
            command, words = command.commands[words[0]], words[1:]
        # Any other mistake in the words is left to the command, whose message shows its own usage.
        lenient = command.context_class(command, parent=ctx, resilient_parsing=True)
        given = command.make_parser(lenient).parse_args(list(words))[2]
        for option in given:
            is_switch = getattr(option, "is_flag", False) and not option.secondary_opts
            if given.count(option) > 1 and not option.multiple and not is_switch:
                ctx.fail(f"{'/'.join([*option.opts, *option.secondary_opts])} can be given only once.")
        return resolved


app = typer.Typer(
    cls=_Verbs,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _redian() -> None:
    """Daily and weekly hot topics from Chinese news."""


def run(words: list[str] | None = None) -> None:
    """Run a command, by default the one that started this process. It ends by raising SystemExit."""
    with reporting_errors():
        app(words, prog_name="redian")


def main() -> None:
    set_up_own_process()
    run()
