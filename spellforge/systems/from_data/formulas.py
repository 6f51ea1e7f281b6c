"""Reading a formula into a tree that holds only the parts that formulas may have.

Every name, number, quoted word and die becomes an `ast.Name` that holds its own text. So a field may be called `class`,
`0.1` never becomes a float, and `caster.rank` is one name and not an attribute.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import prod
from typing import Any

from simpleeval import SimpleEval

from spellforge.core.errors import quoted, suggestion
from spellforge.systems.from_data import faults
from spellforge.systems.from_data.arithmetic import FUNCTIONS, OPERATORS, exact
from spellforge.systems.from_data.faults import Fault

KEYWORDS = ("if", "else", "and", "or", "not")
DICE = re.compile(r"([0-9]*)d([0-9]+)(?:#[0-9]+)?")  # a die's name ends in its number among the formula's tokens
_TOKEN = re.compile(
    r"""(?P<value>'[^']*'|"[^"]*"|[0-9]*d[0-9]+(?:\#[0-9]+|\b)|[0-9]*\.?[0-9]+|[^\W\d]\w*(?:\.\w+)?)"""
    r"|(?P<sign>\*\*|//|[<>=!]=|[-+*/%<>()\[\],])|(?P<other>\S)"
)
_TYPOGRAPHY = str.maketrans("×÷−‘’“”", "*/-''\"\"")
SIGNS = {"*": "×", "-": "−"}  # as they are shown
_HINTS = {"=": " To compare, write ==.", "^": " For a power, write **.", "'": " Close it.", '"': " Close it."}
_NODES = (ast.Name, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Subscript)
_NOT_A_FORMULA = "It is not a whole formula. Look for a missing sign, bracket or else."


class Formula:
    """A formula, or a part of one."""

    def __init__(self, tree: ast.expr) -> None:
        self.tree = tree
        leaves = list(_leaves(tree))
        self.dice = [leaf for leaf in leaves if DICE.fullmatch(leaf)]
        self.names = list(dict.fromkeys(leaf for leaf in leaves if leaf not in self.dice and not is_literal(leaf)))
        self.name = tree.id if isinstance(tree, ast.Name) else ""  # where it is no more than that

    @cached_property
    def _source(self) -> str:
        return ast.unparse(self.tree)

    @cached_property
    def text(self) -> str:
        return self.worded(lambda name: name)

    def worded(self, word_for: Callable[[str], str], signs: Mapping[str, str] = SIGNS) -> str:
        """The formula for reading, with other words in place of its names."""

        def word(token: re.Match[str]) -> str:
            if token[0] in self.names:
                return word_for(token[0])
            return token[0].partition("#")[0] if token[0] in self.dice else signs.get(token[0], token[0])

        return _TOKEN.sub(word, self._source)

    @cached_property
    def terms(self) -> list[tuple[int, "Formula"]]:
        """The parts that are added up, each with its sign."""
        terms, node = [], self.tree
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            terms.append((1 if isinstance(node.op, ast.Add) else -1, Formula(node.right)))
            node = node.left
        return [(1, Formula(node) if terms else self), *reversed(terms)]

    @property
    def is_test(self) -> bool:
        """Whether it is a comparison or a choice, so that `+ 1` after it would not add to all of it."""
        is_not = isinstance(self.tree, ast.UnaryOp) and isinstance(self.tree.op, ast.Not)
        return is_not or isinstance(self.tree, ast.IfExp | ast.BoolOp | ast.Compare)

    @cached_property
    def factors(self) -> tuple["Formula", "Formula"] | None:
        node = self.tree
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            return Formula(node.left), Formula(node.right)
        return None


def evaluator(names: Any) -> SimpleEval:
    """It knows only the operators and functions of formulas, and reads every value from `names`."""
    return SimpleEval(operators=OPERATORS, functions=FUNCTIONS, names=names, allowed_attrs={})


def is_literal(leaf: str) -> bool:
    return leaf[0] in "'\".0123456789"


@lru_cache(maxsize=4096)
def literal(leaf: str) -> Any:
    return leaf[1:-1] if leaf[0] in "'\"" else exact(leaf)


