"""The choices that both a user's file and a command offer. They are here so that neither has to load the other."""

from typing import Literal, get_args

Language = Literal["zh", "en"]
Format = Literal["xlsx", "docx", "html"]
"""The formats of a client's report."""
Noise = Literal["auto", "model", "trafilatura", "rule", "statistical", "visual"]
"""The ways to tell a page's body from the noise around it."""
OutletClass = Literal["central", "local", "government", "commercial", "self_media", "hk_mo_tw", "foreign", "unknown"]
OUTLET_CLASSES: tuple[OutletClass, ...] = get_args(OutletClass)
Concern = Literal["regulatory", "legal", "safety", "quality", "earnings", "staff", "conduct", "share_price", "other"]
"""What kind of bad news a negative mention is."""
CONCERNS: tuple[Concern, ...] = get_args(Concern)
SEVERITIES = SLIGHT, NOTABLE, GRAVE = 1, 2, 3
Script = Literal["simplified", "traditional"]

ALERTS_A_DAY = 10
"""About the most stories a day that count as breaking, unless the user says otherwise."""
