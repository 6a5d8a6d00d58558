"""Score timelines that need no project, and write a comparison's table."""

from tlsdesk.workspace.research.comparisons import (
    check_csv,
    save_trials,
    score,
    score_files,
    side_by_side,
    trials_as_csv,
)

__all__ = ["check_csv", "save_trials", "score", "score_files", "side_by_side", "trials_as_csv"]
