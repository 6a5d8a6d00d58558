"""What the analyst corrects in articles."""

from tlsdesk.domain.articles import MentionKind, Precision
from tlsdesk.store.project import Project

CORRECTED = "corrected by hand"


def apply_mention_corrections(project: Project, article_id: int) -> None:
    """Lays the analyst's readings over the tagger's. An empty value says that it is no date."""
    for start, stop, value in project.rows(
        "SELECT start, stop, value FROM mention_corrections WHERE article_id = ? ORDER BY start",
        (article_id,),
    ):
        span = {"article": article_id, "start": start, "stop": stop}
        replaced = project.rows(
            """DELETE FROM mentions WHERE article_id = :article AND start < :stop AND stop > :start
               RETURNING sentence_position""",
            span,
        )
        if not value:
            continue
        holding = project.rows(
            """SELECT position FROM sentences
               WHERE article_id = :article AND start <= :start AND stop > :start""",
            span,
        )
        # A date that heads a sentence stands outside it, and only the tagger knows that it does.
        (position,) = (*holding, *replaced, (None,))[0]
        project.write(
            "INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, '', ?)",
            (
                article_id,
                start,
                stop,
                value,
                _precision(value),
                MentionKind.EXPLICIT,
                CORRECTED,
                position,
            ),
        )


def _precision(value: str) -> Precision:
    return {4: Precision.YEAR, 7: Precision.MONTH, 8: Precision.WEEK}.get(len(value), Precision.DAY)
