"""The check that any format's reader may raise."""

from hexwright.findings.checks import Input, check


@check("no-text", "error", Input.DOCUMENT, waivable=False)
def no_text() -> None:
    """A document, or some of its pages, holds no text to read.

    A scanned PDF is a picture of each page. Run it through text recognition (OCRmyPDF is free), or ask the
    publisher for the original. Where only some pages are pictures, it is a note, and the rest is read.

    Example:
        $ hexwright check rules.pdf
      - == rules.pdf (a scan of a page)
      + == rules.pdf (a page of text)
        1.0 Movement
        A unit may move three hexes.
    """
