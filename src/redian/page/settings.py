"""The `extract` section of the settings."""

from typing import Literal

from redian.yaml_files import Section

Noise = Literal["auto", "rule", "statistical", "visual"]


class ExtractSettings(Section):
    noise: Noise = "auto"
    """How the body is told from the noise around it, where no site's rule says."""
