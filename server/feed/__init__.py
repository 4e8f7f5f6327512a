"""The public feed: the order of all events, as far as a spectator may know them."""
