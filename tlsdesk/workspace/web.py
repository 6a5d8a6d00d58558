"""What collecting needs beside a project: requests, lists of addresses and the offline switch."""

from tlsdesk.domain.corpus.collections import CollectRequest, NewsSearch
from tlsdesk.ingest.web.url_lists import read_url_file, read_urls
from tlsdesk.system.offline import OfflineError, is_offline, set_offline

__all__ = [
    "CollectRequest",
    "NewsSearch",
    "OfflineError",
    "is_offline",
    "read_url_file",
    "read_urls",
    "set_offline",
]
