"""Whole games that between them reach the rare rules, made by another implementation of the rules.

A line of `recorded.jsonl` has a game's `game`, `seats`, `options`, `seed`, `actions` and `result`.
Its `digests` hold one word for each position, the last included, as `digest` computes it.
"""

import hashlib
import json
from pathlib import Path

RECORDED = [json.loads(line) for line in Path(__file__).with_name("recorded.jsonl").read_text().splitlines()]


def digest(everything, view, legal):
    """Of a position as plain JSON values: the `all` view, the active seat's, and the legal actions."""
    actions = sorted(json.dumps(action, sort_keys=True) for action in legal)
    return hashlib.sha256(json.dumps([everything, view, actions], sort_keys=True).encode()).hexdigest()[:6]
