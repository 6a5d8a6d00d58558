"""A topic's articles for a run, in which the analyst's keywords find a name's other spellings."""

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.progress import Progress
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.names.names import mention_counts
from tlsdesk.store.names.spellings import names_spelled
from tlsdesk.store.topics.keywords import read_keywords

_SATURATION = 1.2
"""BM25's, as the search index has it."""


class NamedCorpus(StoredCorpus):
    """Finding names takes longer than a draft, so a run takes them as they are stored. It needs
    none for the words that it takes from headlines, or where each language has its own keywords."""

    def __init__(self, project: Project, topic: Topic, progress: Progress) -> None:
        super().__init__(project, topic.id, progress)
        held = [k for k in read_keywords(project, topic.id) if not (k.excludes or k.unreviewed)]
        self.given = {keyword.phrase for keyword in held}
        """The analyst's keywords. Add those of a run."""
        is_complete = topic.articles_by_language.keys() <= {keyword.lang for keyword in held}
        self._as_spelled = set(self.given) if is_complete else set()

    def keyword_scores(self, keyword: str) -> dict[int, float]:
        scores = super().keyword_scores(keyword)
        best = max(scores.values(), default=1.0)
        for name in self.names_meant(keyword):
            for article_id, count in mention_counts(self._project, name).items():
                if article_id not in self.left_out:
                    scores.setdefault(article_id, best * count / (count + _SATURATION))
        return scores

    def names_meant(self, keyword: str) -> list[Name]:
        if keyword not in self.given or keyword in self._as_spelled:
            return []
        return names_spelled(self._project, self._topic_id, keyword)
