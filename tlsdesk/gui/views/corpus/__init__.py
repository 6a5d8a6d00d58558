"""The articles: table, search and reader."""
