"""Measures speed, memory and accuracy. docs/benchmarks.md has the figures."""
