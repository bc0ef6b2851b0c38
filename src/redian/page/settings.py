"""The `extract` section of the settings."""

from typing import Literal

from redian.yaml_files import Section


class ExtractSettings(Section):
    noise: Literal["auto", "rule", "statistical", "visual"] = "auto"
    """How the body is told from the noise around it."""
