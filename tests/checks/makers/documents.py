from PIL import Image

from rulebooks import as_pdf


def scanned_page(path, lines):
    Image.new("L", (60, 80), 200).save(path, "PDF")


def page_of_text(path, lines):
    path.write_bytes(as_pdf("\n".join(lines)))


FORMS = {"a scan of a page": scanned_page, "a page of text": page_of_text}
