"""Every sentence and label on the touch board's page."""

WORDS: dict[str, str] = {"title": "Marchlands"}
