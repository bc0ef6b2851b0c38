"""A briefing as Markdown or as HTML, by the templates in `HOME/templates/` or else the bundled ones."""

import re
from collections.abc import Mapping
from dataclasses import replace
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
_USES_SECTIONS = re.compile(r"""[.'"]section\b""")


class Templates:
    def __init__(self, own: Path | None = None, sources: Mapping[str, str] | None = None) -> None:
        """Take the `sources` of templates that were read earlier in place of their files, which may have changed."""
        self.sources = dict(sources or {})
        """The text of each template that has been used."""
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

    def is_bundled(self, name: str) -> bool:
        """Say whether a template is word for word the bundled one."""
        return self._source(name) == read_text(_BUNDLED / name)

    def _source(self, name: str) -> str | None:
        paths = (folder.joinpath(*split_template_path(name)) for folder in self._folders)
        if name not in self.sources and (path := next(filter(Path.is_file, paths), None)):
            self.sources[name] = read_text(path)
        return self.sources.get(name)

    def _shows_sections(self, name: str) -> bool:
        """Say whether a template that has been rendered, or any other of its kind that it may include, has sections."""
        own = (text for other, text in self.sources.items() if Path(other).suffix == Path(name).suffix)
        return any(map(_USES_SECTIONS.search, own))

    def _render(self, name: str, briefing: Briefing, autolinks: Autolinks) -> str:
        path, shown = self._folders[0] / name, inert(briefing, autolinks)
        try:
            text = self._jinja.get_template(name).render(vars(shown)).strip()
            if any(topic.section for topic in briefing.topics) and not self._shows_sections(name):
                return self._render(name, _with_sections_in_headlines(briefing), autolinks)
        except TemplateSyntaxError as error:
            raise RedianError(f"{path}, line {error.lineno}: {error.message}") from None
        except (RedianError, TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise RedianError(f"{path}: {error}") from None
        if not text:
            raise RedianError(f"{path} makes an empty briefing; mend it, or delete it to use the bundled one")
        text = _labelled(text, shown, is_html=name.endswith(".html"))
        return f"{with_dots_in_links(text, briefing) if autolinks == 'outside links' else text}\n"


def _with_sections_in_headlines(briefing: Briefing) -> Briefing:
    """Put each topic's section before its headline, for a template that knows nothing of sections."""
    topics = (replace(topic, headline=f"【{topic.section}】{topic.headline}", section="") for topic in briefing.topics)
    return replace(briefing, topics=tuple(topics))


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
