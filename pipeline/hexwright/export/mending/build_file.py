"""Mending the small slips of a build file, each of which has only one sensible cure."""

from collections.abc import Iterable

from lxml import etree

from hexwright.checks.modules.entries import FILE_ATTRIBUTES
from hexwright.checks.modules.image_names import find_named_images
from hexwright.checks.modules.structure import missing_encoder
from hexwright.export.mending.draft import Account, ModuleDraft
from hexwright.modules.index import ModuleParts
from hexwright.modules.renaming.references import ReferenceRenamer
from hexwright.modules.renaming.texts import IMAGE, TextRenamer
from hexwright.modules.rewriting import rewrite_slot
from hexwright.vassal.images import FOLDER, find_entry
from hexwright.vassal.module import Module
from hexwright.vassal.trait_text import write_type
from hexwright.vassal.traits import Trait


def rename_build_file(draft: ModuleDraft, account: Account) -> None:
    module = draft.module
    old, new = module.build_file, module.expected_build_file
    if module.metadata and not module.is_extension and old != new:
        draft.commit({old: None, new: module.build_xml()})
        account.tell("wrong-build-file", old, f"renamed it to '{new}'")


def add_encoder(draft: ModuleDraft, account: Account) -> None:
    module = draft.module
    if not any(list(find(ModuleParts(module), missing_encoder)) for _, find in missing_encoder.finders):
        return
    encoders = [child.element for child in module.root.children if child.kind == "BasicCommandEncoder"]
    encoder, *_ = *encoders, etree.Element("VASSAL.build.module.BasicCommandEncoder")
    module.root.element.insert(0, encoder)
    account.tell("missing-encoder", module.build_file, "put a BasicCommandEncoder before the first piece")
    draft.commit()


def remove_empty_parameters(draft: ModuleDraft, account: Account) -> None:
    """Take the last semicolon off each Prototype trait in which it destroys the prototype's $names$."""
    module = draft.module
    mended: dict[str, None] = {}

    def mend(trait: Trait) -> Trait:
        if trait.id != "prototype" or trait.fields[1:] != ("",):
            return trait
        name = trait.get("name")
        if name not in module.prototypes or "$" not in module.prototypes[name].slot_text():
            return trait
        mended[name] = None
        return Trait(write_type(trait.id, [name]), trait.state)

    parts = ModuleParts(module)
    for slot in parts.slots:
        if slot.component in parts.own:
            rewrite_slot(slot, mend)
    for name in mended:
        account.tell("prototype-substitution", name, "removed the semicolon after this prototype's name")
    draft.commit()


def respell_files(draft: ModuleDraft, account: Account) -> None:
    """Name each set-up, chart and help file in the letter case that the archive has it in."""
    module = draft.module
    for component in ModuleParts(module).find_components(*FILE_ATTRIBUTES):
        attribute = FILE_ATTRIBUTES[component.kind]
        for old, new in _match_case([component.get(attribute)], module, folder="").items():
            component.element.set(attribute, new)
            account.tell("missing-entry", component.path, f"'{old}' is now '{new}', as the file is spelt")
    draft.commit()


def respell_images(draft: ModuleDraft, account: Account) -> None:
    module = draft.module
    names = [use.name for use in find_named_images(ModuleParts(module), {}).uses]
    if renamer := plan_image_respelling(names, module, module.build_file, account):
        renamer.rename_in_module(module)
        draft.commit()


def plan_image_respelling(
    names: Iterable[str], module: Module, where: str, account: Account
) -> ReferenceRenamer | None:
    """What puts these images' names into the letter case of their files, or None if all are so."""
    spellings = _match_case(names, module, FOLDER)
    for old, new in spellings.items():
        account.tell("missing-image", where, f"'{old}' is now '{new}', as the image is spelt")
    return ReferenceRenamer(TextRenamer({IMAGE: spellings})) if spellings else None


def _match_case(names: Iterable[str], module: Module, folder: str) -> dict[str, str]:
    """The right spelling of each name that finds no file, but is just one file's in another case."""
    drawn = {component.name for component in module.all("GamePieceImage")}
    absent = [
        name for name in sorted(set(names) - drawn) if name and not find_entry(folder + name, module.files)
    ]
    entries: dict[str, list[str]] = {}
    for entry in module.files if absent else ():
        if entry.startswith(folder):
            entries.setdefault(entry.removeprefix(folder).casefold(), []).append(entry.removeprefix(folder))
    spellings = {}
    for name in absent:
        # The engine adds .gif to a name that it does not find.
        match entries.get(name.casefold()) or entries.get(f"{name}.gif".casefold()):
            case [spelling]:
                spellings[name] = spelling
    return spellings
