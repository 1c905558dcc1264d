"""Every figure of time and memory: python -m benchmarks.speed DATA [PART...]"""
