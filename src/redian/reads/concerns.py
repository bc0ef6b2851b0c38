"""What people call the kinds of bad news, and how bad it is."""

CONCERN_NAMES = {
    "regulatory": ("监管", "regulatory"),
    "legal": ("诉讼", "legal"),
    "safety": ("安全", "safety"),
    "quality": ("质量与服务", "quality"),
    "earnings": ("业绩与经营", "earnings"),
    "staff": ("人事与用工", "staff"),
    "conduct": ("行为与声誉", "conduct"),
    "share_price": ("股价", "share price"),
    "other": ("其他", "other"),
}
"""Each concern in Chinese and in English."""

SEVERITY_NAMES = {1: ("轻微", "slight"), 2: ("较重", "notable"), 3: ("严重", "grave")}
"""Each severity in Chinese and in English."""


def concern_name(concern: str, language: str) -> str:
    """Return a concern's name in `zh` or `en`."""
    return CONCERN_NAMES[concern][language != "zh"]


def severity_name(severity: int, language: str) -> str:
    """Return a severity's name in `zh` or `en`."""
    return SEVERITY_NAMES[severity][language != "zh"]
