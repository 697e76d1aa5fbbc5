"""Traits that cannot do what they say."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import severity_if_unused, skip_without_base
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.modules.trait_fields import read_layer_level
from hexwright.vassal.components import PRIVATE_WINDOWS, Component
from hexwright.vassal.keys import describe_key
from hexwright.vassal.pieces import Piece
from hexwright.vassal.sequence import decode, decode_list, parse_integer
from hexwright.vassal.traits import Trait

# The traits that change how a piece looks, each with the field by which a maker knows it.
_VISIBLE_TRAITS = {"emb2": "name", "rotate": "name", "label": "description"}
_USE_IMAGE_STYLE = "G"
# What makers call the side of a piece that no player is to handle.
_NO_SIDE = ("nobody", "no one", "noone", "no-one", "none", "locked")


@check("layer-level", "warning", Input.MODULE, on=ModuleParts)
def layer_level(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Layer starts on a level that it lacks, or has keys that its version ignores.

    VASSAL shows the last level instead. A Layer whose version field is 0 reads only one-letter keys.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
      -   Layer: name = Step, images = full.png, reduced.png, starts on level = 3
      +   Layer: name = Step, images = full.png, reduced.png, starts on level = 2
        images/full.png
        images/reduced.png
    """
    causes = Causes(found)
    for component, layer in parts.find_traits("emb2"):
        name = layer.get("name")
        level, count = abs(parse_integer(read_layer_level(layer))), len(layer.items("images"))
        if 0 < count < level:
            causes.add(
                "the layer '{layer}' starts on level {level} of {count}",
                component,
                layer=name,
                level=level,
                count=count,
            )
        if _has_ignored_keys(layer):
            causes.add("the layer '{layer}' is of version 0, so its keys are ignored", component, layer=name)
    yield from causes.make_findings()


def _has_ignored_keys(layer: Trait) -> bool:
    """Whether it has a key other than the one that the engine will make from its letters."""
    if parse_integer(layer.get("version")) != 0:
        return False
    for field in ("activate_key", "up_key", "down_key"):
        written = layer.get(field)
        if written and describe_key(written) != describe_key(layer.canonical().get(field)):
            return True
    return False


