"""The request bodies with which the interactive reference is filled in. They work as they stand."""

from typing import Any

_PASSWORD = "correct horse battery"
_ADA = {"username": "ada", "password": _PASSWORD}

EXAMPLES: dict[str, Any] = {
    "createAccount": _ADA,
    "logIn": _ADA,
    "updateMe": {"notices": ["invited", "your_turn"]},
    "deleteMe": {"current_password": _PASSWORD},
    "createToken": {"name": "laptop", "scopes": ["read", "play"]},
    "approveApp": {
        "response_type": "code",
        "client_id": "Pocket Ninja",
        "redirect_uri": "https://app.example/done",
        "scope": "play",
        "code_challenge": "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
        "code_challenge_method": "S256",
    },
    "createBot": {"username": "ada-bot"},
    # The move and its undo are the first in this match.
    "createMatch": {"game": "ninjato", "seats": ["me", "me"]},
    "act": {"version": 2, "action": {"type": "visit_dojo"}},
    "undo": {"version": 3},
    "joinMatch": {},
    "forkMatch": {"at": 2, "seats": ["me", "ai"]},
    "postMessage": {"text": "Good luck!"},
    "uploadEdition": 'game = "strawberry-ninja"\n\n[field]\nberries = { effect = "none", copies = 10 }\n',
    "enterQueue": {"game": "ninjato", "players": 2},
    "createTournament": {"name": "Winter cup", "game": "ninjato", "format": "round_robin", "ai": ["easy"]},
    "joinTournament": {},
    "leaveTournament": {},
    "removeEntrant": {"username": "ai:easy"},
    "readmitEntrant": {"username": "ai:easy"},
    "editTournament": {"name": "Spring cup"},
    "startRound": {"round": 2},
    "createBlock": {"username": "ben"},
    "createReport": {"username": "ben", "reason": "spam"},
    "takeModerationAction": {"type": "ban", "target": "ben", "reason": "Spam."},
    "createWebhook": {"url": "https://example.com/tatami"},
    "createDevice": {"kind": "fcm", "token": "the-registration-token"},
    "createRecoveryCode": {"current_password": _PASSWORD},
    "createRecoveryMail": {"email": "ada@example.com"},
}

EXAMPLE_GAMES = {"uploadEdition": "strawberry-ninja"}
"""The `{game}` of the path to which an example is sent."""

TO_FILL_IN: dict[str, Any] = {
    "importMatch": {"format": "PASTE A WHOLE EXPORT IN PLACE OF THIS OBJECT"},
    "approveDevice": {"bot": "ONE OF YOUR BOTS, OR LEAVE THIS OUT"},
    "verifyEmail": {"code": "THE CODE FROM THE MAIL"},
    "recoverAccount": {**_ADA, "code": "YOUR RECOVERY CODE"},
    "unsubscribe": "List-Unsubscribe=One-Click",
}
"""Bodies that need something which only the caller has."""
