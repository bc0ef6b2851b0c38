"""The `redian` command: its verbs."""

from typing import Any

import typer
from typer.core import TyperGroup

from redian.cli.commands import (
    brief,
    build,
    changes,
    demo,
    extract,
    feed,
    hot,
    imports,
    inspect,
    mcp,
    measure,
    models,
    report,
    run,
    search,
    sources,
)
from redian.cli.options import reporting_errors
from redian.core.garbage import collect_garbage_seldom


class _Verbs(TyperGroup):
    """Refuses an option that takes one value and is given twice. Typer would drop the first in silence."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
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
    help="Daily and weekly hot topics from Chinese news.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (
    run,
    imports,
    build,
    hot,
    search,
    brief,
    changes,
    report,
    feed,
    mcp,
    extract,
    sources,
    demo,
    inspect,
    measure,
    models,
):
    app.add_typer(module.app)


def main() -> None:
    collect_garbage_seldom()
    with reporting_errors():
        app(prog_name="redian")
