"""What changed between two saves. Of players only sides are told; unknown commands are only counted."""

from collections import Counter
from collections.abc import Hashable, Iterator

from hexwright.modules.diff.changes import Change, became, pair
from hexwright.modules.diff.pieces import piece_changes
from hexwright.vassal.boards import OFFBOARD
from hexwright.vassal.commands import BEGIN, END, AddDeck, Other, Player, SetBoards, SetProperty, SetTurn
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.sequence import decode

_NOTES = {
    "NOTES": "scenario notes",
    "PNOTES": "public notes",
    "PNOTE": "private notes",
    "SNOTE": "delayed notes",
}


class _Game:
    """A save, with its module where there is one to name its places."""

    def __init__(self, save: Save, module: Module | None) -> None:
        self.save, self.module = save, module
        self.layouts = module.layouts(save) if module else {}
        self._map_names = {
            name: map.name for map in reversed(module.maps if module else []) for name in (map.id, map.name)
        }

    def spot(self, saved: SavedPiece) -> tuple[str, int, int]:
        map, x, y = saved.position
        return self._map_names.get(map or "", map or ""), x, y

    def place(self, saved: SavedPiece, exact: bool = False) -> str:
        map, x, y = self.spot(saved)
        if not map:
            return "no map"
        if isinstance(saved.holder, AddDeck) and not exact:
            return f"deck {saved.holder.name}"
        name = self.layouts[map].location_name((x, y)) if map in self.layouts else ""
        words = [
            map,
            "" if name == OFFBOARD else name,
            f"({x}, {y})" if exact or name in ("", OFFBOARD) else "",
        ]
        return " ".join(filter(None, words))

    def state(self) -> dict[str, str]:
        """All but the pieces, by name."""
        state = {
            "Sides taken": ", ".join(sorted({p.side for p in self.save.all(Player)} - {"", "<observer>"}))
        }
        for command in self.save.commands:
            if isinstance(command, SetBoards):
                boards = (f"{b.name}{' reversed' * b.reversed} at {b.column},{b.row}" for b in command.boards)
                state[f"Boards of '{self._map_names.get(command.map, command.map)}'"] = "; ".join(boards)
            elif isinstance(command, SetProperty):
                place = "" if command.container in ("", "Module") else f" of '{command.container}'"
                state[f"Property '{command.name}'{place}"] = command.value
            elif isinstance(command, SetTurn):
                state[f"Turn ({command.tracker})"] = " ".join(map(_turn, decode(command.state, "|")[1:]))
        return state

    def unsaid(self) -> dict[str, Counter[str]]:
        """Commands whose text may hold a password, by kind."""
        kinds: dict[str, Counter[str]] = {}
        for command in self.save.all(Other):
            head, tab, rest = command.text.partition("\t")
            if command.text.strip() not in ("", BEGIN, END) and (rest.strip() or not tab):
                kind = "log steps" if head == "LOG" else _NOTES.get(head, "other commands")
                kinds.setdefault(kind, Counter())[command.text] += 1
        return kinds


def save_changes(
    old: Save, new: Save, old_module: Module | None = None, new_module: Module | None = None
) -> list[Change]:
    before, after = _Game(old, old_module), _Game(new, new_module)
    return [*_game_changes(before, after), *_piece_changes(before, after), *_deck_changes(before, after)]


def _game_changes(old: _Game, new: _Game) -> Iterator[Change]:
    before, after = old.state(), new.state()
    # A re-saved game lists every property and board that an older one left to the module's defaults.
    for name in after:
        if before.get(name, after[name]) != after[name]:
            yield Change("Game", "changed", name, None, (became("value", before[name], after[name]),))
    if old.save.already_set_up != new.save.already_set_up:
        now = "no longer" if new.save.already_set_up else "now"
        yield Change("Game", "changed", "At-start stacks", None, (f"{now} added when it is loaded",))
    was, now_held = old.unsaid(), new.unsaid()
    for kind in sorted(was.keys() | now_held.keys()):
        counts = was.get(kind, Counter()), now_held.get(kind, Counter())
        if counts[0] != counts[1]:
            totals = (
                (f"{counts[0].total()} -> {counts[1].total()}",)
                if counts[0].total() != counts[1].total()
                else ()
            )
            yield Change("Game", "changed", kind.capitalize(), None, totals)


def _piece_changes(old: _Game, new: _Game) -> Iterator[Change]:
    def identity(item: tuple[_Game, SavedPiece]) -> Hashable:
        return item[1].piece.gpid, item[1].piece.name, item[1].piece.traits[-1].type

    # Ids are given anew by Refresh Counters and by each build, so a piece that stayed put is found first.
    pairs, removed, added = pair(
        [(old, saved) for saved in old.save.pieces],
        [(new, saved) for saved in new.save.pieces],
        lambda item: (identity(item), item[0].spot(item[1]), item[1].piece.traits[:-1]),
        lambda item: (identity(item), item[0].spot(item[1])),
        lambda item: (identity(item), item[1].id),
        identity,
        lambda item: (item[1].piece.name, item[0].spot(item[1])),
        lambda item: (item[1].piece.gpid, item[0].spot(item[1])) if item[1].piece.gpid else None,
        lambda item: item[1].piece.gpid or None,
        lambda item: (item[1].id, item[0].spot(item[1])),
    )
    yield from (Change("Pieces", "removed", _name(saved), old.place(saved)) for _, saved in removed)
    yield from (Change("Pieces", "added", _name(saved), new.place(saved)) for _, saved in added)
    for (_, was), (_, now) in pairs:
        details = piece_changes(was.piece, now.piece)
        if old.spot(was) != new.spot(now):
            exact = old.place(was) == new.place(now)
            details.insert(0, f"moved: {old.place(was, exact)} -> {new.place(now, exact)}")
        if details:
            yield Change("Pieces", "changed", _name(now), new.place(now), tuple(details))


def _deck_changes(old: _Game, new: _Game) -> Iterator[Change]:
    def order(game: _Game, deck: AddDeck) -> list[str]:
        names = {saved.id: saved.piece.gpid or saved.piece.name for saved in game.save.pieces}
        return [names.get(id, "") for id in deck.members]

    pairs, removed, added = pair(old.save.all(AddDeck), new.save.all(AddDeck), lambda deck: deck.name)
    yield from (Change("Decks", "removed", deck.name) for deck in removed)
    yield from (Change("Decks", "added", deck.name) for deck in added)
    for was, now in pairs:
        before, after = order(old, was), order(new, now)
        details = ["its cards are in another order"] * (before != after and sorted(before) == sorted(after))
        details += [f"now face {'down' if now.face_down else 'up'}"] * (was.face_down != now.face_down)
        if details:
            yield Change("Decks", "changed", now.name, None, tuple(details))


def _name(saved: SavedPiece) -> str:
    basic = saved.piece.traits[-1]
    return saved.piece.name or (basic.images() or ["(no name)"])[0]


def _turn(level: str) -> str:
    """A counter's value or a list's index, then those of the levels below it."""
    fields = decode(level, ";")
    return ".".join([fields[0], *(_turn(child) for child in fields[4:] if len(level) < 2000)])
