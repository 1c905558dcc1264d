"""Helpers for development: a browser, a local server, and what makes the files in samples/."""
