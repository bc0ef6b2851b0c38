import pytest

from redian.cli.diagnose.training import train
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.tabular.labels import read_labels
from redian.stages.planner import build
from tests.news import built, report, row, write
from tests.support import published, redian
from tests.unpublished import grouped_by

ROWS = [
    row(f"{topic}{day}{n}", *report(topic, f"{day} {n}"), day, url=f"https://a.example/{topic}{day}{n}")
    for topic in "abcd"
    for day in (1, 2)
    for n in range(2)
]


@pytest.fixture
def labels(home, tmp_path, made_once):
    """Four stories of two days each, built under a threshold that keeps the days apart."""
    apart = made_once("apart", lambda fresh: built(fresh, ROWS, "stories: {threshold: 0.99}"))
    apart.path.rename(home.path)
    lines = [f"{r['id']},,{r['id'][0]}" if n % 2 else f",{r['url']}?spm=1,{r['id'][0]}" for n, r in enumerate(ROWS)]
    write(tmp_path / "labels.csv", "\n".join(["ID,URL,Label", *lines, "unknown,,a", "unlabelled,,"]))
    return tmp_path / "labels.csv"


def test_evaluate_scores_both_levels(home, labels):
    done = redian("evaluate", labels, "--home", home.path)
    assert "16 articles match the 17" in done.stderr
    assert [line.split()[:4] for line in done.stdout.splitlines()[1:]] == [
        ["events", "1.000", "1.000", "1.000"],
        ["stories", "1.000", "0.500", "0.667"],
    ]


@pytest.mark.slow
def test_tune_finds_a_better_threshold_and_changes_nothing(home, labels):
    before, files = published(home), set(home.path.iterdir())
    advice = redian("tune", labels, "--home", home.path).stdout.partition("redian.yaml:\n")[2]
    assert (published(home), set(home.path.iterdir())) == (before, files)
    assert "Everything is up to date" in redian("build", "--home", home.path).stderr
    write(home.settings_file, advice)
    assert redian("evaluate", labels, "--home", home.path).stdout.splitlines()[2].split()[3] == "1.000"


@pytest.mark.slow
def test_training_learns_labels_that_the_bundled_model_contradicts(home, tmp_path):
    """The labels end a story after a week's silence, where the bundled model lets it go on."""

    def loose(topic, day, n):
        return report(topic, f"{day} {n}")[0], report(topic, f"{day} {n}")[1] + report(f"{topic} {day}", n)[1]

    rows = [
        row(f"{topic}{day}{n}", *loose(topic, day, n), day) for topic in "abcdef" for day in (1, 9) for n in range(3)
    ]
    built(home, rows, until="stories")
    assert len(grouped_by(home, "story_id")) == 6
    write(tmp_path / "labels.csv", "\n".join(["id,label", *(f"{one['id']},{one['id'][:2]}" for one in rows)]))
    said = redian("train", "stories", tmp_path / "labels.csv", "--home", home.path).stderr
    assert "F1 on them is 1.000; the bundled model has 0.667" in said
    build(home, "stories")
    assert len(grouped_by(home, "story_id")) == 12
    home.link_model.unlink()
    build(home, "stories")
    assert len(grouped_by(home, "story_id")) == 6


def test_training_refuses_a_home_with_a_threshold_and_too_few_labels(home, labels):
    with pytest.raises(RedianError, match=r"sets stories\.threshold"):
        train(home, read_labels(labels))
    home.settings_file.unlink()
    with pytest.raises(RedianError, match="the labels match 16, of 4 stories"):
        train(Home(home.path), read_labels(labels))


def test_a_damaged_model_is_named(home):
    write(home.link_model, '{"intercept": 0, "weights": {"colour": 1}}')
    with pytest.raises(RedianError, match=r"link\.json is not a link model"):
        built(home, [row("a", *report("a", 1))])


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
