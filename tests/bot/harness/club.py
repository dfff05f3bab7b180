"""A server with the real bot in it, a real database file, and people who can only type and tap."""

import re

import discord
from simcord.backend.models import Overwrite
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.app import create_bot
from bot.settings import Settings
from bot.tables.model import clock
from engine.position import Phase
from tests.bot.harness.seen import Seen


class Club:
    def __init__(self, env, database, wire):
        self.env, self.database, self.wire = env, database, wire
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = []
        self.ada, self.bob, self.sam = map(self.member, ("Ada", "Bob", "Sam"))
        self.taps = 0

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        self.people.append(self.guild.add_member(self.env.create_user(name), roles=roles))
        return self.people[-1]

    def thread(self, name):
        with self.env._bot_scope():
            self.env.backend.create_thread(self.channel.id, name, self.ada.id)
        return self.channel.threads[-1]

    async def restart(self, down=0, **settings):
        await self.env.settle()
        await self.bot.close()
        await self.env.advance_time(down)
        await self.env.restart_bot(create_bot(Settings(database=self.database, **settings)))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        with self.env.time_context():
            await self.bot.run_due()

    async def let_cpus_play(self):
        for _ in range(200):
            if (await self.game()).cpu_due_at is None:
                return
            await self.wait(60)
        raise AssertionError("the CPUs never stopped")

    # Looking

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Seen(self.env, each) for each in stored.values() if not each.is_ephemeral]

    def dms(self, person):
        return self.messages(person.user.dm_channel)

    def boards(self, channel=None):
        return [each for each in self.messages(channel) if each.files]

    @property
    def board(self):
        [board] = self.boards()
        return board

    @property
    def now(self):
        return self.env.now().timestamp()

    async def time_left(self, channel=None):
        end = clock.deadline((await self.game(channel)).table)
        return end and round(end - self.now)

    def said(self, words, channel=None):
        return [each for each in self.messages(channel) if words in each.text]

    def pings(self):
        return [user for request in self.wire.requests for user in request.pinged]

    async def game(self, channel=None):
        return await self.bot.tables.store.latest_in((channel or self.channel).id)

    async def on_turn(self):
        game = await self.game()
        user_id = game.user_at(game.state.seat)
        return next((each for each in self.people if each.id == user_id), None)

    # Doing. Each returns what the person was answered, if anything.

    async def type(self, person, command, *, channel=None, **options):
        options = {name.rstrip("_"): value for name, value in options.items()}
        return self._answer(await person.slash(channel or self.channel, command, **options))

    async def tap(self, person, label, on=None):
        on = on or self.board
        self.taps += 1
        return self._answer(await person.click(self._handle(on), custom_id=on.button(label)))

    async def pick(self, person, placeholder, label, on=None):
        """Picks the option whose label matches, turning pages as a person would have to."""
        on = on or self.board
        for _ in range(20):
            menu = on.menu(placeholder)
            wanted = [each for each in menu["options"] if re.match(label, each["label"])]
            option = wanted[0] if wanted else menu["options"][-1]
            assert wanted or option["label"].startswith("More"), (label, on.options(placeholder))
            answer = await self.select(person, on, placeholder, option)
            if wanted:
                return answer
        raise AssertionError(f"no page of {placeholder!r} has {label!r}")

    async def select(self, person, on, placeholder, option):
        self.taps += 1
        custom_id = on.menu(placeholder)["custom_id"]
        result = await person.select(self._handle(on), [option["value"]], custom_id=custom_id)
        return self._answer(result)

    async def fill_in(self, person, text=None, **fields):
        """Answers the form that the last tap opened."""
        fields = fields or {"armies": text}
        return self._answer(await person.submit_modal(self.last_result, fields))

    async def pass_turn(self, person, channel=None):
        state = (await self.game(channel)).state
        line = f"place {state.territories_of(state.seat)[0]}; done"
        answer = await self.type(person, "turn", channel=channel, orders=line)
        assert not (answer and answer.private), answer.text

    async def backstage(self, operation, *arguments):
        """What an admin does in Discord itself."""
        with self.env._bot_scope():
            getattr(self.env.backend, operation)(*arguments)
        await self.env.settle()

    async def deny(self, **permissions):
        """Takes these from the bot in the club's channel, and gives all others back."""
        denied = discord.Permissions(**permissions).value
        overwrite = Overwrite(self.env.backend.bot_user.id, 1, allow=0, deny=denied)
        await self.backstage("set_overwrite", self.channel.id, overwrite)

    def close_dms(self, person):
        path = f"/channels/{person.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def together(self, *interactions):
        """Delivers interactions from `tapping` or `typing` before the bot has answered any."""
        with self.env._bot_scope():
            for _, payload in interactions:
                self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        return [self._answer(InteractionResult(self.env, record)) for record, _ in interactions]

    def tapping(self, person, label=None, on=None, custom_id=None):
        """A tap made now that arrives later, whatever has become of its button by then."""
        on = on or self.board
        data = {"custom_id": custom_id or on.button(label), "component_type": 2}
        record, payload = self._interaction(person, 3, data)
        record.source_message_id = on.id
        payload["message"] = self._payload_of(on)
        return record, payload

    def typing(self, person, command, **options):
        data = {
            "id": self.env.backend.find_command(command, self.guild.id, type=1)["id"],
            "name": command,
            "type": 1,
            "options": [{"name": name, "type": 3, "value": text} for name, text in options.items()],
        }
        return self._interaction(person, 2, data)

    def _payload_of(self, seen):
        backend = self.env.backend
        return dict(message_payload(backend, backend.get_message(seen.channel_id, seen.id)))

    def _interaction(self, person, kind, data):
        return base_payload(
            self.env.backend,
            type=kind,
            channel_id=self.channel.id,
            guild_id=self.guild.id,
            user_id=person.id,
            data=data,
        )

    def _handle(self, seen):
        return ResponseMessage(self.env, self.env.backend.get_message(seen.channel_id, seen.id))

    def _answer(self, result):
        assert result.acknowledged, "the interaction was never answered"
        self.last_result = result
        # A public follow-up is the next turn's ping or board, and no answer to the person.
        answer = [result.response, *(each for each in result.followups if each.ephemeral)][-1]
        return answer and Seen(self.env, self.env.backend.get_message(answer.channel_id, answer.id))

    # Arranging

    async def start(self, *people, cpus=0, **options):
        """A plain game on `usa`, started, with the people seated first and in that order."""
        host, *guests = people
        await self.type(host, "new", cpus=cpus, **{"map": "usa", "start": "plain", **options})
        for guest in guests:
            await self.type(guest, "join")
        await self.type(host, "start")

    async def drop_fair_play(self):
        """Makes it a game from before forfeits, in which a CPU plays on even in a duel."""
        async with self.bot.tables.changing((await self.game()).id) as change:
            change.game.state.forfeit_after = None

    async def play_rounds(self, rounds):
        last = (await self.game()).state.round + rounds
        while (await self.game()).state.round < last:
            await self.pass_turn(await self.on_turn())
            await self.let_cpus_play()

    async def arrange(self, holdings, *, rest=1, phase=Phase.ATTACK, in_hand=0, hands=None):
        """Puts a position on the table, with seat 0 to move.

        `holdings` reads "0: ohio 7, kentucky 2 | 1: indiana 2". Seat `rest` has one army on every
        other territory.
        """
        async with self.bot.tables.changing((await self.game()).id) as change:
            state = change.game.state
            state.owner = dict.fromkeys(state.owner, rest)
            state.armies = dict.fromkeys(state.armies, 1)
            for part in holdings.split("|"):
                seat, _, held = part.partition(":")
                for territory, armies in map(str.split, held.split(",")):
                    state.owner[territory], state.armies[territory] = int(seat), int(armies)
            state.phase, state.reserve[0] = phase, in_hand
            for seat, wanted in (hands or {}).items():
                for name in wanted.split():
                    card = next(c for c in state.deck if name in (c.territory, c.symbol))
                    state.deck.remove(card)
                    state.hands[seat].append(card)
        await self.type(self.sam, "map")
