"""What a story's report says beyond its rows: its milestones, its parties' words, who carried it, and its course.

The page tells thousands of stories and a command tells one, so these take any number, and both get the same answers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from redian.algorithms.milestones.carriers import carriers
from redian.algorithms.milestones.choosing import milestones
from redian.algorithms.milestones.course import course_of, daily_shares
from redian.algorithms.milestones.responses import on_the_story, parties_of, response_of, worth_reading
from redian.reads.reader import Answer, Reader, Row

CITED = ("article_id", "day", "published_at", "time_is_known", "source", "title", "url")


@dataclass(frozen=True)
class Telling:
    timeline: list[Row]
    responses: list[Row]
    """A row for each main party. If it has not been found to speak, all but `party` is null."""
    outlets: list[Row]
    classes: list[Row]
    course: Row
    shares: list[Row]


def tell(chosen: Answer, articles: Mapping[str, Sequence[Row]], texts_since: date = date.min) -> dict[str, Telling]:
    """Tell the stories of an answer, given all their articles by story. No text before `texts_since` is read."""
    reader, headlines, names = chosen.reader, headline_ids(chosen), _main_names(chosen)
    to_read = {}
    for story_id, own in articles.items():
        close = on_the_story(own)
        to_read[story_id] = {party: worth_reading(close, party) for party in parties_of(close, names[story_id])}
    wanted = (one for by_party in to_read.values() for own in by_party.values() for one in own)
    texts = texts_of(reader, (one for one in wanted if one["day"] >= texts_since))
    told = {}
    for story_id, own in articles.items():
        shares = daily_shares(Counter(one["day"] for one in own), reader.days)
        told[story_id] = Telling(
            timeline=milestones(own, headlines.get(story_id)),
            responses=_responses(to_read[story_id], texts, names[story_id]),
            outlets=[row | {"name": reader.outlet_name(row["site"])} for row in carriers(own, "site")],
            classes=carriers(own, "outlet_class"),
            course=course_of(shares),
            shares=shares,
        )
    return told


def headline_ids(chosen: Answer) -> dict[str, str]:
    """Return, for each story of an answer, the article that its headline is from."""
    query = """
        select story_id, headline_id
        from (select story_id, headline_day as day from stories semi join answer using (story_id))
        join story_days using (story_id, day)
    """
    return dict(chosen.within(query).packed()[1:])


def texts_of(reader: Reader, articles: Iterable[Row]) -> dict[str, str]:
    """Fetch articles' texts by id from the lake, because the database holds none. A home may publish none at all."""
    by_day, home = defaultdict(set), reader.home
    for article in articles:
        by_day[article["day"]].add(article["article_id"])
    if not by_day or not home.settings.publish.texts or not home.has_lake():
        return {}

    from redian.lake import older_data
    from redian.lake.tables import ARTICLES

    texts: dict[str, str] = {}
    for day, ids in by_day.items():
        if home.lake.stamp(ARTICLES, day):
            own = older_data.texts_of(home.lake, day)
            # Arrow's own filter would load pandas, which takes longer than the rest of a command.
            places = {one: place for place, one in enumerate(own["article_id"].to_pylist()) if one in ids}
            texts |= {one: own["text"][place].as_py() for one, place in places.items()}
    return {article_id: text for article_id, text in texts.items() if text is not None}


def _main_names(chosen: Answer) -> dict[str, dict[str, int]]:
    query = """
        select story_id, name, count(*)
        from (select story_id, article_id, day from articles semi join answer using (story_id))
        join article_names using (article_id, day)
        where is_main group by all
    """
    names: dict[str, dict[str, int]] = defaultdict(dict)
    for story_id, name, count in chosen.within(query).packed()[1:]:
        names[story_id][name] = count
    return names


def _responses(to_read: Mapping[str, Sequence[Row]], texts: Mapping[str, str], names: Mapping[str, int]) -> list[Row]:
    rows: list[Row] = []
    for party, articles in to_read.items():
        article, words = response_of(party, articles, texts) or (dict.fromkeys(CITED), None)
        # In 外交部发言人某某表示, the office and its speaker are one voice.
        if words and any(words in row["words"] or row["words"] in words for row in rows if row["words"]):
            continue
        # What only a title's wording gave as a party may be no name at all, unless it is then found to speak.
        if words or party in names:
            rows.append({"party": party, "words": words} | {name: article[name] for name in CITED})
    return sorted(rows, key=lambda row: not row["words"])
