"""Put a person in your program's loop, through Beckon."""

from ._actions import AsyncActions
from ._agent import AsyncAgent
from ._blocking import Actions, Agent
from ._decision import Choice, Decision
from ._errors import ApiError, BeckonError, ClosedError, ConfigError, DeniedError, UnansweredError, UnreachableError
from ._wire import AgentInfo, Answer, Call, Entry, Message, Picks, Question, Remote, RequestInfo, Sender, Todo

__all__ = [
    "Actions",
    "Agent",
    "AgentInfo",
    "Answer",
    "ApiError",
    "AsyncActions",
    "AsyncAgent",
    "BeckonError",
    "Call",
    "Choice",
    "ClosedError",
    "ConfigError",
    "Decision",
    "DeniedError",
    "Entry",
    "Message",
    "Picks",
    "Question",
    "Remote",
    "RequestInfo",
    "Sender",
    "Todo",
    "UnansweredError",
    "UnreachableError",
]
