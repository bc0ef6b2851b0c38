"""The Chinese names of the bundled categories and scopes. Filters accept them, and Chinese readers are shown them."""

CHINESE_NAMES = {
    "world": "国际",
    "domestic": "国内",
    "politics": "时政",
    "military": "军事",
    "finance": "财经",
    "tech": "科技",
    "society": "社会",
    "health": "健康",
    "education": "教育",
    "sport": "体育",
    "culture": "文化",
}


def category_name(category: str, language: str) -> str:
    """Return what readers of `zh` or `en` call a category. One of the user's own has the same name in both."""
    return CHINESE_NAMES.get(category, category) if language == "zh" else category
