"""`audit` and `render` are verbs and subpackages at once."""

import inspect
import pickle
import pydoc
import subprocess
import sys
from unittest import mock

import pytest

import reporter
from reporter.verbs import auditing, pipeline

IMPORTS = [
    "from reporter import audit, render",
    "from reporter.audit import audit_file, audit_paths, write_report",
    "import reporter.render.word_tables as tables",
]


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_imports_does_not_matter(order):
    checks = [
        "import reporter",
        "assert (audit, render) == (reporter.audit, reporter.render) and callable(audit) and callable(render)",
        "assert render.Layout and audit.audit_file is audit_file and render.word_tables is tables",
    ]
    subprocess.run([sys.executable, "-c", "\n".join([*IMPORTS[::order], *checks])], check=True)


@pytest.mark.parametrize("function", [auditing.audit, pipeline.render, pipeline.build])
def test_a_verb_behaves_like_its_function(function):
    verb = getattr(reporter, function.__name__)
    assert function.__name__ in dir(reporter)
    assert inspect.signature(verb) == inspect.signature(function)
    shown = pydoc.render_doc(verb, renderer=pydoc.plaintext)
    assert function.__doc__.splitlines()[0] in shown
    assert f"{function.__name__}({next(iter(inspect.signature(function).parameters))}" in shown
    assert pickle.loads(pickle.dumps(verb)) is verb


def test_the_subpackage_can_be_called_and_patched(tmp_path):
    with pytest.raises(reporter.ReporterError, match="holds no results"):
        reporter.render(folder=tmp_path)
    with mock.patch("reporter.audit.audit_file") as patched:
        from reporter.audit import audit_file
    assert audit_file is patched is not reporter.audit.audit_file
