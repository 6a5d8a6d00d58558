// The fonts for each language. Any other installed font serves where these are missing.
// We ship Arabic and Devanagari, since Typst would set them in its monospace and maths fonts.
#let han(lang) = (ja: "JP", ko: "KR").at(lang, default: "SC")
#let latin(name, lang) = if lang in ("zh", "ja") { (name: name, covers: "latin-in-cjk") } else { name }
#let serif(lang) = (
  latin("Libertinus Serif", lang), "Noto Naskh Arabic", "Noto Serif Devanagari",
  "Noto Serif CJK " + han(lang), "Noto Serif", "Noto Sans Devanagari",
)
#let sans(lang) = (
  latin("Source Sans 3", lang), "Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Devanagari",
  "Noto Sans CJK " + han(lang), "Noto Sans", "Noto Naskh Arabic", "Libertinus Serif",
)
