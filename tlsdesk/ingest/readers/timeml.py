"""An article in TimeML. Its dates are tagged afresh."""

from lxml import etree

from tlsdesk.dates.field_dates import read_day
from tlsdesk.ingest.parsers.clippings import Clipping

_OF_THE_DOCUMENT = (
    '//TIMEX3[@functionInDocument="PUBLICATION_TIME"]/@value',
    '//DCT//TIMEX3/@value | //TIMEX3[@functionInDocument="CREATION_TIME"]/@value',
)
_NOT_TEXT = ("DOCID", "DOCNO", "DCT", "TITLE", "EXTRAINFO", "LASTEXTRAINFO")


def timeml_clipping(root: etree.Element) -> Clipping:
    stated = [value for path in _OF_THE_DOCUMENT for value in root.xpath(path)]
    title = root.xpath("string((//TITLE | //HEADLINE | //HL)[1])")
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    text = "".join(next(root.iter("TEXT"), root).itertext())
    return Clipping(title, text, read_day(stated[0]) if stated else None)
