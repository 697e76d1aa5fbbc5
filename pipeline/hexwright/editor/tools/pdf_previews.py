"""Small pictures of a dropped PDF's pages, so that the user can choose one."""

import base64
import io

from hexwright.editor.actions import query
from hexwright.editor.dropped import DroppedFile
from hexwright.editor.workspace import Workspace
from hexwright.findings import Source
from hexwright.formats.pdf_pages import PdfPageChoice, draw_page, open_pdf
from hexwright.limits import FILE_BYTES

_PREVIEW_DPI, _PREVIEW_SIDE = 24, 180
# Later pages are offered by their numbers alone, and those past the second limit not at all.
_MOST_PREVIEWS, _MOST_PAGES = 64, 1000


@query("pdf-pages")
def preview_pages(workspace: Workspace, request: DroppedFile) -> list[str | None]:
    """For each page, an address that holds its picture, or None."""
    at = Source(request.name)
    FILE_BYTES.enforce(len(request.content), at)
    with open_pdf(request.content, at) as document:
        pages = min(len(document), _MOST_PAGES)
    previews: list[str | None] = [None] * pages
    for index in range(min(pages, _MOST_PREVIEWS)):
        image = draw_page(request.content, PdfPageChoice(index + 1, _PREVIEW_DPI), at)
        image.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
        out = io.BytesIO()
        image.save(out, "JPEG")
        previews[index] = f"data:image/jpeg;base64,{base64.b64encode(out.getvalue()).decode()}"
    return previews
