// What the layouts share. Everything printed comes from one JSON input, as plain strings.
#import "drawing.typ": drawing
#import "fonts.typ": sans, serif

#let report = json(bytes(sys.inputs.data))
#let labels = report.labels
#let head = report.head
// A very long report is set in parts. None of them knows how many pages follow it.
#let pages-before = report.at("pages_before", default: none)
#let opens = pages-before in (none, 0)
#let page-number() = if pages-before == none { counter(page).display("1 / 1", both: true) } else {
  str(pages-before + here().page())
}

#let ink = rgb("#1d2330")
#let muted = rgb("#565f6e")
#let navy = rgb("#14365e")
#let accent = rgb("#1f5fa8")
#let alert = rgb("#a8231b")
#let tint = rgb("#f1f4f8")
#let hairline = 0.5pt + rgb("#c9cfd8")
#let side = 38mm

#let leading(lang) = if lang in ("ar", "fa", "ur", "hi", "bn", "th", "zh", "ja") { 0.9em } else { 0.62em }
#let strong-text = text.with(weight: "semibold")

// A piece of unknown direction must not reorder its neighbours.
#let isolated(piece) = [\u{2068}#piece\u{2069}]
#let listed(pieces) = pieces.filter(piece => piece not in ("", none)).map(isolated).join([ #h(0.15em)·#h(0.15em) ])

// A word too long for any line may break anywhere.
#let breakable(words) = words.replace(
  regex("[!-~]{36,}"),
  found => found.text.clusters().chunks(6).map(array.join).join("\u{200b}"),
)
#let clipped(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join().trim() + "…" } else { words }
}

#let tag(run) = if run.lang.len() in (2, 3) { run.lang } else { "und" }
#let in-its-language(run, after: none, tight: false, ..style) = {
  let lang = tag(run)
  set text(lang: lang, dir: if run.rtl { rtl } else { ltr }, font: serif(lang), ..style)
  block(width: 100%, par(leading: leading(lang) - if tight { 0.12em } else { 0em }, breakable(run.text) + after))
}

#let citations(numbers, size: 0.8em) = if numbers.len() > 0 {
  let links = numbers.map(number => link(label("source-" + str(number)), str(number)))
  text(font: "Source Sans 3", size: size, fill: accent)[~\[#links.join(", ")\]]
}

#let flag(name) = box(
  stroke: 0.6pt + alert, radius: 1.5pt, inset: (x: 3pt), outset: (y: 2.2pt),
  strong-text(alert, name),
)
#let dot(colour) = box(circle(radius: 1.9pt, fill: rgb(colour)), baseline: -0.6pt)
#let voices(line) = {
  let reported = line.voices.filter(voice => voice.count > 0)
  reported.map(voice => box[#dot(voice.colour)#h(2.5pt)#voice.name #strong-text(ink, str(voice.count))])
}

#let note(line, size) = block(width: 100%, fill: rgb("#fdf3d8"), inset: 5pt, radius: 1.5pt, text(size)[
  #strong-text(labels.note) #h(0.4em) #isolated(breakable(line.note))
])

// One line of a timeline, with all that a reader must know about it.
#let entry(line, size: 10.5pt, small: 8pt, cite: citations, with-voices: true, more: ()) = {
  set block(spacing: 0.8 * size)
  in-its-language(line.run, size: size, after: cite(line.sources))
  if line.original != none {
    block(
      inset: (x: 7pt, y: 1pt),
      stroke: if line.original.rtl { (right: hairline) } else { (left: hairline) },
      in-its-language(line.original, size: 0.9 * size, fill: muted),
    )
  }
  let pieces = (
    ..if line.flag != "" { (flag(line.flag),) },
    ..if with-voices { voices(line) },
    ..line.marks.map(isolated),
    ..more,
  )
  if pieces.len() > 0 { block(text(small, muted, pieces.join([ #h(0.7em)]))) }
  if line.note != "" { note(line, small + 0.5pt) }
}

#let sides(line) = block(above: 7pt, text(7.2pt, muted)[
  #strong-text(ink, labels.differ)
  #block(above: 4pt, grid(
    columns: 5, column-gutter: 5pt, row-gutter: 3pt,
    ..line.sides.map(side => (..side.cells.map(isolated), citations((side.source,)))).flatten(),
  ))
])

// Roughly how much room a line takes, in bytes of text.
#let bulk(line) = (
  line.run.text.len() + line.note.len() + 160 + 5 * line.sources.len() + 60 * line.sides.len()
    + if line.original != none { line.original.text.len() } else { 0 }
)

#let marking(colour) = if head.handling != "" {
  align(center, strong-text(8.5pt, colour, isolated(head.handling)))
}

