"""Getting back into an account without its password."""
