"""Narrowing a read to a watchlist, a category, a place, a name or a class of outlet."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from redian.core.printing import printable
from redian.errors import NotFoundError
from redian.reads.categories import CHINESE_NAMES, category_name
from redian.reads.outlets import CLASS_NAMES
from redian.reads.reader import Reader

SCOPES = ("world", "domestic")
"""These are asked for like categories, but go by where the news is."""

_OF_THE_DAYS = "day between $first and $last"
IN_CATEGORY = "category in ($category, $namesake::text)"
_IN_PLACE = (
    f"article_id in (select article_id from article_places where {_OF_THE_DAYS} "
    "and $place_key in (country, province, city))"
)
_ABOUT_NAME = f"article_id in (select article_id from article_names where {_OF_THE_DAYS} and is_main and name = $name)"
_OF_CLASS = "outlet_class = $outlet_class"
_ON_WATCHLIST = f"article_id in (select article_id from mentions where {_OF_THE_DAYS} and watchlist = $watchlist)"
_BY_CHINESE_NAME = {name: category for category, name in CHINESE_NAMES.items()}
_MOST_SUGGESTED = 20


@dataclass(frozen=True)
class Filter:
    """What a read is narrowed to, in the spellings that are published. `filter_of` makes one from a user's words."""

    watchlist: str | None = None
    category: str | None = None
    place: str | None = None
    name: str | None = None
    place_key: str | None = None
    """The place as `article_places` has it: a country's code, a province or a city."""
    tone: str | None = None
    """If given, a watchlist's ranking counts only the articles in this tone toward its subject."""
    namesake: str | None = None
    """The bundled category whose Chinese name `category` is, in a home that also has that name as a category."""
    outlet_class: str | None = None
    watchlist_title: str | None = field(default=None, compare=False)
    """What readers call the watchlist. It narrows nothing."""
    severity: int | None = None
    """If given, it counts only the bad news that is at least this grave."""
    concerns: tuple[str, ...] = ()
    """If given, it counts only the bad news of these kinds."""
    skips_ordinary_moves: bool = False
    """An everyday rise or fall of the subject's shares counts for nothing."""

    @property
    def is_graded(self) -> bool:
        """Whether it asks for bad news by its severity or its concern."""
        return bool(self.severity or self.concerns)

    @property
    def labels(self) -> list[str]:
        """The words that name this filter to an operator. There are none if it lets everything through."""
        return replace(self, watchlist_title=None).labels_in("en")

    @property
    def key(self) -> str:
        """The name under which the writer's lines for this filter's subject are kept. Without a subject it is empty."""
        if not (self.watchlist or self.name or self.place):
            return ""
        parts = {name: getattr(self, name) for name in ("watchlist", "name", "place", "outlet_class", "tone")}
        parts |= {"severity": self.severity, "concern": ", ".join(self.concerns)}
        return "; ".join(f"{name}: {value}" for name, value in parts.items() if value)

    def labels_in(self, language: str) -> list[str]:
        """Return the labels for a title in `zh` or `en`."""
        watchlist = self.watchlist_title or self.watchlist
        category = self.category and category_name(self.category, language)
        outlets = self.outlet_class and CLASS_NAMES[self.outlet_class][language != "zh"]
        return [label for label in (watchlist, category, self.place, self.name, outlets) if label]

    @property
    def parameters(self) -> dict[str, Any]:
        """The values that this filter's conditions use. They also need `$first` and `$last`."""
        return asdict(self) | {"concerns": list(self.concerns)}

    def mention_condition(self) -> str:
        """Return the SQL that says whether a row of `mentions` counts for the watchlist."""
        conditions = [
            "watchlist = $watchlist and is_about",
            self.tone and "tone = $tone",
            self.severity and "severity >= $severity",
            self.concerns and "list_contains($concerns::text[], concern)",
            self.skips_ordinary_moves and "not is_ordinary_move",
        ]
        return " and ".join(condition for condition in conditions if isinstance(condition, str))

    def article_condition(self) -> str:
        """Return the SQL that says whether a row of `articles` passes."""
        conditions = [
            self.watchlist and _ON_WATCHLIST,
            self.category and ("scope = $category" if self.category in SCOPES else IN_CATEGORY),
            self.place and _IN_PLACE,
            self.name and _ABOUT_NAME,
            self.outlet_class and _OF_CLASS,
        ]
        return " and ".join(filter(None, conditions)) or "true"

    def story_condition(self) -> str | None:
        """Return the SQL that says whether a story passes, as an aggregate over its articles of one period.

        A third of them must be of the place, or about the name. Most of those that have a scope decide between world
        and domestic, and a tie is world. One article is enough for a class of outlet, since many
        reprints must not hide who carried the story. A category and a watchlist are not judged here.
        """
        shares = (self.place and _IN_PLACE, self.name and _ABOUT_NAME)
        conditions = [f"3 * count(*) filter ({share}) >= count(*)" for share in shares if share]
        if self.outlet_class:
            conditions.append(f"bool_or({_OF_CLASS})")
        if self.category in SCOPES:
            scope = "if(2 * count(*) filter (scope = 'world') >= count(scope), 'world', 'domestic')"
            conditions.append(f"count(scope) > 0 and {scope} = $category")
        return " and ".join(conditions) or None


