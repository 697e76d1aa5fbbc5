"""What changed in a piece, trait by trait and field by field.

The state of a trait that can hold a password, or of an unknown one, is never put into words.
"""

import functools
from collections.abc import Iterator

from hexwright.modules.diff.changes import became, list_change, pair, quoted
from hexwright.vassal.keys import key_text
from hexwright.vassal.pieces import Piece, inline_piece
from hexwright.vassal.sequence import decode, decode_list, integer
from hexwright.vassal.trait_table import Field
from hexwright.vassal.traits import MARKERS, Trait

# The editor rewrites these, or keeps them only for older versions.
_NOISE = ("gpid", "version", "marker_text", "old_deck", "clone_letter", "delete_letter", "letter")
_LABELS = {"text": "menu text", "followed": "follows", "filter": "condition", "spec": "piece"}
_NAMING = ("name", "names", "description", "text", "up_text", "activate_text", "comment", "sound")
_CHANGES = {"P": "set to", "I": "add", "R": "ask", "E": "choose"}
_HIDING = {"obs": "masked", "hide": "invisible", "restrict": "owned by a player"}
_SHOWN_STATES = {"PROP": "value", "label": "text", "table": "cells", "propertysheet": "values"}
_DEEPEST = 8


def settled(piece: Piece) -> tuple[Trait, ...]:
    """Its definition without the state of play: what Refresh Counters would put back."""
    return tuple([_settled(t.type, t.state if t.type.startswith("mark;") else "") for t in piece.traits])


@functools.lru_cache(maxsize=1 << 16)
def _settled(type: str, state: str) -> Trait:
    trait = Trait(type, state).canonical()
    if trait.id in MARKERS and trait.kind:
        # Deeply nested markers are compared as they are written.
        inline = inline_piece(trait) if type.count("+") < 10 * _DEEPEST else None
        spec = Piece(settled(inline)).slot_text() if inline else trait.get("spec")
        return trait.with_fields(spec=spec, gpid="", marker_text="")
    return trait


def piece_changes(old: Piece, new: Piece, depth: int = 0) -> list[str]:
    if old.traits[:-1] == new.traits[:-1] and old.traits[-1].type == new.traits[-1].type:
        return []
    # In the editor's order, and numbered so that equal traits stay apart.
    before, after = (list(enumerate(t.canonical() for t in reversed(p.traits))) for p in (old, new))
    pairs, removed, added = pair(
        before,
        after,
        lambda item: item[1],
        lambda item: item[1].type,
        lambda item: (_essence(item[1]), item[1].id),
        lambda item: describe(item[1]),
        lambda item: (item[1].id, tuple(key for _, key in item[1].menu())) if item[1].menu() else None,
        lambda item: (
            (item[1].id, key) if (key := _field(item[1], "key") or _field(item[1], "keys")) else None
        ),
        lambda item: (
            item[1].id if item[1].id in ("piece", "obs", "hide", "immob", "markmoved", "footprint") else None
        ),
    )
    # The only one of its kind to go and the only one to come are taken to be the same trait.
    lone = {
        id
        for id in {t.id for _, t in removed}
        if all(sum(t.id == id for _, t in s) == 1 for s in (removed, added))
    }
    edited, removed, added = pair(
        removed, added, lambda item: item[1].id if item[1].id in lone - {"mark"} else None
    )
    changes = [f"added {describe(trait, full=True)}" for _, trait in added]
    changes += [f"removed {describe(trait)}" for _, trait in removed]
    for (_, was), (_, now) in pairs + edited:
        if was != now and (fields := "; ".join(_trait_changes(was, now, depth))):
            changes.append(f"{describe(was)}: {fields}")
    order = [was[0] for was, _ in pairs]
    return changes + ["traits reordered"] * (order != sorted(order))


def describe(trait: Trait, *, full: bool = False) -> str:
    if trait.kind is None:
        return f"custom trait {quoted(trait.id[:40])}"
    if full and trait.id == "mark":
        return "Marker " + ", ".join(f"{name} = {quoted(value)}" for name, value in _marks(trait).items())
    name = next(filter(None, (_field(trait, field) for field in _NAMING)), "")
    name = (
        name or key_text(_field(trait, "key")) or ", ".join(map(key_text, decode_list(_field(trait, "keys"))))
    )
    return f"{trait.kind.title} {quoted(name)}" if name and trait.id != "piece" else trait.kind.title


def _field(trait: Trait, name: str) -> str:
    return trait.get(name) if trait.kind and name in trait.kind.positions else ""


def _essence(trait: Trait) -> tuple[str, ...]:
    """All but its description."""
    return tuple(value for f, value in trait.named_fields() if f.name not in ("description", *_NOISE)) or (
        trait.type,
    )


def _marks(trait: Trait) -> dict[str, str]:
    return Piece((trait,)).properties()


