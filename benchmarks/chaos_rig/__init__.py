"""The parts of `benchmarks/chaos`: servers to break, clients that retry, and the audit."""
