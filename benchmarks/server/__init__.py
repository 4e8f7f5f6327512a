"""Benchmarks of a running server. docs/measurements.md has their method and figures."""
