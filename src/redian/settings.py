"""Everything that `HOME/redian.yaml` can set, with its default."""

import os
from zoneinfo import ZoneInfo

from pydantic import PositiveInt

from redian.crawl.settings import CrawlSettings
from redian.page.settings import ExtractSettings
from redian.yaml_files import Section


class Settings(Section):
    timezone: ZoneInfo = ZoneInfo("Asia/Shanghai")
    workers: PositiveInt = min(os.cpu_count() or 1, 8)
    crawl: CrawlSettings = CrawlSettings()
    extract: ExtractSettings = ExtractSettings()
