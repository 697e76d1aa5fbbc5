"""Every output goes through `hexwright.files`, which alone decides what may be replaced."""

import ast

import pytest

from support import ROOT

PACKAGE = ROOT / "pipeline" / "hexwright"
# These write only to a temporary folder or to the cache. No user's file is in either.
SCRATCH_WRITERS = {"art/cache.py", "modules/adopted/first_release.py", "vassal/engine/launch.py"}
# What is given to a writer here is a draft from `replacing`, a buffer, or a file in a temporary folder.
DRAFT_MAKERS = ("replacing(", "BytesIO(", "StringIO(", "scratch")

PATH_METHODS = {"write_bytes", "write_text", "touch", "unlink", "rmdir", "symlink_to", "hardlink_to"}
MOVERS = {
    "shutil.copy",
    "shutil.copy2",
    "shutil.copyfile",
    "shutil.copytree",
    "shutil.move",
    "os.rename",
    "os.replace",
}
REMOVERS = {"shutil.rmtree", "os.remove", "os.unlink", "os.open", "write_zip"}


def find_target(call):
    """What a call writes to or removes, if it does either."""
    name = ast.unparse(call.func)
    method = name.rpartition(".")[2]
    is_method = isinstance(call.func, ast.Attribute)
    if name in MOVERS:
        return call.args[1]
    if name in REMOVERS or (is_method and method in ("save", "extractall") and call.args):
        return call.args[0]
    if is_method and method in PATH_METHODS:
        return call.func.value
    # `str.replace` takes two arguments, and `datetime.replace` only keywords.
    if is_method and method == "replace" and len(call.args) == 1 and name != "dataclasses.replace":
        return call.func.value
    if method in ("open", "ZipFile"):
        modes = [*call.args, *(each.value for each in call.keywords if each.arg == "mode")]
        for mode in modes:
            text = mode.value if isinstance(mode, ast.Constant) else None
            if isinstance(text, str) and set(text) <= set("rwaxbt+") and set(text) & set("wax+"):
                return call.func.value if mode in call.args[:1] or not call.args else call.args[0]
    return None


def list_drafts(function):
    drafts = set()
    for node in ast.walk(function):
        if isinstance(node, ast.withitem) and node.optional_vars:
            name, value = node.optional_vars, node.context_expr
        elif isinstance(node, ast.Assign):
            name, value = node.targets[0], node.value
        else:
            continue
        if any(maker in ast.unparse(value) for maker in DRAFT_MAKERS):
            drafts.add(ast.unparse(name))
    return drafts


def list_unguarded(code):
    for function in ast.walk(ast.parse(code)):
        # Its callers are looked at instead.
        if isinstance(function, ast.FunctionDef) and function.name not in ("write_zip", "_write_quickly"):
            calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
            for target in filter(None, map(find_target, calls)):
                written = ast.unparse(target)
                if written not in list_drafts(function) and "scratch" not in written:
                    yield f"{function.name} writes to {written}"


def test_nothing_writes_past_the_guard():
    found = []
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        if not name.startswith("files/") and name not in SCRATCH_WRITERS:
            found += [f"{name}: {write}" for write in list_unguarded(path.read_text("utf-8"))]
    assert found == [], "use write_file, write_outputs or replacing, from hexwright.files"


@pytest.mark.parametrize(
    "statement",
    [
        "out.write_text('x')",
        "open(out, 'w')",
        "out.open(mode='ab')",
        "out.open('wb')",
        "zipfile.ZipFile(out, 'w')",
        "image.save(out)",
        "shutil.copyfile(a, out)",
        "a.replace(out)",
        "write_zip(out, {})",
        "out.unlink()",
    ],
)
def test_a_write_past_the_guard_is_seen(statement):
    assert list(list_unguarded(f"def command(a, out):\n    {statement}"))
