"""A paper goes round its authors in Word. Documents are made twice; every other rebuild stops at the Markdown."""

import base64
import io
import json
import random
import re
import shutil
import zipfile
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
import studies
import yaml
from lxml import etree
from PIL import Image
from typer.testing import CliRunner
from word_edits import Copy, text_of, xml

import reporter
from reporter.audit.appraise import audit_passages
from reporter.audit.document import passages
from reporter.audit.readers.markdown import read_markdown
from reporter.cli import app
from reporter.errors import ReporterError, StudyError
from reporter.manuscript import editable
from reporter.manuscript.compose import compose
from reporter.manuscript.passages import readable
from reporter.masking import shareable
from reporter.render.word_package import DOCUMENT, W, pack, unpack
from reporter.revision.live import Line, followed
from reporter.revision.numerals import agree, numerals
from reporter.study.load import load_study
from reporter.style.journal import load_style
from reporter.verbs import publish
from reporter.verbs.submitting import read_submission

STUDY = studies.SIMULATED | {
    "data": {"path": "cohort.csv", "id": "id"},
    "outcomes": {"cost": studies.SIMULATED["outcomes"]["cost"]},
}
DISCUSSION = """Costs rose by {{ cost.mean_difference }}, as *others* found.[^1] <!-- ask Bob -->

# Reasons

- Visits were
  more frequent.
- See [the registry](https://example.org/a) and @tbl-baseline.

We thank the nurses of the ward.[@austin2009balance]

[^1]: In another country.
"""


def picture(color="red"):
    Image.new("RGB", (60, 40), color).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


@pytest.fixture(scope="module", autouse=True)
def no_drawing():
    def write(_, stem):
        stem.parent.mkdir(exist_ok=True)
        stem.with_suffix(".png").write_bytes(picture())
        stem.with_suffix(".svg").touch()

    def documents(draft, *more):
        for exhibit in draft.exhibits.values():
            vars(exhibit)["draw"] = lambda: None
        return real(draft, *more)

    real = publish._documents
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publish, "_documents", documents)
        patch.setattr(publish, "as_svg", lambda _: ("", set()))
        patch.setattr(publish, "write_figure", write)
        yield


def data(kind):
    frame = studies.simulated(600)
    if kind == "reversed":
        frame["cost"] -= 5 * frame["drug"]
    return frame.assign(cost=frame["cost"] + 0.5 * frame["drug"]) if kind == "corrected" else frame


@cache
def results(kind="first", **changes):
    return studies.run(STUDY | {key: dict(value) for key, value in changes.items()}, data(kind)).results


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "text").mkdir()
    (folder / "text/discussion.md").write_text(DISCUSSION)
    (folder / "study.yaml").write_text(yaml.safe_dump(STUDY, sort_keys=False))
    data("first").to_csv(folder / "cohort.csv", index=False)
    return reporter.build(folder / "study.yaml", to="docx").folder


class Paper:
    """A folder of its own, with the first build's Word file to edit."""

    def __init__(self, first, folder):
        self.first, self.folder, self.study, self.text = first, folder, folder / "study.yaml", folder / "text"
        shutil.copytree(first.parent, folder, ignore=shutil.ignore_patterns("manuscript"))

    def copy(self, tracked=False, document="manuscript"):
        return Copy(self.first / f"{document}.docx", tracked)

    def merge(self, copy, name="ann.docx"):
        return reporter.merge(copy.save(self.folder / name), out=self.first)

    def files(self):
        return {path.name: path.read_bytes() for path in self.text.iterdir() if path.is_file()}

    def rebuilt(self, record=None, style="jama"):
        """Returns the text as it reads."""
        given = {"submission": read_submission(load_study(self.study))}
        self.draft = compose((record or results()).model_copy(update=given), load_style(style))
        self.markdown = self.draft.main()
        self.stale = {name: one.why for name, one in self.draft.editor.stale.items()}
        return readable(self.markdown).replace("\u00a0", " ")

    def built_on(self, record):
        """Leaves the record that a build would."""
        saved = json.loads((self.first / "results.json").read_text("utf-8"))
        (self.folder / "manuscript").mkdir(exist_ok=True)
        content = record.model_dump(mode="json") | {"rendering": saved["rendering"]}
        (self.folder / "manuscript/results.json").write_text(json.dumps(content))


