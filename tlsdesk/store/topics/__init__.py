"""Topics, their keywords, and the glossary."""
