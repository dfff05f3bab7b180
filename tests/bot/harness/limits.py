"""Discord's limits that its spec does not state, or that simcord lets pass."""

from collections import Counter

UPLOAD_LIMIT = 10 * 2**20
COMPONENTS_V2 = 1 << 15
TO_THE_WHOLE_TABLE = (
    "Tap **Accept** to play",
    "Nobody has moved",
    "asks for a rematch",
    "or vote them out",
    ", the game is over",
    ", your cup game ",
)
"""News that concerns several people alike pings them in one message."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def units(text):
    return len(text.encode("utf-16-le")) // 2


def faults(body, file_sizes):
    if not isinstance(body, dict):
        return []
    message = body.get("data", body)
    parts = list(walk(message.get("components", ())))
    ids = Counter(part["custom_id"] for part in parts if "custom_id" in part)
    options = [part["options"] for part in parts if "options" in part]
    shown = {item["media"]["url"] for part in parts for item in part.get("items", ())}
    shown |= {part["file"]["url"] for part in parts if "file" in part}
    uploads = message.get("attachments", ())
    is_message = "title" not in message and ("content" in message or bool(parts))
    mentions = message.get("allowed_mentions")
    is_layout = bool((message.get("flags") or 0) & COMPONENTS_V2)
    broken = {
        "over 25 autocomplete choices": len(message.get("choices", ())) > 25,
        "content over 2,000": units(message.get("content") or "") > 2000,
        "over 40 components": len(parts) > 40,
        "component text over 4,000": sum(units(part.get("content", "")) for part in parts) > 4000,
        "a repeated custom_id": any(times > 1 for times in ids.values()),
        "a repeated option": any(len({o["value"] for o in menu}) < len(menu) for menu in options),
        "two options chosen": any(sum(o["default"] for o in menu) > 1 for menu in options),
        "an upload over 10 MiB": any(size > UPLOAD_LIMIT for size in file_sizes),
        "alt text over 1,024": any(units(each.get("description", "")) > 1024 for each in uploads),
        "a picture without alt text": any(
            each["filename"].endswith(".png") and not each.get("description") for each in uploads
        ),
        "pictures shown and pictures uploaded differ": is_layout
        and shown != {f"attachment://{each['filename']}" for each in uploads},
        "mentions left to Discord": is_message and (mentions is None or mentions.get("parse")),
        "a ping in a layout, whose push notification has no text": is_layout
        and bool((mentions or {}).get("users")),
        "more than one person pinged": is_message
        and not any(each in (message.get("content") or "") for each in TO_THE_WHOLE_TABLE)
        and len((mentions or {}).get("users", ())) > 1,
    }
    return [fault for fault, found in broken.items() if found]
