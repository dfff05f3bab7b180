"""A cup in the club's channel, and what its players do in their threads."""

import json


class CupNight:
    def __init__(self, club):
        self.club = club
        self.organiser = club.ada
        self.players = []

    async def open(self, players, **options):
        """Ada organises, and P1, P2, … sign up in that order."""
        club = self.club
        await self.organise("new", **{"name": "Spring Cup", "map": "duel", **options})
        self.players = [club.member(f"P{number}") for number in range(1, players + 1)]
        for each in self.players:
            await club.tap(each, "Join", self.live)

    async def start(self, players, **options):
        await self.open(players, **options)
        await self.club.tap(self.organiser, "Start", self.live)
        await self.club.wait(0)

    async def organise(self, command, **options):
        return await self.club.type(self.organiser, f"cup {command}", **options)

    async def confirm(self, person, question, label):
        answer = await self.club.tap(person, label, question)
        await self.club.wait(0)
        return answer

    @property
    def live(self):
        [live] = [each for each in self.club.messages() if "How it works" in each.buttons]
        return live

    async def export(self):
        [data] = (await self.organise("export")).files.values()
        return json.loads(data)

    async def running(self):
        """The threads whose games are being played, by their players' names."""
        games = [(each, await self.club.game(each)) for each in self.club.channel.threads]
        return {
            tuple(sorted((each.name for each in game.table.entrants), key=_number)): thread
            for thread, game in games
            if game and game.is_open
        }

    def player(self, name):
        return self.players[_number(name) - 1]

    async def on_turn(self, thread):
        user_id = (await self.club.game(thread)).awaited()
        return next(each for each in self.players if each.id == user_id)

    async def resign(self, person, thread):
        question = await self.club.type(person, "resign", channel=thread)
        await self.club.tap(person, "Resign", question)

    async def conquer(self, person, thread):
        """Gives the person all but one territory, which they then take with a command."""
        club = self.club
        while (on_turn := await self.on_turn(thread)) is not person:
            await club.pass_turn(on_turn, thread)
        async with club.bot.tables.changing((await club.game(thread)).id) as change:
            state, seat = change.game.state, change.game.seat_of(person.id)
            last = state.territories_of(state.enemies_of(seat)[0])[0]
            state.owner = dict.fromkeys(state.owner, seat) | {last: state.owner[last]}
            state.armies = dict.fromkeys(state.armies, 30) | {last: 1}
        line = f"place {state.board.borders[last][0]}; blitz {last}"
        await club.type(person, "turn", channel=thread, orders=line)
        assert (await club.game(thread)).state.winner == seat

    async def play_out(self):
        """The better seed wins each of the remaining games."""
        while running := await self.running():
            for names, thread in running.items():
                await self.conquer(self.player(names[0]), thread)
            await self.club.wait(0)


def _number(name):
    return int(name[1:]) if name[1:].isdigit() else 0
