// Landscape, with a column for what each language's press said.
#import "parts.typ": *
#show: paged.with(flipped: true, margin: (x: 18mm, top: 25mm, bottom: 22mm))

#title-block(size: 28pt, air: 14pt)
#summary()
#block(above: 22pt, if report.briefing.len() == 0 { coverage() } else {
  grid(columns: (1fr, 1.25fr), column-gutter: 10mm, briefing(narrow: true), coverage())
})
#places()

#let line-in-cell = entry.with(size: 9pt, small: 7.2pt, with-voices: false)

#let press(line, language) = {
  let voice = line.voices.find(voice => voice.lang == language.lang)
  if voice == none { return }
  if voice.absence != "" { return text(7.5pt, muted, voice.absence) }
  let count = box[#dot(voice.colour)#h(2.5pt)#labels.articles #strong-text(ink, str(voice.count))]
  if voice.said == none { return text(7.2pt, muted, count) }
  if voice.said.run == line.run { return text(7.2pt, muted)[#labels.quoted #h(0.7em)#count] }
  line-in-cell(voice.said, more: (count,))
}

// More than four languages would not be legible side by side, so the table is set again for them.
#let groups = if report.languages.len() == 0 { ((),) } else {
  let tables = calc.ceil(report.languages.len() / 4)
  report.languages.chunks(calc.ceil(report.languages.len() / tables))
}

// The table starts on the second page, even if the briefing has run over into it.
#context if opens and here().page() == 1 { pagebreak() }
#for languages in groups {
  heading(labels.timeline)
  let most = 3600 / (languages.len() + 1)
  let named(name, colour) = table.cell(stroke: (bottom: 1.2pt + colour), strong-text(colour, name))
  table(
    columns: (1.15fr, ..languages.map(_ => 1fr)),
    inset: (x: 6pt, y: 7pt),
    stroke: (x: none, top: none, bottom: hairline),
    fill: (column, row) => if column == 0 { tint },
    table.header(
      named(labels.entry, navy),
      ..languages.map(language => named(language.name, rgb(language.colour))),
    ),
    ..for section in report.sections {
      for (day, dated) in section.dates.enumerate() {
        for (number, line) in dated.lines.enumerate() {
          let said = line.voices.map(voice => voice.said).filter(said => said != none)
          let cell = table.cell.with(breakable: calc.max(..(line, ..said).map(bulk)) > most)
          let first = {
            if day == 0 and number == 0 {
              // Only for the bookmarks: every row spells out its date.
              show heading: none
              place(heading(level: 2, section.heading))
            }
            block(sticky: true, below: 7pt, strong-text(9pt, navy, isolated(dated.date)))
            line-in-cell(line)
            if line.sides.len() > 0 { sides(line) }
          }
          (cell(first), ..languages.map(language => cell(press(line, language))))
        }
      }
    },
  )
}

#pagebreak(weak: true)
#columns(2, gutter: 10mm, {
  sources()
  method()
})