def filter_of(
    reader: Reader,
    watchlist: str | None = None,
    category: str | None = None,
    place: str | None = None,
    name: str | None = None,
    outlet_class: str | None = None,
) -> Filter:
    """Check a user's words against the edition, so that a misspelt one is an error and never an empty ranking."""
    place_name, place_key = (None, None) if place is None else _place(_cleaned(place))
    category = None if category is None else _category(reader, _cleaned(category))
    watchlist = None if watchlist is None else _watchlist(reader, _cleaned(watchlist))
    return Filter(
        watchlist=watchlist,
        watchlist_title=watchlist and reader.watchlist_titles[watchlist],
        category=category,
        place=place_name,
        name=None if name is None else _name(reader, _cleaned(name)),
        place_key=place_key,
        namesake=_BY_CHINESE_NAME.get(category or ""),
        outlet_class=None if outlet_class is None else _outlet_class(_cleaned(outlet_class)),
    )


def _cleaned(word: str) -> str:
    return printable(word).strip()


def _watchlist(reader: Reader, name: str) -> str:
    known = list(reader.watchlist_titles)
    if name not in known:
        raise NotFoundError(
            f"no watchlist {name!r} is published; there are {_listed(known)}. "
            "Add it to watchlists.yaml and run `redian build`"
        )
    return name


def _category(reader: Reader, name: str) -> str:
    if name in SCOPES or reader.row("select 1 from articles where category = $name limit 1", name=name):
        return name
    from redian.algorithms.text.folding import fold

    plain = fold(name).lower()
    if plain != name and plain in _BY_CHINESE_NAME:
        return _category(reader, plain)
    if (bundled := _BY_CHINESE_NAME.get(plain, plain)) in CHINESE_NAMES:
        return bundled
    used = [row["category"] for row in reader.rows("select distinct category from articles order by all")]
    known = [*SCOPES, *filter(None, used)]
    raise NotFoundError(f"no article has the category {name!r}; there are {_listed(known)}")


def _place(word: str) -> tuple[str, str]:
    """Return a place's name, and its value in `article_places`."""
    from redian.algorithms.subjects.places import name_of, place_named
    from redian.algorithms.text.folding import fold

    if not (place := place_named(fold(word))):
        raise NotFoundError(
            f"there is no place {word!r}; give a country, province or city in Chinese, as in 法国, 四川 or 成都, "
            "or a country's code, as in FR"
        )
    return name_of(place), place.city or place.province or place.country


def _outlet_class(word: str) -> str:
    if word in CLASS_NAMES:
        return word
    from redian.algorithms.text.folding import fold

    plain = fold(word).lower()
    for outlet_class, (chinese, _) in CLASS_NAMES.items():
        if plain.replace("-", "_") in (outlet_class, chinese):
            return outlet_class
    raise NotFoundError(f"there is no class of outlet {word!r}; there are {_listed(list(CLASS_NAMES))}")


def _name(reader: Reader, word: str) -> str:
    """Return the spelling under which a person or an organisation is published."""
    if reader.row("select 1 from name_days where name = $name limit 1", name=word):
        return word
    from redian.algorithms.search.spelling import with_plain_dots
    from redian.algorithms.subjects.names import name_finder
    from redian.algorithms.text.folding import fold
    from redian.user_files.names import load_spellings

    meanings = name_finder(load_spellings(reader.home.names_file)).meanings
    folded = fold(with_plain_dots(word))
    if known := meanings.get(fold(word)) or meanings.get(folded):
        return known.name
    like = reader.rows(
        "select name from name_days where contains(lower(name), lower($word)) "
        "group by name order by lower(name) <> lower($word), sum(article_count) desc, name limit 5",
        word=folded,
    )
    names = [row["name"] for row in like]
    if names and names[0].lower() == folded.lower():
        return names[0]
    hint = f"there are {_listed(names)}" if names else "a search finds any words"
    raise NotFoundError(f"no article has the person or organisation {word!r}; {hint}")


def _listed(names: list[str]) -> str:
    more = ", …" if len(names) > _MOST_SUGGESTED else ""
    return ", ".join(map(printable, names[:_MOST_SUGGESTED])) + more or "none"
