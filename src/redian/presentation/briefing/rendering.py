"""A briefing as Markdown or as HTML, by the templates in `HOME/templates/` or else the bundled ones."""

from pathlib import Path

from jinja2 import FunctionLoader, StrictUndefined, TemplateError, TemplateSyntaxError, select_autoescape
from jinja2.loaders import split_template_path
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import escape

from redian.core.text_files import read_text
from redian.errors import RedianError
from redian.presentation.briefing.inert import Autolinks, inert, with_dots_in_links
from redian.presentation.briefing.model import Briefing
from redian.presentation.briefing.words import say

_BUNDLED = Path(__file__).with_name("templates")


class Templates:
    def __init__(self, own: Path | None = None) -> None:
        self._folders = [own, _BUNDLED] if own else [_BUNDLED]
        self._jinja = SandboxedEnvironment(
            loader=FunctionLoader(self._source),
            autoescape=select_autoescape(),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def markdown(self, briefing: Briefing, autolinks: Autolinks = "outside links") -> str:
        return self._render("briefing.md", briefing, autolinks)

    def html(self, briefing: Briefing) -> str:
        return self._render("briefing.html", briefing, "outside links")

    def _source(self, name: str) -> str | None:
        paths = (folder.joinpath(*split_template_path(name)) for folder in self._folders)
        return next(map(read_text, filter(Path.is_file, paths)), None)

    def _render(self, name: str, briefing: Briefing, autolinks: Autolinks) -> str:
        path, shown = self._folders[0] / name, inert(briefing, autolinks)
        try:
            text = self._jinja.get_template(name).render(vars(shown)).strip()
        except TemplateSyntaxError as error:
            raise RedianError(f"{path}, line {error.lineno}: {error.message}") from None
        except (RedianError, TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise RedianError(f"{path}: {error}") from None
        if not text:
            raise RedianError(f"{path} makes an empty briefing; mend it, or delete it to use the bundled one")
        text = _labelled(text, shown, is_html=name.endswith(".html"))
        return f"{with_dots_in_links(text, briefing) if autolinks == 'outside links' else text}\n"


def _labelled(text: str, briefing: Briefing, is_html: bool) -> str:
    """Add a note on a model's words if the template has left out the `facts` that label them."""
    labels = (escape(topic.facts) if is_html else topic.facts for topic in briefing.topics if topic.has_model_words)
    if all(label in text for label in labels):
        return text
    note = say(briefing.language, "has model words")
    if not is_html:
        return f"{text}\n\n{note}"
    body, end, rest = text.partition("</body>")
    return f"{body}<p>{note}</p>{end}{rest}"
