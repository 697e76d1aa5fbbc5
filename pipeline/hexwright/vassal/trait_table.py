"""Every trait of VASSAL 3.7: its name in the editor, its fields in order, and its first state.

A field is written `name:kind=default`. The default is what the engine assumes when the field is left off.
Kinds: `key`, `image` and `list`, with the lists `keys` and `images`; `menu`, the text of a command; `expr`,
which is evaluated; `commands`, a property's list of text, key and change; `target`, a pre-selection of
pieces; `int`, `float` and `bool`; and plain `text`. A field with no kind is text, unless its default is
true or false.
"""

from typing import NamedTuple


class Field(NamedTuple):
    name: str
    kind: str
    default: str


class TraitKind(NamedTuple):
    title: str
    fields: tuple[Field, ...]
    state: str  # of a new trait
    positions: dict[str, int]  # of the fields, by name
    blank_fields: tuple[str, ...]  # of a new trait, which has no keys and no menu texts


def _define(title: str, fields: str, state: str = "") -> TraitKind:
    parsed = tuple(map(_parse_field, fields.split(";")))
    positions = {field.name: i for i, field in enumerate(parsed)}
    blanks = tuple("" if field.kind in ("key", "menu") else field.default for field in parsed)
    return TraitKind(title, parsed, state, positions, blanks)


def _parse_field(written: str) -> Field:
    name_and_kind, _, default = written.strip().partition("=")
    name, _, kind = name_and_kind.partition(":")
    if not kind:
        kind = "bool" if default in ("true", "false") else "text"
    return Field(name, kind, default)


# Runs of fields that several traits share.
_TARGET = "target:target=COUNTER|false|MAP|||||0|0||false|||EQUALS||"
_RANGE = "restrict_range=false; range:int=1; fixed_range=true; range_property; deck_count:expr=-1"
_PROPERTY = "name; limits=false,0,100,false; commands:commands; description"
_MARKER = """text:menu; key:key; spec=null; marker_text=null; x:expr=0; y:expr=0; match=false; after_key:key;
    description; gpid; placement:int=0; above_only=false; copy_properties=false; parameters; version:int=0"""
_ROTATE = """random_key:key; random_text:menu; name; description; direct_key:key; direct_text:menu;
    target:expr; target_is_facing=true"""

# With one facing a piece turns freely, and has one command where others have two.
FREE_ROTATE = _define("Can Rotate", f"facings:int=1; key:key; text:menu; {_ROTATE}", "0.0")

