"""Keywords that are declared once, in a TypedDict, and go to the engine as a dict.

A member's annotation is `Annotated[type, help]`, or `Annotated[type, help, convert]`. Its default is the engine's.
"""

import functools
import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, ParamSpec, TypeVar, get_args

from . import _native
from ._arguments import plain, whole

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class _Option(NamedTuple):
    type: Any
    help: str
    convert: Callable[[str, Any], Any] | None = None

    def plain(self, name: str, value: Any) -> Any:
        if self.convert:
            return self.convert(name, value)
        if self.type is bool:
            return bool(value)
        return whole(name, value) if self.type in (int, int | None) else plain(name, value)


@functools.cache
def _options(declared: type) -> dict[str, _Option]:
    return {name: _Option(*get_args(annotation)) for name, annotation in declared.__annotations__.items()}


def checked(declared: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords as plain values. None stands for the default, and is left out."""
    options = _options(declared)
    for name in given:
        if name not in options:
            raise TypeError(f"there is no option {name!r}; the options are {', '.join(options)}")
    return {name: options[name].plain(name, value) for name, value in given.items() if value is not None}


def options_of(command: str) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """For a function that ends in `**options: Unpack[...]`, which are among the options of this command.

    The function gets them `checked`. Its signature and its docstring list them.
    """

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        (declared,) = get_args(rest.annotation)
        own_names = {parameter.name for parameter in own}

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Result:
            named = {name: keywords.pop(name) for name in own_names & keywords.keys()}
            return function(*arguments, **named, **checked(declared, keywords))

        defaults = _native.settled(command, {})
        listed = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=defaults.get(name), annotation=option.type)
            for name, option in _options(declared).items()
        ]
        vars(call)["__signature__"] = signature.replace(parameters=[*own, *listed])
        call.__doc__ = f"{inspect.getdoc(function)}\n\nKeyword Args:\n{_help(declared)}"
        return call

    return decorate


def _help(declared: type) -> str:
    wrapper = textwrap.TextWrapper(112, initial_indent=" " * 4, subsequent_indent=" " * 8)
    return "\n".join(wrapper.fill(f"{name}: {option.help}") for name, option in _options(declared).items())
