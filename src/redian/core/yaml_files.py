"""Reading the YAML files that users write, with errors that name the file and the field."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from redian.errors import RedianError


class Section(BaseModel):
    """Part of a user's file. An unknown key is an error, so that a misspelling is never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, values: Any) -> Any:
        """A key with nothing after it, as when the lines below it are commented out, keeps its default."""
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value not in (None, "") or key not in cls.model_fields}


def _check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise ValueError("a name is up to 40 letters, Chinese characters, digits, _ and -")
    return name


Name = Annotated[str, AfterValidator(_check_name)]
"""What a user calls something of their own. It is safe in a command, an address and a file's name."""

S = TypeVar("S", bound=BaseModel)


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, which YAML would settle silently in favour of the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


class _TextLoader(_Loader):
    """Leaves every value as text, where YAML would read an id such as 0123 as an octal number."""

    yaml_implicit_resolvers = {}


def load(path: Path, model: type[S], as_text: bool = False) -> S:
    try:
        values = yaml.load(path.read_bytes(), _TextLoader if as_text else _Loader)
        return model.model_validate(values or {})
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise RedianError(f"{path}{line}: {error.problem}") from None
    except yaml.YAMLError:
        raise RedianError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except ValidationError as error:
        raise RedianError(f"{path}: {'; '.join(map(describe, error.errors()))}") from None
    except ValueError as error:  # An impossible date, which YAML parses itself.
        raise RedianError(f"{path}: {error}") from None


def describe(fault: Any) -> str:
    """Put one of pydantic's faults into words, without the value, which may be a secret."""
    field = ".".join(map(str, fault["loc"]))
    message = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
