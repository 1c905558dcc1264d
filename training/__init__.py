"""Rebuilds the three networks of the reader from drawn pictures."""
