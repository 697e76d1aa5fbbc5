"""Giving every piece an id (gpid) of its own."""

from collections.abc import Collection

from hexwright.export.mending.draft import Account, ModuleDraft
from hexwright.modules.index import ModuleParts
from hexwright.modules.rewriting import rewrite_slot, set_field
from hexwright.vassal.module import SLOTS
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

DUPLICATE, MISSING = "duplicate-gpid", "missing-gpid"


class _GpidGiver:
    """Is shown each gpid in turn, and gives a new one for one that is blank or was shown before."""

    def __init__(self, parts: ModuleParts, checks: Collection[str], account: Account) -> None:
        self._checks, self._account = checks, account
        root = parts.module.root
        self._prefix = f"{root.get('extensionId')}:" if root.get("extensionId") else ""
        holders = [(slot, slot.get("gpid")) for slot in parts.module.all(*SLOTS)]
        holders += [(at, trait.get("gpid")) for at, trait in parts.find_traits(*MARKERS, with_base=True)]
        self._seen = {gpid for holder, gpid in holders if holder not in parts.own}
        own = [gpid.removeprefix(self._prefix) for holder, gpid in holders if holder in parts.own]
        self.stated_next = parse_integer(root.get("nextPieceSlotId"), -1)
        self.next = max(self.stated_next, 0, *(parse_integer(gpid, -1) + 1 for gpid in own))
        self.former_gpids: dict[str, str] = {}
        self.place = ""

    def give(self, gpid: str) -> str:
        is_wanted = (gpid in self._seen and DUPLICATE in self._checks) if gpid else MISSING in self._checks
        if not is_wanted:
            self._seen.add(gpid)
            return gpid
        new = f"{self._prefix}{self.next}"
        self.next += 1
        self.former_gpids[new] = gpid
        if gpid:
            self._account.tell(DUPLICATE, self.place, f"its gpid is now {new}, as another piece has {gpid}")
        return new

    def give_to_marker(self, trait: Trait) -> Trait:
        if trait.id not in MARKERS or trait.kind is None:
            return trait
        gpid = self.give(trait.get("gpid"))
        return trait if gpid == trait.get("gpid") else set_field(trait, "gpid", gpid)


def renumber_pieces(draft: ModuleDraft, checks: Collection[str], account: Account) -> dict[str, str]:
    """Mend repeated or blank gpids, as `checks` asks, and give the former gpid for each new one.

    Of two pieces with one gpid the first keeps it, as in VASSAL's editor.
    """
    module = draft.module
    parts = ModuleParts(module)
    giver = _GpidGiver(parts, checks, account)
    for slot in module.slots:
        giver.place = slot.component.path
        if (gpid := giver.give(slot.gpid)) != slot.gpid:
            slot.component.element.set("gpid", gpid)
    for slot in parts.slots:
        if slot.component in parts.own:
            giver.place = slot.component.path
            # Refresh Counters does not look at the traits of markers.
            rewrite_slot(slot, giver.give_to_marker, with_markers=False)

    if blank := list(giver.former_gpids.values()).count(""):
        account.tell(MISSING, module.build_file, f"gave a gpid to each piece that had none ({blank:,})")
    is_too_low = MISSING in checks and 0 <= giver.stated_next < giver.next
    if is_too_low and not giver.former_gpids:
        account.tell(MISSING, module.build_file, f"raised nextPieceSlotId to {giver.next}")
    if is_too_low or giver.former_gpids:
        module.root.element.set("nextPieceSlotId", str(giver.next))
    draft.commit()
    return giver.former_gpids
