"""Everything that `HOME/redian.yaml` can set, with its default."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, JsonValue, NonNegativeInt, PositiveInt

from redian.core.choices import OUTLET_CLASSES, Noise, OutletClass, Script
from redian.core.days import day_of
from redian.core.workers import usable_cores
from redian.core.yaml_files import Section
from redian.user_files.lists import as_list
from redian.user_files.subscriptions import Variable

Similarity = Annotated[float, Field(gt=0, lt=1)]

EVENT_THRESHOLD, STORY_THRESHOLD = 0.22, 0.064
"""What `auto` uses on a day with too little news to search."""


class CrawlSettings(Section):
    sources: tuple[str, ...] | None = None
    """The sources to crawl; by default every rule that has a list, except the bundled ones that are in a group."""
    groups: tuple[str, ...] = ()
    """Groups of bundled sources to crawl as well, such as `[finance, tech]`. `redian sources list` shows them."""
    user_agent: str = Field("redian/0.1 (news crawler; obeys robots.txt)", pattern=r"^[!-~][ -~]*$")
    """Sent with every request, and looked up in robots.txt. Add a way to reach you."""
    requests_per_second: float = Field(2, gt=0)
    """The most that one host gets from all crawls of this home together. A rule or a Crawl-delay may lower it."""
    connections_per_host: int = Field(2, ge=1, le=16)
    """How many requests a crawl has open to one host at once."""
    timeout_seconds: float = Field(30, gt=0)
    """The longest wait for a connection, and then for the whole response."""
    retries: int = Field(2, ge=0, le=10)
    """How often a request is repeated at once after a passing fault, such as a 503 or a reset."""
    backoff_seconds: float = Field(1, ge=0)
    """The pause before the first repeat. It doubles each time, and a longer Retry-After replaces it."""
    max_wait_seconds: float = Field(150, ge=0)
    """How long a crawl of today or yesterday waits on a slow host, before it leaves the rest to the next crawl."""
    max_attempts: int = Field(3, ge=1)
    """How many crawls try a link that keeps failing."""
    max_response_mb: float = Field(8, gt=0)
    """A response larger than this, after decompression, is refused."""
    max_age_days: int = Field(1, ge=0)
    """An article published more days than this before the crawl's day is rejected as too old."""
    every_minutes: Literal[10, 15, 20, 30, 60] = 60
    """How often the DAG `redian_collect` crawls today's news and publishes it."""
    keep_pages_days: int | None = Field(None, ge=1)
    """How long raw pages are kept, for extracting them again; by default for ever."""
    proxy: str | None = Field(None, pattern=r"^https?://\S+$")
    """An HTTP proxy for every request, such as `http://proxy.example:3128`."""
    host_map: dict[str, Annotated[str, Field(pattern=r"^[\w.-]+:\d+$")]] = Field({})
    """For the demo and tests: host (or `*`) to the `ADDRESS:PORT` that serves it. If set, no other is reached."""


class ExtractSettings(Section):
    noise: Noise = "auto"
    """How the body is told from the noise around it, where no site's rule says."""


class TermsSettings(Section):
    segmenter: Literal["rjieba", "jieba"] = "rjieba"
    """jieba in Rust, or the slower original in Python."""
    weighting: Literal["tfidf", "textrank"] = "tfidf"
    """How words are weighted, for keywords and for clustering."""


class IdfSettings(Section):
    window_days: PositiveInt = 30
    """The trailing days whose document frequencies are summed."""
    prior_articles: NonNegativeInt = 1000
    """The prior counts as this many articles."""


class DuplicatesSettings(Section):
    method: Literal["minhash", "simhash", "sentences", "keywords"] = "minhash"
    """Where candidates come from. `minhash` includes those of `simhash`. Every candidate is verified."""
    window_days: PositiveInt = 14
    """A group takes reprints for this many days, its original's day included."""
    overlap: Similarity = 0.7
    """The share of the shorter text that must be in the longer."""


class EventsSettings(Section):
    threshold: Similarity | Literal["auto"] = EVENT_THRESHOLD
    """The average cosine above which one day's articles are one event."""


class StoriesSettings(Section):
    threshold: Similarity | Literal["auto", "learned"] = "learned"
    """A model decides whether an event joins a story. A number, or `auto`, has the plain similarity decide instead."""
    quiet_days: PositiveInt = 30
    """A story is described by its articles of this many days, and closes when it has none."""
    quiet_days_per_article: PositiveInt = 7
    """A small story closes sooner: after this many quiet days for each of those articles."""