def _trait_changes(old: Trait, new: Trait, depth: int) -> Iterator[str]:
    if old.kind is None or new.kind is None:
        yield from ["settings changed"] * (old.type != new.type) + ["state changed"] * (
            old.state != new.state
        )
        return
    if old.type != new.type:
        before = {field.name: value for field, value in old.named_fields()}
        for field, value in new.named_fields():
            was = before.get(field.name, "")
            legacy = field.name.endswith(("_letter", "_modifiers")) and _field(new, "version") == "1"
            if was != value and field.name not in _NOISE and not legacy:
                yield from _field_changes(field, was, value, (old, new), depth)
        if old.fields[len(old.kind.fields) :] != new.fields[len(new.kind.fields) :]:
            yield "further settings changed"
    if old.state != new.state:
        yield from _state_changes(old, new)


def _field_changes(
    field: Field, old: str, new: str, traits: tuple[Trait, Trait], depth: int
) -> Iterator[str]:
    label = _LABELS.get(field.name, field.name.replace("_", " "))
    if field.name == "spec":
        was, now = map(inline_piece, traits)
        if was and now and depth < _DEEPEST:
            yield from (f"its piece: {change}" for change in piece_changes(was, now, depth + 1))
        else:
            yield became(label, _marker_name(old, was), _marker_name(new, now))
    elif field.name == "shape":
        yield "shape changed"
    elif field.kind == "key":
        yield became(label, key_text(old), key_text(new))
    elif field.kind in ("keys", "list", "images", "commands"):
        before, after = (_items(field, text) for text in (old, new))
        if before != after and (any(before) or any(after)):
            yield list_change(label, before, after)
    elif field.kind == "target":
        if (before_text := target_text(old)) != (after_text := target_text(new)):
            yield became("pre-selection", before_text, after_text)
    else:
        yield became(label, old, new)


def target_text(target: str) -> str:
    """The pre-selection of a Global Key Command, without the parts that are switched off."""
    fields = [*decode(target, "|"), *[""] * 14]
    by_place, kind, map, board, zone, location, x, y, deck = fields[1:10]
    by_property, name, value, compare, *attached = fields[10:]
    places = {
        "MAP": [map],
        "ZONE": [map, zone],
        "LOCATION": [map, location],
        "XY": [map, board, x, y],
        "DECK": [deck],
    }
    words = [kind.lower(), *places.get(kind, attached)] if by_place == "true" else []
    words += [name, compare.lower(), value] if by_property == "true" else []
    return " ".join(filter(None, words))


def _items(field: Field, text: str) -> list[str]:
    items = decode_list(text)
    if field.kind == "commands":
        return [_command_text(*decode(command, ":")[:3]) for command in items]
    return [key_text(key) for key in items if key] if field.kind == "keys" else items


def _command_text(text: str, key: str = "", change: str = "") -> str:
    how, *values = decode(change, ",")
    return " ".join(filter(None, [text, f"[{key_text(key)}]", _CHANGES.get(how, how), *values]))


def _marker_name(spec: str, inline: Piece | None) -> str:
    if inline or not spec.startswith("VASSAL."):
        return f"its own piece {inline.name}".strip() if inline else ""
    return " > ".join(filter(None, ([*decode(step, ":"), ""][1] for step in decode(spec, "/"))))


def _state_changes(old: Trait, new: Trait) -> Iterator[str]:
    """Where a piece was and what it leaves behind it (trails, the way back) is not reported."""
    if new.id == "mark":
        before, after = _marks(old), _marks(new)
        for name in (name for name in after if before.get(name, after[name]) != after[name]):
            yield became("value" if len(after) == 1 else name, before[name], after[name])
    elif new.id in _HIDING:
        if old.owner != new.owner:
            state = _HIDING[new.id]
            yield (
                "changed hands"
                if old.owner and new.owner
                else f"{'now' if new.owner else 'no longer'} {state}"
            )
    elif new.id in ("emb", "emb2"):
        if (was := _level(old)) != (now := _level(new)) and not (new.id == "emb2" and new.flag("follow")):
            yield f"{was} -> {now}"
    elif new.id == "rotate":
        if (was := _facing(old)) != (now := _facing(new)):
            yield f"{was} -> {now}"
    elif new.id == "markmoved":
        if (old.state == "true") != (new.state == "true"):
            yield "now marked" if new.state == "true" else "no longer marked"
    elif new.id in _SHOWN_STATES and (old.state.strip("~,") or new.state.strip("~,")):
        yield became(_SHOWN_STATES[new.id], old.state, new.state)


def _level(layer: Trait) -> str:
    level = integer(layer.state.partition(";")[0], -1)
    always = layer.id == "emb2" and layer.get("version") == "1" and layer.flag("always_active")
    return f"level {abs(level)}" if level > 0 or always else "off"


def _facing(rotator: Trait) -> str:
    if rotator.get("facings") != "1":
        return f"facing {integer(rotator.state) + 1}"
    try:
        return f"{-float(rotator.state) % 360:.0f} degrees"
    except ValueError:
        return "0 degrees"
