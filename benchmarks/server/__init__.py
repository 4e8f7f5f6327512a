"""Benchmarks of a running server. docs/benchmarks.md has their method and figures."""
