"""The pack's records for layers: what each changes, and the rules and set-ups with some of them on."""

from collections import Counter
from collections.abc import Sequence

from pydantic_core import to_json

from hexwright.export.pack.records import Record, keep_if_any
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.rules import RuleLayer, Rules


def make_layer_record(name: str, layer: RuleLayer, rules: Rules) -> Record:
    assert isinstance(layer.origin, LayerSpec)
    spellings = {other.casefold(): other for other in rules.layers}
    return {
        "name": name,
        "cite": layer.cite,
        "text": layer.text,
        "kind": layer.kind,
        "date": layer.date.isoformat() if layer.date else None,
        "applies_to": layer.applies_to,
        "on": name in rules.options,
        "needs": [spellings.get(other.casefold(), other) for other in layer.origin.needs],
        "excludes": [spellings.get(other.casefold(), other) for other in layer.origin.excludes],
        "changes": list_changed_parts(layer),
        "patches": list(map(_make_patch_record, layer.origin.patches)),
    }


def list_changed_parts(layer: RuleLayer) -> list[str]:
    """Those of rules, units, setup and game that a layer patches."""
    parts = []
    for top_key, *_ in (patch.path for patch in layer.patches):
        if top_key in RULE_KEYS:
            parts.append("rules")
        else:
            parts.append(top_key if top_key in ("units", "setup") else "game")
    return list(dict.fromkeys(parts))


def _make_patch_record(patch: PatchSpec) -> Record:
    [op] = [op for op in ("add", "remove", "replace") if getattr(patch, op)]
    return {"op": op, "path": patch.path, "old": patch.old, "new": patch.new, "scenarios": patch.scenarios}


def make_rules_difference(usual: Record, other: Record) -> Record:
    """The entries of an edition that differ from the usual one's, and the names of those that it lacks."""
    changed: Record = {}
    removed: Record = {}
    for kind, entries in other.items():
        if not isinstance(entries, list):
            changed[kind] = entries
            continue
        changed[kind] = [entry for entry in entries if entry not in usual[kind]]
        names = {entry["name"] for entry in entries}
        removed |= keep_if_any(kind, [entry["name"] for entry in usual[kind] if entry["name"] not in names])
    return {**changed, "removed": removed}


def make_setup_difference(usual: Sequence[Record], other: Sequence[Record]) -> Record:
    """The places of the usual placements that another set-up lacks, and those that it has besides."""
    unmatched = Counter(map(to_json, other))
    removed = []
    for place, record in enumerate(usual):
        if unmatched[to_json(record)]:
            unmatched[to_json(record)] -= 1
        else:
            removed.append(place)
    by_json = {to_json(record): record for record in other}
    return {"removed": removed, "added": [by_json[json] for json in unmatched.elements()]}
