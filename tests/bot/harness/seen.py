"""A message as a person sees it: its words, its buttons and its menus."""

from tests.bot.harness.limits import walk


class Seen:
    def __init__(self, env, stored):
        self._env = env
        self._stored = stored
        self.id = stored.id
        self.channel_id = stored.channel_id

    @property
    def parts(self):
        return list(walk(self._stored.components))

    @property
    def private(self):
        return self._stored.is_ephemeral

    @property
    def text(self):
        displayed = [part["content"] for part in self.parts if "content" in part]
        return "\n".join(filter(None, [self._stored.content, *displayed]))

    @property
    def buttons(self):
        """custom_id by label."""
        return {part["label"]: part.get("custom_id") for part in self.parts if part["type"] == 2}

    @property
    def menus(self):
        """By placeholder."""
        return {part["placeholder"]: part for part in self.parts if part["type"] == 3}

    @property
    def files(self):
        cdn = self._env.backend.cdn
        return {each["filename"]: cdn.get(each["url"]) for each in self._stored.attachments}

    @property
    def alt(self):
        return " ".join(
            item["description"] for part in self.parts for item in part.get("items", ())
        )

    def button(self, label):
        """The one with that label, or else the one whose label starts so."""
        found = [key for text, key in self.buttons.items() if text.startswith(label)]
        assert found, f"no {label!r} among {list(self.buttons)} in\n{self.text}"
        return self.buttons.get(label, found[0])

    def menu(self, placeholder):
        found = [menu for text, menu in self.menus.items() if text.startswith(placeholder)]
        assert found, f"no {placeholder!r} among {list(self.menus)} in\n{self.text}"
        return found[0]

    def options(self, placeholder):
        return [option["label"] for option in self.menu(placeholder)["options"]]

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)} {list(self.menus)}>"
