"""What people type is kept as it is, or refused by name. `what` is the text's name in a refusal."""

import re
import unicodedata

from games.engine.errors import Invalid

# Control characters steer terminals, and overrides of direction make a name read as another.
_NOT_IN_PARAGRAPHS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_NOT_IN_A_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e]")
# Hangul's fillers, the empty Braille cell and the null notehead are letters or symbols that show nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def line(text: str, what: str, field: str) -> str:
    """One visible line, without the spaces around it."""
    text = _without(_NOT_IN_A_LINE, text.strip(), what, field)
    require_visible(text, what, field)
    return text


def paragraphs(text: str, what: str, field: str) -> str:
    return _without(_NOT_IN_PARAGRAPHS, text, what, field)


def require_visible(text: str, what: str, field: str) -> None:
    # A character that this Python does not know may be a new emoji.
    unseen = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
    if all(char in _BLANKS or unicodedata.category(char) in unseen for char in text):
        raise Invalid(f"{what} needs some visible text.", field, reason="blank_text")


def _without(forbidden: re.Pattern[str], text: str, what: str, field: str) -> str:
    if found := forbidden.search(text):
        raise Invalid(
            f"{what} may not hold the control character U+{ord(found[0]):04X}.",
            field,
            reason="control_character",
            params={"code_point": ord(found[0])},
        )
    return text
