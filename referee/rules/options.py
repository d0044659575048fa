"""House rules as typed models, read from a record or from the command line."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from referee.rules.errors import MalformedError, quote, unknown

Value = str | int | bool

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class GameOptions(BaseModel):
    """The base of each game's options. Every field has a default and a description."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    presets: ClassVar[Mapping[str, Mapping[str, Value]]] = {}

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """From a record's `options`, where options given beside a `preset` win."""
        values = dict(given)
        for name in values:
            if name != "preset" and name not in cls.model_fields:
                raise unknown("option", name, [*cls.model_fields, "preset"])
        if "preset" in values:
            preset = values.pop("preset")
            if not isinstance(preset, str) or preset not in cls.presets:
                raise unknown("preset", preset, cls.presets)
            values = {**cls.presets[preset], **values}
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            cause = fault.get("ctx", {}).get("error")
            if isinstance(cause, MalformedError):
                raise MalformedError(f"{name}: {cause}") from None
            raise MalformedError(f"{name} must be {cls.allowed(name)}, not {quote(values[name])}") from None

    @classmethod
    def parse(cls, settings: Iterable[str]) -> Self:
        """From command-line strings such as `preset=party` and `must_play=true`."""
        given: dict[str, object] = {}
        for setting in settings:
            key, equals, text = setting.partition("=")
            if not equals:
                raise MalformedError(f"write an option as KEY=VALUE, not {quote(setting)}")
            name = key.strip().replace("-", "_")
            given[name] = cls._typed(name, text.strip())
        return cls.read(given)

    @classmethod
    def choices(cls, name: str) -> tuple[Value, ...]:
        """An option's values, the default first. Empty if it takes a free number or text."""
        field = cls.model_fields[name]
        values = (False, True) if field.annotation is bool else get_args(field.annotation)
        return tuple(sorted(values, key=lambda value: value != field.default))

    @classmethod
    def allowed(cls, name: str) -> str:
        """An option's values in words."""
        field = cls.model_fields[name]
        if field.annotation is int:
            return f"a whole number from {cls.model_json_schema()['properties'][name]['minimum']}"
        return " or ".join(map(quote, cls.choices(name))) or "text"

    def write(self) -> dict[str, Value]:
        """As a record's `options`: what differs from the defaults."""
        return self.model_dump(exclude_defaults=True)

    @classmethod
    def _typed(cls, name: str, text: str) -> Value:
        """Text as the option's own type. What will not convert stays text, for `read` to refuse."""
        if name not in cls.model_fields:
            return text
        kind = cls.model_fields[name].annotation
        if kind is bool:
            return _SWITCHES.get(text.lower(), text)
        if kind is int and text.isdecimal() and len(text) < 19:
            return int(text)
        return {str(choice): choice for choice in cls.choices(name)}.get(text.lower(), text)

    @field_validator("*", mode="before")
    @classmethod
    def _exact_type(cls, value: object, info: ValidationInfo) -> object:
        # Even a strict Literal[1, 2] lets true and 1.0 through, as they equal 1.
        choices = cls.choices(str(info.field_name))
        if any(value == choice and type(value) is not type(choice) for choice in choices):
            raise ValueError("wrong type")
        return value