TRAITS = {
    "piece": _define("Basic Piece", "clone_letter; delete_letter; image:image; name", "null;0;0;;0"),
    "prototype": _define("Prototype", "name"),
    "AreaOfEffect": _define(
        "Area Of Effect",
        """color=128,128,128; opacity:int=30; radius:int=1; always_on=true; text:menu=Show area; key:key;
        shader; fixed_radius=true; radius_property; description; name; on_text:menu; on_key:key;
        off_text:menu; off_key:key; globally_visible=true""",
        "false",
    ),
    "attach": _define(
        "Attachment",
        f"""name; description; text:menu=Attach to pieces; key:key; clear_text:menu=Clear all attachments;
        clear_key:key; filter:expr; {_RANGE}; {_TARGET}; clear_matching_text:menu=Clear matching attachments;
        clear_matching_key:key; clear_filter:expr; on_attach=nothing; on_detach=nothing; before_attach=clear;
        allow_self=false; automatic=true""",
        "0",
    ),
    "basicName": _define("Basic Name", "name"),
    "border": _define(
        "Border Outline", "property; description; thickness:int=2; color=255,0,0; property2; compare=AND"
    ),
    "button": _define(
        "Action Button",
        """key:key=65,130; x:int=0; y:int=0; width:int=0; height:int=0; description; opens_menu=false;
        whole_shape=false; version:int=0; points:int=0""",
    ),
    "calcProp": _define("Calculated Property", "name; expression:expr; description"),
    "clone": _define("Clone", "text:menu; key:key=67,130; description"),
    "cmt": _define("Comment", "comment"),
    "delete": _define("Delete", "text:menu; key:key=68,130; description"),
    "deselect": _define("Deselect", "text:menu; key:key=75,130; description; unstack=false; mode=D"),
    "emb": _define(
        "Layer", "activate_letter; activate_text; up_letter; up_text; down_letter; down_text; x; y", "1"
    ),
    "emb2": _define(
        "Layer",
        """activate_text:menu; activate_modifiers:int=128; activate_letter; up_text:menu;
        up_modifiers:int=128; up_letter; down_text:menu; down_modifiers:int=128; down_letter;
        reset_text:menu; reset_key:key; reset_level:expr=1; under_when_selected=false; x:int=0; y:int=0;
        images:images; level_names:list; loop=true; name; random_key:key; random_text:menu; follow=false;
        followed:expr; first_value:int=1; version:int=0; always_active=true; activate_key:key; up_key:key;
        down_key:key; description; scale:float=1.0; only_if; only_if_state:text=true""",
        "1",
    ),
    "footprint": _define(
        "Movement Trail",
        """key:key=84,130; text:menu=Movement Trail; starts_on=false; globally_visible=false; radius:int=10;
        fill=255,255,255; line=0,0,0; selected_opacity:int=100; other_opacity:int=50; point_buffer:int=20;
        display_buffer:int=30; width:float=1.0; on_key:key; off_key:key; clear_key:key; description""",
        "false;;0;false",
    ),
    "globalhotkey": _define("Global Hotkey", "text:menu; key:key=72,130; send_key:key; description"),
    "globalkey": _define(
        "Global Key Command",
        f"""text:menu; key:key=71,130; send_key:key=75,130; filter:expr; restrict_range=false; range:int=1;
        suppress_reports=true; fixed_range=true; range_property; description; deck_count:expr=-1; {_TARGET};
        suppress_sounds=false; parameters""",
    ),
    "hide": _define(
        "Invisible",
        """key:key=73,130; text:menu=Invisible; color; access=player:; opacity:float=0.30000001192092896;
        description; no_move_report=false""",
        "null",
    ),
    "hideCmd": _define("Restrict Commands", "description; action=Hide; filter:expr; keys:keys"),
    "immob": _define("Does Not Stack", "select; move=N; stack=R; description"),
    "label": _define(
        "Text Label",
        """key:key; text:menu=Change label; font_size:int=10; background; color=0,0,0; v_position=t;
        y:int=0; h_position=c; x:int=0; v_justify=b; h_justify=c; name_format:expr=$pieceName$ ($label$);
        font=Dialog; font_style:int=0; degrees:int=0; property=TextLabel; description; always_format=false""",
    ),
    "locCommand": _define(
        "Multi-Location Command",
        """description; locations=locRegions; filter:expr; text:menu=Do Something At $LocationOfCommand$;
        send_key:key; this_map_only=true""",
    ),
    "locmsg": _define("Translatable Message", "name; description; message"),
    "macro": _define(
        "Trigger Action",
        """description; text:menu; key:key=84,130; filter:expr; watch_keys:keys; send_keys:keys; loop=false;
        pre_key:key; post_key:key; loop_type=counted; loop_while:expr; loop_until:expr; count:expr;
        use_index=false; index; start:expr=1; step:expr=1""",
    ),
    "mark": _define("Marker", "names:list"),
    "markmoved": _define(
        "Mark When Moved",
        """image:image=moved.gif; x:int=0; y:int=0; text:menu=Toggle whether piece marked as moved;
        key:key=77,130; description; ignore_same_location=false; set_text:menu; set_key:key; clear_text:menu;
        clear_key:key""",
        "false",
    ),
    "mat": _define("Mat", "name; description", "0"),
    "matPiece": _define(
        "Mat Cargo", "description; keep_facing=true; x:int=0; y:int=0; find_key:key; detach_key:key", "noMat"
    ),
    "menuSeparator": _define("Menu Separator", "description; key:key"),
    "nonRect": _define("Non-Rectangular", "shape"),
    "nonRect2": _define("Non-Rectangular", "scale:float=1.0; shape"),
    "obs": _define(
        "Mask",
        """key:key; image:image; text:menu=Mask; style=I; mask_name=?; access=player:; peek_text:menu=Peek;
        description; auto_peek=false; deal_key:key; deal_to:expr""",
        "null;",
    ),
    "pivot": _define(
        "Can Pivot",
        """text:menu=Pivot; key:key; x:int=0; y:int=0; fixed_angle=true; angle:float=90.0; description;
        text2:menu; key2:key; angle2:float=270.0""",
    ),
    "placemark": _define("Place Marker", _MARKER),
    "playSound": _define(
        "Play Sound",
        "sound:expr; text:menu=Play Sound; key:key=80,130; to_others=false; description; no_suppress=false",
    ),
    "PROP": _define("Dynamic Property", _PROPERTY),
    "propertysheet": _define(
        "Property Sheet", "rows; text:menu; letter; commit:int=0; red; green; blue; key:key; description"
    ),
    "replace": _define("Replace With Other", _MARKER),
    "report": _define(
        "Report Action",
        """keys:keys; format:expr=$location$: $newPieceName$ *; cycle_down_keys:keys; cycle_formats:list;
        description; no_suppress=false""",
        "-1",
    ),
    "restrict": _define("Restricted Access", "sides:list; by_player=false; movement=true; description"),
    "return": _define(
        "Return To Deck",
        """text:menu; key:key; old_deck; prompt=Select destination; description; version:int=0; ask=true;
        deck:expr""",
    ),
    "rotate": _define(
        "Can Rotate", f"facings:int=6; cw_key:key; ccw_key:key; cw_text:menu; ccw_text:menu; {_ROTATE}", "0"
    ),
    "sendto": _define(
        "Send To Location",
        """text:menu; key:key; map:expr; board:expr; x:expr=0; y:expr=0; back_text:menu; back_key:key;
        x_index:expr=0; y_index:expr=0; x_offset:expr=0; y_offset:expr=0; description; mode=L; zone:expr;
        region:expr; filter:expr; grid_location:expr""",
        ";;",
    ),
    "setpieceprop": _define(
        "Set Piece Property", f"{_PROPERTY}; {_TARGET}; filter:expr; {_RANGE}; override_limits=false"
    ),
    "setprop": _define(
        "Set Global Property", f"{_PROPERTY}; level=Current Zone/Current Map/Module; place:expr"
    ),
    "submenu": _define("Sub-Menu", "text; items:list; description"),
    "table": _define("Spreadsheet", "rows:int=2; columns:int=2; text:menu=Show Data; key:key; description"),
    "translate": _define(
        "Move Fixed Distance",
        """text:menu=Move Forward; key:key=77,130; x:expr=0; y:expr=60; whole_stack=false; x_index:expr=0;
        y_index:expr=0; x_offset:expr=0; y_offset:expr=0; description""",
    ),
}

# The fields that VASSAL 3.8 adds after those above. They are kept apart, so that what we write suits 3.7.
LATER_FIELDS = {
    "footprint": (_parse_field("ignore_same_location=false"),),
    "locCommand": tuple(map(_parse_field, ("sort_by:expr", "sort_ascending=true", "sort_as_numbers=false"))),
}

# Where a new trait differs from an old one that lacks the field.
NEW_TRAITS = {
    "button": {"version": "1"},
    "emb2": {"version": "1"},
    "placemark": {"version": "1"},
    "replace": {"version": "1"},
    "return": {"version": "2", "ask": "false"},
}
