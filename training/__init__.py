"""Rebuilds the four networks of the reader from drawn pictures."""
