"""Everything that `HOME/redian.yaml` can set, with its default."""

from zoneinfo import ZoneInfo

from redian.crawl.settings import CrawlSettings
from redian.page.settings import ExtractSettings
from redian.yaml_files import Section


class Settings(Section):
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    crawl: CrawlSettings = CrawlSettings()
    extract: ExtractSettings = ExtractSettings()
