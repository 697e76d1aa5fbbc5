"""game.yaml's waivers, baseline and severities into a Policy."""

from functools import partial

from hexwright.formats.baseline import read_baseline
from hexwright.formats.source_files import SourceFiles
from hexwright.model.game_spec import GameSpec
from hexwright.model.policy import Policy, Waiver


def resolve_policy(sources: SourceFiles, spec: GameSpec) -> Policy:
    waivers = tuple(
        Waiver(waiver.check, waiver.reason, waiver.file, waiver.match, waiver.fingerprint, waiver.at("check"))
        for waiver in spec.waivers
    )
    checks_named = [(waiver.check, waiver.at) for waiver in waivers]
    checks_named += [(check_id, spec.at_key("severity", check_id)) for check_id in spec.severity]
    return Policy(waivers, _read_baseline(sources, spec), spec.severity, tuple(checks_named))


def _read_baseline(sources: SourceFiles, spec: GameSpec) -> frozenset[str] | None:
    """The fingerprints in the game's baseline. One that cannot be read is reported, and holds none.

    A baseline lists the findings that have been accepted. None if the game names no baseline.
    """
    if not spec.baseline:
        return None
    name = sources.locate(spec.baseline, spec.at("baseline"))
    if name is None:
        return frozenset()
    return sources.read(name, partial(read_baseline, name=name)) or frozenset()
