"""The players of a chaos run, and the audit of what became of their moves."""
