"""Spells Python's values as the library's conditions."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._corpus import cell_text, is_missing
from ._messages import translate
from .errors import UsageError


def with_conditions(options: Mapping[str, Any]) -> Mapping[str, Any]:
    """The options, with each mapping under "where" or "outcome" as a list of FIELD=VALUE."""
    spelled = {
        name: _spell(name, options[name])
        for name in ("where", "outcome")
        if isinstance(options.get(name), Mapping)
    }
    return {**options, **spelled}


def _spell(option: str, wanted: Mapping[Any, Any]) -> list[str]:
    conditions = []
    for field, given in wanted.items():
        is_one = isinstance(given, str | bytes) or getattr(given, "ndim", None) == 0
        values = [given] if is_one or not isinstance(given, Iterable) else list(given)
        if not values:
            raise UsageError(
                translate(
                    "{option} gives no value for {field}, so no report could match.",
                    option=option,
                    field=repr(field),
                )
            )
        texts = ("" if is_missing(value) else cell_text(value) for value in values)
        conditions += [f"{field}={text}" for text in dict.fromkeys(texts)]
    return conditions
