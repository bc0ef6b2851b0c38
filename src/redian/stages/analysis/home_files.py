"""The lists, dictionaries and models that the stages use: the home's own, or else the bundled ones."""

from pathlib import Path

from redian.algorithms.lines import house_style
from redian.algorithms.subjects.gazetteer import Finder
from redian.algorithms.subjects.names import Known, name_finder
from redian.algorithms.text import dictionaries
from redian.algorithms.text.lexicon import Lexicon, Lookup
from redian.algorithms.topics import link_model
from redian.home import Home
from redian.user_files import names, outlets, watchlists


def load_names(home: Home) -> Finder[Known]:
    """Return a finder of the bundled names and the user's own."""
    return name_finder(names.load_spellings(home.names_file))


def outlet_files(home: Home) -> list[Path]:
    return [outlets.BUNDLED, home.outlets_file]


def load_outlets(home: Home) -> outlets.Outlets:
    return outlets.load_outlets(home.outlets_file)


def style_files(home: Home) -> list[Path]:
    return [house_style.BUNDLED, home.names_file]


def load_style(home: Home) -> house_style.HouseStyle:
    return house_style.HouseStyle(home.settings.lines.script, names.load_spellings(home.names_file))


def load_watchlists(home: Home) -> dict[str, watchlists.Watchlist]:
    return watchlists.load_watchlists(home.watchlists_file)


def load_lexicon(home: Home) -> Lexicon:
    return dictionaries.load_lexicon(home.dictionaries)


def load_prior(home: Home) -> Lookup:
    return dictionaries.load_prior(home.dictionaries)


def link_model_file(home: Home) -> Path:
    return home.link_model if home.link_model.exists() else link_model.BUNDLED


def load_link_model(home: Home) -> link_model.LinkModel:
    return link_model.read_model(link_model_file(home))
