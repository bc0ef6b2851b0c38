"""How large the figures in a piece of bad news are, as features for a model."""

from redian.algorithms.text.figures import death_toll, percent_in, yuan_in


def size_features(text: str) -> list[str]:
    """Give a feature for each step that a folded text's largest sum, its percentage and its dead reach."""
    yuan, percent = yuan_in(text), percent_in(text)
    features = [f"sum of 10^{step}" for step in range(4, 11) if yuan >= 10**step]
    if percent is not None:
        features += [f"percent from {step}" for step in (0, 3, 5, 8, 10, 15, 20, 30, 50) if percent >= step]
    return features + ["has dead"] * bool(death_toll(text))