@pytest.fixture
def paper(first, tmp_path):
    return Paper(first, tmp_path / "paper")


def primary(copy):
    return copy.find("In the matched cohort")


def reworded(paper, tracked=False):
    copy = paper.copy(tracked)
    return copy.sub("In the matched cohort", "Once matched", primary(copy))


def difference(record):
    return f"{record.estimates('cost')[0].estimate:.1f}"


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


@pytest.mark.parametrize("document", ["manuscript", "supplement"])
def test_an_unedited_file_changes_nothing(paper, document):
    before = paper.files()
    for copy in (paper.copy(document=document), paper.copy(document=document).stripped()):
        merged = paper.merge(copy)
        assert merged.ok and not merged.taken and paper.files() == before


def test_numbers_follow_the_data_and_the_journal_and_a_new_claim_is_marked(paper):
    assert paper.merge(reworded(paper, tracked=True)).authors == ["Ann"]
    once = paper.files()
    assert paper.merge(reworded(paper)).already and paper.files() == once

    corrected = results("corrected")
    assert difference(corrected) != difference(results())
    sentence = re.search(r"Once matched.*?\)", paper.rebuilt(corrected, "lancet"))[0]
    assert f"{difference(corrected).replace('.', '·')} euros; 95% CI " in sentence and "p<0·0001" in sentence
    assert not paper.stale

    text = paper.rebuilt(results("reversed"))
    assert paper.stale == {"results-primary": "changed"}
    assert re.search(r"Check results-primary.*significantly lower.*Once matched.*significantly higher", text)
    paper.built_on(results("reversed"))
    assert [one.name for one in reporter.confirm(study=paper.study)] == ["results-primary"]
    assert "Check results" not in paper.rebuilt(results("reversed")) and not paper.stale
    paper.rebuilt()
    assert paper.stale == {"results-primary": "changed"}
    assert "Once matched" in reporter.drop("results-primary", study=paper.study)["results-primary"]
    assert "In the matched cohort" in paper.rebuilt() and not paper.stale


def test_every_passage_means_the_same_in_every_journal(paper):
    paper.rebuilt()
    paper.draft.supplement([])
    (paper.text / "edits.md").write_text(editable.listing(paper.draft), encoding="utf-8")
    ours = paper.markdown
    assert paper.rebuilt() == readable(ours).replace("\u00a0", " ")
    for style in ("nejm", "lancet", "apa"):
        assert "no longer reported" not in paper.rebuilt(style=style)
        assert [name for name in paper.stale if not name.endswith("-label")] == []


def test_another_method_marks_what_was_written_for_the_old_one(paper):
    copy = paper.copy().sub("We matched", "We carefully matched")
    copy.delete(copy.find("residual confounding cannot"))
    paper.merge(copy)
    assert "caliper of 0.1 SD" in paper.rebuilt(results(design=(("caliper", 0.1),)))
    assert paper.stale["methods-matching"] == "changed"
    weighted = results(design=(("method", "weighting"),))
    assert "We carefully matched users [number no longer reported]" in paper.rebuilt(weighted)
    assert paper.stale == {"methods-matching": "gone", "discussion-limitations": "deleted"}
    paper.built_on(weighted)
    with pytest.raises(ReporterError, match=r"quotes \{\{1:1\}\}"):
        reporter.confirm("methods-matching", study=paper.study)


def test_a_sentence_that_was_moved_stays_live_and_guarded(paper):
    copy = paper.copy()
    sentence = re.search(r"In the matched cohort.*?\)\.", text_of(primary(copy)))[0]
    paper.merge(copy.sub("We thank", f"{sentence} We thank"))
    assert paper.rebuilt(results("corrected")).count(f"{difference(results('corrected'))} euros; 95% CI") >= 4
    assert f" {difference(results())} euros" not in paper.rebuilt(results("reversed"))
    assert paper.stale == {"discussion.md": "borrowed"}


