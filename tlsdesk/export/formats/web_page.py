"""One web page that holds everything it needs. Its policy lets it load nothing else."""

import base64
import hashlib
from collections import Counter

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tlsdesk.export.report.chart import TALL, report_chart
from tlsdesk.export.report.content import Content
from tlsdesk.export.report.maps import places_map
from tlsdesk.export.report.method_note import method_note
from tlsdesk.export.report.report import Report
from tlsdesk.system.resources import RESOURCES

_TEMPLATES = RESOURCES / "templates"
_CHART_WIDTH = 620


def write_html(report: Report) -> bytes:
    content = Content(report)
    briefing, sections = content.briefing(), content.sections(with_press=report.options.evidence)
    lines = (line for section in sections for dated in section.dates for line in dated.lines)
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").render(
        words=content.words,
        labels=content.words.labels,
        head=content.title_block(),
        summary=content.summary(),
        briefing=briefing,
        chart=report_chart(report, _CHART_WIDTH, TALL),
        map=places_map(report, _CHART_WIDTH, 360),
        sections=sections,
        languages=Counter(lang for line in lines for lang in line.languages).most_common(),
        sources=content.sources(),
        method=method_note(content),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()
