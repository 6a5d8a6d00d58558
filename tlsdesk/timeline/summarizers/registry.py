"""The summarizers that work on one pool of sentences, by the names in `domain.methods`."""

from tlsdesk.timeline.summarizers import centroid, textrank
from tlsdesk.timeline.summarizers.corerank import corerank
from tlsdesk.timeline.summarizers.coverage import coverage
from tlsdesk.timeline.summarizers.embedding_pagerank import embedding_pagerank
from tlsdesk.timeline.summarizers.lexrank import lexrank
from tlsdesk.timeline.summarizers.lsa import lsa
from tlsdesk.timeline.summarizers.pacsum import pacsum
from tlsdesk.timeline.summarizers.pool import Summarizer
from tlsdesk.timeline.summarizers.submodular import submodular

POOL_SUMMARIZERS: dict[str, Summarizer] = {
    "textrank": textrank.textrank,
    "textrank-bm25": textrank.textrank_bm25,
    "corerank": corerank,
    "lsa": lsa,
    "coverage": coverage,
    "lexrank": lexrank,
    "pacsum": pacsum,
    "pagerank": embedding_pagerank,
    "centroid": centroid.radev,
    "centroid-rank": centroid.centroid_rank,
    "centroid-opt": centroid.centroid_opt,
    "submodular": submodular,
}
