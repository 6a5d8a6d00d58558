// The full report.
#import "parts.typ": *
#show: paged

#title-block()
#summary()
#coverage()
#places()
#briefing()

#heading(labels.timeline)
#for section in report.sections {
  heading(level: 2, isolated(section.heading))
  for dated in section.dates {
    let date = pad(top: 1pt, strong-text(9pt, navy, isolated(dated.date)))
    let lines = for line in dated.lines {
      block(spacing: 11pt, breakable: bulk(line) > 1800, {
        entry(line)
        if line.sides.len() > 0 { sides(line) }
      })
    }
    let ruled = block.with(width: 100%, stroke: (top: hairline), inset: (y: 8.5pt), spacing: 0pt)
    // A date stays on one page with its text. One with too much for that clings to its first line.
    if dated.lines.map(bulk).sum() <= 1800 {
      ruled(breakable: false, beside(date, lines))
    } else {
      ruled(sticky: true, date)
      block(above: 0pt, below: 8pt, beside(none, lines))
    }
  }
}

#sources()
#method()
