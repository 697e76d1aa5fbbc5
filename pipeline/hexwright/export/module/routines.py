"""Small programs made of buttons that nobody sees. Each step is a named key, which others press.

They belong to the module and not to a piece, so they cost a saved game little, and older saves have them.
All that one step sets off is one entry of the log, and so one Undo.
"""

from collections import Counter
from collections.abc import Iterable

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import XmlValue, add
from hexwright.export.module.toolbar import add_property
from hexwright.export.module.translation.code import TRUE, pick, publish, publish_filter, read_integer
from hexwright.export.module.translation.counting import Tally
from hexwright.export.module.translation.sweeps import SWEPT_TO
from hexwright.modules.diff.workings import AID_MARK
from hexwright.modules.piece_commands import name_signal
from hexwright.vassal.sequence import encode


class Routines:
    """Adds the steps of one aid, and gives the key of each. Code is as `translation.code` writes it."""

    def __init__(self, builder: ModuleBuilder, title: str) -> None:
        """`title` begins the name of each step, and of the folder that holds them in VASSAL's editor."""
        self.builder = builder
        self._title = builder.name_window(title)
        self._folder: Element | None = None
        self._properties: dict[str, Element] = {}
        self._steps: dict[str, str] = {}  # by all that each does, so that none is added twice
        self._uses: Counter[str] = Counter()

    def declare(self, property: str, start: str = "") -> Element:
        """Add a global property, unless it is there."""
        if property not in self._properties:
            found = self.builder.root.find(f"*/*[@name='{property}'][@initialValue]")
            if found is None:
                found = add_property(self.builder, property, start)
                found.set("description", AID_MARK)
            self._properties[property] = found
        return self._properties[property]

    def assign(self, property: str, code: str) -> str:
        """A step that sets a global property. The engine evaluates the result too, so it may hold no $."""
        return self._change(property, "P", self._write(code))

    def make_tally(self, tally: Tally) -> list[str]:
        """The steps that set a tally's property."""
        property, code, sweep = tally
        if sweep is None:
            return [self.assign(property, code)]
        one_round = [
            self.assign(property, f"{read_integer(property)} + {code}"),
            self.assign(SWEPT_TO, f"{read_integer(SWEPT_TO)} + {sweep.stride}"),
        ]
        return [
            self.assign(property, "0"),
            self.assign(SWEPT_TO, sweep.start),
            self.repeat("count in some hexes", one_round, sweep.rounds),
        ]

    def ask_among(self, property: str, question: str, choices: Iterable[str]) -> str:
        """A step that has the player choose a property's value. Cancelling leaves it as it is."""
        return self._change(property, "E", question, encode(choices, ","))

    def ask_for(self, property: str, question: str) -> str:
        """A step that has the player type a property's value. Cancelling leaves it as it is."""
        return self._change(property, "R", question)

    def say(self, code: str) -> str:
        """A step that writes a line in the chat, unless that is empty."""
        return self._add_action("report", doReport=True, reportFormat=self._write(code), doHotkey=False)

    def run(self, what: str, steps: Iterable[str], only_if: str = TRUE) -> str:
        """A step that takes others in order."""
        if only_if != TRUE:
            return self.repeat(what, steps, times=pick(only_if, "1", "0"))
        return self._add_action(what, doReport=False, doHotkey=True, hotkeys=list(steps))

    def repeat(self, what: str, steps: Iterable[str], times: str) -> str:
        """A step that takes others so many times. `times` is worked out once, at the start."""
        return self._add_action(
            what, doReport=False, doHotkey=True, hotkeys=list(steps), doLoop=True, loopType="counted",
            loopCount=self._write(times),
        )  # fmt: skip

    def loop(self, what: str, steps: Iterable[str], **how: XmlValue) -> str:
        """A step that takes others again and again. `how` has the engine's own settings for the loop."""
        return self._add_action(what, doReport=False, doHotkey=True, hotkeys=list(steps), doLoop=True, **how)

    def send_to_any(self, what: str, key: str, only_if: str) -> str:
        """A step that gives a key to pieces. Each is tested only once those before it have acted."""
        return self._add_step(
            self._find_folder(), "GlobalKeyCommand", what, ("name", "buttonHotkey"), buttonText="",
            hotkey=key, filter=f"{{{publish_filter(self.builder, only_if)}}}", deckCount=0, reportFormat="",
        )  # fmt: skip

    def send(
        self, what: str, key: str, having: tuple[str, str], only_if: str = TRUE, **more: XmlValue
    ) -> str:
        """A step that gives a key to pieces. `having` is a property and its value, which is quick to test."""
        target = ["MODULE", "false", "MAP", "", "", "", "", "0", "0", "", "true", *having, "EQUALS", "", ""]
        return self._add_step(
            self._find_folder(), "GlobalKeyCommand", what, ("name", "buttonHotkey"), buttonText="",
            hotkey=key, target=encode(target, "|"), filter="" if only_if == TRUE else self._write(only_if),
            deckCount=0, reportFormat="", **more,
        )  # fmt: skip

    def answer(self, what: str, key: str, steps: Iterable[str]) -> None:
        """Have a key that is not a step's own, such as one that a piece presses, set these off."""
        self._add_button(f"{self._title} - {what}", "", "", steps, key)

    def offer(self, text: str, tooltip: str, steps: Iterable[str], hotkey: str = "") -> str:
        """Add a button that players see, for a menu to take over, and give its text."""
        self._add_button(text, text, tooltip, steps, hotkey)
        return text

    def _add_button(self, name: str, text: str, tooltip: str, steps: Iterable[str], hotkey: str) -> None:
        add(
            self._find_folder(), "DoActionButton", name=name, text=text, tooltip=tooltip, icon="",
            hotkey=hotkey, doReport=False, doSound=False, doHotkey=True, hotkeys=list(steps),
        )  # fmt: skip

    def _write(self, code: str) -> str:
        return f"{{{publish(self.builder, code)}}}"

    def _find_folder(self) -> Element:
        if self._folder is None:
            self._folder = add(self.builder.root, "folder.ModuleSubFolder", name=self._title, desc=AID_MARK)
        return self._folder

    def _change(self, property: str, *how: str) -> str:
        return self._add_step(
            self.declare(property), "properties.ChangePropertyButton", f"set {property}", ("desc", "hotkey"),
            text="", reportFormat="", propChanger=encode(how, ","),
        )  # fmt: skip

    def _add_action(self, what: str, **settings: XmlValue) -> str:
        return self._add_step(
            self._find_folder(),
            "DoActionButton",
            what,
            ("name", "hotkey"),
            text="",
            doSound=False,
            **settings,
        )

    def _add_step(
        self, parent: Element, tag: str, what: str, attributes: tuple[str, str], /, **settings: XmlValue
    ) -> str:
        """`attributes` are those that hold the step's name and its key."""
        identity = repr((what, settings))
        if identity not in self._steps:
            self._uses[what] += 1
            name = f"{self._title} - {what}" + (f" {self._uses[what]}" if self._uses[what] > 1 else "")
            self._steps[identity] = key = name_signal(name)
            add(
                parent,
                tag,
                **dict(zip(attributes, (name, key), strict=True)),
                tooltip="",
                icon="",
                **settings,
            )
        return self._steps[identity]
