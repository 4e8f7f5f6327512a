"""Data only: the bundled editions and the demo matches."""
