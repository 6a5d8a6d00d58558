"""The command that finds the stories in a pile."""

from dataclasses import asdict, replace
from pathlib import Path

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, show_progress, warn
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import Workspace


@tlsdesk.command()
@options.project
@options.topic()
@options.flag("--make-topics", help="a new one for each story")
@options.as_json(help="print JSON Lines, with the articles' ids")
def stories(project: Path, topic: str | None, make_topics: bool, as_json: bool) -> None:
    """find the stories in a topic's articles"""
    with Workspace(project) as workspace:
        found = workspace.stories(topic, progress=show_progress)
        left = workspace.topic(topic).article_count - sum(len(story.articles) for story in found)
        if make_topics:
            made = workspace.make_topics(found)
            found = [replace(s, name=new.name) for s, new in zip(found, made, strict=True)]
    for story in found:
        if as_json:
            print_json(asdict(story))
        else:
            languages = " ".join(story.articles_by_language)
            print_row(story.name, len(story.articles), story.period, languages, *story.headlines)
    if left:
        warn(f"In no story: {counted(left, 'article')}.")
