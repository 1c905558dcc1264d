"""Marks a class's sheets: a row for each, the rows as CSV, and the sheets with their marks as a PDF."""
