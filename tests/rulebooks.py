"""Sample rulebooks, and writers that save a text in each format."""

import html
import io
import re
import textwrap
import zipfile

from hexwright.checks.documents import check_documents
from hexwright.documents import read_document
from support import DATA

BOOKS = DATA / "documents"
RULES = (BOOKS / "salt-road.txt").read_text(encoding="utf-8")
ERRATA = (BOOKS / "salt-road-errata.md").read_text(encoding="utf-8")

_HEADING = re.compile(r"\[?[0-9]+(\.[0-9]+)+\]? [^.:]{1,40}:?")
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(folder, content, name="rules.txt", findings=None):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_document(path, name, [] if findings is None else findings)


def findings(folder, content, name="rules.txt"):
    return check_documents([read(folder, content, name)]).findings


def loud(found):
    return [finding for finding in found if finding.severity != "note"]


def edited(old, new, text=RULES):
    assert text.count(old) == 1
    return text.replace(old, new)


def filler(length):
    """Words in lower case, with no sentence's end, of exactly this many characters."""
    return ("guns fire " * length)[: length - 1] + "x"


def rules_numbered(*numbers):
    """A short rule for each number, no two of them alike."""
    return "".join(f"{number} It costs {cost} here.\n" for cost, number in enumerate(numbers))


def as_wrapped(text, width=58):
    """As a PDF's text is copied out: hard wraps, a running head and page numbers, and no page breaks."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, width)]
    pages = [lines[at : at + 24] for at in range(0, len(lines), 24)]
    return "".join("\n".join([*page, "© Dune Press", str(n), ""]) for n, page in enumerate(pages, 1))


def as_markdown(text):
    lines = (f"## {line}" if _HEADING.fullmatch(line) else line for line in text.splitlines())
    return "\n\n".join(re.sub("^([QA]:)", r"**\1**", line) for line in lines)


def as_html(text):
    page = []
    for line in map(html.escape, text.splitlines()):
        if line.startswith("- "):
            page.append(f"<ul><li>{line[2:]}</ul>")
        else:
            page.append(
                f"<h2>{line}</h2>"
                if _HEADING.fullmatch(line)
                else f"<p>{textwrap.fill(line, 70, break_on_hyphens=False)}</p>"
            )
    return "<!DOCTYPE html><title>Rules</title><style>p { margin: 0 }</style>\n" + "\n".join(page)


def word_paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{html.escape(text)}</w:t></w:r></w:p>"


def word_file(body, numbering=""):
    styles = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {_WORD}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/styles.xml", f"<w:styles {_WORD}>{styles}</w:styles>")
        archive.writestr("word/numbering.xml", f"<w:numbering {_WORD}>{numbering}</w:numbering>")
    return data.getvalue()


def as_docx(text):
    heading = '<w:pStyle w:val="Titre1"/>'
    return word_file(
        "".join(word_paragraph(t, heading * bool(_HEADING.fullmatch(t))) for t in text.splitlines())
    )


def as_pdf(text, across=False, rows=22):
    """Two columns, a running head and page numbers. `across` draws both columns a line at a time."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 50)]
    pages = []
    for number, start in enumerate(range(0, len(lines), 2 * rows), 1):
        body = enumerate(lines[start : start + 2 * rows])
        placed = [(40 + 280 * (at // rows), 720 - 12 * (at % rows), line) for at, line in body]
        if across:
            placed.sort(key=lambda place: -place[1])
        pages.append([*placed, (40, 760, "Dune Press Living Rules"), (300, 30, f"- {number} -")])
    return pdf_file(pages)


def pdf_file(pages):
    """Each page is a list of (x, y, text)."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        stream = "".join(
            f"BT/F 10 Tf {x} {y} Td<{t.encode('cp1252', 'replace').hex()}>Tj ET\n" for x, y, t in page
        )
        contents = f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{contents}>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}endstream")
    file, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 {size}\n{table}{trailer}".encode()


FORMATS = {
    "plain.txt": str,
    "wrapped.txt": as_wrapped,
    "rules.md": as_markdown,
    "rules.html": as_html,
    "rules.docx": as_docx,
    "columns.pdf": as_pdf,
    "across.pdf": lambda text: as_pdf(text, across=True),
}
