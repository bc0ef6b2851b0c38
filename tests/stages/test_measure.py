import pytest

from redian.errors import RedianError
from redian.tabular.labels import read_labels
from tests.news import built, report, row, write
from tests.support import published, redian


@pytest.fixture
def labels(home, tmp_path):
    """Four stories of two days each, built under a threshold that keeps the days apart."""
    rows = [
        row(f"{topic}{day}{n}", *report(topic, f"{day} {n}"), day, url=f"https://a.example/{topic}{day}{n}")
        for topic in "abcd"
        for day in (1, 2)
        for n in range(2)
    ]
    built(home, rows, "stories: {threshold: 0.99}")
    lines = [f"{r['id']},,{r['id'][0]}" if n % 2 else f",{r['url']}?spm=1,{r['id'][0]}" for n, r in enumerate(rows)]
    write(tmp_path / "labels.csv", "\n".join(["ID,URL,Label", *lines, "unknown,,a", "unlabelled,,"]))
    return tmp_path / "labels.csv"


def test_evaluate_scores_both_levels(home, labels):
    done = redian("evaluate", labels, "--home", home.path)
    assert "16 articles match the 17" in done.stderr
    assert [line.split()[:4] for line in done.stdout.splitlines()[1:]] == [
        ["events", "1.000", "1.000", "1.000"],
        ["stories", "1.000", "0.500", "0.667"],
    ]


def test_tune_finds_a_better_threshold_and_changes_nothing(home, labels):
    before, files = published(home), set(home.path.iterdir())
    advice = redian("tune", labels, "--home", home.path).stdout.partition("redian.yaml:\n")[2]
    assert (published(home), set(home.path.iterdir())) == (before, files)
    assert "Everything is up to date" in redian("build", "--home", home.path).stderr
    write(home.settings_file, advice)
    assert redian("evaluate", labels, "--home", home.path).stdout.splitlines()[2].split()[3] == "1.000"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,topic\n1,a", "no column for label among 'id', 'topic'$"),
        ("title,label\nx,a", "row 2: a label needs an id or a url"),
        ("id,label\n1,a\n1,b", "row 3 labels 1 as 'b', and an earlier row as 'a'"),
        ("id,label\n1,a,b", "row 2: more cells than the header"),
        ("id,label\n1,", "no row has a label"),
    ],
)
def test_bad_labels_are_named(tmp_path, content, message):
    write(tmp_path / "labels.csv", content)
    with pytest.raises(RedianError, match=f"labels.csv: {message}"):
        read_labels(tmp_path / "labels.csv")
