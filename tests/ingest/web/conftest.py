import pytest

from tests.ingest.web.stand_ins import web
from tlsdesk.domain.corpus.collections import CollectRequest

__all__ = ["web"]


@pytest.fixture
def fetch(workspace):
    """Collects these addresses, and gives the outcome and detail of each."""

    def run(*urls, **options):
        workspace.collect(CollectRequest(urls=urls), "spill", **options)
        return [(t.outcome, t.detail) for t in workspace.collection_log()[-len(urls) :]]

    return run
