// The chart's shapes, with its labels set over them. `unit` is the length of one of its points.
#import "fonts.typ": sans

#let drawing(chart, lang, unit) = block(width: chart.width * unit, height: chart.height * unit, {
  set text(font: sans(lang), lang: lang, dir: ltr, top-edge: "baseline")
  place(top + left, image(bytes(chart.shapes), format: "svg", width: 100%, alt: chart.caption))
  let room = 2 * chart.width * unit
  for label in chart.labels {
    let (side, share) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(label.anchor)
    let weight = if label.bold { "semibold" } else { "regular" }
    let words = text(label.size * unit, rgb(label.ink), weight: weight)[\u{2068}#label.text\u{2069}]
    let (x, y) = (label.x * unit - share * room, label.y * unit)
    place(top + left, dx: x, dy: y, block(width: room, align(side, words)))
  }
})