def test_copies_merge_three_ways_and_a_conflict_keeps_both(paper):
    paper.merge(reworded(paper).sub("We could adjust", "Our work could adjust").sub("nurses", "midwives"))
    bob = paper.copy(True).sub("In the matched cohort", "After matching").sub("cannot be excluded", "remains")
    bob.delete(bob.find("We thank"))
    merged = paper.merge(bob, "bob.docx")
    text = paper.rebuilt()
    assert len(merged.conflicts) == 2 and not merged.ok
    assert re.search("Our work could adjust [^.]* remains", text) and "midwives" in text
    assert "Once matched" in text and "After matching, mean" in text
    assert paper.stale == {"results-primary": "choice", "discussion.md": "check"}
    paper.built_on(results())
    with pytest.raises(ReporterError, match="two versions"):
        reporter.confirm(study=paper.study)
    reporter.confirm(study=paper.study, version=2)
    text = paper.rebuilt()
    assert "Once matched" not in text and "After matching, mean" in text and not paper.stale
    assert "Once matched" in (paper.text / "_merges.md").read_text("utf-8")


def test_a_result_that_was_typed_over_is_never_taken_quietly(paper):
    ours, copy = difference(results()), paper.copy()
    merged = paper.merge(copy.sub(f"{ours} euros", "9.9 euros", primary(copy)))
    assert f"9.9 was typed over {ours}" in merged.typed_over[0].message and "9.9 euros" not in paper.rebuilt()

    copy = paper.copy()
    means = re.search(r"([\d.]+) vs ([\d.]+)", text_of(primary(copy)))
    assert paper.merge(copy.sub(means[0], f"{means[2]} vs {means[1]}", primary(copy))).typed_over
    paper.rebuilt()
    assert paper.stale == {"results-primary": "check"}

    copy = paper.copy()
    assert paper.merge(copy.sub(f"difference, {ours} euros", "about 10% more", primary(copy))).typed_over


def test_equal_numbers_that_were_reworded_are_marked_once_they_differ(paper):
    copy = paper.copy()
    equal = re.search(
        r"\b(\d+) \([\d.]+%\) were matched, giving \1 pairs", text_of(copy.find("were matched, giving"))
    )
    paper.merge(copy.sub(equal[0], equal[0].replace("giving", "and so we had")))
    assert "and so we had" in paper.rebuilt(results("corrected")) and not paper.stale
    record = results()
    matching = record.design.matching.model_copy(update={"sets": int(equal[1]) - 1})
    paper.rebuilt(
        record.model_copy(update={"design": record.design.model_copy(update={"matching": matching})})
    )
    assert paper.stale == {"results-balance": "alike"}


def test_a_number_in_new_text_stays_as_typed_and_is_marked_when_its_result_changes(paper):
    copy, old = paper.copy(), difference(results())
    estimate = re.search(r"\(?difference, .*?CI, [\d.]+ to [\d.]+", text_of(primary(copy)))[0].lstrip("(")
    texas = f"An earlier trial in Texas found a similar effect ({estimate})."
    copy.splice(primary(copy), *[len(text_of(primary(copy)))] * 2, f" {texas}")
    merged = paper.merge(copy.sub("[Write the introduction.]", texas))
    assert merged.ok and "{{ cost.mean_difference.estimate }}" in str(merged.remarks)
    for style in ("jama", "nejm", "lancet", "apa"):
        assert paper.rebuilt(style=style).count(texas) == 2 and not paper.stale
    text = paper.rebuilt(results("corrected"))
    assert text.count(texas) == 2 and f"{old} was cost.mean_difference.estimate, now" in text
    assert paper.stale == {"introduction.md": "typed", "results-primary": "typed"}
    paper.built_on(results("corrected"))
    reporter.confirm(study=paper.study)
    assert paper.rebuilt(results("corrected")).count(texas) == 2 and not paper.stale


@pytest.mark.parametrize(
    ("typed", "printed", "same"),
    [
        ("P = .12", "p=0·12", True),
        ("P = .03", "p=0·031", True),
        ("P<.001", "p=0·0004", True),
        ("P<.001", "P = .002", False),
        ("1,432 men", "1432", True),
        ("0.74", "0.75", False),
        ("432", "422", False),
    ],
)
def test_a_typed_number_is_known_in_any_style(typed, printed, same):
    assert agree(*numerals(typed), *numerals(printed)) == same


def test_a_new_conclusion_marks_the_title_and_added_paragraphs(paper):
    copy = paper.copy()
    copy.splice(copy.paragraphs[0], 0, 0, "Dearer: ")
    copy.add(primary(copy), "Thus the drug is costly.")
    paper.merge(copy)
    paper.rebuilt(results("corrected"))
    assert not paper.stale
    paper.rebuilt(results("reversed"))
    assert paper.stale == {"title": "conclusion", "after-results-primary": "conclusion"}
    paper.built_on(results("reversed"))
    reporter.confirm(study=paper.study)
    paper.rebuilt(results("reversed"))
    assert not paper.stale
    paper.rebuilt()
    assert len(paper.stale) == 2


