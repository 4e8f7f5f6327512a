"""What those who sit at a table say to each other."""
