import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ingest.samples import STORY, TITLE, page, stated
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.articles import CUT_OFF
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.readers.web_page import PaywallError, WallError, read_page

DAY = date(2021, 3, 18)
HEADLINE = f"<h1>{TITLE}</h1>"
OTHER = [
    f"The choir of the northern parish won prize number {n} at the festival, and will tour in June."
    for n in range(4)
]
LATER = '<time datetime="2022-07-09T10:00:00">9 July 2022</time>'


def ps(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def read(body, head="", url=""):
    markup = f"<html><head><title>{TITLE}</title>{head}</head><body>{body}</body></html>"
    return read_page(markup.encode(), url)


def cards(tag, heading="h3"):
    return "".join(
        f'<{tag} class="card"><{heading}><a href="/{n}">Choir {n} wins at the spring festival</a>'
        f"</{heading}><p>{text}</p>{LATER}</{tag}>"
        for n, text in enumerate(OTHER)
    )


ARTICLE = f"<article>{HEADLINE}{ps(STORY)}</article>"


@pytest.mark.parametrize("space", ["\x0b", "\x0c", "&#11;", "&#x0C;", "&#030;"])
def test_a_control_character_that_parts_words_is_a_space(space):
    found = read(ARTICLE.replace(" the ", f"{space}the "))
    assert (found.title, found.text) == (TITLE, "\n".join(STORY))


@pytest.mark.parametrize(
    "beside",
    [
        f"<aside>{LATER}</aside>",
        '<div class="most-read"><span class="date">9 July 2022</span></div>',
        f'<div class="box">{cards("div")}</div>',
        f"<ul>{cards('li', 'span')}</ul>",
        '<ol class="commentlist"><li><time itemprop="datePublished" datetime="2022-07-09"></ol>',
        f'<section id="kommentare">{LATER}</section>',
        '<script>offer = {"datePublished": "2022-07-09T00:00:00"}</script>',
        '<script type="application/ld+json">{"@type": "NewsArticle", "comment": '
        '[{"@type": "Comment", "datePublished": "2022-07-09"}]}</script>',
        f"<article><h2>Choir wins a prize</h2>{LATER}{ps(OTHER)}</article>",
        f'<div class="next-story"><h2>Choir wins a prize</h2>{LATER}{ps(OTHER)}</div>',
        '<div><span class="date">9 July 2022</span><img src="/2022/07/09/a.jpg"></div>',
    ],
    ids=range(11),
)
def test_what_stands_beside_the_story_lends_it_neither_date_nor_text(beside):
    for body in (ARTICLE + beside, beside + ARTICLE):
        found = read(body)
        assert (found.published, found.text) == (None, "\n".join(STORY))


@pytest.mark.parametrize(
    ("byline", "day"),
    [
        ("By Ana Roig, 18 March 2021", DAY),
        ('<aside class="meta">18 March 2021</aside>', DAY),
        ("Updated 2 April 2021 | Published 18 March 2021", DAY),
        ("Updated 2 April 2021", date(2021, 3, 21)),
        ("", date(2021, 3, 21)),
    ],
)
def test_the_byline_beats_the_address_and_the_address_an_update(byline, day):
    head = '<meta property="og:url" content="https://post.example/2021/03/21/a">'
    assert read_page(page(head, byline).encode()).published == day


def test_a_wrapper_that_is_named_for_its_sidebar_keeps_its_byline():
    body = f'{HEADLINE}<div class="with-sidebar"><div>18 March 2021</div>{ps(STORY)}</div>'
    assert read(body).published == DAY


@pytest.mark.parametrize("markup", ['<p class="article__chapo">{}</p>', "<h2>{}</h2>"])
def test_the_standfirst_is_kept_once(markup):
    lead = "Ferries to the outer villages are diverted while the wreck is pumped out."
    head = f'<meta name="description" content="{lead}">' * markup.startswith("<h2")
    top = f"<header>{HEADLINE}{markup.format(lead)}</header>"
    for body in (STORY, [lead, *STORY]):
        found = read(f'{top}<div class="article-body">{ps(body)}</div>', head)
        assert found.text == "\n".join([lead, *STORY])


@settings(max_examples=10, deadline=None)
@given(st.lists(st.integers(1, 3), min_size=1, max_size=4))
def test_a_body_is_whole_however_it_is_split(sizes):
    parts = [
        [f"{STORY[n]} It was note {at}." for n in range(size)] for at, size in enumerate(sizes)
    ]
    rows = (f'<div class="row"><div class="entry-content">{ps(part)}</div></div>' for part in parts)
    found = read(f"<div>{HEADLINE}{'<figure></figure>'.join(rows)}</div>")
    assert found.text.split("\n") == [line for part in parts for line in part]


def test_the_next_story_is_left_out_and_a_section_is_not():
    def two(tag):
        return f"<{tag}>{HEADLINE}{ps(STORY)}</{tag}><{tag}><h1>The choir</h1>{ps(OTHER)}</{tag}>"

    assert read(two("div")).text == "\n".join(STORY)
    assert OTHER[-1] in read(f"<article>{two('section')}</article>").text


def test_a_body_that_follows_its_header_or_shows_two_dates_is_one_story():
    top = f"<article>{HEADLINE}{ps(STORY[:1])}</article>"
    assert STORY[2] in read(f"{top}<article><h2>The reef</h2>{ps(STORY[1:])}</article>").text
    dated = f"<article>{HEADLINE}{LATER}{ps(STORY[:2])}{LATER}{ps(STORY[2:])}</article>"
    assert read(dated).text == "\n".join(STORY)


def test_ruby_readings_are_left_out():
    text = "<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>は嵐のため閉鎖されました。"
    assert read(f"<article><p>{text}</p></article>").text == "港は嵐のため閉鎖されました。"


@pytest.mark.parametrize(
    "notice",
    [
        '<div class="paywall"><p>Subscribe to continue reading.</p><p>From £1 a week</p></div>',
        "<p>La suite de cet article est réservée aux abonnés.</p><p>1 € le premier mois</p>",
        "<p>Jetzt mit dem Digital-Abo weiterlesen.</p>",
    ],
    ids=range(3),
)
def test_a_paywalls_notice_gives_way_to_a_mark(notice):
    assert read(f"<article>{HEADLINE}{ps(STORY[:2])}{notice}</article>").text == (
        "\n".join(STORY[:2]) + CUT_OFF
    )
    with pytest.raises(PaywallError):
        read(f"<article>{HEADLINE}{notice}</article>")


@pytest.mark.parametrize(
    "last",
    [
        "Members of the council voted to continue the search on Tuesday.",
        "The minister, already a member of the board, will register the full access road.",
        'The site told visitors to "subscribe to continue reading", the court heard.',
        'Its banner said "we use cookies to track you", and the regulator fined it.',
    ],
    ids=range(4),
)
def test_a_report_is_not_taken_for_a_notice(last):
    for body in ([*STORY, last], [last]):
        found = read(f'<article>{HEADLINE}<div class="paywall">{ps(body)}</div></article>')
        assert found.text == "\n".join(body)


@pytest.mark.parametrize(
    "said",
    [
        ["We and our 214 partners use cookies to personalise ads.", "Accept all", "Reject all"],
        ["Wir verwenden Cookies und Tracking, um Werbung anzuzeigen.", "Zustimmen"],
        ["Avec votre accord, nous et nos partenaires utilisons des traceurs.", "Accepter"],
        ["Verify you are human by completing the action below."],
    ],
    ids=range(4),
)
def test_a_wall_is_no_article_but_a_banner_does_no_harm(said):
    with pytest.raises(WallError):
        read(f"<main>{ps(said)}</main>", stated("2021-03-18"))
    assert STORY[-1] in read(f"<div>{ps(said)}</div>{ARTICLE}").text


@pytest.mark.parametrize(
    "listing",
    [cards("article"), f"<ul>{cards('li', 'div')}</ul>", re.sub("</?div.*?>", "", cards("div"))],
    ids="abc",
)
def test_an_index_is_no_article(listing):
    with pytest.raises(InputError, match="lists other stories"):
        read(f"<main><h1>Island news</h1>{listing}</main>")


@pytest.mark.parametrize(
    "post",
    [
        '<div class="post"><time datetime="2021-03-{}T10:00:00Z">2h ago</time><p>{}</p></div>',
        '<article><b><span class="date">{} March 2021</span></b><p>{}</p></article>',
        '<p class="live"><time datetime="2021-03-{}T10:00:00Z">10:00</time> {}</p>',
        '<h3>{} March 2021, 10:00</h3><p class="live">{}</p>',
    ],
    ids="abcd",
)
def test_each_post_of_a_live_blog_counts_from_its_own_day(post):
    posts = {
        22: "The channel was reopened yesterday, after divers had inspected the hull.",
        19: "Salvage crews began to pump out the fuel, and volunteers spread booms in the lagoon.",
    }
    blog = "".join(post.format(day, text) for day, text in posts.items())
    found = read(f"<main>{HEADLINE}{blog}</main>", stated("2021-03-18"))
    assert (found.published, found.text.split("\n")[1::2]) == (DAY, [posts[19], posts[22]])
    days = [m.value for m in tag_dates(found.text, "en", DAY) if m.kind != "stamp"]
    assert days == ["2021-03-19", "2021-03-21"]


def test_a_paywall_that_is_hidden_in_every_page_cuts_nothing_off():
    hidden = '<div class="paywall-modal">Subscribe to continue reading.</div>'
    assert read(hidden + ARTICLE).text == "\n".join(STORY)
