"""Finds the loops of a script that wait with no call, such as `while not done: pass`.

Nothing else would ever take the turn from one, so the script is compiled with a read of the clock
at the top of each.
"""

from __future__ import annotations

import ast
import types

HOOK = "__periapse_spin__"
WORK = (ast.Call, ast.AugAssign, ast.NamedExpr, ast.Delete, ast.Await, ast.Yield, ast.YieldFrom)


def _does_work(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign):
        return not isinstance(node.value, ast.Constant)
    return isinstance(node, WORK)


def compile_script(source: bytes, path: str) -> types.CodeType:
    tree = ast.parse(source, path)
    for loop in ast.walk(tree):
        if isinstance(loop, ast.While) and not any(map(_does_work, ast.walk(loop))):
            hook = ast.Expr(ast.Call(ast.Name(HOOK, ast.Load()), [], []))
            loop.body.insert(0, ast.copy_location(hook, loop.body[0]))
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
