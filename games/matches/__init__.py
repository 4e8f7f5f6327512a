"""Matches on the server: commands, queries, projections, clocks and the work done for them."""
