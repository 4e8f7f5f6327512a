"""The clock: how long a decision may take, what it costs its seat's bank, and what running out brings.

Times and banks are in milliseconds of service time, which `moments` defines.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

DAY = 24 * 3600
TIMEOUTS_TO_FORFEIT = 3

Penalty: TypeAlias = Literal["abort", "forfeit", "autoplay"]


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """Each decision has `move_seconds`, and then draws on its seat's `bank_seconds` for the match."""

    move_seconds: Annotated[int, Meta(ge=1, le=14 * DAY)] = 3 * DAY
    bank_seconds: Annotated[int, Meta(ge=0, le=14 * DAY)] = 0
    on_timeout: Literal["autoplay", "forfeit"] = "autoplay"

    @property
    def full_bank(self) -> int:
        return self.bank_seconds * 1000

    def deadline(self, asked: int, bank: int) -> int:
        """Of a decision that was asked of a seat with this bank."""
        return asked + self.move_seconds * 1000 + bank

    def bank_after(self, asked: int, bank: int, answered: int) -> int | None:
        """What a decision leaves of the bank, or None if it did not draw on it."""
        left = max(0, self.deadline(asked, bank) - answered)
        return left if left < bank else None

    def penalty(self, *, has_decided: bool, timeouts: int) -> Penalty:
        """For missing a deadline, after so many `timeouts` in a row."""
        if not has_decided:
            return "abort"
        return "forfeit" if timeouts + 1 >= TIMEOUTS_TO_FORFEIT else self.on_timeout


def in_seconds(bank: int) -> float:
    """A whole number wherever it can be one."""
    return bank / 1000 if bank % 1000 else bank // 1000