@check("mask-style", "error", Input.MODULE, on=ModuleParts)
def mask_style(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Mask trait has no display style, or the style "Use Image" without an image.

    VASSAL fails when it builds or draws the piece. Choose a style in the trait.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
      -   Mask: key = Ctrl+M, style = Use Image
      +   Mask: key = Ctrl+M, style = Inset
    """
    causes = Causes(found)
    for component, mask in parts.find_traits("obs"):
        severity = severity_if_unused(parts, component)
        if not mask.get("style"):
            causes.add("a Mask trait has no display style", component, severity=severity)
        elif mask.get("style") == _USE_IMAGE_STYLE:
            # The image's name would follow the letter.
            causes.add("a Mask trait has no image for its owner's view", component, severity=severity)
    yield from causes.make_findings()


@check("outside-mask", "note", Input.MODULE, on=ModuleParts)
def outside_mask(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A trait lies outside a Mask, so the opponent sees it on a masked piece.

    A Mask hides only the traits above it in the editor's list. That is right for a status that is public;
    for steps or strength, move the trait above the Mask.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
      +   Can Rotate: name = Steps, facings = 4
          Mask: key = Ctrl+M
      -   Can Rotate: name = Steps, facings = 4
    """
    causes = Causes(found)
    for piece, components in parts.like_pieces:
        for trait in _list_traits_outside_mask(piece):
            if trait.id not in _VISIBLE_TRAITS or trait.kind is None:
                continue
            # Its maker has thought about when it shows. VASSAL heeds that only in a layer that follows.
            if trait.id == "emb2" and trait.get("only_if") and trait.get("follow") == "true":
                continue
            # It has no text, and no player can give it one.
            if trait.id == "label" and not trait.state and not trait.get("key"):
                continue
            title = trait.kind.title
            if name := trait.get(_VISIBLE_TRAITS[trait.id]):
                causes.add("{trait} '{name}' shows on masked pieces", components, trait=title, name=name)
            else:
                causes.add("a {trait} trait shows on masked pieces", components, trait=title)
    yield from causes.make_findings()


def _list_traits_outside_mask(piece: Piece) -> tuple[Trait, ...]:
    """The traits that the outermost Mask does not hide; none if the piece has no Mask."""
    for i, trait in enumerate(piece.traits):
        if trait.id == "obs":
            return piece.traits[:i]
    return ()


@check("side-not-in-roster", "warning", Input.MODULE, on=ModuleParts)
def side_not_in_roster(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A trait or private window is reserved for a side that nobody can take.

    The name must match one of the module's sides exactly. Where none of the listed sides does, nobody can
    use the piece or window; where another does, this is only a note. So it is for a side such as
    "Nobody", by which makers lock a piece.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        [Definition of Player Sides]: sides = Allied, German
        Guards [Single Piece]
      -   Restricted Access: sides = Allies
      +   Restricted Access: sides = Allied
    """
    skip_without_base(parts)
    roster = parts.module.sides
    takeable = {*roster, "<observer>"}
    causes = Causes(found)
    for component, sides in _find_side_lists(parts):
        severity: Severity | None = None if takeable.isdisjoint(sides) else "note"
        for side in sides:
            if side and side not in takeable:
                hint = suggest(side, roster)
                excuse = "it is meant to lock all players out" if side.casefold() in _NO_SIDE else None
                causes.add(
                    "there is no side '{side}'",
                    component,
                    hint=hint,
                    severity=severity,
                    excuse=excuse,
                    side=side,
                )
    yield from causes.make_findings()


def _find_side_lists(parts: ModuleParts) -> Iterator[tuple[Component, list[str]]]:
    """The sides for which each trait and private window is reserved."""
    for component, trait in parts.find_traits("restrict"):
        yield component, trait.items("sides")
    for component, trait in parts.find_traits("obs", "hide"):
        if trait.get("access").startswith("sides:"):
            _access, *sides = decode(trait.get("access"), ":")
            yield component, sides
    for window in parts.find_components(*PRIVATE_WINDOWS):
        yield window, decode_list(window.get("side"))


@check("undefined-layer", "note", Input.MODULE, on=ModuleParts)
def undefined_layer(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A piece names a Game Piece Layer that no map lists.

    VASSAL draws it above all the listed layers, and it does not stack with their pieces. That is sometimes
    meant, and sometimes a misspelling.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          [Game Piece Layers]: property = Layer, layer order = Forts, Units
        Guards [Single Piece]
      -   Marker: Layer = Unit
      +   Marker: Layer = Units
    """
    skip_without_base(parts)
    layers_by_property: dict[str, list[str]] = defaultdict(list)
    for collection in parts.module.all("LayeredPieceCollection"):
        layers_by_property[collection.get("property")] += decode_list(collection.get("layerOrder"))
    causes = Causes(found)
    for component, marker in parts.find_traits("mark"):
        for name, value in zip(marker.items("names"), decode_list(marker.state), strict=False):
            layers = layers_by_property.get(name)
            if value and layers is not None and value not in layers:
                causes.add(
                    "{property} is '{layer}', which no map lists as a layer",
                    component,
                    hint=suggest(value, dict.fromkeys(layers)),
                    property=name,
                    layer=value,
                )
    yield from causes.make_findings()


@check("undefined-shader", "warning", Input.MODULE, on=ModuleParts)
def undefined_shader(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An Area Of Effect trait names a Map Shading that no map has.

    The area is never drawn.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Command Range [Map Shading]
        Corps HQ [Single Piece]
      -   Area Of Effect: radius = 3, shader = Command
      +   Area Of Effect: radius = 3, shader = Command Range
    """
    skip_without_base(parts)
    known = [component.name for component in parts.module.everything if component.kind.endswith("Shader")]
    causes = Causes(found)
    for component, trait in parts.find_traits("AreaOfEffect"):
        name = trait.get("shader")
        if name and name not in known:
            causes.add(
                "there is no Map Shading '{shader}'", component, hint=suggest(name, known), shader=name
            )
    yield from causes.make_findings()
