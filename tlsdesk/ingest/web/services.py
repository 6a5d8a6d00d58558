"""The services that find articles. Their robots.txt is not read, and each has its own pace."""

import os
from typing import NamedTuple

from tlsdesk.ingest.web.addresses import server_of


class Service(NamedTuple):
    name: str
    setting: str
    """The environment variable that names a relay in its place."""
    real_url: str
    spacing: float = 1
    back_off: float = 1
    """Both as multiples of those in the fetcher's manners."""

    @property
    def url(self) -> str:
        return os.environ.get(self.setting, self.real_url).rstrip("/")

    def serves(self, url: str) -> bool:
        return server_of(url) == server_of(self.url)


GOOGLE = Service("Google", "TLSDESK_NEWS_SERVICE", "https://news.google.com")
GDELT = Service("GDELT", "TLSDESK_GDELT_SERVICE", "https://api.gdeltproject.org", 2.5, 2)
WAYBACK = Service(
    "the Wayback Machine", "TLSDESK_WAYBACK_SERVICE", "https://web.archive.org", 1.25, 12
)
