"""Levels that the paper would print, but that may be somebody's name or a note about them."""

import re
from collections.abc import Iterator

from reporter.data import limits
from reporter.data.cells import Cells
from reporter.data.check.use import CORRECT, Use, quoted
from reporter.data.check.vocabulary import is_dash, meaning_of, means_unknown, spaced, words_of
from reporter.data.levels import Level, levels_of
from reporter.data.text import fold
from reporter.data.variables import false_category
from reporter.doubts import Answer, Finding
from reporter.study.variables import Column

RARE = 2  # rows
_OTHER = ("other", "others", "none", "both", "その他", "其他")
_PERSON = (
    "patient|pt|surgeon|operator|doctor|dr|physician|attending|consultant|clinician|provider|nurse"
    "|therapist|anesthetist|anaesthetist|anesthesiologist|endoscopist|pathologist|radiologist|assistant"
)
_PEOPLE_COLUMN = re.compile(
    rf"((subject|primary|first|last|family|given|full|lead|operating|treating|referring|{_PERSON}) ?)*"
    rf"(name|surname|initials|{_PERSON})( name)?"
    "|.*(氏名|姓名|名前|患者名|術者|术者|医師|医师|医生|醫師|主治医|担当医|執刀医)"
)
_NOTES_COLUMN = re.compile(
    r"(.* )?(comments?|notes?|remarks?|memo|free ?text|address)|.*(備考|备注|備註|コメント|住所|地址)"
)
_PERSONAL = re.compile(
    r"(?<![a-z])(dr|mr|mrs|prof)\.? [^\W\d]|\w@\w+\.\w|\d{3}[- ]\d{3,4}[- ]\d{4}|先生|さん|様$"
)
_CODE = re.compile(r"[A-Z]{2,3}|(?i:[a-z]|(stage |grade )?[ivx]{1,5}[abc]?|[a-z]{0,2}[\W\d]{1,10}[a-z]{0,2})")
_FULL_NAME = re.compile(r"[A-Z][a-z]+, [A-Z][a-z]+|[A-Z]\.( ?[A-Z]\.)? ?[A-Z][a-z]+")


def private_levels(use: Use) -> Iterator[Finding]:
    covariate, cells = use.covariate, use.cells
    if not covariate or use.numeric or covariate.levels or covariate.anonymous or not use.words.any():
        return
    if use.held.sum() > limits.LEVELS or (use.inferred and false_category(cells)):
        return  # refused whole when it is typed
    levels = levels_of(cells, use.held)
    of_people = names_people(use.name)
    worded = [level for level in levels if use.words[level.codes[0]]]
    # Under such a heading, JS is somebody's initials.
    texts = [
        each
        for each in worded
        if _may_be_anything(each.value) or (of_people and each.value.isupper() and len(each.value) > 1)
    ]
    rare = [level for level in texts if use.counts[level.codes].sum() <= RARE]
    mostly_rare = len(rare) >= 10 and sum(use.counts[level.codes].sum() for level in rare) > len(cells) / 2
    if mostly_rare or of_people or _NOTES_COLUMN.fullmatch(spaced(use.name)):
        doubtful, whole = texts, True
    else:
        usual = [level.value for level in levels if use.counts[level.codes].sum() > RARE]
        doubtful = [level for level in texts if _is_personal(level.value)]
        doubtful += [level for level in rare if _out_of_place(level, usual, len(rare))]
        # A word in a single row, among levels that many share, cannot be told from a name.
        if len(rare) <= RARE and len(levels) <= min(8, len(cells) / 10):
            lone = [level for level in rare if use.counts[level.codes].sum() == 1]
            doubtful += [level for level in lone if _like_a_name(level.value)]
        whole = len({level.value for level in doubtful}) > len(levels) / 2
    found = use.matching(code for level in doubtful for code in level.codes) & ~use.settled
    if not found.any():
        return
    every = {level.value: level.name for level in levels}
    answers: list[Answer] = [*use.missing_or_real(found, "fit to print"), CORRECT]
    if whole:
        answers = [
            use.answer("To adjust for it, with numbers printed in place of the text", "anonymous", True),
            use.answer("If the text is fit to print", "levels", every),
            Answer("If it is not a confounder, remove it from the covariates"),
        ]
    problem = f"holds text that may be a name or a note ({quoted(use.texts(found), 3)}), which the paper would print."
    yield use.finding("free_text", found, problem, *answers)


def names_people(column: str) -> bool:
    return bool(_PEOPLE_COLUMN.fullmatch(spaced(column)))


def tells_who(cells: Cells, settings: Column | None) -> bool:
    """Whether a value that a criterion or an expression quotes from this column could point to a person."""
    name = spaced(cells.name)
    if names_people(cells.name) or _NOTES_COLUMN.fullmatch(name) or getattr(settings, "anonymous", False):
        return True
    words = cells.counts[cells.words & ~cells.missing]
    return len(words) >= 10 and words[words <= RARE].sum() > words.sum() / 2


def _may_be_anything(text: str) -> bool:
    """Not a word for yes, no or unknown, nor a short code such as B, IIIa or S12."""
    known = meaning_of(text) is not None or means_unknown(text) or is_dash(text) or fold(text) in _OTHER
    return not (known or _CODE.fullmatch(text))


def _is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(fold(text)))


def _like_a_name(text: str) -> bool:
    return not re.search(r"\d", text) and (text.istitle() or text.isupper() or not text.isascii())


def _out_of_place(level: Level, usual: list[str], rare: int) -> bool:
    """Unlike the column's usual levels: a sentence among words, or a word among yes and no or short codes."""
    value, own = level.value, set(words_of(level.value))
    # "Liver, lung" is made of the usual levels.
    if not usual or 2 * len(own & {word for each in usual for word in words_of(each)}) > len(own):
        return False
    if _FULL_NAME.fullmatch(value) and not any(map(_FULL_NAME.fullmatch, usual)):
        return True
    if not any(map(_may_be_anything, usual)):
        return bool(re.search(r"[a-z]{4}|[^\W\x00-\x7f]{2}", fold(value)))
    words, longest = max(len(each.split()) for each in usual), max(map(len, usual))
    count = len(value.split())
    two_names = words == 1 and rare <= 3 and count > 1 and _like_a_name(value)
    return two_names or count > words + (1 if len(usual) <= 8 else 4) or len(value) > 3 * longest + 2


def fit_to_list(column: str, texts: list[str]) -> bool:
    """Whether these values can be nobody's name."""
    return not names_people(column) and not any(map(_may_be_anything, texts))
