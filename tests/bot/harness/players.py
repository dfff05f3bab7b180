"""People who make a wanted move with taps alone, or with commands alone."""

import re

from engine import actions


class Typist:
    def __init__(self, club):
        self.club = club

    async def make(self, person, view, action):
        def name(territory):
            return view.board.territories[territory].name

        match action:
            case actions.Place(territory, armies):
                command, options = "place", {"territory": name(territory), "armies": armies}
            case actions.Trade():
                command, options = "trade", {}
            case actions.Attack(source, target, dice):
                command, options = "attack", {"target": target, "from": source, "dice": dice}
            case actions.Blitz(source, target, keep):
                command, options = "blitz", {"target": name(target), "from": source, "keep": keep}
            case actions.Occupy(armies):
                command, options = "occupy", {"armies": armies}
            case actions.Fortify(source, target, armies):
                command, options = "fortify", {"from": source, "to": target, "armies": armies}
            case actions.EndTurn():
                command, options = "done", {}
        options = {
            key: str(value) if key == "armies" else value
            for key, value in options.items()
            if value is not None
        }
        answer = await self.club.type(person, command, **options)
        assert not (answer and answer.private) or answer.files, answer.text


class Tapper:
    """Takes the nearest button where the wanted number of armies has none."""

    def __init__(self, club, *, close_up=False):
        self.club = club
        self.close_up = close_up
        self.private_boards = {}

    async def make(self, person, view, action):
        club, board = self.club, await self._board(person, view)

        def name(territory):
            return re.escape(view.board.territories[territory].name)

        match action:
            case actions.Place(territory) if view.in_setup:
                [menu] = [each for each in board.menus if each.startswith(("Claim", "Add an"))]
                await club.pick(person, menu, rf"{name(territory)} (\(|·)", board)
            case actions.Place(territory, armies):
                if "Back" in board.buttons:
                    await club.tap(person, "Back", board)
                await club.pick(person, "Place", rf"{name(territory)} (\(|·)", board)
                label = "All" if armies in (None, view.in_hand) else "+5" if armies >= 5 else "+1"
                await club.tap(person, label, board)
            case actions.Trade():
                offer = (
                    await club.tap(person, "Trade", board) if "Trade" in board.buttons else board
                )
                await club.tap(person, "Trade for", offer)
            case actions.Attack(source, target) | actions.Blitz(source, target):
                await club.pick(person, "Choose", rf"{name(source)} \d+ → {name(target)} \d", board)
                await club.tap(person, "Roll" if type(action) is actions.Attack else "Blitz", board)
            case actions.Occupy(armies):
                await club.tap(person, "Least" if armies == view.move_in.least else "All", board)
            case actions.Fortify(source, target):
                await club.tap(person, "Fortify", board)
                await club.pick(person, "Move armies", rf"{name(source)} (\(|·)", board)
                await club.pick(person, "Move them", rf"{name(target)} (\(|·)", board)
                await club.tap(person, "All", board)
            case actions.EndTurn():
                await club.tap(person, "End turn", board)

    async def _board(self, person, view):
        if not self.close_up:
            return self.club.board
        if view.turn not in self.private_boards:
            self.private_boards[view.turn] = await self.club.tap(
                person, "My board" if view.options.fog else "Play close up"
            )
        return self.private_boards[view.turn]