def test_a_sentence_that_was_left_alone_follows_ours(paper):
    paper.merge(paper.copy().sub("in the whole cohort", "without matching"))
    text = paper.rebuilt(results("reversed"))
    assert "without matching" in text and paper.stale == {"results-primary": "changed"}
    assert "What changed: “higher” → “lower”" in text and "significantly higher" not in text


def test_a_number_is_followed_in_a_list_that_gains_a_member():
    then = Line(
        "p", "a", 1, "They differed in race (other, {{10}} vs {{14}}) and age (mean, {{25}} vs {{24}})"
    )
    now = Line("p", "b", 1, then.text.replace(" and age", ", income (mean, {{7}} vs {{8}}), and age"))
    moved = followed(
        then,
        [now],
        lambda line: re.findall(r"[a-z]+|#", re.sub(r"\d+", "#", line.text)),
        {"race", "age", "income"}.__contains__,
    )
    assert moved == {then.token(a): now.token(b) for a, b in enumerate([0, 1, 4, 5])}


def test_a_lost_number_has_a_way_out_and_its_repair_is_no_conflict(paper):
    (paper.text / "discussion.md").write_text(
        "It was {{9.9}} then.\n\n<!-- Our words when this was written.\nkey-points-gone (abcdef)\n1. It is {{9.9}}.\n-->\n"
    )
    built = reporter.build(paper.study, to="docx")
    assert [one.why for one in built.stale] == ["lost"]
    for verb in (reporter.confirm, reporter.drop):
        with pytest.raises(ReporterError, match=r"Open .*build again|Open .*Then build"):
            verb("discussion.md", study=paper.study)
    copy = Copy(built.folder / "manuscript.docx").sub("It was [number no longer reported]", "It was high")
    assert paper.merge(copy).ok and paper.rebuilt().count("It was high then") == 1 and not paper.stale


def test_gaps_that_are_filled_mark_nothing_and_the_study_file_gives_the_authors(paper):
    copy = paper.copy().sub("The exposure of interest was", "Our exposure was")
    for prompt, answer in (("Name the authors", "Zoe Roe"), ("Say how and when", "From charts.")):
        copy.sub(re.search(rf"\[{prompt}.*?\]", text_of(copy.find(prompt)))[0], answer)
    paper.merge(copy)
    assert "Zoe Roe" in paper.rebuilt() and not paper.stale
    paper.study.write_text(yaml.safe_dump(STUDY | {"manuscript": {"authors": [{"name": "Ann First"}]}}))
    text = paper.rebuilt()
    assert "Ann First" in text and "Zoe Roe" not in text
    assert paper.stale == {"title-page-authors": "superseded"}


def test_a_merge_names_its_study_and_can_be_undone(paper, first, monkeypatch):
    before, ours = paper.files(), paper.rebuilt()
    path = reworded(paper).sub("nurses", "midwives").save(paper.folder / "ann.docx")
    monkeypatch.chdir(first.parent)
    with pytest.raises(ReporterError, match=r"Two studies.*--study"):
        reporter.merge(path)
    assert paper.files() == before
    shutil.copytree(reporter.merge(path, study=paper.study).undo, paper.text, dirs_exist_ok=True)
    assert paper.rebuilt() == ours and reporter.merge(path, study=paper.study).taken


def test_a_pasted_copy_of_our_own_figure_is_listed(paper):
    copy = paper.copy()
    copy.find("We thank").append(deepcopy(copy.root.find(f".//{W}drawing").getparent()))
    assert ["pasted copy" in one.message for one in paper.merge(copy).not_taken] == [True]


def test_the_audit_reads_the_edited_text(paper):
    copy = paper.copy()
    paper.merge(copy.sub(re.search(r", within a caliper.*?score", text_of(copy.find("a caliper")))[0], ""))
    paper.rebuilt()
    assert audit_passages("paper", passages(read_markdown(paper.markdown.encode()))).missing
    (fault,) = reporter.build(paper.study, to=[]).audit_faults
    assert "before the edit methods-matching (text/edits.md, line 4)" in fault


