"""Rebuilds the two networks of the reader from drawn pictures."""
