"""Cut the bundled font of symbols from DejaVu Sans Bold 2.37. It needs fontTools.

python tools/make_symbol_font.py DejaVuSans-Bold.ttf
"""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-not-found]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found]

OUT = Path(__file__).parent.parent / "pipeline" / "hexwright" / "art" / "fonts" / "HexwrightSymbols.ttf"
# Fractions and Roman numerals, arrows, some mathematics, circled numbers, shapes, weather, weapons, suits,
# chessmen, dice, ticks, crosses and stars.
RANGES = """
    2023 203B 2042 2150-217F 2190-21FF 2200-222B 2248 2260-2265 2295-22A1 22C4-22C6 2302 2460-2469 25A0-25FF
    2600-2623 262A-262E 2639-2642 2654-2671 2680-2685 2690-269C 26A0-26A1 26AA-26AC 2701-2709 2713-274B
    2756 2764 2776-2794 279C-27A4 27F2-27F7 2B00-2B1A 2B1F-2B24
"""
# The licence asks that a changed font have another name.
NAMES = {
    1: "Hexwright Symbols",
    2: "Bold",
    3: "Hexwright Symbols",
    4: "Hexwright Symbols",
    6: "HexwrightSymbols",
}
COPYRIGHT_NAME = 0


def make_font(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(
        hinting=False, layout_features=[], notdef_outline=True, name_IDs=[COPYRIGHT_NAME, *NAMES]
    )
    options.drop_tables += ["FFTM", "MATH", "GPOS", "GSUB", "GDEF", "kern"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(RANGES))
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in NAMES:
            record.string = NAMES[record.nameID]
    font.save(OUT)


if __name__ == "__main__":
    make_font(sys.argv[1])
