"""Identities that survive copying a project, and a clock that orders edits across desks."""

import secrets
import time
from collections.abc import Iterator
from itertools import count

from tlsdesk.text.folding import fingerprint


def random_uid() -> int:
    return secrets.randbits(62) + 1


def derived_uid(*seed: object) -> int:
    """The same on every desk, so that what two analysts make alike is one thing."""
    return fingerprint(repr(seed)) % 2**62 + 1


def derived_uids(*seed: object) -> Iterator[int]:
    """For when the first is taken."""
    return (derived_uid(*seed, attempt) for attempt in count())


def clock(after: int | None = None) -> int:
    """In microseconds. It passes `after` even if another desk's clock is ahead."""
    return max(time.time_ns() // 1000, (after or 0) + 1)
