import pytest

from tests.corpora import FRENCH
from tlsdesk.text.decoding import Lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_a_long_file_is_read_rightly_though_its_accents_come_late(encoding):
    lines = ["The boat sank in the strait, the coastguard said.\n"] * 60_000 + [f"{FRENCH}\n"] * 5
    assert list(Lines.of("".join(lines).encode(encoding))) == lines
