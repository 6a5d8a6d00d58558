import io
import re
import zipfile
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from tests.name_corpus import import_news
from tlsdesk.domain.drawings import PAPER, Frame, svg_document
from tlsdesk.export.report.maps import draw_map
from tlsdesk.workspace import Citation, Entry, Name, NameKind, Place, ReportOptions, Status

SIZE = (300, 200)


def town(label, lat, lon, weight=1, country="XX"):
    name = Name(0, 1, label, NameKind.PLACE, weight, weight, {}, {}, label, lat, lon, country)
    return Place(name, label, weight, lat, lon)


@pytest.fixture
def exported(workspace, tmp_path):
    news = import_news(workspace, tmp_path)

    def quoting(article):
        cited = Citation(article.id, 0, len(article.text), article.text, article.lang)
        return Entry(article.published, article.text, article.lang, (cited,))

    truth_id = news.create_ground_truth("fr", new=[quoting(news.article(i)) for i in (1, 2, 5, 6)])

    def export(name, **options):
        news.export(news.timeline(truth_id), tmp_path / name, ReportOptions(**options))
        return (tmp_path / name).read_bytes()

    export.entries = news.timeline(truth_id).entries
    return export


@pytest.mark.parametrize(
    ("lat", "lon", "ground"),
    [
        (27, 17, "land"),
        (34, 18, "sea"),
        (67, -177, "land"),
        (67, 177, "land"),
        (55, 180, "sea"),
        (-29.5, 28.2, "land"),
    ],
)
def test_land_and_sea_lie_where_they_do_also_across_the_date_line(qapp, lat, lon, ground):
    drawn = draw_map([], SIZE, Frame(lat, 179 if abs(lon) > 170 else lon + 1, 12))
    dot = draw_map([town("x", lat, lon)], SIZE, drawn.frame).dots[0]
    image = QImage.fromData(svg_document("", *SIZE, drawn.shapes).encode()).scaled(*SIZE)
    assert image.pixelColor(round(dot.x), round(dot.y)).name() == getattr(PAPER, ground)


def test_it_frames_the_storys_country_and_not_foreign_capitals():
    own = [town("Tripoli", 32.9, 13.2, 9, "LY"), town("Benghazi", 32.1, 20.1, 5, "LY")]
    others = [town("Washington", 38.9, -77, 6, "US"), town("Paris", 48.9, 2.3, 4, "FR")]
    drawn = draw_map([*own, *others, town("LY", 20, 17, 3, "LY")], SIZE)
    assert ([dot.place for dot in drawn.dots], drawn.beyond) == (own, others)
    assert [label.text for label in drawn.labels[1:]] == ["Tripoli 9", "Benghazi 5"]


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(-90, 90), st.floats(-180, 180)), max_size=5))
def test_each_place_is_on_the_map_or_listed_beyond_it(points):
    drawn = draw_map([town("<&>", *point) for point in points], SIZE)
    assert len(drawn.dots) + len(drawn.beyond) == len(points)
    shapes = ElementTree.fromstring(svg_document("", *SIZE, drawn.shapes))
    assert len(shapes.findall("{*}circle")) == len(drawn.dots)


@pytest.mark.parametrize("layout", ["full", "overview", "languages"])
def test_a_pdf_has_it_in_the_timelines_language(exported, layout):
    with pypdfium2.PdfDocument(exported("a.pdf", map=True, layout=layout)) as pdf:
        text = re.sub(
            "[\u2066-\u2069]", "", " ".join(p.get_textpage().get_text_range() for p in pdf)
        )
    for said in ("Tripoli 2", "Hors de la carte", "Paris 1", "GeoNames, CC BY 4.0"):
        assert said in text


def test_the_other_formats_have_it_only_when_asked(exported):
    def pictures(data):
        return sum("media" in name for name in zipfile.ZipFile(io.BytesIO(data)).namelist())

    assert [pictures(exported("a.docx", map=asked)) for asked in (False, True)] == [1, 2]
    for name in ("a.html", "a.svg"):
        assert [b"Tripoli 2" in exported(name, map=asked) for asked in (False, True)] == [
            False,
            True,
        ]
    assert ElementTree.fromstring(exported("a.svg", map=True)).find(".//{*}svg") is not None
    low, high = (QImage.fromData(exported("a.png", map=asked)).height() for asked in (False, True))
    assert high > 2 * low


def test_it_shows_no_place_that_was_edited_out_rejected_or_hidden(exported, workspace):
    assert all(
        place in exported("a.svg", map=True) for place in (b"Misrata", b"Paris", b"Benghazi")
    )
    workspace.edit_entry(exported.entries[1], text="Tanks shelled a town.")
    workspace.set_status(exported.entries[2], Status.REJECTED)
    workspace.hide_names([workspace.find_name("Benghazi")])
    assert re.findall(b"Misrata|Paris|Benghazi|Tripoli 1", exported("a.svg", map=True)) == [
        b"Tripoli 1"
    ]
