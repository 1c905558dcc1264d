"""Pixels to readings with confidences."""
