"""Reading the YAML files that users write, with errors that name the file and the field."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from redian.core.text_files import read_text
from redian.errors import RedianError


class Section(BaseModel):
    """Part of a user's file. An unknown key is an error, so that a misspelling is never ignored."""

    # A command reads few of the files, so a section's validator is built only once it is needed.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, values: Any) -> Any:
        """Give its default to a key with nothing after it, as when the lines below it are commented out."""
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value not in (None, "") or key not in cls.model_fields}


def _check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise ValueError("a name is up to 40 letters, Chinese characters, digits, _ and -")
    return name


Name = Annotated[str, AfterValidator(_check_name)]
"""A name that a user gives to something, such as a watchlist. It is safe in a command, a URL and a file's name."""

S = TypeVar("S", bound=BaseModel)


_SLIPS = {
    re.compile(r"^\s*(?:- +[a-z_]+|[\w.-]+) *：|[{,] *[a-z_]+："): "has a full-width colon; write : and a space",
    re.compile(r"^\s*-[^\s\d-]|^\s*-\d+[a-f]|^\s*-\d{9}"): "needs a space after its -",
    re.compile(
        r"^\s*(?:- +)?(?!https?:)\w+:[^\s:]|[{,] *(?!https?:|day:|page:)[a-z_]+:[^\s:]"
    ): "needs a space after its colon",
    re.compile(r"^ *[\t\u3000]\s*[^\s#]"): "is indented with a tab or a wide space; use plain spaces",
    re.compile(r"^[^#'\"]*(?::\s*\[[^\]]*，|: *[【［｛])"): "has a full-width comma or bracket; write , [ or {",
    re.compile(r'^\s*\w+: +"[^"]*" +[^\s#]'): "goes on after a quoted value; put the whole of it in 'single quotes'",
}
"""Common slips of typing, each with what the error says about its line.

After such a slip, YAML fails somewhere else, or reads something that was not meant.
"""


class DoubleQuoted(str):
    """A value that a person wrote in double quotes, which they may have meant as part of it."""


class _Loader(yaml.SafeLoader):
    """A loader that refuses a repeated key, which YAML would settle silently in favour of the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{_shown(key.value)} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


class _TextLoader(_Loader):
    """A loader that leaves every value as text, where YAML would read an id such as 0123 as an octal number."""

    yaml_implicit_resolvers = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        for key, value in node.value:
            if not getattr(key, "style", None) and re.match(r"[a-z_]+[:：](?!//)", str(key.value)):
                raise yaml.MarkedYAMLError(problem="a key runs into its value", problem_mark=key.start_mark)
            # Programs quote too, but they also quote the key, as JSON does, or write escapes.
            if getattr(value, "style", None) == '"' and not getattr(key, "style", None) and key.value in mapping:
                is_as_typed = value.end_mark.index - value.start_mark.index == len(value.value) + 2
                mapping[key.value] = DoubleQuoted(value.value) if is_as_typed else value.value
        return mapping


def load(path: Path, model: type[S], as_text: bool = False) -> S:
    """Read a YAML file into a model. With `as_text`, YAML guesses no numbers or dates."""
    try:
        # Text that was copied from a web page has no-break spaces, and macOS may store accents apart.
        text = unicodedata.normalize("NFC", read_text(path).replace("\xa0", " "))
    except RedianError as error:
        raise RedianError(f"{path}: {error}") from None
    try:
        return model.model_validate(yaml.load(text, _TextLoader if as_text else _Loader) or {})
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = re.sub(r"'[^']{12,}'", "a value", str(error.problem))  # It may be quoting a password.
        fault = f"{line}: {problem}"
    except yaml.reader.ReaderError as error:
        number = text.count("\n", 0, error.position) + 1
        fault = f", line {number}: it holds a control character"
    except ValidationError as error:
        fault = f": {'; '.join(map(describe, error.errors()))}"
    except ValueError as error:  # YAML parses dates itself, and raises this for an impossible one.
        fault = f": {error}"
    raise RedianError(f"{path}{fault}{_slips_in(text)}")


def _slips_in(text: str) -> str:
    """Name the first few lines that look mistyped, without quoting them."""
    lines = enumerate(text.splitlines(), 1)
    slips = [f"; line {n} {advice}" for n, line in lines for slip, advice in _SLIPS.items() if slip.search(line)]
    return "".join(slips[:3])


def _shown(key: object) -> str:
    """Cut a key at its first colon. What follows is a value that was mistaken for a key, and may be a secret."""
    return re.sub(r"(?s)[:：].+", "…", str(key))


def describe(fault: Any) -> str:
    """Put one of pydantic's faults into words, without the value, which may be a secret."""
    field = ".".join(map(_shown, fault["loc"]))
    message = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