class LinesSettings(Section):
    script: Script = "simplified"
    """The characters in which every headline, summary and keyword is published."""
    speakers: Annotated[tuple[OutletClass, ...], BeforeValidator(as_list), Field(min_length=1)] = OUTLET_CLASSES
    """The classes of outlet that may give a line its words and its link. Every outlet still counts toward heat."""


class HotSettings(Section):
    top: PositiveInt = 200
    """The length of each ranking."""
    routine_titles: tuple[re.Pattern[str], ...] = (
        re.compile(r"[收午早晚]评|龙虎榜|中间价报"),
        re.compile(r"天气预报|[今明][日天]天气|天气早[报知]|空气质量预报|限行尾号|^今日[菜猪蛋金油]价"),
        re.compile(r"(?:双色球|大乐透|七星彩|排列[三五]|福彩3D|竞彩).{0,12}(?:期|开奖)"),
        re.compile(r"星座运势"),
    )
    """An article whose title matches one of these is of the kind `series`, whatever the bundled model says."""


class CategoriesSettings(Section):
    channels: dict[str, str] = {}
    """The category of each channel, for articles that no rule maps, such as imported ones."""


class PublishSettings(Section):
    texts: bool = True
    """If false, only headlines are published: no texts, readers' replies, summaries or snippets."""
    texts_in_database: bool = False
    """Put `article_texts` in the database as well as in Parquet. Each publish then has more to copy."""


class RecordSettings(Section):
    keep_days: int | None = Field(None, ge=1, le=36500)
    """How long a replaced version of a ranking, and a sent message, are kept; by default for ever."""


class WriterSettings(Section):
    base_url: str = Field(pattern=r"^https?://[^\s@?#/][^\s@?#]*$")
    """The address of an OpenAI-compatible endpoint, such as `https://api.deepseek.com`."""
    model: str
    """The model's name at that endpoint."""
    key_env: Variable | None = None
    """The environment variable that holds the key, if the endpoint needs one."""
    connection: str | None = None
    """The Airflow connection whose password is the key. Under Airflow it is used in place of `key_env`."""
    top: PositiveInt = 30
    """How many lines of each ranking the writer is asked about."""
    timeout_seconds: float = Field(120, gt=0, le=3600)
    """The longest wait for one whole reply."""
    requests_at_once: int = Field(4, ge=1, le=32)
    """How many requests are open at once."""
    daily_tokens: PositiveInt = 1_000_000
    """The asking stops for the day when its requests have used this many tokens."""
    wait_minutes: int = Field(20, ge=0, le=720)
    """How long a briefing that is due waits for the writer, before it goes with the words that it has."""
    extra_body: dict[str, JsonValue] = {}
    """More fields for each request, such as `{enable_thinking: false}` or `{max_tokens: 800}`."""


class Settings(Section):
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    """The zone that decides what a day is, and in which times without one are read."""
    workers: PositiveInt = Field(default_factory=lambda: min(usable_cores(), 8))
    """Threads or processes of a build; by default one for each core that it may use, up to 8. It changes no result."""
    chunk_articles: PositiveInt = 100_000
    """Airflow spreads a task over its workers in chunks of about this many articles. A stored page counts as 20."""
    crawl: CrawlSettings = CrawlSettings()
    extract: ExtractSettings = ExtractSettings()
    terms: TermsSettings = TermsSettings()
    idf: IdfSettings = IdfSettings()
    duplicates: DuplicatesSettings = DuplicatesSettings()
    events: EventsSettings = EventsSettings()
    stories: StoriesSettings = StoriesSettings()
    lines: LinesSettings = LinesSettings()
    hot: HotSettings = HotSettings()
    categories: CategoriesSettings = CategoriesSettings()
    publish: PublishSettings = PublishSettings()
    record: RecordSettings = RecordSettings()
    writer: WriterSettings | None = None
    """A language model that words the top lines. With none, no article leaves the machine."""

    def first_recorded_day(self) -> date | None:
        """Return the day before which the record keeps nothing, or None if it keeps everything."""
        keep_days = self.record.keep_days
        return day_of(datetime.now(UTC), self.timezone) - timedelta(keep_days) if keep_days else None
