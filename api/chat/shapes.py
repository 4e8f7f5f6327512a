from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from api.http.inputs import Input
from games.server.accounts import names
from games.server.chat import messages, models


class NewMessage(Input, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=messages.LONGEST, examples=["Good luck!"])]


class Message(Struct):
    """`text` is plain text, to be shown as it is. `name` is what its author is called now."""

    id: str
    match_id: str
    account_id: str
    name: str
    text: str
    at: datetime


def show_message(message: models.Message) -> Message:
    name = names.shown(message.account)
    return Message(message.id, message.match_id, message.account_id, name, message.text, message.at)
