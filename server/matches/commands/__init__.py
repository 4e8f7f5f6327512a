"""What accounts and the operator can do to a match. Each command can be repeated without harm."""
