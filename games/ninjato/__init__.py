"""Ninjato: its rules, a module per place or step, and its computer players."""
