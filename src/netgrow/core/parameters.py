"""Parameters, declared once: validation, fitting and the command line all read them."""

import dataclasses
import math
import numbers
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from netgrow.core.distributions import smallest
from netgrow.core.errors import InputError
from netgrow.core.result import SEARCH_LIMIT


@dataclasses.dataclass(frozen=True)
class Parameter:
    """What a model or rule says about one of its parameters.

    Attributes
    ----------
    kind
        ``float`` for a parameter that a fit estimates. A setting is an ``int``, a ``bool``
        or a ``str``, which is one of ``choices`` or whatever ``convert`` makes of a value.
    low, high, excluded
        The valid range, and those of its ends that are not valid themselves.
    above_minus
        The name of another parameter, whose negative this one must exceed.
    search_limit
        What stands for infinity in a fit.
    logarithmic
        Whether it is a positive scale, which a fit of several parameters moves by factors.
    convert, expected
        A function that checks and converts a value or its text, and what it takes, in words.
    """

    help: str
    default: Any
    kind: type = float
    low: float = -math.inf
    high: float = math.inf
    excluded: tuple[float, ...] = ()
    above_minus: str | None = None
    search_limit: float = SEARCH_LIMIT
    logarithmic: bool = False
    choices: tuple[str, ...] = ()
    convert: Callable[[Any], Any] | None = None
    expected: str = ""

    @property
    def valid_range(self) -> str:
        """The valid values, in words."""
        if self.kind in (bool, str):
            return self.expected or " or ".join(self.choices or ("true", "false"))
        ends = [(self.low, "above", "at least"), (self.high, "below", "at most")]
        limits = [
            f"{strictly if end in self.excluded else weakly} {end:,.12g}"
            for end, strictly, weakly in ends
            if math.isfinite(end)
        ]
        limits += [f"above -{self.above_minus}"] if self.above_minus else []
        return ", ".join(["a whole number" if self.kind is int else "a finite number", *limits])

    @property
    def typical(self) -> float:
        """A valid value from which a search can start."""
        if self.default is not None:
            return float(self.default)
        middle = (self.low + self.high) / 2
        return middle if math.isfinite(middle) else min(max(0.0, self.low + 1), self.high - 1)

    @property
    def interior(self) -> float:
        """A value at which nothing is impossible that another value allows."""
        middle = (self.low + self.high) / 2
        return middle if math.isfinite(middle) else min(self.typical + 0.5, self.high - 0.5)

    def validate(self, name: str, values: Mapping[str, Any]) -> Any:
        """Return ``values[name]`` as a plain Python value, or raise if it is not valid."""
        value, shown_limit, detail = values[name], "", ""
        if self.convert:
            try:
                return self.convert(value)
            except (AttributeError, OverflowError, TypeError, ValueError) as error:
                valid, detail = (
                    False,
                    f" ({error})" if type(error) is ValueError and error.args else "",
                )
        elif self.kind is str:
            valid = isinstance(value, str) and value in self.choices
        elif isinstance(value, bool | np.bool_) or self.kind is bool:
            valid = isinstance(value, bool | np.bool_) and self.kind is bool
        else:
            valid = (
                isinstance(value, numbers.Real)
                and not (isinstance(value, int) and value.bit_length() > 1000)  # not for a float
                and self.low <= float(value) <= self.high
                and math.isfinite(value)
                and value not in self.excluded
                and (self.kind is float or value == math.floor(value))
            )
        if valid and self.above_minus:
            limit = -smallest(values[self.above_minus])
            valid, shown_limit = value > limit, f" ({limit:g})"
        if not valid:
            given = f"a {value.dist.name} law" if hasattr(value, "dist") else reprlib.repr(value)
            expected = self.valid_range + shown_limit
            raise InputError(f"{name} must be {expected}; got {given}{detail}")
        return self.kind(value)


def parameter(help: str, default: Any = dataclasses.MISSING, **domain: Any) -> Any:
    """Declare a field of a rule or model as a parameter.

    The keywords are the attributes of `Parameter`, such as ``kind``, ``low`` and ``high``.
    """
    declared = Parameter(help, None if default is dataclasses.MISSING else default, **domain)
    return dataclasses.field(default=default, metadata={"parameter": declared})


@dataclasses.dataclass(frozen=True)
class Parameterized:
    """An immutable, named value whose declared parameters are checked on creation."""

    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        """Name the class as the command line spells it: ``BarabasiAlbert`` in kebab case."""
        words = "".join(f"-{c.lower()}" if c.isupper() else c for c in cls.__name__)
        if "name" not in vars(cls):
            cls.name = words.strip("-")

    def __post_init__(self) -> None:
        for name, declared in self.parameters().items():
            object.__setattr__(self, name, declared.validate(name, vars(self)))

    @classmethod
    def interior(cls, **values: Any) -> Self:
        """Return an instance with some values, and interior ones for the other real numbers."""
        free = {name: p.interior for name, p in cls.parameters().items() if p.kind is float}
        return cls(**free | values)

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """Return the declared parameters by name."""
        fields = dataclasses.fields(cls)
        return {f.name: f.metadata["parameter"] for f in fields if "parameter" in f.metadata}

    @classmethod
    def headline(cls) -> str:
        """Return the first line of the docstring."""
        return (cls.__doc__ or "").partition("\n")[0]

    def values(self) -> dict[str, Any]:
        """Return the value of each declared parameter."""
        return {name: getattr(self, name) for name in self.parameters()}

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Return this with other values of some parameters."""
        return dataclasses.replace(self, **values)

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return {name: p for name, p in self.parameters().items() if p.kind is float}

    def settings(self) -> dict[str, Any]:
        """Return the fields that a fit keeps."""
        names = (field.name for field in dataclasses.fields(self))
        return {name: getattr(self, name) for name in names if name not in self.estimated()}


def look_up(target: Any, catalogue: Mapping[str, Any], kinds: tuple[type, ...]) -> Any:
    """Return the class that a name stands for, or the class or instance as it was given."""
    found = catalogue.get(target.lower()) if isinstance(target, str) else target
    if not issubclass(found if isinstance(found, type) else type(found), kinds):
        given = repr(target) if isinstance(target, str) else f"a {type(target).__name__}"
        raise InputError(f"expected one of {', '.join(catalogue)}; got {given}")
    return found


def whole_number(name: str, value: Any, *, low: int = 0, high: float = math.inf) -> int:
    """Return a count as an integer, such as 1e6, or raise if it is not one within a range."""
    return int(Parameter("", None, int, low, high).validate(name, {name: value}))
