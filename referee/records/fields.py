"""The kinds of value in a record, each with how it is read from JSON and written back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from referee.rules import MalformedError, Seat, Zone, parse_cards, write_cards
from referee.rules.errors import quote, unknown
from referee.rules.proof import count_unseen

Names = Sequence[str]

MAX_ENTRIES = 100
"""The longest list in a position. Each entry may stand for many cards, so the file's size is no bound."""

_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


@dataclass(frozen=True, slots=True)
class Kind:
    read: Callable[[object, Names], Any]
    write: Callable[[Any, Names], object]


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    kind: Kind
    required: bool = True
    attribute: str = ""
    """Its name in the value, where that differs from the key."""


def expect[T](kind: type[T], value: object) -> T:
    """The value, if it has exactly this JSON type: true is no number."""
    if type(value) is not kind:
        raise MalformedError(f"must be {_TYPE_NAMES[kind]}, not {quote(value)}")
    return value


def entry[T](source: Mapping[str, object], key: str, read: Callable[..., T], *context: object) -> T:
    """Read one key of an object, naming it in any error."""
    try:
        if key not in source:
            raise MalformedError("missing")
        return read(source[key], *context)
    except MalformedError as error:
        raise MalformedError(f"{key}: {error}") from None


@dataclass(frozen=True, slots=True)
class Form:
    """A JSON object that stands for a dataclass. A key left out keeps the dataclass's default."""

    type: type[Any]
    fields: tuple[Field, ...] = ()

    def read(self, source: Mapping[str, object], names: Names) -> Any:
        values = {
            field.attribute or field.key: entry(source, field.key, field.kind.read, names)
            for field in self.fields
            if field.required or field.key in source
        }
        return self.type(**values)

    def write(self, value: object, names: Names) -> dict[str, object]:
        written = {}
        for field in self.fields:
            attribute = field.attribute or field.key
            held = getattr(value, attribute)
            if field.required or held != self.type.__dataclass_fields__[attribute].default:
                written[field.key] = field.kind.write(held, names)
        return written


def _read_seat(value: object, names: Names) -> Seat:
    name = expect(str, value)
    if name in names:
        return names.index(name)
    # An å is one character when typed, but may be an a and a ring when pasted.
    for seat, listed in enumerate(names):
        if normalize("NFC", listed) == normalize("NFC", name):
            return seat
    raise unknown("player", name, names)


def _read_zone(value: object, _: Names) -> Zone:
    return parse_cards(expect(str, value))


SEAT = Kind(_read_seat, lambda seat, names: names[seat])
SWITCH = Kind(lambda value, _: expect(bool, value), lambda switch, _: switch)
ZONE = Kind(_read_zone, lambda zone, _: write_cards(zone))


def cards(*, may_be_empty: bool = False, may_be_unseen: bool = False, exactly: int | None = None) -> Kind:
    """The cards that a move names: at least one, and all known, unless the arguments say otherwise."""

    def read(value: object, names: Names) -> Zone:
        zone = _read_zone(value, names)
        if exactly is not None and len(zone) != exactly:
            raise MalformedError(f"must name {exactly} cards, not {len(zone)}")
        if not zone and not may_be_empty:
            raise MalformedError("must name at least one card")
        if not may_be_unseen and count_unseen(zone):
            raise MalformedError("this move must name its cards; ?? is not allowed")
        return zone

    return Kind(read, ZONE.write)


def pile_number(highest: int | None = None) -> Kind:
    """From 1 in a record, from 0 in a move. Without `highest`, the range is the judge's to check."""

    def read(value: object, _: Names) -> int:
        number = expect(int, value)
        if highest is not None and not 1 <= number <= highest:
            raise MalformedError(f"must be from 1 to {highest}, not {quote(number)}")
        return number - 1

    return Kind(read, lambda pile, _: pile + 1)


def list_of(kind: Kind) -> Kind:
    def read(value: object, names: Names) -> tuple[object, ...]:
        items = expect(list, value)
        if len(items) > MAX_ENTRIES:
            raise MalformedError(f"more than {MAX_ENTRIES} entries")
        return tuple(kind.read(item, names) for item in items)

    return Kind(read, lambda items, names: [kind.write(item, names) for item in items])


def or_null(kind: Kind) -> Kind:
    return Kind(
        lambda value, names: None if value is None else kind.read(value, names),
        lambda held, names: None if held is None else kind.write(held, names),
    )


def layout(layout_type: type[Any], **kinds: Kind) -> Kind:
    """A `position`: any key may be left out, but unlike in a move, none may be added."""
    form = Form(layout_type, tuple(Field(key, kind, required=False) for key, kind in kinds.items()))

    def read(value: object, names: Names) -> Any:
        source = expect(dict, value)
        for key in source:
            if key not in kinds:
                raise unknown("key", key, kinds)
        return form.read(source, names)

    return Kind(read, form.write)
