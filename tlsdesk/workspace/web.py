"""What collecting needs beside a project: requests, lists of addresses and the offline switch."""

from tlsdesk.collect.web.url_lists import read_url_file, read_urls
from tlsdesk.domain.collecting import CollectRequest, NewsSearch
from tlsdesk.domain.offline import OfflineError, is_offline, set_offline

__all__ = [
    "CollectRequest",
    "NewsSearch",
    "OfflineError",
    "is_offline",
    "read_url_file",
    "read_urls",
    "set_offline",
]
