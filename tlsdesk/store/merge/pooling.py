"""Pool another project's versions with ours, and take them out again."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.store.file.backups import discard, explained_writing, partial_copy
from tlsdesk.store.file.connections import stored_version
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge import versions
from tlsdesk.store.merge.alignment import Alignment
from tlsdesk.store.merge.contents import Contents, Outcome, settle
from tlsdesk.store.merge.kinds import ARTICLE, KINDS
from tlsdesk.store.merge.later_drafts import spread
from tlsdesk.store.merge.renamed_drafts import follow_names
from tlsdesk.store.merge.variants import ancestry
from tlsdesk.store.merge.versions import History, Item


@contextmanager
def copy_of(path: Path, beside: Path, while_waiting: Callable[[], None]) -> Iterator[Project]:
    """A copy, because opening a project upgrades it. Not in the shared temporary folder."""

    def progress(*_: object) -> None:
        while_waiting()

    copy = path
    try:
        stored_version(path)
        with explained_writing(beside), partial_copy(path, beside, progress) as copy:
            with closing(Project(copy, is_copy=True, progress=progress)) as project:
                yield project
            discard(copy)
    except ProjectError as error:
        for theirs in (path, copy):
            if str(error).startswith(f"{theirs} "):
                raise InputError(f"it{str(error).removeprefix(str(theirs))}") from error
        raise


def _edited_articles(project: Project) -> list[str]:
    sql = "SELECT DISTINCT key FROM versions WHERE kind = ?"
    return [key for (key,) in project.rows(sql, (ARTICLE.name,))]


def brought(history: History, import_id: int) -> History:
    return {stamp: version._replace(import_id=import_id) for stamp, version in history.items()}


def pool(project: Project, other: Project, alignment: Alignment, import_id: int) -> Outcome:
    """Their articles must be here already."""
    theirs = Contents.of(other, _edited_articles(project))
    keys = (alignment.item(item).key for item in theirs.items(ARTICLE.name))
    ours = Contents.of(project, list(keys))
    theirs = alignment.aligned(ours, theirs)
    pooled, news = Contents(theirs.values | ours.values, dict(ours.histories)), []
    for item in theirs.values.keys() & ours.values.keys():
        if KINDS[item.kind].own_fields:  # Both may have made it, and must list it in one place.
            position = min(side.values[item][0]["position"] for side in (ours, theirs))
            pooled.values[item] = [value | {"position": position} for value in ours.values[item]]
    for item in theirs.values | theirs.histories:
        if item not in ours.histories and item not in theirs.histories:
            if item not in ours.values:
                news.append(item)
                continue
            if KINDS[item.kind].same(ours.values[item][0], theirs.values[item][0]):
                continue
        mine, offered = ours.history(item), theirs.history(item)
        if not offered.keys() <= mine.keys():
            pooled.histories[item] = brought(offered, import_id) | mine
            news.append(item)
    follow_names(pooled, ours, theirs, import_id)
    spread(pooled, news, import_id)
    return settle(project, ours, pooled)


def unpool(project: Project, import_id: int, spared: set[int]) -> tuple[Outcome, list[Item]]:
    """Takes out the versions that a merge brought, but for those that were built on since, and
    those inside the `spared` timelines. Also gives the items that have no version left."""
    ours = Contents.of(project)
    left, emptied = Contents({}, dict(ours.histories)), []
    for item, history in ours.histories.items():
        own = [stamp for stamp, version in history.items() if version.import_id != import_id]
        if len(own) < len(history) and item.owner not in spared:
            left.histories[item] = {s: history[s] for s in ancestry(history, own)}
            if not own:
                versions.replace(project, item, left.histories.pop(item))
                emptied.append(item)
    return settle(project, ours, left), emptied
