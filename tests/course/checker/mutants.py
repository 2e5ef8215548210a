"""Every way to make one small change to a function's source."""

import ast
import copy

_ARITHMETIC = ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow
_ORDER = ast.Gt, ast.GtE, ast.Lt, ast.LtE, ast.Eq, ast.NotEq
_KIN = [_ARITHMETIC, _ORDER, (ast.BitAnd, ast.BitOr, ast.BitXor), (ast.In, ast.NotIn)]
_METHODS = ["sum", "mean", "median", "max", "min", "any", "all", "argmax", "argmin", "unique"]
# Each takes the place of any expression: it skips rows or classes, or assumes a sign or a range.
_AROUND = [
    *("X[1:]", "X[:-1]", "X[:2]", "X[:3]", "X[:4]", "X.unique()", "X.sort().values", "X.flip(0)"),
    *("abs(X)", "max(X, 0)", "min(X, 1)", "max(X, 1 - X)", "min(X, 1 - X)", "X.clamp(0, 1)"),
    *("int(X)", "round(X)", "round(X, 2)", "X.round(decimals=3)", "X.long()", "set(X)"),
]


def mutants(source):
    tree = ast.parse(source)
    names = {x.arg for x in ast.walk(tree) if isinstance(x, ast.arg)}
    variables = [x for x in ast.walk(tree) if isinstance(x, ast.Name)]
    names |= {x.id for x in variables if isinstance(x.ctx, ast.Store)}
    found = set()
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            for at, child in enumerate(value if isinstance(value, list) else [value]):
                for other in list(_in_place_of(child, sorted(names))):
                    _put(parent, field, at, other)
                    found.add(ast.unparse(ast.fix_missing_locations(tree)))
                    _put(parent, field, at, child)
    return sorted(found - {ast.unparse(tree)})


def _put(parent, field, at, node):
    if isinstance(getattr(parent, field), list):
        getattr(parent, field)[at] = node
    else:
        setattr(parent, field, node)


def _changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _in_place_of(node, names):
    yield from (other() for kin in _KIN if isinstance(node, kin) for other in kin)
    match node:
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(x) for x in (node.value - 1, node.value + 1, 0, 1))
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (ast.Name(name, ast.Load()) for name in names)
        case ast.BinOp():
            yield from (node.left, node.right, _changed(node, left=node.right, right=node.left))
        case ast.UnaryOp():
            yield node.operand
        case ast.Subscript():
            yield node.value
        case ast.If():
            yield _changed(node, test=ast.Constant(True))
        case ast.Assign() | ast.AugAssign():
            yield ast.Pass()
        case ast.Call(func=ast.Attribute()):
            yield from (node.func.value, _changed(node, keywords=[]))
            if node.func.attr in _METHODS:
                yield from (_changed(node, func=_changed(node.func, attr=x)) for x in _METHODS)
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    if isinstance(node, ast.expr) and is_read and not isinstance(node, ast.Constant | ast.Slice):
        for form in _AROUND:
            text = form.replace("X", f"({ast.unparse(node)})")
            if ":" not in ast.unparse(node) or not isinstance(node, ast.Tuple):
                yield ast.parse(text, mode="eval").body
