// The timeline report. Everything it prints comes from one JSON input, as plain strings.
#let report = json(bytes(sys.inputs.report))

#let ink = rgb("#1d2330")
#let muted = rgb("#5b6472")
#let accent = rgb("#1f5fa8")
#let hairline = 0.6pt + rgb("#c9cfd8")

#set document(title: report.title + " – " + report.labels.timeline, date: datetime.today())
#set text(font: "Libertinus Serif", size: 11pt, fill: ink, lang: report.lang)
#set par(leading: 0.6em, spacing: 0.8em)
#set page(
  paper: "a4",
  margin: (x: 22mm, top: 26mm, bottom: 24mm),
  header: context if counter(page).get().first() > 1 {
    text(9pt, muted)[#report.title #h(1fr) #report.labels.timeline]
  },
  footer: context text(9pt, muted)[#report.kind #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#show heading: set text(size: 14pt, weight: "semibold", fill: accent)
#show heading: set block(above: 2em, below: 1em)

#let in-its-language(run, body) = {
  set text(lang: run.lang, dir: if run.rtl { rtl } else { ltr })
  block(width: 100%, par(body))
}

#let citation(number) = link(label("source-" + str(number)), text(9pt, accent)[~\[#number\]])

#text(10pt, accent, tracking: 0.08em, upper(report.labels.timeline))
#block(above: 0.9em, below: 1.5em, text(28pt, weight: "semibold", report.title))
#grid(
  columns: report.facts.len(),
  column-gutter: 12mm,
  row-gutter: 0.6em,
  ..report.facts.map(fact => text(9pt, muted, fact.first())),
  ..report.facts.map(fact => fact.last()),
)
#block(above: 1.2em, below: 1.6em, line(length: 100%, stroke: 1pt + accent))

#for day in report.days {
  // A day is kept on one page, unless it is so long that it could not fit on one.
  let length = day.lines.map(line => line.text.len() + 100).sum()
  block(breakable: length > 2000, spacing: 0pt, grid(
    columns: (41mm, 1fr),
    pad(right: 5mm, align(right, text(10pt, weight: "semibold", day.date))),
    grid.vline(stroke: hairline),
    pad(left: 5mm, bottom: 1.35em, {
      place(dx: -5mm - 2.2pt, dy: 1pt, circle(radius: 2.2pt, fill: accent))
      for line in day.lines {
        in-its-language(line, [#line.text#line.sources.map(citation).join()])
        if line.note != "" {
          block(above: 0.65em, text(9pt, muted, style: "italic", line.note))
        }
      }
    }),
  ))
}

#if report.sources.len() > 0 {
  heading(report.labels.sources)
  set text(9.5pt)
  for (index, source) in report.sources.enumerate(start: 1) {
    block(breakable: false, spacing: 0.95em, grid(
      columns: (9mm, 1fr),
      [#text(accent)[\[#index\]]#label("source-" + str(index))],
      {
        set block(spacing: 0.55em)
        in-its-language(source, source.text)
        block(text(8.5pt, muted, {
          source.details
          if source.url != "" [ · #link(source.url, text(accent, source.url))]
        }))
      },
    ))
  }
}
