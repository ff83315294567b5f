"""Turns the TypedDicts of the page's messages into global TypeScript types. It needs nothing installed."""

import ast
from typing import TypeGuard

from environment import ROOT

SOURCES = [ROOT / "src/sushigo/site" / name for name in ("core/faces.py", "play/schema.py")]
TYPES = ROOT / "build/messages.d.ts"
PLAIN = {"str": "string", "int": "number", "float": "number", "bool": "boolean", "object": "unknown"}


def typescript(annotation: ast.expr) -> str:
    match annotation:
        case ast.Name(name):
            return PLAIN.get(name, name)
        case ast.Constant(value):
            return "null" if value is None else repr(value)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{typescript(left)} | {typescript(right)}"
        case ast.Subscript(ast.Name("Literal"), ast.Tuple(values)):
            return " | ".join(map(typescript, values))
        case ast.Subscript(ast.Name("list" | "Sequence"), item):
            return f"Array<{typescript(item)}>"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{typescript(key)}, {typescript(value)}>"
    raise SystemExit(f"Line {annotation.lineno}: no TypeScript is known for {ast.unparse(annotation)}")


def member(field: ast.AnnAssign) -> str:
    match field.annotation:
        case ast.Subscript(ast.Name("NotRequired"), inner):
            return f"  {ast.unparse(field.target)}?: {typescript(inner)};\n"
    return f"  {ast.unparse(field.target)}: {typescript(field.annotation)};\n"


def declaration(node: ast.ClassDef | ast.Assign) -> str:
    if isinstance(node, ast.Assign):
        return f"type {ast.unparse(node.targets[0])} = {typescript(node.value)};\n"
    bases = "".join(f"{name} & " for name in map(ast.unparse, node.bases) if name != "TypedDict")
    members = "".join(member(field) for field in node.body if isinstance(field, ast.AnnAssign))
    return f"type {node.name} = {bases}{{\n{members}}};\n"


def is_type(node: ast.stmt) -> TypeGuard[ast.ClassDef | ast.Assign]:
    match node:
        case ast.ClassDef() | ast.Assign(value=ast.Subscript(ast.Name("Literal"))):
            return True
    return False


def write_types() -> None:
    nodes = [node for path in SOURCES for node in ast.parse(path.read_bytes()).body]
    TYPES.parent.mkdir(exist_ok=True)
    TYPES.write_text("".join(map(declaration, filter(is_type, nodes))))
