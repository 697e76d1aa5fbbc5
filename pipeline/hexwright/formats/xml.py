"""XML that cannot reach beyond its own bytes: no entity is expanded, and nothing is fetched."""

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import XML_NODES

Element = etree._Element

# As lxml spells them: the start of an SVG element's tag, and the attribute that holds a link.
SVG = "{http://www.w3.org/2000/svg}"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"


def drop_namespace(name: str | bytes) -> str:
    """The name of a tag or an attribute without its namespace."""
    _namespace, _, local_name = str(name).rpartition("}")
    return local_name


def parse_markup(
    data: bytes, *, keep_comments: bool = False, keep_cdata: bool = False, huge: bool = False
) -> Element:
    """The root element. Raises lxml's XMLSyntaxError, for the caller to put in its own words.

    `keep_comments` keeps processing instructions too. `huge` lifts libxml2's limits of 256 levels and of
    10 MB in one text, for a caller that has limits of its own.
    """
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=not keep_comments,
        remove_pis=not keep_comments,
        strip_cdata=not keep_cdata,
        huge_tree=huge,
    )
    return etree.fromstring(data, parser)


def parse_xml(data: bytes, name: str) -> Element:
    """The root element of a file of data. Raises FindingError if it is too large, broken or has entities."""
    elements = data.count(b"<") - data.count(b"</")
    attributes = data.count(b"=")
    XML_NODES.enforce(elements + attributes, Source(name))
    try:
        root = parse_markup(data)
    except etree.XMLSyntaxError as error:
        at = Source(name, error.lineno)
        raise FindingError(malformed_file("not valid XML: {reason}", at, reason=error.msg)) from None
    if _has_entities(root):
        raise FindingError(malformed_file("XML entities are not read", Source(name, 1)))
    return root


def find_attribute(element: Element, local_name: str) -> str:
    """The value of the attribute that has this name in any namespace, or "" if none has."""
    for name, value in element.items():
        if str(name).endswith("}" + local_name):
            return str(value)
    return ""


def _has_entities(root: Element) -> bool:
    """Whether the document declares an entity, or uses one beyond XML's own such as &amp;."""
    declarations = getattr(root.getroottree().docinfo, "internalDTD", None)
    if declarations is not None and declarations.entities():
        return True
    return next(root.iter(etree.Entity), None) is not None
