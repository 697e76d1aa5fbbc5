"""How a document looks: its bold and italic type and its pictures, which only the module's help needs.

The file is read once more for these alone, and its letters are matched to those of the Document's blocks. So
checking pays nothing for them, and no step that cuts or joins text has to carry them along."""

from hexwright.documents.looks.typeset import DocumentLook, TypesetText
from hexwright.formats.text import decode, read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.model.document import Document


def read_look(document: Document) -> DocumentLook:
    """The emphasis and the pictures of each block. Plain text has none."""
    if document.origin is None:
        return DocumentLook({}, {})
    path, encoding = document.origin
    suffix = path.suffix.lower()
    data = read_bytes(path, document.file, FILE_BYTES)
    typeset = TypesetText()
    if suffix == ".pdf":
        from hexwright.documents.looks.pdf import typeset_pdf

        typeset_pdf(data, path, typeset)
    elif suffix == ".docx":
        from hexwright.documents.looks.docx import typeset_docx

        typeset_docx(data, document.file, typeset)
    elif suffix in (".html", ".htm"):
        from hexwright.documents.formats.html import find_declared_encoding
        from hexwright.documents.looks.html import typeset_html

        typeset_html(decode(data, document.file, [], encoding or find_declared_encoding(data)), typeset)
    elif suffix in (".md", ".markdown"):
        from hexwright.documents.looks.html import typeset_markdown

        typeset_markdown(decode(data, document.file, [], encoding), typeset)
    return typeset.match(document.blocks)
