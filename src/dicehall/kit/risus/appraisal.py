"""What the reviews of the Risus games share."""

from typing import TypeVar

from dicehall.engine.forms.fields import Field, Value
from dicehall.engine.odds.appraisal import Appraisal

S = TypeVar("S")


class PumpAppraisal(Appraisal[S]):
    def field_words(self, field: Field, value: Value) -> str:
        """`pumping by 1`, or `pumping Shoot by 1` where the field is labelled `Pump Shoot`."""
        if not field.name.startswith("pump"):
            return super().field_words(field, value)
        verb, _, cliche = field.label.partition(" ")
        named = verb == "Pump" and cliche[:1].isupper()
        return f"pumping {cliche} by {value}" if named else f"pumping by {value}"
