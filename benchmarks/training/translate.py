"""Translates the planner's Python to C++, which plays the same games many times faster.

It takes annotated functions and dataclasses, with `int`, `float`, `bool`, lists, tuples and
`Class | None`. All modules share one namespace. A name is known only in the block that first
assigns it, and keeps that first type. An empty list needs an annotation where it is assigned.
A negative index must be written as `-1` or `-1 - n`. Anything else is refused here or by the
C++ compiler.
"""

import ast
from collections.abc import Callable, Iterable

TYPES = {"int": "long", "float": "double", "bool": "bool", "list": "List", "tuple": "std::tuple"}
OPERATORS = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.RShift: ">>", ast.And: "&&", ast.Or: "||"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!=", ast.USub: "-", ast.Not: "!"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


def name_of(name: str) -> str:
    """Keeps clear of C++'s own words."""
    return "this" if name == "self" else f"{name}_"


def type_of(node: ast.expr) -> str:
    match node:
        case ast.Constant(None):
            return "void"
        case ast.Name(name) | ast.Constant(str(name)):
            return TYPES.get(name, f"{name}*")
        case ast.BinOp(left):
            return type_of(left)
        case ast.Subscript(kind, inner):
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            return f"{type_of(kind)}<{', '.join(map(type_of, parts))}>"
    raise _refusal(node)