def test_the_authors_own_markdown_changes_only_where_it_was_edited(paper):
    copy = paper.copy(True).sub("Costs rose", "Spending rose").sub("See", "Compare")
    copy.sub("[Add the setting and dates.]", "It ran in Oslo.").sub(
        "[Write the introduction.]", "Statins cost."
    )
    paper.merge(copy)
    expected = DISCUSSION.replace("Costs", "Spending").replace("See", "Compare")
    assert (paper.text / "discussion.md").read_text("utf-8").split() == expected.split()
    assert (paper.text / "abstract_setting.md").read_text("utf-8") == "It ran in Oslo.\n"
    assert (paper.text / "introduction.md").read_text("utf-8") == "Statins cost.\n"
    assert "edits.md" not in paper.files()


@pytest.mark.parametrize("stripped", [False, True])
def test_a_paragraph_is_known_without_its_anchor_and_formats(paper, stripped):
    copy = paper.copy()
    paragraph = copy.find("We matched")
    retyped = text_of(paragraph).replace("We matched", "We then matched")
    copy.add(paragraph, retyped)
    copy.delete(paragraph)
    merged = paper.merge(copy.stripped() if stripped else copy)
    assert [(one.what, one.name) for one in merged.taken] == [("edited", "methods-matching")]
    assert re.search(r"\{\{0.2\}\} SD.*\[@austin2011caliper\]", (paper.text / "edits.md").read_text("utf-8"))


def test_what_cannot_be_taken_is_kept_and_listed(paper):
    copy = paper.copy()
    cell = copy.root.findall(f".//{W}tbl//{W}tr")[3].findall(f".//{W}p")[1]
    copy.sub(text_of(cell), "777 (7.7)", cell).sub("Austin", "Unbalance", copy.find("Austin PC"))
    steps = [f'<w:fldChar w:fldCharType="{step}"/>' for step in ("begin", "separate", "end")]
    field = [
        steps[0],
        "<w:instrText>ADDIN ZOTERO_ITEM</w:instrText>",
        steps[1],
        "<w:t>(Roe 2020)</w:t>",
        steps[2],
    ]
    copy.find("We thank").extend(xml(f"<w:r>{part}</w:r>") for part in field)
    copy.find("We thank").addnext(
        xml("<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Mine</w:t></w:r></w:p></w:tc></w:tr></w:tbl>")
    )
    merged = paper.merge(copy)
    notes = (paper.text / "_merges.md").read_text("utf-8")
    assert len(merged.not_taken) == 4 and "(Roe 2020)" in paper.rebuilt()
    assert all(words in notes for words in ("777 (7.7)", "Unbalance", "(Roe 2020)", "| Mine |"))


