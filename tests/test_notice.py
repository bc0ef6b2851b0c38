"""NOTICE says what each bundled model was fitted to."""

from tests.support import ROOT


def test_every_bundled_model_is_listed():
    models = [*ROOT.glob("include/models/**/*.*"), *ROOT.glob("src/redian/**/models/*.json")]
    words = {word.strip(",").rpartition("/")[2] for word in (ROOT / "NOTICE").read_text("utf-8").split()}
    assert models and {model.name for model in models} <= words
