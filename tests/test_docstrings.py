"""`help()` explains every public name, and its examples run."""

import doctest
import inspect
import re
import typing
from dataclasses import fields, is_dataclass

import pytest

import dscore

PUBLIC = {name: getattr(dscore, name) for name in dscore.__all__}
FUNCTIONS = [each for each in PUBLIC.values() if inspect.isfunction(each)]
CLASSES = [each for each in PUBLIC.values() if is_dataclass(each)]


def each_of(items):
    return pytest.mark.parametrize("item", items, ids=lambda item: item.__qualname__)


def section(item, title):
    found = re.search(rf"(?ms)^{title}\n-+\n(.*?)(?=^[\w ]+\n-+\n|\Z)", inspect.getdoc(item) or "")
    return found[1] if found else ""


def explained(item, title):
    """The names in a section that have some words below them."""
    headings = re.findall(r"(?m)^(\w[\w, ]*?)(?: :.*)?\n +\S", section(item, title))
    return {name for heading in headings for name in heading.split(", ")}


def members(cls, kind):
    return {name: each for name, each in inspect.getmembers(cls, kind) if name[0] != "_"}


def test_all_lists_every_public_function_and_class():
    found = members(dscore, lambda each: inspect.isfunction(each) or inspect.isclass(each))
    assert set(found) == set(PUBLIC)


@each_of(FUNCTIONS)
def test_a_function_explains_each_parameter_and_its_result(item):
    assert explained(item, "Parameters") == set(inspect.signature(item).parameters)
    assert section(item, "Returns").strip()
    returned = typing.get_type_hints(item)["return"]
    assert not is_dataclass(returned) or returned in CLASSES


@each_of(FUNCTIONS)
def test_an_example_runs_and_prints_what_it_shows(item, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(section(item, "Examples"), {}, item.__name__, "", 0)
    assert any(example.want for example in test.examples)
    report = []
    doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test, out=report.append)
    assert not report, "".join(report)


@each_of(CLASSES)
def test_a_class_explains_its_fields_and_methods(item):
    names = {field.name for field in fields(item) if field.name[0] != "_"}
    names |= members(item, lambda each: isinstance(each, property)).keys()
    assert names - set().union(*(explained(base, "Attributes") for base in item.__mro__)) == set()
    assert [name for name, f in members(item, inspect.isfunction).items() if not f.__doc__] == []
