"""Draws boards and whole pages in invented styles."""
