"""Waiting to be paired."""
