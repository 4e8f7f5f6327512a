"""An append-only event store, with one order, followers, projections and jobs. It knows no game."""
