"""Telling a server elsewhere that an account is invited, is to act, or has finished a match."""
