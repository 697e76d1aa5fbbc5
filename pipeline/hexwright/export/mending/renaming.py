"""Renaming a thing in a module, an extension or a save."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from hexwright.checks.modules.image_names import IMAGE_SUFFIXES
from hexwright.checks.modules.save_subject import list_examples
from hexwright.export.mending.draft import Account, ModuleDraft, has_log_steps
from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.findings.wording import count_things
from hexwright.modules.index import ModuleParts
from hexwright.modules.renaming.references import ReferenceRenamer
from hexwright.modules.renaming.saves import rename_in_save
from hexwright.modules.renaming.texts import (
    DECK,
    HOLDERS,
    IMAGE,
    LOCATION,
    MAP,
    PROPERTY,
    PROTOTYPE,
    ZONE,
    TextRenamer,
)
from hexwright.vassal.components import PROPERTY_KIND_ENDINGS
from hexwright.vassal.images import FOLDER
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import decode_list
from hexwright.vassal.text import is_computed

_COMPONENT_KINDS = {PROTOTYPE: "PrototypeDefinition", ZONE: "Zone", DECK: "DrawPile"}
# The field by which each of these traits defines a property.
_DEFINING_FIELDS = {
    "PROP": "name",
    "calcProp": "name",
    "label": "property",
    "locmsg": "name",
    "macro": "index",
}
# The engine would evaluate a name with these, or an expression could not hold it.
_UNUSABLE = re.compile(r"""[${}"\\\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]|&&|\|\||^['\s]|\s$""")
_UNUSABLE_BY_KIND = {IMAGE: re.compile(r"[:*?<>|']|^/|\.\."), PROPERTY: re.compile(r"[=<>!]")}
_PAGES = (".html", ".htm", ".css", ".svg")
# Files that may name a thing, in ways that cannot be followed.
_OPAQUE = (".class", ".bsh", ".properties", *_PAGES)


def rename_in_module(
    draft: ModuleDraft, extensions: Sequence[Module], kind: str, old: str, new: str, account: Account
) -> None:
    """Rename the thing and all that names it. Raises CallError if there is none, or the new name is taken."""
    module = draft.module
    known = _list_names(module, kind)
    old, new = _settle_names(kind, old, new, known)
    if old in known and new in known:
        raise CallError(f"there is a {kind} '{new}' already")
    renamer = _make_renamer(kind, old, new, module)
    if count := renamer.rename_in_module(module):
        account.tell("", module.build_file, f"changed {count_things(count, 'component')}")

    entries = _rename_in_setups(draft, renamer, account)
    entries |= _rename_in_files(module, kind, renamer.texts, account)
    if kind == IMAGE and (image := module.image_entry(old)) and image in module.archive:
        entries |= {FOLDER + new: entries.get(image) or module.archive[image], image: None}
        account.tell("", image, f"renamed it to '{new}'")
    if not account.done:
        hint = did_you_mean(old, known)
        raise CallError(f"there is no {kind} '{old}' here" + (f"; {hint}" if hint else ""))

    parts = ModuleParts(module)
    # A value can stand for a prototype only where some piece computes its prototype's name.
    if kind != PROTOTYPE or any(map(is_computed, parts.used_prototypes)):
        _tell_doubts(renamer.texts, account)
    if kind != PROTOTYPE:
        for tutorial in parts.find_components("Tutorial"):
            account.leave("", tutorial.path, "a tutorial is a log, whose steps cannot be changed")
    for extension in extensions:
        names_it = _make_renamer(kind, old, new, module).rename_in_module(extension)
        if names_it or (extension.setups and kind != PROTOTYPE):
            account.leave(
                "", extension.archive.name, "this extension may use the old name; rename it there too"
            )
    draft.commit(entries)


def _rename_in_setups(
    draft: ModuleDraft, renamer: ReferenceRenamer, account: Account
) -> dict[str, bytes | None]:
    """The new content of each set-up that changes, by its entry."""
    entries: dict[str, bytes | None] = {}
    for entry, save in draft.read_setups(account, ""):
        if has_log_steps(save):
            account.leave("", entry, "it is a log, whose steps cannot be changed")
        elif (renamed := rename_in_save(save, renamer, entry)) is not save:
            entries[entry] = renamed.to_bytes()
            account.tell("", entry, "changed the set-up")
    return entries


def rename_in_loose_save(
    save: Save, module: Module | None, kind: str, old: str, new: str, account: Account
) -> Save:
    if has_log_steps(save):
        raise CallError(
            "a log's steps cannot be changed; play it to its end, save the game, and rename in that"
        )
    old, new = _settle_names(kind, old, new, _list_names(module, kind) - {new} if module else ())
    renamer = _make_renamer(kind, old, new, module)
    renamed = rename_in_save(save, renamer, save.at.file)
    if renamed is not save:
        account.tell("", save.at.file, "changed the saved game")
    _tell_doubts(renamer.texts, account)
    return renamed


