"""Tools for maintainers: refresh stored outputs, rebuild the data, run benchmarks."""
