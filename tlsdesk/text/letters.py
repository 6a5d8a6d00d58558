"""Kinds of letter in any script, for the inside of a pattern's brackets."""

# With Hebrew, Arabic and Indic vowel signs, which `\w` leaves out.
LETTERS = r"\w\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
# Latin, Greek, Cyrillic and Armenian. Georgian counts as lower case, but has no capitals in prose.
_CASED = [*map(chr, range(0x590)), *map(chr, range(0x1E00, 0x2000))]
LOWER_CASE = "".join(letter for letter in _CASED if letter.islower())
CAPITALS = "".join(letter for letter in _CASED if letter.isupper())
