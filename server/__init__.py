"""Everything that needs Django: one app for each noun."""
