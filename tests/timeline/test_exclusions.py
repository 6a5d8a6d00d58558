from contextlib import closing

import pytest

from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import InputError
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.keywords import write_keywords
from tlsdesk.workspace import RunSettings

SETTINGS = RunSettings("en", translator="none", sentences=3)


@pytest.fixture
def project(sample, tmp_path):
    with closing(Project(tmp_path / "project.tlsdesk")) as opened:
        yield opened


def cited(workspace):
    entries = workspace.draft(SETTINGS).entries
    return [workspace.article(entry.citations[0].article_id) for entry in entries]


def test_an_excluded_article_is_neither_cited_nor_counted(sample, project):
    left_out = cited(sample)[0].id
    with project.transaction():
        project.write("UPDATE articles SET excluded = 1 WHERE id = ?", (left_out,))
    assert left_out not in [article.id for article in cited(sample)]
    corpus = StoredCorpus(project, sample.topic("spill").id)
    assert left_out not in [reference.article_id for reference in corpus.references()]


def test_an_exclusion_keyword_holds_for_its_own_language(sample, project):
    def languages():
        return {article.lang for article in cited(sample) if "Halcyon" in article.text}

    before = languages()
    with project.transaction():
        write_keywords(project, sample.topic("spill").id, [Keyword("halcyon", "en", excludes=True)])
    assert "en" in before
    assert languages()
    assert "en" not in languages()


def test_a_topic_with_every_article_excluded_says_so(sample, project):
    with project.transaction():
        project.write("UPDATE articles SET excluded = 1")
    with pytest.raises(InputError, match="all are excluded"):
        sample.draft(SETTINGS)
    with pytest.raises(InputError, match="too little to learn"):
        sample.learn()
