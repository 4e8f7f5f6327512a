"""Strawberry Ninja: a team steers Kitty across a field of sliding cards to the hidden Ninja."""