def _refusal(node: ast.AST) -> SyntaxError:
    return SyntaxError(f"cannot translate: {ast.unparse(node)}")


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Translator:
    def __init__(self, modules: Iterable[ast.Module]) -> None:
        nodes = [node for module in modules for node in module.body]
        self.classes = {it.name: it for it in nodes if isinstance(it, ast.ClassDef)}
        self.functions = [it for it in nodes if isinstance(it, ast.FunctionDef)]
        self.scopes: list[set[str]] = []

    def program(self) -> str:
        parts = [f"struct {name};" for name in self.classes]
        parts += [f"static {self.signature(each)};" for each in self.functions]
        bodies = [self.function(each) for each in self.functions]
        for name, node in self.classes.items():
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            parts.append(self.structure(node, methods))
            bodies += [self.function(each, f"{name}::") for each in methods]
        return "\n".join(parts + bodies)

    def structure(self, node: ast.ClassDef, methods: list[ast.FunctionDef]) -> str:
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        members, reads = [], []
        for each in fields:
            name, default = ast.unparse(each.target), each.value and self.value(each.value)
            members.append(f"{type_of(each.annotation)} {name_of(name)}{{{default or ''}}};")
            reads.append(f'read_field(source, "{name}", {name_of(name)});')
        members += [f"{self.signature(each)};" for each in methods]
        members.append(f"template <class P> void read(P source) {{ {' '.join(reads)} }}")
        return f"struct {node.name} {{\n" + "\n".join(members) + "\n};"

    def signature(self, node: ast.FunctionDef, owner: str = "") -> str:
        typed = [each for each in node.args.args if each.annotation]
        listed = ", ".join(f"{type_of(it.annotation)} {name_of(it.arg)}" for it in typed)
        return f"{type_of(node.returns)} {owner}{name_of(node.name)}({listed})"

    def function(self, node: ast.FunctionDef, owner: str = "") -> str:
        self.scopes = [{each.arg for each in node.args.args}]
        return f"{self.signature(node, owner)} {self.block(node.body)}"

    def block(self, body: list[ast.stmt], target: ast.expr | None = None, item: str = "") -> str:
        """With a target, the block begins by binding it to the item."""
        self.scopes.append(set())
        lines = [self.assign(target, item, is_new=True)] if target else []
        lines += [self.statement(each) for each in body if not _is_docstring(each)]
        self.scopes.pop()
        return "{\n" + "\n".join(lines) + "\n}"

    def assign(self, target: ast.expr, value: str, is_new: bool = False, kind: str = "auto") -> str:
        match target:
            case ast.Name("_"):
                return ""
            case ast.Name(name) if is_new or not any(name in scope for scope in self.scopes):
                self.scopes[-1].add(name)
                return f"{kind} {name_of(name)} = {value};"
            case ast.Tuple(parts):
                whole = f"tuple{target.lineno}_{target.col_offset}"
                return f"auto {whole} = {value}; " + " ".join(
                    self.assign(part, f"std::get<{index}>({whole})", is_new)
                    for index, part in enumerate(parts)
                )
        return f"{self.value(target)} = {value};"

    def statement(self, node: ast.stmt) -> str:
        value = self.value
        match node:
            case ast.Assign([target], source):
                return self.assign(target, value(source))
            case ast.AnnAssign(target, annotation, source):
                return self.assign(target, value(source), True, type_of(annotation))
            case ast.AugAssign(target, operator, source):
                return f"{value(target)} {OPERATORS[type(operator)]}= {value(source)};"
            case ast.If(test, body, other):
                return f"if ({value(test)}) {self.block(body)} else {self.block(other)}"
            case ast.While(test, body, []):
                return f"while ({value(test)}) {self.block(body)}"
            case ast.For(target, items, body, []):
                item = f"item{len(self.scopes)}"
                return f"for (auto {item} : {value(items)}) {self.block(body, target, item)}"
            case ast.Return(source):
                return f"return {value(source) if source else ''};"
            case ast.Break() | ast.Continue():
                return f"{ast.unparse(node)};"
            case ast.Expr(source):
                return f"{value(source)};"
        raise _refusal(node)

    def closure(self, target: ast.expr, result: ast.expr) -> str:
        return f"[&](auto item) {self.block([ast.Return(result)], target, 'item')}"

    def value(self, node: ast.expr) -> str:
        value: Callable[[ast.expr], str] = self.value
        match node:
            case ast.Constant(None):
                return "nullptr"
            case ast.Constant(bool(flag)):
                return str(flag).lower()
            case ast.Constant(number):
                return f"{number}L" if isinstance(number, int) else repr(number)
            case ast.Name(name):
                return name_of(name)
            case ast.Attribute(owner, name):
                return f"{value(owner)}->{name_of(name)}"
            case ast.BinOp(left, ast.Div(), right):
                return f"(double({value(left)}) / {value(right)})"
            case ast.BinOp(left, ast.FloorDiv(), right):
                return f"floor_divide({value(left)}, {value(right)})"
            case ast.BinOp(left, operator, right):
                return f"({value(left)} {OPERATORS[type(operator)]} {value(right)})"
            case ast.UnaryOp(operator, operand):
                return f"({OPERATORS[type(operator)]}{value(operand)})"
            case ast.BoolOp(operator, parts):
                return f"({f' {OPERATORS[type(operator)]} '.join(map(value, parts))})"
            case ast.Compare(left, [ast.In() | ast.NotIn() as operator], [items]):
                return (
                    f"({'!' * isinstance(operator, ast.NotIn)}has({value(items)}, {value(left)}))"
                )
            case ast.Compare(left, operators, others):
                pairs = zip([left, *others], operators, others, strict=False)
                tests = (f"{value(a)} {OPERATORS[type(it)]} {value(b)}" for a, it, b in pairs)
                return f"({' && '.join(tests)})"
            case ast.IfExp(test, chosen, other):
                return f"({value(test)} ? {value(chosen)} : {value(other)})"
            case ast.Tuple(parts):
                return f"std::make_tuple({', '.join(map(value, parts))})"
            case ast.List(parts):
                return f"list_of({', '.join(map(value, parts))})" if parts else "Empty{}"
            case ast.ListComp(result, [ast.comprehension(target, items, tests)]):
                test = self.closure(target, ast.BoolOp(ast.And(), [ast.Constant(True), *tests]))
                return f"collect({value(items)}, {test}, {self.closure(target, result)})"
            case ast.Subscript():
                return self.subscript(node)
            case ast.Call():
                return self.call(node)
        raise _refusal(node)

    def subscript(self, node: ast.Subscript) -> str:
        whole = self.value(node.value)
        match node.slice:
            case ast.Slice(first, last, None):
                ends = (
                    self.value(first) if first else "0",
                    self.value(last) if last else "1L << 40",
                )
                return f"{whole}.slice({ends[0]}, {ends[1]})"
            case ast.Constant(int(index)):
                return f"at<{index}>({whole})"
            case ast.UnaryOp(ast.USub()) | ast.BinOp(ast.UnaryOp(ast.USub())):
                return f"{whole}.from_end({self.value(node.slice)})"
        return f"{whole}[{self.value(node.slice)}]"

    def call(self, node: ast.Call) -> str:
        given = [self.value(each) for each in node.args]
        match node:
            case ast.Call(_, _, [ast.keyword("key", ast.Lambda(ast.arguments(_, [item]), key))]):
                given.append(self.closure(ast.Name(item.arg), key))
            case ast.Call(_, _, [_, *_]):
                raise _refusal(node)
        is_class = isinstance(node.func, ast.Name) and node.func.id in self.classes
        callee = f"make<{ast.unparse(node.func)}>" if is_class else self.value(node.func)
        return f"{callee}({', '.join(given)})"
