"""The counters of a draft: an image for each, and a table of them."""

import re
from pathlib import Path

from hexwright.art.font import load_font
from hexwright.export.drafting.draft import GameDraft
from hexwright.export.drafting.pictures import SeenPicture
from hexwright.files import encode_csv, make_file_name
from hexwright.scan.counters.backs import find_backs
from hexwright.scan.cut import CutCounters, crop_counters

_OF_BACKS = re.compile(r"(?<![a-z])(?:backs?|reverse|rear)(?![a-z])", re.IGNORECASE)
_OF_FRONTS = re.compile(r"(?<![a-z])fronts?(?![a-z])", re.IGNORECASE)


def add_counters(draft: GameDraft, pictures: list[SeenPicture], images: list[str], has_units: bool) -> None:
    """Cut each sheet. The counters are the game's units, unless it has a table of those.

    `images` are the files that are one counter each."""
    if images:
        draft.account += [f"{name}: the picture of one counter" for name in images]
        draft.questions.append(
            f"Which unit has {images[0]}, and each other small picture? Name them in its column `image`."
        )
    sheets = [picture for picture in pictures if picture.counters]
    if not sheets:
        return
    pairs = _pair_sheets(sheets)
    rows: list[list[str]] = []
    for front, back in pairs:
        stem = make_file_name(front.stem, "sheet")
        while f"proofs/{stem}.png" in draft.files:
            stem += "-2"
        rows += _cut(draft, stem, front, back)
    header = ["id", "image", "reduced_image"]
    width = 3 if any(back for _, _, back in rows) else 2
    table = draft.add_file("counters.csv", encode_csv(row[:width] for row in (header, *rows)))
    draft.add(("units",), table, is_held=has_units)

    if has_units:
        question = f"Which counter is which unit? Copy their images from {table} into the table of units."
    else:
        question = f"What is each counter? Give {table} the columns name, nation and factors."
    draft.questions.append(f"{question} The folder proofs shows the counters with their names.")
    if sum(back is None for _, back in pairs) > 1:
        draft.questions.append(
            "Is one sheet the back of another? If so, name them alike, with `back` in one, and draft again."
        )


def _pair_sheets(sheets: list[SeenPicture]) -> list[tuple[SeenPicture, SeenPicture | None]]:
    """Each front with its back. Only a sheet that says so, in its name or its print, is taken for a back."""
    backs: dict[str, SeenPicture] = {}
    for index, sheet in enumerate(sheets):
        if not _is_back(sheet):
            continue
        free = [other for other in sheets if not _is_back(other) and other.name not in backs]
        alike = [other for other in free if _fold_name(other) == _fold_name(sheet)]
        before = [other for other in free if index and other.name == sheets[index - 1].name]
        if fronts := alike or before:
            backs[fronts[0].name] = sheet
    paired = {back.name for back in backs.values()}
    return [(sheet, backs.get(sheet.name)) for sheet in sheets if sheet.name not in paired]


def _is_back(sheet: SeenPicture) -> bool:
    # What is printed on the counters, such as "Rear Guard", says nothing of the sheet.
    beside = [word.text for word in sheet.words if not _is_on_counter(sheet, word.x, word.y)]
    text = " ".join([sheet.stem, *beside])
    return bool(_OF_BACKS.search(text)) and not _OF_FRONTS.search(text)


def _is_on_counter(sheet: SeenPicture, x: float, y: float) -> bool:
    boxes = (counter.box for counter in sheet.counters)
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in boxes)


def _fold_name(sheet: SeenPicture) -> str:
    return make_file_name(_OF_FRONTS.sub("", _OF_BACKS.sub("", sheet.stem)))


def _cut(draft: GameDraft, stem: str, front: SeenPicture, back: SeenPicture | None) -> list[list[str]]:
    """Add the images and the proof, and give each counter's row."""
    assert front.image
    counters = CutCounters(crop_counters(front.image, front.counters))
    draft.account.append(f"{front.name}: a sheet of {len(front.counters)} counters")
    proof = Path(f"proofs/{stem}.png")
    if back and back.image:
        found = find_backs(list(front.counters), front.image.width, back.image)
        counters = counters.add_backs(crop_counters(back.image, found.counters))
        draft.account.append(f"{back.name}: the backs of {len(found.counters)} of them")
        if found.strays:
            draft.questions.append(
                f"Are the backs in {proof.as_posix()} right? {found.strays} on {back.name} have no front."
            )
    if doubtful := [counter.name for counter in front.counters if counter.is_doubtful]:
        draft.questions.append(
            f"Is {doubtful[0]} cut right in {proof.as_posix()}? If not, give `hexwright map cut` the layout."
        )
    for path, content in counters.encode_files(Path("images"), stem, proof, load_font).items():
        draft.files[path.as_posix()] = content
    rows = []
    for name in counters.fronts:
        back_image = f"{stem}-{name}-back.png" if name in counters.backs else ""
        rows.append([f"{stem}-{name}", f"{stem}-{name}.png", back_image])
    return rows
