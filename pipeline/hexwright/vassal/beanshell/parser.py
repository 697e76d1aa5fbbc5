"""Tokens into a tree, by Java's rules of precedence, with the =~ and !~ that VASSAL adds."""

from typing import NoReturn

from hexwright.vassal.beanshell.tokens import BshToken, is_number, unescape
from hexwright.vassal.beanshell.tree import (
    BshCall,
    BshConstant,
    BshMember,
    BshName,
    BshNode,
    BshOperation,
    SlipError,
)

_LOOSEST_FIRST = (
    "||", "&&", "|", "^", "&", "== != =~ !~", "instanceof", "< > <= >=", "<< >> >>>", "+ -", "* / %",
)  # fmt: skip
_PRECEDENCE = {sign: level for level, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_PREFIXES = ("+", "-", "!", "~", "++", "--")
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=")
_KEYWORD_VALUES = ("true", "false", "null", "void")
_PRIMITIVES = ("boolean", "char", "byte", "short", "int", "long", "float", "double")
_RESERVED = frozenset({
    *_PRIMITIVES, "abstract", "break", "case", "catch", "class", "const", "continue", "default", "do", "else",
    "enum", "extends", "final", "finally", "for", "goto", "if", "implements", "import", "instanceof",
    "interface", "native", "package", "private", "protected", "public", "return", "static", "strictfp",
    "switch", "synchronized", "throw", "throws", "transient", "try", "volatile", "while",
})  # fmt: skip
_VALUE_KINDS = ("long", "text", "placeholder", "number", "word")


class NotAnExpressionError(Exception):
    """The text may be sound BeanShell, but is more than one plain expression."""


def parse_tokens(tokens: list[BshToken]) -> BshNode:
    """The tree. Raises SlipError at the first mistake, and NotAnExpressionError for what is not judged."""
    while len(tokens) > 1 and tokens[-2].text == ";":
        tokens = [*tokens[:-2], tokens[-1]]
    first_end = next((at for at, token in enumerate(tokens) if token.text == ";"), None)
    if first_end is None:
        return _BshParser(tokens).read_all()
    # Statements may follow the expression, and then it may well set a variable for them.
    if not any(token.text in _ASSIGNMENTS for token in tokens[:2]):
        _BshParser([*tokens[:first_end], tokens[-1]]).read_all()
    raise NotAnExpressionError


class _BshParser:
    def __init__(self, tokens: list[BshToken]) -> None:
        self._tokens = tokens
        self._at = 0

    def read_all(self) -> BshNode:
        tree = self._read_choice()
        self._close("")
        return tree

    def _peek(self, ahead: int = 0) -> BshToken:
        """A token near the next one. Beyond either end it is the token that marks the end."""
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def _take(self) -> BshToken:
        self._at += 1
        return self._peek(-1)

    def _skip(self, text: str) -> bool:
        """Whether the next token is this one, which is then taken."""
        if self._peek().text != text:
            return False
        self._at += 1
        return True

    def _read_choice(self) -> BshNode:
        condition = self._read_operation(0)
        if not self._skip("?"):
            return condition
        if_so = self._read_choice()
        self._close(":")
        return BshOperation("?", (condition, if_so, self._read_choice()))

    def _read_operation(self, loosest: int) -> BshNode:
        left = self._read_operand()
        while (level := _PRECEDENCE.get(self._peek().text, -1)) >= loosest:
            operator = self._take().text
            if operator == "instanceof":
                self._skip_type()
                left = BshOperation(operator, (left,))
            else:
                left = BshOperation(operator, (left, self._read_operation(level + 1)))
        return left

    def _read_operand(self) -> BshNode:
        if self._peek().text in _PREFIXES:
            return BshOperation(self._take().text, (self._read_operand(),))
        if self._is_at_cast():
            self._take()
            self._skip_type()
            self._close(")")
            return BshOperation("cast", (self._read_operand(),))
        value = self._read_suffixes(self._read_value())
        if self._peek().text in ("++", "--") and isinstance(value, BshName):
            return BshOperation(self._take().text, (value,))
        return value

    def _is_at_cast(self) -> bool:
        if self._peek().text != "(":
            return False
        if self._peek(1).text in _PRIMITIVES:
            return True
        if self._peek(1).text == "java":
            raise NotAnExpressionError
        # Any other name in brackets is more likely a property with an operator missing after it.
        is_class = self._peek(1).text in ("String", "Object", "Integer", "Float", "Double", "Boolean", "Long")
        return is_class and self._peek(2).text == ")" and self._peek(3).text not in ("", *_PRECEDENCE)

    def _skip_type(self) -> None:
        self._read_word()
        while self._skip("."):
            self._read_word()
        if self._peek().text in ("[", "<"):
            raise NotAnExpressionError

    def _read_word(self) -> str:
        if self._peek().kind not in ("word", "placeholder"):
            self._refuse_as_value()
        return self._take().text

    def _read_value(self) -> BshNode:
        if self._skip("("):
            inner = self._read_choice()
            self._close(")")
            return inner
        if self._skip("new"):
            self._skip_type()
            arguments = self._read_arguments()
            if self._peek().text == "{":
                raise NotAnExpressionError
            return BshOperation("new", arguments)
        if self._peek().kind not in _VALUE_KINDS:
            self._refuse_as_value()
        token = self._take()
        if token.text in _RESERVED:
            raise SlipError("reserved", token.text)
        if token.kind not in ("word", "placeholder") or token.text in _KEYWORD_VALUES:
            return _read_constant(token)
        if self._peek().text == "(":
            return BshCall(None, token.text, self._read_arguments())
        return BshName(token.text, token.start)

    def _read_suffixes(self, value: BshNode) -> BshNode:
        while True:
            if self._skip("["):
                value = BshOperation("[", (value, self._read_choice()))
                self._close("]")
            elif self._skip("."):
                name = self._read_word()
                is_call = self._peek().text == "("
                value = BshCall(value, name, self._read_arguments()) if is_call else BshMember(value, name)
            else:
                return value

    def _read_arguments(self) -> tuple[BshNode, ...]:
        self._close("(")
        if self._skip(")"):
            return ()
        if self._peek().kind == "end":
            raise SlipError("unclosed", ")")
        arguments = [self._read_choice()]
        while self._skip(","):
            arguments.append(self._read_choice())
        self._close(")")
        return tuple(arguments)

    def _refuse_as_value(self) -> NoReturn:
        """Raise the error for a token that stands where a value should."""
        token, previous = self._peek(), self._peek(-1)
        self._refuse_if_no_token()
        if token.text in ("", ")", "]") and previous.text:
            raise SlipError("nothing after", previous.text)
        raise SlipError("unopened" if token.text in (")", "]") else "nothing before", token.text)

    def _close(self, expected: str) -> None:
        """Take the token that ends a value here, or raise the error for what stands in its place."""
        if self._skip(expected):
            return
        token, previous = self._peek(), self._peek(-1)
        if "$" in token.text + previous.text and "text" not in (token.kind, previous.kind):
            # A $name$ may be filled in with an operator.
            raise NotAnExpressionError
        self._refuse_if_no_token()
        if token.text in _ASSIGNMENTS:
            raise SlipError("assignment", token.text)
        if token.kind in _VALUE_KINDS or token.text in ("(", *_PREFIXES):
            raise SlipError("nothing between", previous.text, token.text)
        if expected == ":":
            raise SlipError("no else", "?")
        if token.kind == "end":
            raise SlipError("unclosed", expected)
        raise SlipError("unopened" if token.text in (")", "]") else "stray", token.text)

    def _refuse_if_no_token(self) -> None:
        token = self._peek()
        if token.kind == "comment":
            raise SlipError("comment", token.text)
        if token.kind == "other":
            raise SlipError("open quote" if token.text in "\"'" else "stray", token.text)


def _read_constant(token: BshToken) -> BshConstant:
    kind, text, start = token
    end = start + len(text)
    if kind == "word":
        return BshConstant("keyword", text, start, end)
    if kind == "number":
        if not is_number(text):
            raise SlipError("number", text)
        return BshConstant("number", text, start, end)
    if kind == "long":
        return BshConstant("text", text[3:-3], start + 3, end - 3)
    # Where VASSAL fills in a $name$ first, it also takes \$ for a dollar sign.
    value = text[1:-1] if "\\$" in text else unescape(text[1:-1])
    if text.startswith("'") and len(value) != 1 and "$" not in value:
        raise SlipError("single quotes", text)
    return BshConstant("letter" if text.startswith("'") else "text", value, start + 1, end - 1)
