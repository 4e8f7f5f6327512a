"""Real servers and clients, which both the tests and the benchmarks drive."""
