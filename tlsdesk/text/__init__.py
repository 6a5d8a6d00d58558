"""Language identification, sentences, words and boilerplate."""
