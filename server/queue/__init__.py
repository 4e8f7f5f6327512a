"""The queue, in which accounts wait to be paired."""
