from tests.api.access import HIDDEN, SERVED, Access


def table(own):
    return {
        "listBots": Access("manage", SERVED, "/bots"),
        "createBot": Access("manage", SERVED, "/bots", {"username": "junior"}),
        "deleteBot": Access("manage", HIDDEN, "/bots/robo"),
        "replaceBotToken": Access("manage", HIDDEN, "/bots/robo/token"),
    }
