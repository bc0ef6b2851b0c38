"""The commands that refit the bundled models."""

import json
from collections import defaultdict
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bench import labelled
from bench.fit import kinds as fitting
from bench.fit import lines
from bench.fit.__main__ import NAMES, main
from redian.algorithms.linear import Linear
from redian.algorithms.lines import kinds
from redian.cli.demo.news import articles
from tests.cli.demo.written import ANCHOR
from tests.news import built

KINDS = {"prices": "series", "market": "series", "roundup": "roundup", "credits": "junk"}
DEMO = articles(ANCHOR)


def write_labelled(folder, news, chosen):
    """Write articles of the demo, and their labels, as the real news is written."""
    rows, stories = [], defaultdict(list)
    for number, one in enumerate(chosen):
        text, time = "\n".join(one.paragraphs), one.published_at.isoformat()
        rows.append({"id": str(number), "title": one.title, "text": text, "published_at": time})
        stories[one.story].append(str(number))
    pq.write_table(pa.Table.from_pylist(rows), folder / f"{news}.parquet")
    span = {"first": "2025-01-01", "last": "2025-12-31"}
    labels = [span | {"story": name, "articles": ids, "kind": KINDS.get(name, "news")} for name, ids in stories.items()]
    (folder / f"{news}.jsonl").write_text("\n".join(map(json.dumps, labels)))


def test_kinds_that_are_fitted_to_the_demo_know_it_and_never_see_the_days_of_the_floors(tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "data" / "news").mkdir(parents=True)
    write_labelled(folder, "stream", DEMO)
    secret = replace(DEMO[0], story="credits", title="鸬鹚鸬鹚")
    write_labelled(folder, "general", [secret] * 5)
    monkeypatch.setattr(labelled, "OURS", tmp_path / "lines")
    monkeypatch.setattr(fitting, "invented", list)
    monkeypatch.setattr(kinds, "FILES", [tmp_path / path.name for path in kinds.FILES])

    main(["kinds", str(tmp_path)])

    assert "held out" in capsys.readouterr().out
    models = {path.stem: Linear.read(path) for path in kinds.FILES}
    found = kinds.kinds_of(
        [one.title for one in DEMO], ["\n".join(one.paragraphs) for one in DEMO], kinds.KindModels(models)
    )
    assert found == [KINDS.get(one.story, "news") for one in DEMO]
    assert "鸬鹚" not in models["junk"].weights


def test_the_models_of_lines_learn_from_a_build_of_the_demo_what_its_labels_prefer(home):
    rows = [
        {"id": str(n), "source": f"s{n % 5}", "title": one.title, "text": "\n".join(one.paragraphs)}
        | {"published_at": one.published_at.isoformat()}
        for n, one in enumerate(DEMO)
    ]
    built(home, rows, until="hot")
    labels = defaultdict(lambda: defaultdict(lambda: {"articles": [], "headlines": []}))
    for number, one in enumerate(DEMO):
        label = labels[str(one.published_at.date())][one.story]
        if any(map(str.isdigit, one.title)):
            label["headlines"].append(len(label["articles"]))
        label["articles"].append(str(number))
        label["is_minor"] = one.story in KINDS
    periods = [lines.Period(home, day, stories.values()) for day, stories in labels.items()]

    headline, report = lines.fitted("headline", periods)
    assert max(headline.weights, key=headline.weights.get) == "has a figure" and "by chance" in report
    assert lines.fitted("minor", periods)[0].weights["is routine"] > 0


@pytest.mark.parametrize("name", NAMES)
def test_each_fit_refuses_a_folder_that_has_no_data(name, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([name, str(tmp_path), *(["taught.jsonl"] if name == "tagger" else [])])
    assert "has no folder data/" in capsys.readouterr().err
