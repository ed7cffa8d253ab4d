"""One paper through a revision: rebuild, verify, and render elsewhere."""

import json
import shutil
import zipfile
from pathlib import Path

import jsonschema
import pytest
import yaml
from studies import SIMULATED, simulated
from typer.testing import CliRunner

import reporter
from reporter.cli import app
from reporter.output.folder import MANIFEST, staged
from reporter.render.word_reference import reference_document

ROOT = Path(__file__).parents[2]
STUDY = SIMULATED | {
    "data": {"path": "cohort.csv", "id": "id"},
    "covariates": {"age": {"label": "Age <b>"}},
    "outcomes": {"cost": {"type": "continuous"}},
    "manuscript": {
        "authors": ["An Author"],
        "bibliography": "mine.bib",
        "citations": "mine.csl",
        "word_reference": "mine.docx",
        "export": True,
    },
}


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def write_inputs(folder, **changes):
    files = {
        "study.yaml": yaml.safe_dump(STUDY | changes, sort_keys=False),
        "cohort.csv": simulated(600).to_csv(index=False),
        "text/discussion.md": "Costs rose by {{ cost.mean_difference }}.[@mine]",
        "mine.bib": "@book{mine, author={Author, An}, title={Of Costs}, year=2001}",
        "mine.csl": (ROOT / "reporter/render/assets/csl/apa.csl").read_text("utf-8"),
        "templates/en/words/mine.yaml": "caveats.unmeasured.full: Only {{ r.n.read | n }} were read.",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "mine.docx").write_bytes(reference_document(None, "a4", False, False))
    return folder / "study.yaml"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return reporter.build(write_inputs(tmp_path_factory.mktemp("first")))


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built.folder.parent, tmp_path / "a copy é")


def test_the_same_inputs_give_the_same_bytes_in_any_folder(built, tmp_path, monkeypatch):
    write_inputs(tmp_path / "else where")
    monkeypatch.chdir(tmp_path / "else where" / "text")
    first, second = contents(built.folder), contents(reporter.build("../study.yaml").folder)
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_the_authors_files_reach_the_word_file(built):
    word = zipfile.ZipFile(built.folder / "manuscript.docx").read("word/document.xml").decode()
    assert all(words in word for words in ("An Author", "(Author, 2001)", "Only 600 were read"))
    assert 'w:w="11906"' in word  # A4, where the style asks for letter
    assert "{{ cost.mean_difference }}" in (built.folder / "names.txt").read_text("utf-8")


def test_render_needs_the_record_alone(built, tmp_path):
    shutil.copy(built.folder / "results.json", tmp_path)
    reporter.render(tmp_path)
    first, second = contents(built.folder), contents(tmp_path)
    assert sorted(name for name in first if first[name] != second.get(name)) == [MANIFEST, "sample.csv"]


@pytest.mark.usefixtures("blank_figures")
def test_another_style_keeps_the_overrides_and_the_export_and_still_verifies(copy):
    assert command("render", copy / "manuscript", "--style", "lancet", "--to", "html")[0] == 0
    page = (copy / "manuscript" / "manuscript.html").read_text("utf-8")
    assert all(words in page for words in ("Interpretation:", "·", "(Author, 2001)"))
    before = contents(copy)
    assert "manuscript/sample.csv" in before
    status, printed = command("verify", copy / "manuscript")
    assert (status, "Verified." in printed) == (0, True)
    assert contents(copy) == before


@pytest.mark.usefixtures("blank_figures")
def test_new_data_fail_verification_and_the_rebuild_says_what_changed(copy):
    frame = simulated(600)
    frame.assign(cost=frame.cost - 6 * frame.drug).to_csv(copy / "cohort.csv", index=False)
    (copy / "manuscript" / "manuscript.docx").write_bytes(b"my edits")
    (copy / "text" / "ethics.md").write_text("Approved.")
    status, printed = command("verify", copy / "manuscript")
    assert status == 1
    for named in ("cohort.csv", "text/ethics.md", "effects[cost primary", "manuscript.docx was edited"):
        assert named in printed
    assert "As recorded - study" in printed

    status, printed = command("build", copy / "study.yaml", "--to", "html")
    assert "cost.mean_difference: was above the null, now below the null" in printed
    assert "text/discussion.md, line 1: cost.mean_difference" in printed
    assert "n.treated:" not in printed
    assert (copy / "manuscript" / "manuscript-edited.docx").read_bytes() == b"my edits"


