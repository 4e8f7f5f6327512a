"""What would break a client that was written against an earlier OpenAPI document."""

import re

_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
# `^(a|b)$` with no group or escape inside, and no bar within brackets: every bar then parts two branches.
_ALTERNATION = re.compile(r"\^\((?!\?)((?:[^()\[\]\\]|\[[^()\[\]\\|]+\])*)\)\$")


def breaking_changes(old, new):
    comparison = _Comparison(old, new)
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            where = f"{method.upper()} {path}"
            after = new["paths"].get(path, {}).get(method)
            yield from comparison.operation(where, before, after) if after else [f"{where} is gone"]


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old["components"]["schemas"], new["components"]["schemas"]
        self.done = set()

    def operation(self, where, before, after):
        if before["operationId"] != after["operationId"]:
            yield f"{where} has another operationId"
        if {} in before["security"] and {} not in after["security"]:
            yield f"{where} now needs a token"
        yield from self.schema(f"{where} parameters", _parameters(before), _parameters(after), sent=True)
        if after.get("requestBody", {}).get("required") and not before.get("requestBody", {}).get("required"):
            yield f"{where} now needs a body"
        yield from self.content(
            f"{where} body", before.get("requestBody", {}), after.get("requestBody", {}), True
        )
        for status, response in before["responses"].items():
            if status in after["responses"]:
                yield from self.content(f"{where} {status}", response, after["responses"][status], False)
            else:
                yield f"{where} no longer answers {status}"

    def content(self, where, before, after, sent):
        for media, content in before.get("content", {}).items():
            if media in after.get("content", {}):
                yield from self.schema(where, content["schema"], after["content"][media]["schema"], sent)
            else:
                yield f"{where} is no longer {media}"

    def schema(self, where, before, after, sent):
        """What a client has `sent` must still be accepted; what it reads must still be there, in its type."""
        olds, news = _choices(before, self.old), _choices(after, self.new)
        if not sent:
            # New kinds of object may appear in answers. New JSON types, null included, may not.
            for added in {kind for kind, _ in news} - {kind for kind, _ in olds}:
                yield f"{where} may now be {added}"
        for kind, old in olds.items():
            if kind[1] and (kind, sent) in self.done and kind in news:
                continue
            if kind in news:
                self.done.add((kind, sent))
                yield from self.shape(where, old, news[kind], sent)
            elif sent or kind[0] == "object":
                yield f"{where} can no longer be {kind[1] or kind[0]}"

    def shape(self, where, before, after, sent):
        if lost := set(before.get("enum", ())) - set(after.get("enum", before.get("enum", ()))):
            yield f"{where} can no longer be {sorted(lost)}"
        required = set(before.get("required", ())), set(after.get("required", ()))
        if sent:
            yield from (f"{where}.{name} is now required" for name in required[1] - required[0])
            if _is_narrower(before, after):
                yield f"{where} is narrower"
        else:
            yield from (f"{where}.{name} may now be missing" for name in required[0] - required[1])
        for name, old in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.schema(f"{where}.{name}", old, after["properties"][name], sent)
            else:
                yield f"{where}.{name} is gone"
        for part in ("items", "additionalProperties"):
            if isinstance(before.get(part), dict) and isinstance(after.get(part), dict):
                yield from self.schema(f"{where}[]", before[part], after[part], sent)


def _is_narrower(before, after):
    return (
        any(after[bound] > before.get(bound, -1e99) for bound in _LOWER if bound in after)
        or any(after[bound] < before.get(bound, 1e99) for bound in _UPPER if bound in after)
        or ("pattern" in after and not _branches(before.get("pattern")) <= _branches(after["pattern"]))
        or ("enum" in after and "enum" not in before)
    )


def _branches(pattern):
    """Patterns, each matched whole, that together match what this one does. Any other is its own branch."""
    found = _ALTERNATION.fullmatch(pattern or "")
    return {f"^({branch})$" for branch in found[1].split("|")} if found else {pattern}


def _parameters(operation):
    parameters = operation["parameters"]
    return {
        "type": "object",
        "properties": {parameter["name"]: parameter["schema"] for parameter in parameters},
        "required": [parameter["name"] for parameter in parameters if parameter.get("required")],
    }


def _choices(schema, components, name=None):
    """A schema's alternatives, by JSON type and component name."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _choices(components[name], components, name)
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return {kind: choice for each in alternatives for kind, choice in _choices(each, components).items()}
    kind = schema.get("type") or {str: "string", int: "integer"}.get(
        type(schema.get("enum", [None])[0]), "anything"
    )
    return {(kind, name): schema}
