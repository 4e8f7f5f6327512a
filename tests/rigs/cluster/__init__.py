"""deploy/cluster on one machine, with a network namespace for each host."""
