// The chronology: thirty short entries and their sources on two pages.
#import "parts.typ": *
#let size = if report.crowded { 8.8pt } else { 9.4pt }
#show: paged.with(margin: (x: if report.crowded { 15mm } else { 18mm }, top: 19mm, bottom: 19mm), masthead: false)
#show heading.where(level: 1): it => block(
  above: 11pt, below: 5.5pt, sticky: true, text(11pt, font: serif(report.lang), it.body),
)

#let title = block(width: 100%, stroke: (bottom: 1.2pt + navy), inset: (bottom: 7pt), below: 0pt, {
  set block(spacing: 8pt)
  block(text(9pt, muted, listed((strong-text(accent, labels.timeline), head.kind))))
  block(text(21pt, navy, font: serif(report.lang), weight: "semibold", isolated(breakable(head.title))))
  // The foot of each page names the languages.
  let facts = head.facts.filter(fact => fact.last() != head.languages).map(fact => box(fact.join(": ")))
  block(text(8pt, muted, listed((strong-text(ink, head.period), ..facts))))
})
#if opens { title }
#summary(size: size + 0.4pt)
#for shown in (report.chart, report.map).filter(shown => shown != none) {
  block(above: 11pt, below: 0pt, breakable: false, {
    block(below: 2pt, text(7.5pt, muted, shown.caption))
    fitted(shown)
  })
}

#let differences(line) = {
  let about = none
  strong-text(ink, labels.differ + ": ")
  for side in line.sides {
    let (next, value, ..) = side.cells
    if next == about { ", " } else { if about != none { "; " } + next + " " }
    about = next
    isolated(value) + citations((side.source,), size: 1em)
  }
}

#let row(line) = {
  let marks = (..if line.flag != "" { (flag(line.flag),) }, ..line.marks.map(isolated).map(box))
  let after = if marks.len() > 0 { text(7pt, muted, font: sans(report.lang), [ #h(0.4em)] + marks.join[ · ]) }
  in-its-language(line.run, size: size, tight: true, after: citations(line.sources) + after)
  if line.original != none { in-its-language(line.original, size: 8.2pt, tight: true, fill: muted) }
  if line.sides.len() > 0 { block(text(7.5pt, muted, differences(line))) }
  if line.note != "" { note(line, 7.5pt) }
}

#let rows(dates) = context {
  let date(words) = strong-text(size - 1pt, navy, isolated(words))
  // A range, being much longer than the rest, takes two lines.
  let widths = dates.map(dated => dated.date).sorted(key: str.len).rev().map(date).map(d => measure(d).width)
  let width = calc.max(18mm, ..widths.filter(width => width < 40mm)) + 3.5mm
  set block(spacing: 4.5pt)
  for dated in dates {
    block(
      width: 100%, stroke: (top: hairline), inset: (y: if report.crowded { 3.1pt } else { 4.2pt }), spacing: 0pt,
      breakable: dated.lines.map(bulk).sum() > 2400,
      grid(columns: (width, 1fr), pad(top: 0.8pt, date(dated.date)), dated.lines.map(row).join()),
    )
  }
}

#if report.briefing.len() > 0 {
  heading(labels.briefing)
  block(below: 6pt, sticky: true, text(7.5pt, muted, labels.briefing_note))
  rows(report.briefing)
}
#heading(labels.timeline)
#if report.legend.len() > 0 { block(below: 6pt, sticky: true, text(7.5pt, muted, listed(report.legend))) }
#rows(report.sections.map(section => section.dates).join())

#set text(7pt, muted)
#set par(leading: leading(report.lang) - 0.17em, spacing: leading(report.lang) - if report.crowded { 0.14em } else { 0.05em })
#if report.sources.len() > 0 { heading(labels.sources) }
#for source in report.sources {
  let title = text(ink, lang: tag(source.title), breakable(clipped(source.title.text, 110)))
  par(hanging-indent: 7mm, [#box(width: 7mm, text(accent)[\[#source.number\]])#label("source-" + str(source.number))] + listed((
    title,
    clipped(source.outlet, 60),
    ..source.details,
    if source.url != "" { link(source.url, text(accent, clipped(source.site, 60))) },
    if source.sha256 != "" { text(6pt, "SHA-256\u{a0}" + source.sha256) },
  )))
}
#if report.method != none {
  heading(labels.method)
  let facts = report.method.facts.map(((name, value)) => [#strong-text(name): #method-fact(value)])
  par(report.method.text + " " + facts.join[; ])
}
