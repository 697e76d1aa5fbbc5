"""A counter sheet in the game's folder: its picture, and beside that a note of where it is cut."""

import functools
from typing import Annotated

from PIL import Image
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hexwright.editor.sources.draft import Draft
from hexwright.findings import Source
from hexwright.formats.editing import CannotEditError
from hexwright.formats.images import read_pixels
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_writer import Plain, write_yaml
from hexwright.limits import FILE_BYTES, YAML_BYTES

SHEETS, _IMAGES = "sheets", "images"
_ENDING = ".cuts.yaml"
_HEADING = (
    "# Where the editor cuts this counter sheet: left, top, right and bottom. The game does not read it.\n"
)

# No such name can lead out of its folder.
SheetName = Annotated[str, Field(pattern=r"^\w[-\w.]{0,199}$")]
CutName = Annotated[str, Field(pattern=r"^r[0-9]{2,5}-c[0-9]{2,5}$")]
_CutMeasure = Annotated[int, Field(ge=0, le=100_000)]
CutBox = tuple[_CutMeasure, _CutMeasure, _CutMeasure, _CutMeasure]


class SheetCuts(BaseModel):
    model_config = ConfigDict(defer_build=True)

    picture: SheetName
    back: SheetName | None = None  # the sheet whose cuts of the same names are the backs of these
    front: SheetName | None = None  # the sheet that this is the back of
    cuts: dict[CutName, CutBox] = {}


def list_counter_sheets(draft: Draft) -> list[str]:
    return sorted(path.name.removesuffix(_ENDING) for path in (draft.root / SHEETS).glob(f"*{_ENDING}"))


def is_free(draft: Draft, sheet: str) -> bool:
    """Whether a sheet of this name would replace no file, and take no image for one of its cuts."""
    return not any((draft.root / SHEETS).glob(f"{sheet}.*")) and not any(
        (draft.root / _IMAGES).glob(f"{sheet}-r[0-9]*")
    )


def name_image(sheet: str, cut: str) -> str:
    return f"{_IMAGES}/{sheet}-{cut}.png"


def read_cuts(draft: Draft, sheet: str) -> SheetCuts:
    name = f"{SHEETS}/{sheet}{_ENDING}"
    content = draft.read_own_file(name, YAML_BYTES).decode("utf-8-sig", "replace")
    try:
        return SheetCuts.model_validate(parse_yaml(content, name, []))
    except ValidationError:
        raise CannotEditError(f"{name} is damaged; delete it, and add the sheet again") from None


def write_cuts(draft: Draft, sheet: str, cuts: SheetCuts) -> None:
    head: dict[str, Plain] = cuts.model_dump(exclude={"cuts"}, exclude_none=True)
    boxes: dict[str, Plain] = {name: list(map(str, box)) for name, box in cuts.cuts.items()}
    draft.write_file(f"{SHEETS}/{sheet}{_ENDING}", (_HEADING + write_yaml(head | {"cuts": boxes})).encode())


def read_sheet_picture(draft: Draft, cuts: SheetCuts) -> bytes:
    return draft.read_own_file(f"{SHEETS}/{cuts.picture}", FILE_BYTES)


@functools.lru_cache(maxsize=2)
def decode_sheet(data: bytes) -> Image.Image:
    """The pixels. A front and its back are kept, since each pairing cuts them again."""
    return read_pixels(data, Source("the sheet"))