def dice_of(leaf: str) -> tuple[int, int]:
    """How many, and their sides."""
    count, _, sides = leaf.partition("#")[0].partition("d")
    return int(count or 1), int(sides)


@lru_cache(maxsize=2048)
def parse(text: str) -> Formula:
    """Raises Fault."""
    if len(text) > faults.FORMULA_LENGTH:
        raise Fault(f"It is too long. A formula has at most {faults.FORMULA_LENGTH:,} characters.")
    tokens = list(_TOKEN.finditer(text.translate(_TYPOGRAPHY)))
    if not tokens:
        raise Fault("It needs a formula.")
    if len(tokens) > faults.FORMULA_TOKENS:
        raise Fault("It is too long. Move a part of it into a figure.")
    words, leaves = [], {}
    for index, token in enumerate(tokens):
        if token["other"] or ("#" in token[0] and DICE.fullmatch(token[0])):
            raise Fault(f"{quoted(token[0])} cannot stand here.{_HINTS.get(token[0], '')}")
        if token["value"] and token[0] not in KEYWORDS:
            leaves[f"v{index}"] = f"{token[0]}#{index}" if DICE.fullmatch(token[0]) else token[0]
        words.append(f"v{index}" if f"v{index}" in leaves else token[0])
    try:
        tree = ast.parse(" ".join(words), mode="eval").body
    except SyntaxError:
        raise Fault(_NOT_A_FORMULA) from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = leaves[node.id]
    _check(tree, 1)
    _check_dice(formula := Formula(tree))
    return formula


def rename(text: str, old: str, new: str) -> str:
    """The formula with one name changed, and all else as it was typed."""
    return _TOKEN.sub(lambda token: new if token[0] == old else token[0], text)


def _parts(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Call):
        return node.args
    return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]


def _leaves(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    for part in _parts(node):
        yield from _leaves(part)


def _check(node: ast.expr, depth: int) -> bool:
    """Whether the node is constant. Constants are worked out now, to refuse one such as `9 ** 9 ** 9` at once."""
    if depth > faults.FORMULA_DEPTH:
        raise Fault("It is too deep. Move a part of it into a figure.")
    if not isinstance(node, _NODES):
        raise Fault(_NOT_A_FORMULA)
    if isinstance(node, ast.Call):
        _check_call(node)
    if isinstance(node, ast.Name):
        return is_literal(node.id) and not DICE.fullmatch(node.id) and literal(node.id) is not None
    constant = [_check(part, depth + 1) for part in _parts(node)]
    if isinstance(node, ast.Subscript) or not all(constant):
        return False
    evaluator(lambda name: literal(name.id)).eval("", node)
    return True


def _check_call(node: ast.Call) -> None:
    if not isinstance(node.func, ast.Name) or node.keywords or is_literal(node.func.id):
        raise Fault(_NOT_A_FORMULA)
    name = node.func.id
    if name not in FUNCTIONS:
        raise Fault(f"There is no function {quoted(name)}.{suggestion(name, FUNCTIONS)}")
    several = name in ("min", "max")
    if not node.args or (len(node.args) > 1) != several:
        raise Fault(f"{name} takes {'two numbers or more' if several else 'one number'}.")


def _check_dice(formula: Formula) -> None:
    def totals(leaf: str) -> int:
        count, sides = dice_of(leaf)
        if not (1 <= count <= faults.MOST_DICE and 1 <= sides <= faults.MOST_SIDES):
            raise Fault(f"Roll 1 to {faults.MOST_DICE} dice at a time, of 1 to {faults.MOST_SIDES} sides.")
        return count * (sides - 1) + 1

    added = sum(totals(term.name) - 1 for _, term in formula.terms if term.name and term.dice)
    combined = prod(totals(leaf) for _, term in formula.terms if not term.name for leaf in term.dice)
    if added > faults.DICE_OUTCOMES // 10 or (added + 1) * combined > faults.DICE_OUTCOMES:
        raise Fault("It has too many dice for their odds to be worked out exactly.")
