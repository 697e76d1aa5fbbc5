"""Word's styles, each of which may be based on another."""

from hexwright.documents.formats.docx_xml import find_setting, get_attribute, get_tag, index_children
from hexwright.formats.xml import Element

SWITCHED_ON = ("", "1", "true", "on")
# Styles may be based on each other in a circle.
_MOST_STYLES = 11


class WordStyles:
    def __init__(self, styles: Element) -> None:
        self._styles = index_children(styles, "style", "styleId")

    def list_lineage(self, style_id: str | None) -> list[Element]:
        """The style, then the one that that is based on, and so on."""
        styles: list[Element] = []
        while style_id in self._styles and len(styles) < _MOST_STYLES:
            style = self._styles[style_id]
            styles.append(style)
            style_id = find_setting(style, "basedOn")
        return styles

    def list_holders(self, run: Element) -> list[Element]:
        """The run and the styles that give it its look, the nearest first."""
        holders = [run, *self.list_lineage(find_setting(run, "rPr/rStyle"))]
        if (paragraph := next(run.iterancestors("{*}p"), None)) is not None:
            holders += self.list_lineage(find_setting(paragraph, "pPr/pStyle"))
        return holders

    def list_switched_on(self, run: Element) -> set[str]:
        """The switches, such as `b` or `strike`, that a run has by itself, its style or its paragraph's."""
        settings: dict[str, str] = {}
        for holder in self.list_holders(run):
            for setting in holder.iterfind("{*}rPr/*"):
                settings.setdefault(get_tag(setting), get_attribute(setting, "val"))
        return {name for name, value in settings.items() if value in SWITCHED_ON}
