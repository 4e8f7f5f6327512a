"""Print the OpenAPI document."""

import argparse
import json
import os

import django


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(prog="tatami openapi", description=__doc__).parse_args(argv)
    # The document is made from the code alone, but Django will not load without these.
    os.environ.setdefault("DATABASE_URL", "postgresql:///unused")
    os.environ.setdefault("TATAMI_SECRET_KEY", "unused")
    django.setup()
    from api.reference.openapi import document

    print(json.dumps(document(), indent=1))
    return 0
