import re

from PySide6.QtCore import QUrl

from tlsdesk.workspace import MANUAL


def test_help_opens_the_manual_whose_links_all_lead_somewhere(analyst):
    analyst.press("Shift+F1")
    manual = analyst.dialog()
    assert manual.page.toPlainText().startswith("A first timeline")
    links = {
        f"{page or path.name}#{anchor}"
        for path in MANUAL.glob("*.md")
        for page, anchor in re.findall(r"\]\(([\w-]+\.md)?#([^)]+)\)", path.read_text("utf-8"))
    }
    for link in sorted(links):
        manual.follow(QUrl(link))
        heading = manual.page.textCursor().block().text().lower()
        assert re.sub(r"\W", "", heading) == re.sub(r"\W", "", link.partition("#")[2]), link

    analyst.retype(manual.search, "IN A PILE of nothing but")
    assert manual.page.textCursor().selectedText() == "In a pile of nothing but"
    analyst.retype(manual.search, "zzzz")
    assert manual.note.text() == "No page has these words."
    manual.follow(QUrl("https://example.org/"))
    assert manual.note.text() == "On the web: https://example.org/"
