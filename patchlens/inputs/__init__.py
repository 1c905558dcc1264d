"""Turns what a user hands over (a file, bytes or a Python object) into pictures or the bytes of a text."""
