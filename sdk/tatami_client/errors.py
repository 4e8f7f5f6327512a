"""The one exception that the client raises for a request."""

import httpx

from tatami_client.shapes import Json


class TatamiError(Exception):
    """A refusal. `code` is the server's, or `unreachable` if nothing that speaks the API answered.

    `reason` is the exact cause, and `params` the values that `detail` names.
    """

    def __init__(
        self, code: str, detail: str, status: int | None = None, problem: Json | None = None
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.problem = problem or {}
        self.reason: str = self.problem.get("reason", code)
        self.params: Json = self.problem.get("params", {})

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


def error_from(response: httpx.Response) -> TatamiError:
    try:
        problem = response.json()
        return TatamiError(problem["code"], problem["detail"], response.status_code, problem)
    except (ValueError, KeyError, TypeError):
        detail = f"{response.url.host} answered {response.status_code}, but not as a Tatami server does."
        return TatamiError("unreachable", detail, response.status_code)
