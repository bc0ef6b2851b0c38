"""Print the timelines of a home's largest stories above their articles' titles, for a reader to judge.

    python -m bench.timelines HOME 2026-06-01 2026-06-10 > sheet.txt

The stories run for several days and begin in that range. Market wraps and routine series are left out.
"""

import argparse
from datetime import date
from itertools import groupby, islice

from redian.algorithms.cues import cues
from redian.home import Home
from redian.reads import stories
from redian.reads.reader import reading

MOST_TITLES = 90


def is_routine(articles: list[dict]) -> bool:
    """Say whether a third of a story's articles are no news, or tell of a market's moves."""
    of_market = (cues("verdicts")["is of a market"], cues("titles")["names many subjects"])
    routine = [one for one in articles if one["genre"] != "news" or any(cue.search(one["title"]) for cue in of_market)]
    return 3 * len(routine) >= len(articles)


def print_story(reader, story: dict, articles: list[dict], most_titles: int) -> None:
    print(f"\n## {story['story_id']} {story['headline']} ({len(articles)} articles, to {story['last_day']})")
    for one in stories.timeline(reader, story["story_id"]).rows():
        print(f"◆ {one['day']:%m-%d} {one['title']}")
    days = [
        [*dict.fromkeys(one["title"] for one in own), day] for day, own in groupby(articles, lambda one: one["day"])
    ]
    # The small days keep all their titles, and the large ones are thinned evenly.
    room = most_titles
    while room > 1 and sum(min(room, len(own) - 1) for own in days) > most_titles:
        room -= 1
    for *titles, day in days if most_titles else ():
        count = min(room, len(titles))
        print(f"  {day:%m-%d}, {len(titles)} titles")
        print(*(f"    {titles[n * len(titles) // count][:80]}" for n in range(count)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    parser.add_argument("first", type=date.fromisoformat)
    parser.add_argument("last", type=date.fromisoformat)
    parser.add_argument("--stories", type=int, default=15)
    parser.add_argument("--skip", type=int, default=0, help="pass over so many of the largest stories")
    parser.add_argument("--titles", type=int, default=MOST_TITLES)
    asked = parser.parse_args()
    query = """
        from stories where first_day between $first and $last and last_day > first_day
        order by article_count desc, story_id
    """
    with reading(Home(asked.home)) as reader:
        largest = reader.rows(query, first=asked.first, last=asked.last)
        read = ((story, stories.articles(reader, story["story_id"]).rows()) for story in largest)
        news = ((story, articles) for story, articles in read if not is_routine(articles))
        for story, articles in islice(news, asked.skip, asked.skip + asked.stories):
            print_story(reader, story, articles, asked.titles)


if __name__ == "__main__":
    main()
