"""The players of a chaos run, the stalls that they meet, and the audit of what became of their moves."""
