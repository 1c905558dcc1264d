"""Reads puzzles that are written as tables. `sections.read` is the way in; docs/architecture.md maps the rest.

A *token* is the text of one cell or label, and a *row* is the tokens of one line. A *note* is a line of words, such as
a title. A *block* is rows with nothing between them. A *reading* is one board that a table could mean, with its cost.
"""
