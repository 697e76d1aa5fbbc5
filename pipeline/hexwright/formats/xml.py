"""XML that cannot reach beyond its own bytes."""

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import XML_NODES

Element = etree._Element


def parse_xml(data: bytes, name: str) -> Element:
    """Entities are refused, and libxml2 itself refuses more than 256 levels of nesting."""
    XML_NODES.enforce(data.count(b"<") - data.count(b"</") + data.count(b"="), Source(name))
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise FindingError(
            malformed_file(f"not valid XML: {error.msg}", Source(name, error.lineno))
        ) from None
    declared = getattr(root.getroottree().docinfo, "internalDTD", None)
    if (declared is not None and declared.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise FindingError(malformed_file("XML entities are not read", Source(name, 1)))
    return root