def test_a_bad_file_is_refused_and_changes_nothing(paper, tmp_path):
    whole, before = (paper.first / "manuscript.docx").read_bytes(), paper.files()
    huge = unpack(paper.first / "manuscript.docx") | {DOCUMENT: b" " * 20_000_000}
    for content, message in [
        (b"plain text", "damaged"),
        (whole[: len(whole) // 2], "damaged"),
        (pack({"other.txt": b""}), "not a .docx"),
        (pack(huge), "too large"),
        ((paper.first / "tables/baseline.docx").read_bytes(), "not this study's"),
    ]:
        (tmp_path / "bad.docx").write_bytes(content)
        code, said = command("merge", tmp_path / "bad.docx", "--study", paper.study, "--out", paper.first)
        assert code == 2 and message in said
    with pytest.raises(ReporterError, match="another study"):
        reporter.merge(
            paper.first / "manuscript.docx",
            study=STUDY | {"title": "Other", "outcomes": {"x": {"type": "binary"}}},
        )
    assert paper.files() == before


def test_the_record_holds_no_number_of_an_earlier_build(paper):
    copy = paper.copy().sub("Before matching,", "At first,")
    paper.merge(copy.sub("We thank", "Of 600, we thank"))
    numbers = set(
        re.findall(
            r"\d+\.\d+|\d\d+", (paper.text / "edits.md").read_text("utf-8").split("-->")[1].split("<!--")[0]
        )
    )
    paper.study.write_text(yaml.safe_dump(STUDY | {"min_cell": 11}))
    masked = shareable(results().model_copy(update={"min_cell": 11}))
    assert "At first," in paper.rebuilt(masked)
    carried = re.sub(r"\(\w{6}\)|#\w{8}\.\d+\.\d+|#\d+", "", paper.draft.page.record.submission.edits)
    assert len(numbers) > 3 and not [number for number in numbers if number in carried]
    assert "n.cohort" in (paper.text / "discussion.md").read_text("utf-8")
    assert "n.cohort" not in paper.draft.page.record.submission.text["discussion"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Words.", "line 1: begin each change"),
        ("# Delete: results-primary\n\nWords.", "no text may follow"),
        ("# Delete: title\n# Replace: title\nMine", "line 2: title is changed on line 1"),
        ("# Replace: results-primary\n\nIt was {{0.5}}.", "line 3: 0.5 is not among"),
        ("# Add after: result-primary\n\nWords.", "Did you mean results-primary"),
        ("# Add after: results-primary\n\n![Mine](absent.png)", "no picture absent.png"),
        (
            "# Add after: results-primary\n\n| a |\n|---|\n| 1 |\n\nTable: Mine {#tbl-baseline}",
            "is named baseline",
        ),
    ],
)
def test_a_slip_in_the_edits_is_refused_with_its_line(paper, typed, message):
    (paper.text / "edits.md").write_text(typed)
    with pytest.raises(StudyError, match=message):
        paper.rebuilt()
        paper.draft.editor.unplaced()


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_are_all_found_in_the_paper_or_in_the_report(paper, seed):
    rng, typed, deleted = random.Random(seed), [], []

    def word():
        typed.append("Zq" + "".join(rng.choices("bcdfghjklm", k=8)))
        return typed[-1]

    for author in range(2):
        copy, last = paper.copy(tracked=rng.random() < 0.5), None
        for paragraph in rng.sample(copy.paragraphs[1:], 12):
            text, action = (
                text_of(paragraph),
                rng.choice(["type", "type", "reword", "add", "delete", "move", "split"]),
            )
            words = list(re.finditer(r"(?<= )[a-z]{3,}(?= )", text))
            if action == "add":
                last = copy.add(paragraph, f"{word()} was added.", rng.choice(["BodyText", "Heading2"]))
            elif action == "delete":
                deleted += [text] * (len(words) > 8 and not author)
                copy.delete(paragraph)
            elif action == "move" and last is not None:
                last.addnext(paragraph)
            elif not words:
                copy.splice(paragraph, len(text), len(text), f" {word()}")
            elif action == "split":
                copy.split(paragraph, rng.choice(words).start())
            else:
                start, end = rng.choice(words).span()
                copy.splice(paragraph, start, end if action == "reword" else start, f"{word()} ")
        merged = paper.merge(copy.stripped() if rng.random() < 0.25 else copy, f"author{author}.docx")
        reported = str([merged.not_taken, merged.conflicts])
        typed = [one for one in typed if one not in str(merged.not_taken)]
        assert not merged.typed_over
        if not author:
            assert not merged.conflicts
            text = paper.rebuilt()
            assert not paper.stale and not [one for one in typed if text.count(one) != 1]
            assert not [one for one in deleted if one in text and one not in reported]
    text = paper.rebuilt(results("corrected"))
    assert not [one for one in typed if one not in text]
    assert f"{difference(results())} euros" not in text and "no longer" not in text


def test_files_that_libreoffice_saved(tmp_path):
    """Of another build than today's. tests/revision/saved/README.md says what was done to them."""
    study = tmp_path / "study.yaml"
    study.write_text(yaml.safe_dump(STUDY))
    saved = Path(__file__).with_name("saved")
    assert not reporter.merge(saved / "untouched.docx", study=study).written
    tracked, untracked = (
        reporter.merge(saved / f"{name}.docx", study=study) for name in ("tracked", "untracked")
    )
    assert [(one.what, one.name) for one in tracked.taken] == [
        ("filled in", "introduction.md"),
        ("edited", "results-primary"),
        ("added", "results-primary"),
        ("deleted", "results-unmeasured-heading"),
        ("deleted", "results-unmeasured"),
    ]
    assert (
        tracked.ok
        and tracked.comments[0].text == "Why not boosting?"
        and tracked.comments[0].on == "logistic"
    )
    assert sorted(one.what for one in untracked.taken) == ["edited", "moved"]
    assert Image.open(next((tmp_path / "text").glob("pasted-*.png"))).size == (60, 40)
    assert re.search(
        r"Once paired.*\{\{95% CI, .*@tbl-outcomes", (tmp_path / "text/edits.md").read_text("utf-8")
    )


HOSTILE = [
    "{{ n.cohort }} {{< env HOME >}} <!-- a --> <b>c</b> [@nobody] @tbl-none $x$ `y` ![a](b.png) a_b_ **c** ^d^ \\",
    "# Delete: title",
    "::: {.note}",
    "1. One -- two... \"three\" 'four' &amp; [a](b) | c |",
    "[[Move here: title]]",
    "Table: 日本語 {#tbl-x}",
]


@pytest.fixture(scope="module")
def second(first, tmp_path_factory):
    """With edits, exhibits of the author's and other data."""
    paper = Paper(first, tmp_path_factory.mktemp("second") / "paper")
    copy = reworded(paper).sub("Baseline Characteristics", "The Patients")
    for text in reversed(HOSTILE):
        copy.add(copy.find("Once matched"), text)
    assert command("merge", copy.save(paper.folder / "ann.docx"))[0] == 0
    (paper.text / "scan.png").write_bytes(picture("blue"))
    (paper.text / "introduction.md").write_text(
        "See @fig-scan and @tbl-trials.\n\n![A Scan](scan.png)\n\nNote: Of one of {{ n.cohort }}.\n\n"
        "| Trial | Size |\n|---|--:|\n| Ours | {{ n.cohort }} |\n\nTable: Trials {#tbl-trials}\n"
    )
    data("reversed").to_csv(paper.folder / "cohort.csv", index=False)
    paper.exit, paper.said = command("build", paper.study, "--to", "docx")
    return paper


def test_a_build_prints_words_from_word_as_typed_and_exits_1_while_one_is_stale(second):
    assert second.exit == 1 and "results-primary (text/edits.md, line 4)" in second.said
    copy = Copy(second.folder / "manuscript/manuscript.docx")
    texts = list(map(text_of, copy.paragraphs))
    assert (
        set(HOSTILE) <= set(texts) and copy.find("Check results-primary").find(f".//{W}highlight") is not None
    )
    assert {"See Figure 1 and Table 1.", "Table 1. Trials", "Figure 1. A Scan", "Of one of 600."} <= set(
        texts
    )
    assert any(text.startswith("Table 2. The Patients") for text in texts)
    assert not reporter.merge(second.folder / "manuscript/manuscript.docx").written


def test_the_record_alone_gives_the_edited_paper(second, tmp_path):
    shutil.copy(second.folder / "manuscript/results.json", tmp_path)
    built = reporter.render(tmp_path, to=[])
    assert (tmp_path / "manuscript.qmd").read_bytes() == (
        second.folder / "manuscript/manuscript.qmd"
    ).read_bytes()
    assert not built.kept
    assert not built.ok and base64.b64decode(built.results.submission.pictures["scan.png"]) == picture("blue")


def test_accepting_the_marked_up_copy_gives_the_new_paper_and_rejecting_it_the_old(first, second, tmp_path):
    new = second.folder / "manuscript"
    compared = reporter.compare(first, new, out=tmp_path / "marked.docx")
    assert "still holds highlighted marks" in compared.warnings[0]

    def read(path, without=None):
        root = etree.fromstring(zipfile.ZipFile(path).read(DOCUMENT))
        etree.strip_elements(root, f"{W}{without}")
        texts = ("".join(one.itertext(f"{W}t", f"{W}delText")).split() for one in root.iter(f"{W}p"))
        return [text for text in texts if text]

    for document, path in compared.files.items():
        assert read(path, "del") == read(new / f"{document}.docx")
        assert read(path, "ins") == read(first / f"{document}.docx")
    marked = Copy(tmp_path / "marked.docx")
    assert (
        marked.root.find(f".//{W}tc//{W}del") is not None
        and marked.root.find(f".//{W}trPr/{W}ins") is not None
    )
    assert marked.find("We matched").find(f"{W}ins") is None and "customXml/item1.xml" not in marked.parts
    assert not any(reporter.compare(first, first, out=tmp_path / "same.docx").changes["manuscript"].values())
    assert command("compare", first, tmp_path)[0] == 2
