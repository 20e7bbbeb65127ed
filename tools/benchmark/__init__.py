"""Benchmarks, each run as `python -m tools.benchmark.NAME`."""
