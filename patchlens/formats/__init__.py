"""Puzzles to and from text. `reading` and `writing` are the way in; docs/architecture.md maps the rest."""
