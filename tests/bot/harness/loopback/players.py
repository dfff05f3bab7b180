"""People who know only what the channel shows, and play on from the live board's own controls."""

import re
from collections import defaultdict
from contextlib import suppress

from bot.chat.messages.controls import Control, Verb
from tests.bot.harness.loopback.world import walk

PATIENCE_SECONDS = 10
ATTACKS_A_TURN = 3
"""Then the turn is ended, so that turns change hands often and games last."""
MOVE_VERBS = {Verb.CHOOSE, Verb.SETS, Verb.OCCUPY, Verb.END_TURN, Verb.DELEGATE}

_BATTLE = re.compile(r"(.+) \d+ → (.+) \d+(?: · |$)")
_CODE = re.compile(r" \(.*")


def boards_in(channel):
    """The messages that look live: lobbies, boards and results. There should be one."""
    return [each for each in channel.messages.values() if each.files and each.components]


class Board:
    """A message's controls, as they were when this was made."""

    def __init__(self, message):
        self.message, self.components = message, message.components
        self.prompt = message.text.partition("\n")[0]
        self.buttons = defaultdict(list)
        """Their custom ids, by verb."""
        self.menus = {}
        """Those that pick territories, by what for: (custom id, options)."""
        self.revision = None
        for each in walk(message.components):
            if "custom_id" not in each:
                continue
            control = Control.parse(each["custom_id"])
            if control.stamp.revision is not None:
                self.revision = control.stamp.revision
            if "options" not in each:
                self.buttons[control.verb].append(each["custom_id"])
            elif control.verb is Verb.CHOOSE:
                options = [one for one in each["options"] if not one["label"].startswith("More…")]
                self.menus[control.argument] = each["custom_id"], options

    @property
    def awaits_a_person(self):
        return bool(self.menus) or any(self.buttons[verb] for verb in MOVE_VERBS)


class Party:
    """The people at one table. They cannot play in fog, where the board has no controls."""

    def __init__(self, discord, channel, people, random, command_share=0.3):
        self.discord, self.channel, self.people = discord, channel, people
        self.random, self.command_share = random, command_share
        self._attacks = 0
        self._board = None

    @property
    def board(self):
        for message in reversed(self.channel.messages.values()):
            if message.files and message.components:
                if self._board is None or self._board.components is not message.components:
                    self._board = Board(message)
                return self._board
        return None

    @property
    def is_over(self):
        board = self.board
        return bool(board and board.buttons[Verb.REMATCH])

    def on_turn(self):
        """The board and the person for whom it waits, or None."""
        board = self.board
        if board and board.awaits_a_person:
            for person in self.people:
                if f"**{person.name}'s turn.**" in board.prompt:
                    return board, person
        return None

    async def open_game(self, **options):
        """`options` are those of /new."""
        host, *guests = self.people
        await self.type(host, "new", **{"thread": False} | options)
        for guest in guests:
            await self.type(guest, "join")
        await self.type(host, "start")

    async def type(self, person, command, **options):
        return await self.outcome(
            await self.discord.command(self.channel, person, command, **options)
        )

    async def outcome(self, sent, seconds=PATIENCE_SECONDS):
        """Waits for a picture or a private word. Where neither came, the interaction shows it."""
        with suppress(TimeoutError):
            await self.channel.until(
                lambda: (sent.acknowledged_at and sent.pictured_at) or sent.said_in_private, seconds
            )
        return sent

    async def play(self, seconds=60):
        """Waits for a person's turn, makes one move and returns its interaction, once answered.

        None if the game is over. A move by tap may take a pick from a menu first.
        """
        by_command = self.random.random() < self.command_share
        while True:
            await self.channel.until(lambda: self.on_turn() or self.is_over, seconds)
            if self.is_over:
                return None
            sent = await self.outcome(await self.act(by_command=by_command))
            if sent.is_move or sent.pictured_at is None:
                return sent

    async def act(self, *, by_command):
        """Sends the next tap or command of whoever is `on_turn`, and waits for nothing."""
        board, person = self.on_turn()
        buttons = board.buttons
        if buttons[Verb.DELEGATE]:
            return await self._tap(board, person, buttons[Verb.DELEGATE][0])
        if buttons[Verb.OCCUPY]:
            if by_command:
                return await self._command(person, "occupy")
            return await self._tap(board, person, self.random.choice(buttons[Verb.OCCUPY]))
        if "place" in board.menus:
            return await self._place(board, person, by_command)
        if buttons[Verb.SETS]:
            return await self._command(person, "trade")
        if "attack" in board.menus and self._attacks < ATTACKS_A_TURN:
            return await self._attack(board, person, by_command)
        self._attacks = 0
        if by_command:
            return await self._command(person, "done")
        return await self._tap(board, person, buttons[Verb.END_TURN][0])

    async def _place(self, board, person, by_command):
        menu, options = board.menus["place"]
        option = self.random.choice(options)
        if by_command:
            return await self._command(person, "place", territory=_CODE.sub("", option["label"]))
        if amounts := board.buttons[Verb.PLACE]:
            return await self._tap(board, person, self.random.choice(amounts))
        return await self.discord.tap(board.message, person, menu, option["value"])

    async def _attack(self, board, person, by_command):
        menu, options = board.menus["attack"]
        blitz = self.random.random() < 0.5
        if by_command:
            source, target = _BATTLE.match(options[0]["label"]).groups()
            self._attacks += 1
            route = {"from": source, "target": target}
            return await self._command(person, "blitz" if blitz else "attack", **route)
        if aimed := board.buttons[Verb.BLITZ if blitz else Verb.ROLL]:
            self._attacks += 1
            return await self._tap(board, person, aimed[0])
        return await self.discord.tap(board.message, person, menu, options[0]["value"])

    async def _tap(self, board, person, custom_id):
        sent = await self.discord.tap(board.message, person, custom_id)
        sent.is_move = True
        return sent

    async def _command(self, person, name, **options):
        sent = await self.discord.command(self.channel, person, name, **options)
        sent.is_move = True
        return sent
