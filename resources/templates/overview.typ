// One page: the chart, and as many of the leading entries as fit beneath it.
#import "parts.typ": *
#show: paged.with(margin: (x: 20mm, top: 17mm, bottom: 20mm), numbered: false)

#title-block(size: 24pt, air: 11pt, facts: head.facts.filter(fact => fact.first() != labels.entries))
#show heading.where(level: 1): it => block(above: 14pt, below: 6pt, text(12pt, font: serif(report.lang), it.body))
#summary(size: 9.2pt)
#for shown in (report.chart, report.map).filter(shown => shown != none) {
  block(above: 14pt, below: 5pt, text(8.5pt, muted, shown.caption))
  block(spacing: 0pt, fitted(shown))
}

// There is no room for a list of sources, so each entry names its first.
#let named(number) = {
  let source = report.sources.at(number - 1)
  let name = if source.outlet != "" { source.outlet } else { source.title.text }
  let shown = listed((clipped(name, 44), source.details.first()))
  if source.url == "" { shown } else { link(source.url, text(accent, shown)) }
}

#let rows = report.chosen.map(choice => {
  let line = choice.dated.lines.first()
  if line.original != none { line.original.text = clipped(line.original.text, 420) }
  let more = line.sources.slice(0, calc.min(1, line.sources.len())).map(named)
  block(width: 100%, stroke: (top: hairline), inset: (y: 5pt), spacing: 0pt, beside(
    strong-text(8.5pt, navy, isolated(choice.dated.date)),
    entry(line, size: 9.2pt, small: 7pt, cite: _ => none, more: more),
  ))
})

#block(height: 1fr, above: 9pt, layout(room => {
  let (left, taken) = (room.height - 20pt, ())
  for (choice, row) in report.chosen.zip(rows) {
    left -= measure(row, width: room.width).height
    if left < 0pt { break }
    taken.push((choice.order, row))
  }
  block(height: 18pt, spacing: 0pt, {
    show heading: it => box(text(12pt, font: serif(report.lang), it.body))
    [#heading(labels.entries) #h(0.5em) #text(8.5pt, muted, report.counts.at(taken.len()))]
  })
  taken.sorted(key: array.first).map(array.last).join()
}))
