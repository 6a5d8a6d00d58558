from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.text.links import public_link

A = "https://www.news.example/world/port-closes"
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"
WRAPPERS = (
    "https://www.google.com/url?sa=t&url={}&usg=SECRET",
    "https://eur01.safelinks.protection.outlook.com/?url={}&data=05%7Cjo%40here.example",
    "https://l.facebook.com/l.php?u={}&h=SECRET",
    "https://login.ezproxy.uni.example/login?qurl={}",
    "https://a.r.awstrack.me/L0/{}/1/SECRET",
)


@pytest.mark.parametrize(
    "link",
    [
        A,
        "http://news.example:8080/?p=5",
        "https://news.example/view.php?id=123&lang=fr",
        "https://news.example/index.php?option=com_content&view=article&id=7:port&Itemid=2",
        "https://news.example/a.aspx?NewsID=37&article_id=9&idArticulo=4",
        "https://news.example/spip.php?article123",
        "https://video.example/watch?v=dQw4-9WgXcQ",
        "https://news.example/@desk/token/price-falls/ليبيا",
        "https://proxy.example/news",
        f"https://web.archive.org/web/2011id_/{A}?id=1",
    ],
)
def test_what_identifies_an_article_stays(link):
    assert public_link(link) == link


@pytest.mark.parametrize(
    ("link", "public"),
    [
        (f"{A}?access_token=SECRET&id=7&email=jo%40here.example#me", f"{A}?id=7"),
        (f"{A}?Expires=1&Signature=x&Key-Pair-Id=K&X-Amz-Credential=y&uid=5&zq=1", A),
        (f"{A}?id=jo@here.example&p={JWT}&sid=9f8e7d6c5b4a39281706", A),
        (f"{A}?id=7;token=SECRET&amp;key=SECRET", f"{A}?id=7"),
        (f"{A}?redirect=https://sso.here.example/", A),
        (f"{A};jsessionid=SECRET?p=5", f"{A}?p=5"),
        (f"{A}&token=SECRET", A),
        (f"{A}%3Ftoken%3DSECRET", A),
        (f"{A}/jo%40here.example/{JWT}/token/a1b2c3d4e5", A),
        (A.replace("/world", "/(S(lit3py55t21z5v55))/world"), A),
        (A.replace("//", "//jo:SECRET@"), A),
        (f"https://web.archive.org/web/1/{A}?key=SECRET", f"https://web.archive.org/web/1/{A}"),
        (f"https://urldefense.com/v3/__{A}?key=1__;!!SECRET$", A),
        (
            "https://urldefense.proofpoint.com/v2/url?u=https-3A__a.example_b&d=S",
            "https://a.example/b",
        ),
        ("https://www-paper-co-uk.ezproxy.uni.example/a", "https://www.paper.co.uk/a"),
        ("https://www.paper.com.libproxy.uni.example:2048/a", "https://www.paper.com/a"),
        ("https://al--watan-com.translate.goog/a?_x_tr_tl=en", "https://al-watan.com/a"),
        (A.replace("//", "//www.google.com/amp/s/"), A),
        ("https://www-al-watan-com.uni.idm.oclc.org/a", ""),
        ("https://post.us1.list-manage.com/track/click?u=1&id=2&e=SECRET", ""),
        ("file:///home/jo/a.html", ""),
    ],
)
def test_all_else_goes(link, public):
    assert public_link(link) == public


@given(st.lists(st.sampled_from(WRAPPERS), max_size=4), st.text("abcxyz_", min_size=4))
def test_no_wrapping_hides_a_token(wrappers, name):
    link = f"{A}?{name}=SECRET&id=7"
    for wrapper in wrappers:
        link = wrapper.format(quote(link, safe=""))
    assert public_link(link) == f"{A}?id=7"


@given(st.sampled_from(["", "http://", "HTTPS://a.example/", "https://u:p@h/", "data:"]), st.text())
def test_only_plain_web_addresses_become_links(start, rest):
    if link := public_link(start + rest):
        assert link.lower().startswith(("http://", "https://"))
        assert link.isprintable()
        assert not set(link) & set(' "<>\\`#')
        assert "@" not in link.split("/")[2].split("?")[0]