def _settle_names(kind: str, old: str, new: str, known: Collection[str]) -> tuple[str, str]:
    """The old name as the module spells it, and the new one in full. Raises CallError if that will not do."""
    if old not in known:
        wanted = old.casefold()
        stems = {name: name.rpartition(".")[0] if kind == IMAGE else name for name in known if name != new}
        match [name for name, stem in stems.items() if wanted in (name.casefold(), stem.casefold())]:
            case [spelling]:
                old = spelling
    if (
        kind == IMAGE
        and new
        and old.lower().endswith(IMAGE_SUFFIXES)
        and not new.lower().endswith(IMAGE_SUFFIXES)
    ):
        new += old[old.rindex(".") :]
    if kind == IMAGE and old in known and old.endswith(".svg") != new.endswith(".svg"):
        raise CallError("VASSAL knows an SVG image by its name, which must end in .svg, as no other may")
    if not old or not new or old == new:
        raise CallError("give the present name, and then a different one")
    unusable = _UNUSABLE.search(new) or (kind in _UNUSABLE_BY_KIND and _UNUSABLE_BY_KIND[kind].search(new))
    if unusable:
        raise CallError(f"the name of a {kind} cannot have {unusable.group()!r} there")
    if new == "null" or (kind == PROPERTY and not HOLDERS.keys().isdisjoint((old, new))):
        raise CallError(f"VASSAL has its own use for the name '{old if old in HOLDERS else new}'")
    return old, new


def _list_names(module: Module, kind: str) -> set[str]:
    """The names of the things of this kind that the module defines."""
    if kind == MAP:
        return {window.name for window in module.maps}
    if kind == IMAGE:
        names = {entry.removeprefix(FOLDER) for entry in module.files if entry.startswith(FOLDER)}
        return names | {image.name for image in module.all("GamePieceImage")}
    if kind != PROPERTY:
        return {component.name for component in module.all(_COMPONENT_KINDS[kind])}
    names = {each.name for each in module.everything if each.kind.endswith(PROPERTY_KIND_ENDINGS)}
    names |= {each.get("property") for each in module.everything if each.kind.endswith("TurnLevel")}
    for _, trait in ModuleParts(module).find_traits("mark", *_DEFINING_FIELDS, with_base=True):
        names.update(trait.items("names") if trait.id == "mark" else [trait.get(_DEFINING_FIELDS[trait.id])])
    return names - {""}


def _make_renamer(kind: str, old: str, new: str, module: Module | None) -> ReferenceRenamer:
    """The renamer of a thing, and of the names that the engine makes from its name."""
    names = {kind: {old: new}}
    if kind == IMAGE and old.endswith(".gif"):
        names[IMAGE][old.removesuffix(".gif")] = new
    if kind in (ZONE, DECK) and not (module and _is_other_location(module, kind, old, new)):
        names[LOCATION] = {old: new}
    if kind == DECK:
        counts = ["numPieces"]
        for deck in module.all("DrawPile") if module else ():
            counts += [count.partition(":")[0].strip() for count in decode_list(deck.get("countExpressions"))]
        names[PROPERTY] = {f"{old}_{count}": f"{new}_{count}" for count in counts}
    return ReferenceRenamer(TextRenamer(names))


def _is_other_location(module: Module, kind: str, old: str, new: str) -> bool:
    """Whether a location of the old name may be something other than the zone or deck that is renamed."""
    for place in module.all("Region", "Zone", "DrawPile"):
        if place.kind != _COMPONENT_KINDS[kind]:
            if place.name == old:
                return True
        elif place.name in (old, new) and "$name$" not in place.get("locationFormat", "$name$"):
            return True
    return False


def _rename_in_files(
    module: Module, kind: str, texts: TextRenamer, account: Account
) -> dict[str, bytes | None]:
    """The pages that show a renamed image. Any other file that has the old name is noted."""
    entries: dict[str, bytes | None] = {}
    for entry in module.archive:
        is_page = entry.lower().endswith(_PAGES)
        if not entry.lower().endswith(_OPAQUE) or (is_page and kind != IMAGE):
            continue
        # Bytes of any other encoding pass through unchanged.
        text = module.archive[entry].decode("utf-8", "surrogateescape")
        if is_page and (renamed := texts.rewrite_html(text)) != text:
            entries[entry] = renamed.encode("utf-8", "surrogateescape")
            account.tell("", entry, "changed the page")
            text = renamed
        if texts.is_mentioned(text):
            account.leave("", entry, "this file has the old name in it")
    return entries


def _tell_doubts(texts: TextRenamer, account: Account) -> None:
    places_by_text = defaultdict(list)
    for text, place in dict.fromkeys(texts.doubts):
        places_by_text[text].append(place)
    for text, (first, *others) in places_by_text.items():
        also = f" (and in {len(others):,} more: {list_examples(others)})" if others else ""
        account.leave("", first, f"this may mean the old name: {texts.shorten(text)}{also}")
