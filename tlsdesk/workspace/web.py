"""What collecting needs beside a project: requests, lists of addresses and the offline switch."""

from pathlib import Path

from tlsdesk.domain.corpus.collections import CollectRequest, NewsSearch, SearchSource, UrlList
from tlsdesk.system.offline import OfflineError, is_offline, require_network, set_offline

__all__ = [
    "CollectRequest",
    "NewsSearch",
    "OfflineError",
    "SearchSource",
    "is_offline",
    "read_url_file",
    "read_urls",
    "require_network",
    "set_offline",
]


# The window asks about the switch as it opens, so the readers load only when called.
def read_urls(text: str) -> UrlList:
    from tlsdesk.ingest.web import url_lists

    return url_lists.read_urls(text)


def read_url_file(path: Path) -> UrlList:
    from tlsdesk.ingest.web import url_lists

    return url_lists.read_url_file(path)
