"""Showing text that came from a user."""


def printable(text: str) -> str:
    """The text with whatever could start a line or steer a terminal escaped."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
