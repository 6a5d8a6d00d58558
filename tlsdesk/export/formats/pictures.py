"""The chart by itself."""

from tlsdesk.domain.drawings import Drawing
from tlsdesk.export.formats.typst_runner import Typeset
from tlsdesk.export.report.chart import chart
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording

_PPI = 300


def write_svg(report: Report) -> bytes:
    return chart(report, alone=True).svg.encode()


def write_png(report: Report) -> bytes:
    return picture(chart(report, alone=True), report)


def picture(drawing: Drawing, report: Report) -> bytes:
    content = {"chart": drawing, "lang": Wording(report.timeline.lang).lang}
    return Typeset("chart", content).pictures(_PPI)[0]
