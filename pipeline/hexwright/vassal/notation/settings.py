"""Named fields in a mapping, with defaults left out. A trait is such a mapping, as are some of its parts."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hexwright.findings import Finding, FindingError
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.notation.forms import (
    TEXT,
    Form,
    FormReader,
    FormWriter,
    Schema,
    expect_mapping,
    fold,
    invalid_trait,
    locate,
)

# VASSAL's text for each thing that a trait holds, by our own name for it.
Slots = dict[str, str]


class Setting(NamedTuple):
    """A field of the readable syntax."""

    slot: str
    name: str
    form: Form = TEXT
    default: str = ""
    # Other slots, each with the default that this one takes if that slot is filled. The first counts. So a
    # maker who names a zone need not also say that the piece is sent to a zone.
    implied_by: Mapping[str, str] = {}

    def find_default(self, slots: Slots) -> str:
        for other, implied in self.implied_by.items():
            if slots[other] not in ("", "false"):
                return implied
        return self.default


def show_settings(settings: Sequence[Setting], slots: Slots, showing: FormWriter) -> dict[str, Plain]:
    """The fields that are not at their defaults."""
    shown = {}
    for setting in settings:
        raw, default = slots[setting.slot], setting.find_default(slots)
        if raw == default:
            continue
        value = setting.form.show(raw, showing)
        if value != setting.form.show(default, showing):
            shown[setting.name] = value
    return shown


def read_settings(settings: Sequence[Setting], written: Plain, owner: str, reading: FormReader) -> Slots:
    """Every slot, from what is written or else its default. Each mistake is reported and left out."""
    given = match_fields(written, [setting.name for setting in settings], owner, reading)
    slots = {setting.slot: setting.default for setting in settings}
    implied = []
    for setting in settings:
        value = given.get(setting.name)
        if value is None or (value == "" and not setting.form.may_be_empty):
            if setting.implied_by:
                implied.append(setting)
            continue
        try:
            slots[setting.slot] = setting.form.read(value, setting.name, reading)
        except FindingError as mistake:
            reading.report(mistake.finding)
    for setting in implied:
        slots[setting.slot] = setting.find_default(slots)
    return slots


def match_fields(written: Plain, known: Collection[str], owner: str, reading: FormReader) -> dict[str, Plain]:
    """What is written, by the proper spelling of each field. One that is not known is reported."""
    given = {}
    for key, value in expect_mapping(written, owner).items():
        name = key if key in known else fold(key).replace(" ", "_")
        if name in given:
            reading.report(invalid_trait("'{name}' is given twice", locate(key), name=name))
        elif name in known:
            given[name] = value
        else:
            reading.report(_describe_unknown_field(key, value, known, owner))
    return given


def make_settings_schema(settings: Sequence[Setting]) -> Schema:
    properties = {setting.name: setting.form.make_schema() for setting in settings}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _describe_unknown_field(key: str, value: Plain, known: Collection[str], owner: str) -> Finding:
    at, meant = locate(key), nearest(key, known)
    alike = [name for name in known if fold(key) in fold(name)]
    hint = did_you_mean(key, known if meant else alike or known) or "docs/traits.md lists its fields"
    if value == "" and not meant:
        hint = "put quotes round text that holds a comma inside { }"
    fix = offer_respelling(at, meant)
    return invalid_trait("{owner} has no field '{name}'", at, hint=hint, fix=fix, owner=owner, name=key)
