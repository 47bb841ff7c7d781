"""Spells the firmware's names with words that MicroPython already holds in flash, such as `GP16` or `ldexp`.

Any other name takes room in the table of `name_table.py`, or its letters are copied to the heap for good.
"""

import ast
import builtins
import keyword
import types
from collections import defaultdict
from collections.abc import Collection, Iterator

from tools.install import rom_names
from tools.install.lookups import Lookups
from tools.install.program import Function, Program, Trees, names_bound

_NAME_FIELDS = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.FunctionDef: ("name",),
    ast.AsyncFunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.alias: ("name", "asname"),
    ast.arg: ("arg",),
}
_BUILT_IN_KINDS = (builtins, str, bytes, bytearray, list, dict, set, int, range, OSError, types.GeneratorType)
_COMPILERS_WORDS = {"const", "micropython", "native", "viper", "uint", "ptr", "ptr8", "ptr16", "ptr32", "value"}
_MICROPYTHONS_BUILT_INS = {"execfile"}  # A call of this would look like a lookup of any name.


def borrow_names(trees: Trees, modules: Collection[str], spared: Collection[str] = ()) -> None:
    """Only names that these `modules` alone use are changed. Each is changed everywhere, so it still means the same."""
    program = Program(trees)
    if None in program.lineages.values():
        return  # A base class that cannot be traced could have any name.
    lookups = Lookups(program)
    users: dict[str, set[str]] = defaultdict(set)
    for module, node in program.walk():
        for name in _spelt(node):
            users[name].add(module)
    fixed = {*spared, *_fixed(program, lookups), *rom_names.on_any_pico()}
    attributes = set(_attributes(program))
    wanted = [
        name
        for name in sorted(attributes | set(_globals(program)), key=lambda name: (-len(users[name]), -len(name), name))
        if name not in fixed
        and not name.startswith(("__", "*"))
        and all(module in modules and not lookups.may_reach(module, name) for module in users[name])
    ]
    words = _spare_words(users.keys() | set(_strings(program)) | set(spared))
    # An attribute may be on any object, so it needs a word of its own. Globals of different modules can share one.
    given = _share(words, {name: users[name] for name in wanted if name not in attributes})
    left = [word for word in words if word not in given.values()]
    given |= zip((name for name in wanted if name in attributes), left, strict=False)
    for _, node in program.walk():
        for field in _NAME_FIELDS.get(type(node), ()):
            setattr(node, field, given.get(getattr(node, field), getattr(node, field)))


def _share(words: list[str], users: dict[str, set[str]]) -> dict[str, str]:
    given: dict[str, str] = {}
    taken: dict[str, set[str]] = {word: set() for word in words}
    for name, modules in users.items():
        if word := next((word for word in words if taken[word].isdisjoint(modules)), None):
            given[name] = word
            taken[word] |= modules
    return given


def _spare_words(used: set[str]) -> list[str]:
    """Those that mean nothing to the program, to the compiler or to a built-in object. The shortest come first."""
    meaningful = used | _COMPILERS_WORDS | {*keyword.kwlist, *(name for kind in _BUILT_IN_KINDS for name in dir(kind))}
    spare = [
        word for word in rom_names.on_every_pico() - meaningful - _MICROPYTHONS_BUILT_INS if not word.startswith("_")
    ]
    return sorted(spare, key=lambda word: (len(word), word))


def _spelt(node: ast.AST) -> list[str]:
    names = [getattr(node, field) for field in _NAME_FIELDS.get(type(node), ())]
    return [name for name in names if name] + names_bound(node)


def _bound_in(scope: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(scope):
        yield from names_bound(child)
        if not isinstance(child, Function | ast.Lambda | ast.ClassDef):
            yield from _bound_in(child)


def _globals(program: Program) -> Iterator[str]:
    return (name for tree in program.trees.values() for name in _bound_in(tree))


def _attributes(program: Program) -> Iterator[str]:
    for _, node in program.walk():
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from _bound_in(node)


def _strings(program: Program) -> Iterator[str]:
    for _, node in program.walk():
        if isinstance(node, ast.Constant):
            values = node.value if isinstance(node.value, tuple) else [node.value]
            yield from (value for value in values if isinstance(value, str))


def _fixed(program: Program, lookups: Lookups) -> Iterator[str]:
    """The names whose spelling something relies on."""
    yield from _strings(program)
    yield from (part for module in program.trees for part in module.split("."))
    stored = set(_globals(program))
    unpacks_keywords = any(isinstance(node, ast.keyword) and not node.arg for _, node in program.walk())
    for module, node in program.walk():
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            stored.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            stored.update(_bound_in(node))
        yield from _fixed_by(program, module, node)
        if (lookups.reads_names and isinstance(node, Function | ast.ClassDef)) or (
            unpacks_keywords and isinstance(node, ast.arg)
        ):
            yield from names_bound(node)
    yield from set(_attributes(program)) - stored  # These belong to a library.


def _fixed_by(program: Program, module: str, node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.keyword):
        yield node.arg or ""  # It may become the key of a dictionary.
    elif isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and node.module not in program.trees):
        yield from (part for alias in node.names for part in alias.name.split("."))
    elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        yield from _bound_in(program.trees[node.module or ""])
    elif isinstance(node, ast.Attribute) and _is_a_librarys(program, module, node.value):
        yield node.attr
    elif isinstance(node, ast.ClassDef) and _has_a_built_in_base(program, node):
        yield node.name  # A traceback names its exception.
    elif isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("const("):
        yield from _bound_in(node)  # The compiler leaves out a constant whose name starts with `_`.
    elif type(node) not in _NAME_FIELDS:
        yield from names_bound(node)


def _is_a_librarys(program: Program, module: str, value: ast.expr) -> bool:
    meaning = program.meaning(module, value)
    return isinstance(meaning, str) and meaning not in program.trees


def _has_a_built_in_base(program: Program, owner: ast.ClassDef) -> bool:
    bases = [(program.homes[kin], base) for kin in program.lineages[owner] or () for base in kin.bases]
    return any(not isinstance(program.meaning(module, base), ast.ClassDef) for module, base in bases)
