"""The expert: a value network, the search that uses it, and its trainer. Its modules import numpy."""
