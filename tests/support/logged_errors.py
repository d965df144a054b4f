"""A pytest plugin that fails a test if the kiosk logged an error during it.

The kiosk survives a bug in a command, a slip or a child process, and only logs it. A test of that
says so with `@pytest.mark.logs_error("words of the error")`.
"""

import logging
import re

import pytest

_ERROR_IN_FILE = re.compile(r"^\S+ \S+ (?:ERROR|CRITICAL) .*(?:\n(?!\d{4}-).*)*", re.MULTILINE)
_errors = []


class _Collector(logging.Handler):
    def emit(self, record):
        _errors.append(self.format(record))


def pytest_configure(config):
    config.addinivalue_line("markers", "logs_error(words): the kiosk must log such an error")
    config.addinivalue_line("filterwarnings", "error::pytest.PytestUnhandledThreadExceptionWarning")
    logging.getLogger("kiosk").addHandler(_Collector(logging.ERROR))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        result = yield
    finally:
        errors = _take() + _from_other_processes(item)
        item.add_report_section("call", "errors", "\n".join(errors))
    _refuse_unexpected(item, errors)
    for words in _expected(item):
        if not any(words in error for error in errors):
            pytest.fail(f"The kiosk logged no error with {words!r}.", pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    result = yield
    _refuse_unexpected(item, _take())
    return result


def _take():
    return [_errors.pop(0) for _ in range(len(_errors))]


def _from_other_processes(item):
    """The real program logs to its data folder, which is under one of these fixtures."""
    folders = [item.funcargs[name] for name in ("tmp_path", "home") if name in item.funcargs]
    logs = [log for folder in folders for log in folder.rglob("kiosk.log*") if log.is_file()]
    return [e for log in logs for e in _ERROR_IN_FILE.findall(log.read_text(errors="replace"))]


def _expected(item):
    return [words for mark in item.iter_markers("logs_error") for words in mark.args]


def _refuse_unexpected(item, errors):
    for error in errors:
        if not any(words in error for words in _expected(item)):
            pytest.fail(f"The kiosk logged an error:\n{error}", pytrace=False)
