"""The fonts that a game names."""

from functools import partial

from hexwright.formats.fonts import FontFile, read_font
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import GameSpec

_FONT_FOLDERS = ("", "fonts")


def resolve_fonts(sources: SourceFiles, spec: GameSpec) -> tuple[FontFile, ...]:
    """The fonts, in order. One that is missing or broken is reported, and left out."""
    fonts = []
    for number, written in enumerate(spec.font):
        name = sources.locate(written, spec.at("font", number), also_in=_FONT_FOLDERS)
        if name and (font := sources.read(name, partial(read_font, name=name))):
            fonts.append(font)
    return tuple(fonts)
