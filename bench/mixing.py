"""Count the mixed and the repeated lines in the briefings of a home of `weeks.parquet`.

    python -m bench.mixing HOME

`bench/labels/happenings/` is model-labelled, from titles. For some days it sorts the articles of the top thirty or more
stories into happenings. Those of one `theme`, such as an attack and the answer to it, could share a line.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import duckdb

LABELS = Path(__file__).with_name("labels") / "happenings"
LINES = """
    select list(external_id order by external_id) from hot_daily join articles using (day, story_id)
    where day = $day and not is_minor and repeats is null group by rank order by rank limit 20
"""


def faults_of(lines, label_of):
    """Count one briefing's faults. A line is passed over unless half of its articles have labels."""
    faults, told = Counter(), set()
    for articles in lines:
        labels = [label_of[one] for one in articles if one in label_of]
        if 2 * len(labels) < len(articles):
            continue
        (story, theme), count = Counter(labels).most_common(1)[0]
        faults["lines"] += 1
        faults["over a fifth of another happening"] += len(labels) - count > len(labels) / 5
        faults["over a fifth of another theme"] += sum(own != theme for _, own in labels) > len(labels) / 5
        faults["repeats"] += story in told
        told.add(story)
    return faults


def main(home):
    faults = Counter()
    with duckdb.connect(Path(home) / "redian.duckdb", read_only=True) as db:
        for path in sorted(LABELS.glob("*.jsonl")):
            stories = map(json.loads, path.read_bytes().splitlines())
            label_of = {one: (own["story"], own["theme"]) for own in stories for one in own["articles"]}
            faults.update(faults_of([row[0] for row in db.execute(LINES, {"day": path.stem}).fetchall()], label_of))
    print(json.dumps(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
