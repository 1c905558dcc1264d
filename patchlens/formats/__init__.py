"""Puzzles to and from text. `reading` and `writing` are the way in; every other module is one format."""