#let paged(
  flipped: false, margin: (x: 20mm, top: 27mm, bottom: 24mm), numbered: true, masthead: true, body,
) = {
  set document(
    title: head.title + " – " + labels.timeline,
    author: if head.author == "" { () } else { head.author },
    description: (head.handling, head.kind, head.period).filter(part => part != "").join(" · "),
    date: datetime.today(),
  )
  set text(
    font: sans(report.lang), size: 9.5pt, fill: ink,
    top-edge: 0.68em, // The same for every font, so that scripts share a baseline.
    lang: report.lang, dir: if report.rtl { rtl } else { ltr },
  )
  set par(leading: leading(report.lang), spacing: 0.9em)
  set smartquote(enabled: false)
  set page(
    paper: if report.paper == "letter" { "us-letter" } else { "a4" },
    flipped: flipped,
    margin: margin,
    background: context if masthead and opens and here().page() == 1 {
      place(top, rect(width: 100%, height: locate(<masthead-end>).position().y, fill: navy))
    },
    header: context {
      set block(spacing: 7pt)
      marking(if masthead and opens and here().page() == 1 { white } else { alert })
      if here().page() > 1 or not opens {
        block(text(8pt, muted, grid(
          columns: (1fr, auto), column-gutter: 8mm,
          strong-text(navy, isolated(clipped(head.title, 70))), isolated(head.period),
        )))
      }
    },
    footer: {
      set block(spacing: 7pt)
      text(8pt, muted, grid(
        columns: (1fr, auto), column-gutter: 8mm,
        listed((head.author, head.kind, clipped(head.languages, 60))),
        if numbered { context text(dir: ltr, page-number()) },
      ))
      marking(alert)
    },
  )
  show heading: set text(weight: "semibold", fill: navy)
  show heading.where(level: 1): it => block(
    width: 100%, above: 26pt, below: 11pt, sticky: true,
    text(16pt, font: serif(report.lang), it.body),
  )
  show heading.where(level: 2): set text(11pt, accent)
  show heading.where(level: 2): set block(above: 18pt, below: 8pt)
  body
}

// The page paints the masthead's ground, from its top edge down to the label.
#let title-block(size: 36pt, facts: head.facts, air: 22pt) = if opens {
  let pale = rgb("#c5d8f0")
  let kicker = listed((strong-text(white, labels.timeline), head.kind))
  block(inset: (top: air / 2), below: 0.5 * size, text(10.5pt, pale, kicker))
  let fitted = if head.title.clusters().len() > 30 { 0.65 * size } else { size }
  block(spacing: 0pt, {
    set text(fitted, white, font: serif(report.lang), weight: "semibold")
    par(leading: leading(report.lang) - 0.2em, isolated(breakable(head.title)))
  })
  block(above: 0.55 * size, below: air, text(0.2 * size + 6pt, white, isolated(head.period)))
  let fact((name, value)) = stack(
    spacing: 7pt, text(8pt, pale, name), strong-text(white, isolated(clipped(value, 100))),
  )
  block(width: 100%, stroke: (top: 0.5pt + rgb("#5a7ca6")), inset: (top: 10pt), spacing: 0pt, grid(
    columns: facts.map(_ => auto).intersperse(1fr),
    column-gutter: 6pt,
    ..facts.map(fact).intersperse([]),
  ))
  [#block(above: 0.8 * air, below: 0pt, height: 0pt)<masthead-end>]
}

#let fitted(shown) = layout(room => drawing(shown, report.lang, room.width / shown.width))

#let beside(margin-note, body) = grid(
  columns: (side, 1fr), pad(..(if report.rtl { (left: 4mm) } else { (right: 4mm) }), margin-note), body,
)

#let titled(title, shown) = if shown != none {
  block(breakable: false, above: 26pt, {
    heading(title)
    block(below: 8pt, text(8.5pt, muted, shown.caption))
    fitted(shown)
  })
}

#let coverage() = titled(labels.coverage, report.chart)
#let places() = titled(labels.places, report.map)

#let summary(size: 10.5pt) = {
  if opens and head.remark != "" { block(above: 12pt, text(8.5pt, muted, head.remark)) }
  if report.summary.len() > 0 { heading(labels.summary) }
  for paragraph in report.summary { block(spacing: 0.85 * size, in-its-language(paragraph, size: size)) }
}

#let briefing(narrow: false) = if report.briefing.len() > 0 {
  heading(labels.briefing)
  block(below: 12pt, sticky: true, text(8.5pt, muted, labels.briefing_note))
  for dated in report.briefing {
    let line = dated.lines.first()
    block(spacing: leading(line.run.lang) + 6pt, breakable: bulk(line) > 1800, if narrow {
      entry(line, size: 9.5pt, small: 7.5pt, more: (isolated(dated.date),))
    } else {
      beside(pad(top: 1pt, text(9pt, muted, isolated(dated.date))), entry(line))
    })
  }
}

#let sources() = if report.sources.len() > 0 {
  heading(labels.sources)
  set block(spacing: 0.5 * leading(report.lang) + 3pt)
  for source in report.sources {
    block(breakable: false, spacing: 10pt, grid(
      columns: (9mm, 1fr),
      [#text(8.5pt, accent)[\[#source.number\]]#label("source-" + str(source.number))],
      {
        in-its-language(source.title + (text: clipped(source.title.text, 300)), size: 9.5pt)
        set text(8pt, muted)
        block(listed((
          if source.outlet != "" { strong-text(ink, clipped(source.outlet, 80)) },
          ..source.details,
          if source.url != "" { link(source.url, text(accent, clipped(source.url, 140))) },
        )))
        if source.sha256 != "" { block(text(7pt, isolated("SHA-256 " + source.sha256))) }
      },
    ))
  }
}

// As English, since Spanish would repeat the hyphen of a name that breaks at one.
#let method-fact(value) = text(lang: "en", isolated(breakable(value)))

#let method() = if report.method != none { block(breakable: false, above: 26pt, {
  heading(labels.method)
  block(below: 12pt, text(10pt, font: serif(report.lang), report.method.text))
  set text(8.5pt)
  grid(
    columns: (side, 1fr), inset: (y: 5pt), stroke: (top: hairline),
    ..report.method.facts.map(((name, value)) => (text(muted, name), method-fact(value))).flatten(),
  )
}) }
