"""Tables and figures that the author moves, and the references to them, in the finished documents."""

import re
import zipfile

import numpy as np
import pytest
import studies

from reporter.manuscript.compose import compose
from reporter.style.journal import load_style
from reporter.verbs.publish import Target, write_paper

EXTENSIONS = ["docx", "pdf", "html"]
DIED = studies.SIMULATED["outcomes"]["died"]
DISCUSSION = (
    "Zeta @tbl-outcomes, eta @tbl-score-model, theta @fig-overlap, iota @fig-flow, kappa @fig-{panel}."
)


@pytest.fixture(scope="module")
def paper(engine, tmp_path_factory):
    frame = studies.simulated(300).assign(relapse=lambda rows: rows.died * (rows.id % 3 > 0))
    rng = np.random.default_rng(1)
    events = {f"e{i}": {"type": "binary", "label": f"Wound infection {i}"} for i in range(18)}
    frame = frame.assign(**{name: (rng.random(300) < 0.3).astype(int) for name in events})
    results = studies.on_simulated(
        frame,
        treatment={"column": "drug", "label": "statin use"},
        outcomes={"died": DIED, "relapse": DIED | {"label": "Relapse"}, **events},
        multiplicity="holm",
    ).results
    moved = {"main": ["score-model", "overlap"], "supplement": ["outcomes", "flow"]}
    results = results.model_copy(update={"submission": results.submission.model_copy(update=moved)})
    lettered = next(e for e in compose(results, load_style()).exhibits.values() if e.panels)
    panel = next(name for name, letter in lettered.panels.items() if letter == "B")
    draft = compose(results, load_style(), own_text={"discussion": DISCUSSION.format(panel=panel)})
    folder = tmp_path_factory.mktemp("moved")
    write_paper(draft, Target(folder, EXTENSIONS, engine, lambda _: None))
    return folder, lettered.id, {e.id: " ".join(draft.number(e).split()) for e in draft.ordered}


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_references_lead_to_the_captions(paper, pages, extension):
    folder, lettered, number = paper
    main, supplement = (
        " ".join(pages(folder / f"{stem}.{extension}")) for stem in ("manuscript", "supplement")
    )
    captions = {
        "score-model": "Coefficients",
        "overlap": "Distribution",
        "outcomes": "Outcomes",
        "flow": "Study Flow",
    }
    for name, caption in captions.items():
        moved_in = name in ("score-model", "overlap")
        assert number[name].startswith("e") != moved_in
        here, there = (main, supplement) if moved_in else (supplement, main)
        assert f"{number[name]}. {caption}" in here
        assert f"{number[name]}. {caption}" not in there
    words = {"Zeta": "outcomes", "eta": "score-model", "theta": "overlap", "iota": "flow"}
    for word, name in words.items():
        # A line number may stand between two words of a PDF.
        assert re.search(rf"\b{word} (\d+ )?{number[name]}\b", main)
    assert re.search(rf"kappa (\d+ )?{number[lettered]}B\b", main)
    assert f"{number['diagnostics']}. Means" in supplement
    assert "eMethods" in supplement and "References" in supplement and "@" not in supplement


def test_twenty_outcomes_fit_one_page(paper, pages):
    folder, _, number = paper
    page = next(p for p in pages(folder / "supplement.pdf") if "Secondary outcomes" in p)
    assert (
        f"{number['outcomes']}. Outcomes" in page and "Wound infection 17" in page and "Holm method" in page
    )


def test_a_guessed_name_is_highlighted_in_a_header(paper):
    folder = paper[0]
    assert re.search(r"<th[^>]*>\s*<mark>Treated\s+patients", (folder / "manuscript.html").read_text("utf-8"))
    with zipfile.ZipFile(folder / "tables" / "baseline.docx") as archive:
        assert b"<w:highlight" in archive.read("word/document.xml")
