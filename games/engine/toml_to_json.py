"""A program that turns TOML on its standard input into JSON.

tomli is compiled, so in the server's own process it would keep every other thread waiting, and nothing could
stop it. The answer has `data`, or else `error`: a message, a line and a column, or the name of a limit.
"""

import json
import sys

import tomli


def convert(text: str) -> str:
    try:
        return json.dumps({"data": tomli.loads(text)}, default=str)
    except tomli.TOMLDecodeError as error:
        return json.dumps({"error": [error.msg, error.lineno, error.colno]})
    except RecursionError:
        return json.dumps({"error": "depth"})
    except ValueError:
        return json.dumps({"error": "integer"})


if __name__ == "__main__":
    print(convert(sys.stdin.buffer.read().decode()))
