"""Parameters, declared once: validation, fitting and the command line all read them."""

import dataclasses
import math
import numbers
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from netgrow.core.errors import InputError


@dataclasses.dataclass(frozen=True)
class Parameter:
    """What a model or rule says about one of its parameters.

    Attributes
    ----------
    kind
        ``float`` for a parameter that a fit estimates; ``int`` or ``bool`` for a setting.
    low, high
        The valid range. Its ends are included.
    above_minus
        The name of another parameter, whose negative this one must exceed.
    """

    help: str
    default: Any
    kind: type = float
    low: float = -math.inf
    high: float = math.inf
    above_minus: str | None = None

    @property
    def valid_range(self) -> str:
        """The valid values, in words."""
        if self.kind is bool:
            return "true or false"
        limits = [f"at least {self.low:,.12g}"] if self.low > -math.inf else []
        limits += [f"at most {self.high:,.12g}"] if self.high < math.inf else []
        limits += [f"above -{self.above_minus}"] if self.above_minus else []
        noun = "a whole number" if self.kind is int else "a finite number"
        return ", ".join([noun, *limits])

    def validate(self, name: str, values: Mapping[str, Any]) -> Any:
        """Return ``values[name]`` as a plain Python value, or raise if it is not valid."""
        value, expected = values[name], self.valid_range
        if isinstance(value, bool | np.bool_):
            valid = self.kind is bool
        else:
            valid = (
                self.kind is not bool
                and isinstance(value, numbers.Real)
                and not (isinstance(value, int) and value.bit_length() > 1000)  # not for a float
                and self.low <= float(value) <= self.high
                and math.isfinite(value)
                and (self.kind is float or value == math.floor(value))
            )
        if valid and self.above_minus:
            valid = value > -values[self.above_minus]
            expected += f" ({-values[self.above_minus]:g})"
        if not valid:
            raise InputError(f"{name} must be {expected}; got {value!r}")
        return self.kind(value)


def parameter(help: str, default: Any = dataclasses.MISSING, **domain: Any) -> Any:
    """Declare a field of a rule or model as a parameter.

    The keywords are those of `Parameter`: ``kind``, ``low``, ``high`` and ``above_minus``.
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
        cls.name = words.strip("-")

    def __post_init__(self) -> None:
        for name, declared in self.parameters().items():
            object.__setattr__(self, name, declared.validate(name, vars(self)))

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

    def estimated(self) -> dict[str, Parameter]:
        """Return the parameters that a fit estimates."""
        return {name: p for name, p in self.parameters().items() if p.kind is float}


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