@pytest.mark.usefixtures("blank_figures")
def test_words_that_make_it_another_design_fail_the_build(tmp_path):
    study = write_inputs(tmp_path, design={"method": "weighting"})
    claim = "In the primary analysis, we matched patients 1:1 on the propensity score."
    (tmp_path / "text" / "abstract_setting.md").write_text(claim)
    status, printed = command("build", study, "--to", "")
    assert status == 1
    assert "reads as matching, but the analysis was weighting" in printed
    assert claim in printed


@pytest.mark.usefixtures("blank_figures")
def test_version_drift_is_no_difference(copy):
    path = copy / "manuscript" / "results.json"
    record = json.loads(path.read_bytes())
    record["provenance"]["versions"]["NumPy"] = "1.0"
    record["effects"][0]["estimate"] *= 1 + 1e-8
    path.write_text(json.dumps(record))
    reporter.render(path.parent, to="")
    with staged(path.parent) as stage:  # as if another matplotlib had drawn it
        shutil.copytree(
            path.parent, stage.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", MANIFEST)
        )
        (stage.path / "figures" / "love.png").write_bytes(b"other pixels")
    found = reporter.verify(path.parent)
    assert found.ok
    assert found.drift[0].startswith("NumPy: 1.0 then")
    assert "figures/love.png" in found.notes[-1]


def test_a_folder_without_its_study_or_record_is_bad_input(built, tmp_path):
    assert command("render", tmp_path)[0] == 2
    shutil.copy(built.folder / "results.json", tmp_path)
    status, printed = command("verify", tmp_path)
    assert (status, "--study" in printed) == (2, True)
    record = json.loads((tmp_path / "results.json").read_bytes())
    record["submission"]["templates"] = {"en/../../x.yaml": ""}
    (tmp_path / "results.json").write_text(json.dumps(record))
    assert command("render", tmp_path)[0] == 2


def test_the_full_record_stays_apart_under_min_cell(tmp_path):
    study = write_inputs(tmp_path, min_cell=11, manuscript={"bibliography": "mine.bib"})
    (tmp_path / "manuscript").mkdir()
    (tmp_path / "manuscript" / "old.docx").write_text("small counts")
    built = reporter.build(study, to="")
    private = tmp_path / "manuscript-PRIVATE"
    assert built.unmasked == ["old.docx"]
    assert "DO-NOT-SHARE.txt" in contents(private)
    assert contents(private)["results.json"] != contents(built.folder)["results.json"]
    assert command("render", private)[0] == 2
    record = json.loads(contents(private)["results.json"])
    record["n"]["read"] += 1
    (private / "results.json").write_text(json.dumps(record))
    found = {part: lines for part, lines in reporter.verify(built.folder).differences.items() if lines}
    assert found == {"results": ["The private record differs, first at n.read."]}


@pytest.mark.usefixtures("blank_figures")
def test_a_longitudinal_paper_verifies_and_fits_the_schema(tmp_path):
    built = reporter.build(ROOT / "examples" / "btheb" / "study.yaml", out=tmp_path, to="")
    schema = json.loads((ROOT / "docs" / "results.schema.json").read_bytes())
    jsonschema.Draft202012Validator(schema).validate(json.loads((tmp_path / "results.json").read_bytes()))
    assert reporter.verify(tmp_path, study=ROOT / "examples" / "btheb" / "study.yaml").ok
    assert "Baseline depression score" in built.table1._repr_html_()


def test_a_notebook_shows_escaped_tables_and_figures(built):
    assert "Age &lt;b&gt;" in built.table1._repr_html_()
    assert built.table1.to_frame().iloc[0, 0].startswith("Age <b>")
    assert built.figures["love"]._repr_png_()[0] == (built.folder / "figures" / "love.png").read_bytes()
    assert built.effects.estimate.tolist() == [effect.estimate for effect in built.results.effects]
    assert "Mean difference" in built._repr_html_()
    assert "mean_difference" in built.results._repr_html_()
