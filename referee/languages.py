"""The referee's doubts and remarks, by language."""

from types import ModuleType
from typing import Final

from referee import english, norwegian, swedish
from referee.rules.wording import Language

WORDS: Final[dict[Language, ModuleType]] = {"en": english, "nb": norwegian, "sv": swedish}
