"""Reaching people who are away: by push, mail or chat, and with the codes that recover an account."""
