import sqlite3
from contextlib import closing

from tlsdesk.workspace import RunSettings


def test_new_rules_tag_stored_articles_again_and_timelines_stay(sample):
    sample.draft(RunSettings("en", translator="none"))
    ids = sample.article_ids()
    mentions = [sample.mentions(i) for i in ids]
    timelines = [sample.timeline(header.id) for header in sample.timelines()]
    with closing(sqlite3.connect(sample.path)) as connection, connection:
        connection.execute("UPDATE mentions SET value = '1999-01-01'")
        connection.execute("UPDATE articles SET analysed_with = 'older rules'")

    assert [sample.retag(), sample.retag()] == [len(ids), 0]
    assert [sample.mentions(i) for i in ids] == mentions
    assert [sample.timeline(header.id) for header in sample.timelines()] == timelines
