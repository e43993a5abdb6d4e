"""A long text in a state that never changes, such as an adventure. It is stored once, on a history's page."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from dicehall.engine.play.history import Pages, key_of


@dataclass(frozen=True)
class LongText:
    """Hold it in a field of the type `Paged`. Its `page` is there only until it has been stored."""

    key: str
    page: str = field(default="", compare=False, repr=False)

    @classmethod
    def of(cls, text: str) -> "LongText":
        page = json.dumps({"earlier": "", "text": text})
        return cls(key_of(page), page)

    @property
    def text(self) -> str:
        if "read" not in vars(self):
            vars(self)["read"] = json.loads(self._page())["text"]
        text: str = vars(self)["read"]
        return text

    def _page(self) -> str:
        home: Pages = vars(self).get("home") or Pages()
        return self.page or home.read(self.key)

    def _kept_in(self, pages: Pages | None) -> "LongText":
        vars(self)["home"] = pages
        return self

    def _paged(self, into: Pages) -> "LongText":
        if self.page or vars(self).get("home") is not into:
            return LongText(into.write(self._page()))
        return self


def _schema(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    return core_schema.with_info_after_validator_function(
        lambda text, info: text._kept_in(info.context),
        schema := handler(kind),
        serialization=core_schema.wrap_serializer_function_ser_schema(
            lambda text, dump, info: dump(text._paged(info.context) if info.context and text.key else text),
            schema=schema,
            info_arg=True,
        ),
    )


Paged = Annotated[LongText, GetPydanticSchema(_schema)]

WITHHELD = LongText("")
"""In its place, for a seat that may not read it."""
