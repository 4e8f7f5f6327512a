"""How pure code says that its input is wrong."""

from games.engine.reasons import Params, Reason


class Invalid(Exception):
    """A value that cannot be used. `path` leads to it from the root of the document checked."""

    def __init__(
        self,
        detail: str,
        *path: str | int,
        line: int | None = None,
        reason: Reason | None = None,
        params: Params | None = None,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.path = path
        self.line = line
        self.reason = reason
        self.params = params or {}

    @property
    def pointer(self) -> str:
        """The path as an RFC 6901 JSON pointer."""
        return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in self.path)

    def under(self, *path: str | int) -> "Invalid":
        """The same fault, seen from a document that holds the checked one at `path`."""
        return Invalid(self.detail, *path, *self.path, line=self.line, reason=self.reason, params=self.params)

    def __str__(self) -> str:
        where = [f"line {self.line}"] if self.line else []
        return ": ".join([*where, *([self.pointer] if self.path else []), self.detail])
