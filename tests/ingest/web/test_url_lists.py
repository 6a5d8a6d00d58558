import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.ingest.web.addresses import checked_url
from tlsdesk.ingest.web.url_lists import read_url_file, read_urls

A, B = "https://a.test/x_(y)", "https://b.test/0,7340,L-1.html"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n{A}#again",
        f"\ufeffMy list\r\n\r\n1. {A}\r\n2. <{B}>\r\n# https://old.test/",
        f"See {A}, and also ({B}).",
        f"[{A}]({A})\n- [b]({B}?utm_medium=x)",
        f"{A},{B}",
        "a.test/x_(y)\nHTTPS://B.TEST/0,7340,L-1.html",
        f'Links\n\nURL,Title,Image\n{A},Oil spill,https://c.test/a.png\n"{B}",Talks,',
        f"titre;lien;date\nMarée noire;{A};02/04/2024\n;;\nPourparlers;{B};03/04/2024",
        f"Oil spill\t{A}\t2024\nTalks\t{B}\t2024",
    ],
    ids=range(9),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_list_gives_the_same_addresses_however_it_is_written(tmp_path, text, encoding):
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert read_urls(text).urls == read_url_file(tmp_path / "list.txt").urls == (A, B)


def test_a_csv_file_needs_no_header_and_no_full_rows(tmp_path):
    (tmp_path / "list.csv").write_text(f'{A},Oil spill,2024\n"{B}"\n')
    assert read_url_file(tmp_path / "list.csv").urls == (A, B)


def test_a_line_that_gives_no_address_is_reported():
    assert read_urls(f"ftp://a.test/\nask Ana\n{A}").unread == (
        "'ftp://a.test/' is not an http or https address",
        "'ask Ana' holds no address",
    )


@given(st.lists(st.sampled_from(["http://", "a.test", "\n", *'/[]():@,;"#?&= é0'])).map("".join))
def test_any_text_gives_only_checked_addresses(text):
    urls = read_urls(text).urls
    assert urls == tuple(map(checked_url, urls))
