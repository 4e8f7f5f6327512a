"""A match as a list of events: deciding them, folding them, showing, exporting and verifying them."""
