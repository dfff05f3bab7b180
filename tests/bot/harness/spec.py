"""Checks a request against Discord's OpenAPI spec.

`discord-openapi.json` holds the operations that the bot uses, cut from Discord's spec by `excerpt`.
"""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

EXCERPT = Path(__file__).with_name("discord-openapi.json")
OPERATIONS = {
    "/applications/{application_id}/commands": ["get", "put"],
    "/channels/{channel_id}": ["get", "patch"],
    "/channels/{channel_id}/messages": ["get", "post"],
    "/channels/{channel_id}/messages/{message_id}": ["patch", "delete"],
    "/channels/{channel_id}/threads": ["post"],
    "/guilds/{guild_id}/members/{user_id}": ["get"],
    "/guilds/{guild_id}/threads/active": ["get"],
    "/interactions/{interaction_id}/{interaction_token}/callback": ["post"],
    "/oauth2/applications/@me": ["get"],
    "/users/@me/channels": ["post"],
    "/webhooks/{webhook_id}/{webhook_token}": ["post"],
    "/webhooks/{webhook_id}/{webhook_token}/messages/@original": ["patch", "delete"],
    "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": ["patch", "delete"],
}


def excerpt(full):
    """The request bodies of OPERATIONS, and every schema that they refer to."""
    bodies = {}
    for path, methods in OPERATIONS.items():
        for method in methods:
            content = full["paths"][path][method].get("requestBody", {}).get("content", {})
            bodies[f"{method.upper()} {path}"] = content.get("application/json", {}).get("schema")
    schemas, unread = {}, [bodies]
    while unread:
        for name in re.findall(r'"#/components/schemas/(\w+)"', json.dumps(unread.pop())):
            if name not in schemas:
                schemas[name] = full["components"]["schemas"][name]
                unread.append(schemas[name])
    return {"bodies": bodies, "components": {"schemas": schemas}}


@cache
def _validators():
    spec = json.loads(EXCERPT.read_text(encoding="utf-8"))
    return {
        re.sub(r"\{\w+\}", "[^/]+", operation): body
        and jsonschema_rs.Draft202012Validator({**body, "components": spec["components"]})
        for operation, body in spec["bodies"].items()
    }


def _as_on_the_wire(value):
    """discord.py sends ids as integers, which Discord accepts and its spec does not."""
    value = json.loads(json.dumps(value))
    if not isinstance(value, dict):
        return value
    message = value.get("data", value)
    for attachment in message.get("attachments", ()):
        attachment["id"] = str(attachment["id"])
    if users := message.get("allowed_mentions", {}).get("users"):
        users[:] = map(str, users)
    if "recipient_id" in value:
        value["recipient_id"] = str(value["recipient_id"])
    return value


def faults(method, path, body):
    for pattern, validator in _validators().items():
        if re.fullmatch(pattern, f"{method} {path}"):
            if validator is None:
                return []
            return [error.message[:600] for error in validator.iter_errors(_as_on_the_wire(body))]
    return ["an operation that is not in the spec's excerpt"]
