"""The words of English that the kiosk reads by, from assets/english.toml."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any


@cache
def asset(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("kiosk.assets").joinpath(name).read_text("utf-8"))


def section(name: str) -> dict[str, Any]:
    return dict(asset("english.toml")[name])


def template(part: str, name: str) -> str:
    return str(asset("english.toml")[part][name])


@cache
def word_list(part: str, name: str) -> frozenset[str]:
    return frozenset(template(part, name).split())
