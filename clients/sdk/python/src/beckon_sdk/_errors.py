from ._wire import Json, RequestState, Sender


class BeckonError(Exception):
    """Anything that the SDK raises."""


class ConfigError(BeckonError):
    """The server or the key is missing, or can't be one."""


class ApiError(BeckonError):
    """The server refused a call. The code is stable, and empty if something in between replied, such as a proxy."""

    def __init__(self, status: int, code: str, message: str, next_step: Json | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.next_step = status, code, message, next_step


class UnreachableError(BeckonError):
    """The server couldn't be reached for too long."""

    def __init__(self) -> None:
        super().__init__("The server can't be reached.")


class DeniedError(BeckonError):
    """A person said no."""

    def __init__(self, by: Sender, feedback: str) -> None:
        super().__init__(f"{by['name']} said no" + (f": {feedback}" if feedback else "."))
        self.by, self.feedback = by, feedback


class UnansweredError(BeckonError):
    """A request ended with no answer that counts: it expired, was closed, or was moved on from."""

    def __init__(self, state: RequestState, why: str) -> None:
        expired = state == "expired"
        super().__init__("Nobody answered in time." if expired else f"The request ended unanswered: {state} ({why}).")
        self.state, self.why = state, why


class ClosedError(BeckonError):
    """The agent has been closed."""

    def __init__(self) -> None:
        super().__init__("The agent has been closed.")
