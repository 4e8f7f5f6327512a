"""An append-only event store that knows no game."""
