"""Markdown in the forms of the services that do not read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from markdown_it import MarkdownIt


@dataclass(frozen=True)
class Run:
    text: str
    url: str = ""
    is_bold: bool = False


def as_slack(markdown: str) -> str:
    return "\n".join("".join(map(_slack_run, line)) for line in lines_of(markdown))


def as_plain_text(markdown: str) -> str:
    """Drop the markup, and put each link's address on a line of its own, where a chat program makes it a link again."""
    lines = []
    for line in lines_of(markdown):
        lines += ["".join(run.text for run in line), *dict.fromkeys(run.url for run in line if run.url)]
    return "\n".join(lines)


def as_feishu_post(markdown: str) -> list[list[dict[str, str]]]:
    """Convert to 飞书's rows of nodes, in which text is a kind of its own and cannot become a link or a mention."""
    return [[_feishu_node(run) for run in line or [Run("")]] for line in lines_of(markdown)]


def _slack_run(run: Run) -> str:
    text = escape(run.text, quote=False)
    if run.url:
        text = f"<{escape(run.url, quote=False)}|{text}>"
    # Slack reads an asterisk only where it touches the words.
    return text.replace(text.strip(), f"*{text.strip()}*") if run.is_bold and text.strip() else text


def _feishu_node(run: Run) -> dict[str, str]:
    return {"tag": "a", "text": run.text, "href": run.url} if run.url else {"tag": "text", "text": run.text}


def lines_of(markdown: str) -> Iterator[list[Run]]:
    """Yield the runs of each line, with an empty line before each heading but the first."""
    in_heading, line = False, []
    for place, block in enumerate(MarkdownIt("commonmark", {"html": False}).parse(markdown)):
        if block.type in ("heading_open", "heading_close"):
            in_heading = block.type == "heading_open"
            if in_heading and place:
                yield []
        elif block.type == "list_item_open":
            line.append(Run(f"{block.info}. " if block.info else "• "))
        elif block.content:
            url, is_strong = "", False
            for token in block.children or [block]:
                if token.type in ("link_open", "link_close"):
                    url = str(token.attrs.get("href", ""))
                elif token.type in ("strong_open", "strong_close"):
                    is_strong = token.type == "strong_open"
                elif token.type in ("softbreak", "hardbreak"):
                    yield line
                    line = []
                elif token.content:
                    line.append(Run(token.content, url, in_heading or is_strong))
            yield line
            line = []
