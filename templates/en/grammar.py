"""English grammar: what labels mean, and how they fit into sentences."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any, Literal

import yaml

from reporter.findings.brief import Form, Role

IRREGULAR = {"women": "woman", "men": "man", "children": "child", "people": "person", "fetuses": "fetus"}
_PAST = {
    "have": "had",
    "take": "took",
    "undergo": "underwent",
    "grow": "grew",
    "quit": "quit",
    "drink": "drank",
}
_PREPOSITION = re.compile(
    r"\s+(?:of|in|at|on|to|for|from|with|without|by|per|after|before|within|during|since|over|until|who) .*| \(.*|,.*"
)
_SINGULAR_IN_S = re.compile(
    r"(ss|us|is|pancreas|gas|bias|atlas|erysipelas|diabetes|herpes|measles|mumps|rabies|ascites|series|physics)$"
)
_TIME_UNIT = re.compile(r"(second|minute|min|hour|hr|day|week|month|year)s?|[hd]")
_UNIT = re.compile(r"[kmcµμ]?[gml]|h|y|d|oz|lb|mmol|[a-zµμ]+/[\w²]+")
_DEATH = re.compile(
    r"(\d+-\w+ )?((all-cause|overall|total|in-hospital|hospital|postoperative|operative) )?"
    r"(deaths?|died|mortality)( from any cause)?( (at|by|within) \d.*)?",
    re.IGNORECASE,
)
# "Women" and "who smoked": a group's name as a noun and what follows it.
_MODIFIED = re.compile(
    r"(.+?) ((?:with|without|who|whose|in|on|at|from|not|given|born|older|younger|\w+ed|\w+ing)\b.*)"
)
_TAKES_THOSE = r"(?:\b(?:among|and|than|for|to|from|between|of|in|with|nor|or|vs)|,) "
# Labels come without articles, which these need in a sentence.
_COUNTED = (
    r"(?:(?!(?:and|or|of|the|among|in|at|with)\b)[\w-]+ ){0,4}?"
    r"(?:score|index|level|count|grade|ratio|dose|concentration)\b"
)
# A criterion's label may describe people ("aged 40 years or older") in place of naming what they had.
_DESCRIBES = (
    r"(?:aged|(?:older|younger) than|(?:diagnosed|treated|admitted|enrolled|born) (?:with|for|to|in|at))\b"
)
_MEASURED = (
    r"(?:(?!(?:an?|the|and|or|of|no|as|being)\b)[\w-]+ ){1,5}?(?<![^s]s )(?:of at \w+|above|below) [\d−]"
)
_IN_YEARS = r"(mean|median) ((?:\w+ )?(?:education|schooling|experience|smoking)) \(([^()]*) years\)"
_ARTICLES = (
    (rf"(s|men|children|people) with (?={_DESCRIBES}|who\b)", r"\1 "),
    (r"^Eligibility required no ((?:(?! and )[^,;.])+)\.$", r"Those with \1 were excluded."),
    (r"restricted mean event-free time for ((?:[\w-]+ ){0,2}survival)(?= up to)", r"restricted mean \1"),
    (r"(outcomes? (?:was|were) )((?:[\w-]+ ){1,2}stay\b)(?<!of stay)", r"\1length of \2"),
    (r"\b(longer|shorter) length of ((?:[\w-]+ ){0,3}stay)\b", r"\1 \2"),
    (r"\btime to ((?:(?!the )[\w-]+ ){1,3})events\b", r"time to the first \1event"),
    (r"(\d|excluded) (?:with|who had) death by\b", r"\1 who had died by"),
    (r"(exposure (?:of interest )?was )(?:exposure to ([^,.;]+)|([^ ,.;]+) exposure\b)", r"\1\2\3"),
    (r"groups (?:defined by|according to) (\w+) group\b", r"\1 groups"),
    (r"\bthe first 1 (hour|day|week|month|year)\b", r"the first \1"),
    (r"\b(differ(?:ed)?(?: significantly)?) in (in-)", r"\1 with respect to \2"),
    (
        r"\b(on|in|of|was|analy[sz]ed|with|for|trial,|study,) ((?:mean )?(?:proportion|percentage) of )",
        r"\1 the \2",
    ),
    (r"^Eligibility required (\w+(?:pausal|ive|ied)) status\.$", r"Only those who were \1 were eligible."),
    (r"\b(left|(?:differed|differences?|imbalance) in) (number of )", r"\1 the \2"),
    (r"\b(with|in|had) ((?:higher|lower) (?:mean )?(?:proportion|percentage) of )", r"\1 a \2"),
    (r"\bfemale adults\b", "women"),
    (r"\bmale adults\b", "men"),
    (r"\bhad not had death\b", "had not died"),
    (r"\bwho were (aged \d)", r"\1"),
    (rf"\b(criterion of|Eligibility required) (?={_DESCRIBES})", r"\1 being "),
    (rf"\ba higher {_IN_YEARS}", r"more years of \2 (\1, \3)"),
    (rf"\ba lower {_IN_YEARS}", r"fewer years of \2 (\1, \3)"),
    (r"\b(with|and|had) (?:a )?higher number of ", r"\1 more "),
    (r"\b(with|and|had) (?:a )?lower number of ", r"\1 fewer "),
    (
        r"\b(with|and|had) ((?:longer|shorter) (?:[\w-]+ ){0,3}?(?:stay|time|duration|length|wait)\b)",
        r"\1 a \2",
    ),
    (
        rf"(\b(?:with|and|had|resulted in)|,) ((?:higher|lower) (?:(?:mean |median )?number of|{_COUNTED}))",
        r"\1 a \2",
    ),
    (
        r"(^|\b(?:in|of|[Ff]or|to|on|with|was|were|only|between|as|by|and|or|[Dd]oes|compare|modell?ed|selected) )"
        r"((?:mean )?number of)",
        r"\1the \2",
    ),
    (r", ((?:mean )?number of [^,(]* (?:was|did|differed)\b)", r", the \1"),
    (
        r"(s|men|children|people) with (?:an )?age below (\d+ [a-z]+s)\b(?! and (?:at|ab|be))",
        r"\1 younger than \2",
    ),
    (
        r"(s|men|children|people) with (?:an )?age above (\d+ [a-z]+s)\b(?! and (?:at|ab|be))",
        r"\1 older than \2",
    ),
    (
        r"(s|men|children|people) with (?:an )?age of at least (\d+ [a-z]+s)\b(?! and at)",
        r"\1 aged \2 or older",
    ),
    (r"(\b(?:with|and|required|as) |, )(age (?:at \w+ )?(?:of at|above|below) )", r"\1an \2"),
    (
        rf"\b(defined (?:[^,.;]+? )?as {_COUNTED})( (?:at|on|in|after|before|during) [^,.;]+?)"
        r"( (?:of at \w+|above|below) [\d.·]*\d(?: ?[^ ,.;]+)?)(?=[,.;])",
        r"\1\3\2",
    ),
    (rf"\b(defined (?:[^,.;]+? )?as|required) (?=[aeio])({_MEASURED})", r"\1 an \2"),
    (rf"\b(defined (?:[^,.;]+? )?as|required) (?![aeioAEIOU])({_MEASURED})", r"\1 a \2"),
)

_STEMS = {
    r"a (higher|lower) (prevalence|risk) of (?P<rest>[\w -]+)": r"\1 \2s of {}",
    r"([A-Za-z -]+?) (?P<rest>(?:at|on) [\w ]+)": r"\1 ({})",
}

# The usual worded scales, from their low end, with what to call a move down and up them.
_SCALES = {
    (
        "less_severe",
        "more_severe",
    ): "no|none|absent,trace|minimal,slight,mild,moderate,marked,severe,very severe,"
    "life-threatening|critical,fatal|death",
    ("worse", "better"): "very poor,poor,fair,good,very good,excellent",
    (
        "less_frequent",
        "more_frequent",
    ): "never,rarely|seldom,occasionally,sometimes,often|frequently,usually,always",
    ("lower", "higher"): "none,very low,low,medium|moderate|intermediate,high,very high",
}
_CLUSTERS = (
    "hospital|center|centre|clinic|site|practice|ward|unit|facility|institution|school|class|surgeon|physician|"
    "provider|household|family|village|community|county|country|state|region|district"
)
_KINDS = (
    "race|ethnicity|status|type|side|stage|grade|site|location|group|category|class|region|level|approach"
)
# Words that pick one category out of its kind: "White race", "Left side".
_CATEGORIES = (
    r"(?:non-?)?(?:white|black|asian|hispanic|latin[oax]|caucasian|african[ -]american|indigenous|male|female|left|right|"
    r"high(?:er)?|low(?:er)?|advanced|early|late|poor|good|urban|rural|open|laparoscopic|robotic|positive|negative|married)"
)


def singular(plural: str) -> str:
    if modified := _noun_and_rest(plural):
        return f"{singular(modified[0])} {modified[1]}"
    head = _PREPOSITION.sub("", plural)
    *before, noun = head.split(" ")
    if noun in IRREGULAR:
        noun = IRREGULAR[noun]
    else:
        noun = (
            re.sub(r"ies$", "y", noun) if noun.endswith("ies") else re.sub(r"((?<=ss|sh|ch)es|s)$", "", noun)
        )
    return " ".join([*before, noun]) + plural[len(head) :]


def is_plural(label: str) -> bool:
    """Judged by the noun before any preposition: "earnings in 1978", but "use of statins"."""
    noun = re.sub(r"(?<=s) [a-z]{3,}[^e]ed$", "", _PREPOSITION.sub("", label)).split(" ")[-1]
    if label.lower() == "race and ethnicity":
        return True
    return noun in IRREGULAR or (re.search(r"[^\W_]s$", noun) is not None and not _SINGULAR_IN_S.search(noun))


def capitalized(label: str) -> str:
    """Leaves eGFR, pH and β-blocker as they are."""
    plain = r"^(\[?)(?!n[/ ])(?=(?:post|pre|non|anti|peri|in)-|[a-z]+\b(?!-[A-Z]|\\_))([a-z])"
    return re.sub(plain, lambda start: start[1] + start[2].upper(), label)


def title_case(label: str) -> str:
    minor = ("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "as", "per", "the", "to", "vs")
    titled = " ".join(
        word if word in minor or _UNIT.fullmatch(word) else capitalized(word) for word in label.split(" ")
    )
    # "Recurrence-Free" and "30-Day", but "Follow-up" and "Time-to-Event".
    return capitalized(
        re.sub(r"(?<=\w-)[a-z]{3,}\b", lambda part: part[0] if part[0] in minor else part[0].title(), titled)
    )


def lowered(label: str, proper: Collection[str]) -> str:
    """Lowers "Body weight", and leaves HbA1c, C-reactive protein, "New York class" and known names."""
    first = re.match(r"[A-Z][a-z]+\b", label)
    if not first or first[0] in proper:
        return label
    second = re.match(r" ([A-Z][a-z]+)\b", label[first.end() :])
    return label if second and second[1] not in proper else label[0].lower() + label[1:]


def ordinal(number: str) -> str:
    """Of a printed number: 1st, 11th, 97.5th."""
    irregular = number.isdigit() and number[-2:-1] != "1"
    return number + ({"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th") if irregular else "th")


def is_death(label: str) -> bool:
    """Death from any cause, so that to remain free of it is to survive."""
    return _DEATH.fullmatch(label) is not None


def involves_death(label: str) -> bool:
    return re.search(r"\b(deaths?|died|mortality|survival|fatal|composite|macc?e)\b", label, re.I) is not None


def _by_stem(items: Sequence[str], either: bool) -> list[str]:
    """What three items or more share is said once: "cough (at 1 hour, at 4 hours, and on day 2)"."""
    stems: dict[str | int, list[tuple[str, str]]] = {}
    for index, item in enumerate(items):
        found = next(filter(None, (re.fullmatch(pattern, item) for pattern in _STEMS)), None)
        frame = found.expand(_STEMS[found.re.pattern]) if found else index
        stems.setdefault(frame, []).append((item, found["rest"] if found else ""))
    if all(len(own) < 3 for own in stems.values()):
        return list(items)
    return [
        phrase
        for frame, own in stems.items()
        for phrase in (
            [str(frame).format(series([rest for _, rest in own], either))]
            if own[2:]
            else [item for item, _ in own]
        )
    ]


def series(items: Sequence[str], either: bool = False) -> str:
    conjunction, items = "or" if either else "and", _by_stem(items, either)
    if len(items) < 3:
        return f" {conjunction} ".join(items)
    mark = "; " if any("," in re.sub(r"\([^()]*\)", "", item) for item in items) else ", "
    return f"{mark.join(items[:-1])}{mark}{conjunction} {items[-1]}"


def listed(items: Sequence[str], commas: bool = False) -> str:
    """Within parentheses."""
    return (", " if commas else "; ").join(items)


def aside(text: str) -> str:
    return f" ({text})"


def fitted(text: str) -> str:
    """With the articles and turns of phrase that its labels need."""
    for bare, full in _ARTICLES:
        text = re.sub(bare, full, text)
    return text


def sentence(text: str) -> str:
    """With its capital. None starts with a digit or a symbol."""
    text = fitted(re.sub(r" +(?=[,.;)](?: |$|\[@))|(?<=\() +", "", str(text)))
    if not text or text.lstrip("[*“")[0].isalpha():
        return capitalized(text)
    is_name = re.match(r"\W*\d+-?[A-Za-z]", text)
    return f"In this study, {text}" if is_name else f"Overall, {text}"


def continued(sentence: str) -> str:
    """One of our own, after a word such as "First"."""
    return re.sub(r"^[A-Z](?=[a-z]+\b| )", lambda first: first[0].lower(), sentence)


def joined(sentences: Sequence[str]) -> str:
    return " ".join(sentences)


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, token)) for token in text.split())


def form(label: str, unit: str | None) -> Form:
    head = _PREPOSITION.sub("", label.replace("_", " ")).lower()
    if re.search(r"\b(survival|os|[dpre]fs)$", head) or label.lower().startswith("freedom from "):
        return "survival"
    if re.search(r"\b(mortality|morbidity|incidence|prevalence|rate|risk)$", head):
        return "measure"
    if re.search(r"\b(changes?|difference)\b", head):
        return "change"
    lasting = re.search(r"\b(stay|duration|time|length|delay|wait|interval|los)\b", label.lower())
    return "duration" if lasting and (not unit or _TIME_UNIT.fullmatch(unit.lower())) else "other"


def event_of(label: str) -> str | None:
    if re.fullmatch(r"(\d+-\w+ )?(overall )?survival( \(.*\))?|os", label, re.I):
        return "death"
    if found := re.fullmatch(r"(?:time (?:to|until)|freedom from) (.+)", label, re.I):
        return found[1]
    if form(label, None) == "survival":
        return None
    if is_death(label):
        return label if re.search("death", label, re.I) else "death"
    return re.sub(r"\bmortality\b", "death", label)


def without_article(label: str) -> str:
    """For the start of a row. "A positive" is a blood group."""
    return re.sub(r"^(?:an?|the) (?=\w)", "", label)


def timeless(label: str) -> str:
    """ "Death within 180 days" is "death" where a sentence gives a time of its own."""
    return re.sub(r"^\d+-(hour|day|week|month|year) | (at|by|within) \d+ \w+$", "", label)


def _noun_and_rest(group: str) -> tuple[str, str] | None:
    found = _MODIFIED.fullmatch(group)
    return (found[1], found[2]) if found and is_plural(found[1]) else None


def _negation(first: str, second: str) -> str | None:
    """All that "who did not take aspirin" needs after "who took aspirin", or "without anemia" after "with anemia"."""
    if second == first.replace("with ", "without ", 1) != first:
        return "without" if first.startswith("with ") else None
    if not (found := re.fullmatch(r"(who (did|were|had) not) (\w+)(.*)", second)):
        return None
    short, auxiliary, verb, tail = found.groups()
    pasts = (
        (_PAST.get(verb), f"{verb}d", f"{verb}ed", f"{verb}{verb[-1]}ed")
        if auxiliary == "did"
        else (f"{auxiliary} {verb}",)
    )
    return short if first in (f"who {past}{tail}" for past in pasts) else None


def elided(text: str, groups: Sequence[str]) -> str:
    """A sentence says once what the groups share: "12 men with T1 and 9 with T2", "heavy and light smokers"."""
    parts = list(filter(None, map(_noun_and_rest, sorted(groups, key=len, reverse=True))))
    for noun, rest in parts:
        if first := re.search(rf"\b{re.escape(noun)}\b", text, re.I):
            name, later = rf"{re.escape(noun)} (?={re.escape(rest)})", text[first.end() :]
            later = re.sub(rf"(?<=\d ){name}", "", later)
            later = re.sub(rf"(?<=\b1 ){re.escape(singular(noun))} (?={re.escape(rest)})", "", later)
            later = re.sub(rf"({_TAKES_THOSE})(?:the )?{name}", r"\1those ", later)
            text = text[: first.end()] + later
    for (_, own), (_, other) in permutations(parts if len(groups) == 2 else (), 2):
        if short := _negation(own, other):
            if short == "without":
                text = text.replace(f"{own} and those {other}", f"with and {other}")
            # A verb that followed would read as the end of the clause: "who did not died".
            ends = r"[,.;)]| \(" + "| were | in " * (short != "without")
            both = rf"({re.escape(own)}\b(?:(?!\bwho\b).)*?(?:those|\d) ){re.escape(other)}(?={ends})"
            text = re.sub(both, rf"\1{short}", text)
    for own, other in permutations(groups if len(groups) == 2 else (), 2):
        (*kind, noun), (*other_kind, other_noun) = own.split(" "), other.split(" ")
        if len(kind) == len(other_kind) == 1 and noun == other_noun and is_plural(noun):
            both = rf"(?<!\d )\b({re.escape(kind[0])}) {re.escape(noun)}(?= and {re.escape(other)})"
            text = re.sub(both, r"\1", text, flags=re.I)
    return text


def predicates(groups: Sequence[str], people: str) -> list[str]:
    """What each group did or was, to follow its count: "24 had diabetes and 30 did not".

    Empty where they would only repeat the noun, as in "of 54 men, 24 were older men".
    """
    rests = [found[1] if (found := _noun_and_rest(group)) and found[0] == people else "" for group in groups]
    if not all(re.match(r"(?!whose)(?!without).", rest) for rest in rests[:-1]):
        rests = [""] * len(groups)
    if any(people in group and not rest for group, rest in zip(groups, rests, strict=True)):
        return []

    def predicate(group: str, rest: str) -> str:
        first, _, tail = rest.partition(" ")
        verbs = {"who": tail, "with": f"had {tail}", "without": f"did not have {tail}"}
        return verbs.get(first, f"were {rest if rest and first != 'whose' else group}")

    said = list(map(predicate, groups, rests))
    if len(groups) == 2 and (short := _negation(*rests)):
        said[1] = "did not" if short == "without" else short.removeprefix("who ")
    return said


def received(group: str, treatment: str | None = None) -> str | None:
    """What "patients who underwent open surgery" had, and "patients treated without a trainee" did not."""
    verbs = (
        "given|receiving|undergoing|treated with|(?:randomly )?assigned to|randomi[sz]ed to|"
        "who (?:received|underwent|took|were given|were treated with)"
    )
    found = re.fullmatch(rf"(?:{verbs}) (.+)", (_noun_and_rest(group) or ("", ""))[1])
    # These name nothing, and the treatment's own label then serves.
    if found and re.fullmatch(r"(?:the )?(?:treatment|intervention)(?: group| arm)?", found[1]):
        return treatment
    if not found and (given := re.fullmatch(r"(.+) recipients", group)):
        return treatment or (given[1] if " " in given[1] else re.sub(r"(?<=[a-z]{4})-", " ", given[1]))
    return found and found[1]


def counted_from(label: str) -> str | None:
    """ "Surgery", of "time since surgery"."""
    found = re.fullmatch(r"\w+ (?:since|after|from) (.+)", label)
    return found and found[1]


def gerund(group: str) -> str | None:
    """ "Women who took aspirin" had a probability of "taking aspirin"."""
    verbs = {
        "given|receiving|who received|who were given": "receiving",
        "who underwent|undergoing": "undergoing",
        "who took": "taking",
        "offered|who were offered": "being offered",
        "with(?= an? )": "having",
    }
    rest = (_noun_and_rest(group) or ("", ""))[1]
    return next(
        (
            f"{verb} {found[2]}"
            for forms, verb in verbs.items()
            if (found := re.fullmatch(f"({forms}) (.+)", rest))
        ),
        None,
    )


def ends_in_clause(group: str) -> bool:
    """A verb that followed "patients who did not have surgery" would be hard to find."""
    return _noun_and_rest(group) is not None


def as_noun(label: str) -> tuple[str, str | None]:
    """Of a yes-or-no variable. "Married" is "marital status" in a sentence, and then names what is counted."""
    if found := re.fullmatch(r"((?:fe)?male) (sex|gender)", label, re.I):
        return found[2], found[1]
    if noun := _word_list()["as_nouns"].get(label.lower()):
        return noun, label
    return (f"being {label}", label) if re.fullmatch(r"[a-z]{3,}[^e]ed", label) else (label, None)


def as_adjective(label: str) -> str | None:
    """People are "Black", "married", "smokers" or "aged 80 years or older"."""
    if found := re.fullmatch(r"((?:[Nn]on-)?[A-Z][\w -]+) (?:race|ethnicity)", label):
        return found[1]
    if found := re.fullmatch(
        r"Aged? (\d.* or (?:older|younger|more|over)|(?:over|under|above|below|[<>≤≥]) ?\d.*)", label
    ):
        return f"aged {found[1]}"
    if found := re.fullmatch(r"(current |former )?smok(?:ing|er)", label, re.I):
        return f"{found[1] or ''}smokers".lower()
    if label in ("Black", "White", "Asian", "Hispanic"):
        return label
    if found := re.fullmatch(r"(self-|un)?employment", label, re.I):
        return f"{found[1] or ''}employed".lower()
    known = label.lower() in _word_list()["as_nouns"] and re.search(
        r"(ed|ous|pausal|less|ic|ese|frail)$", label
    )
    return label.lower() if known else None


def counted_thing(label: str) -> str | None:
    """What "number of hospital stays" counts. "Cigarettes per day" counts itself."""
    found = re.fullmatch(
        r"(?:(?:number|no\.) of |(?=[a-z]{5,} per (?:day|week|month|year)$))(.+)", label, re.I
    )
    return found[1] if found and is_plural(found[1]) else None


def with_and_without(people: str, exposure: str, first: str, second: str) -> bool:
    """ "Patients with invasion" are those with "vascular invasion", but not with "depth of invasion"."""
    had = first.lower().removeprefix(f"{people.lower()} with ")
    if exposure.lower().startswith(("having ", "being ")):
        return False
    if had == first.lower() or second.lower() != f"{people.lower()} without {had}":
        return False
    head, own = (_PREPOSITION.sub("", text).split()[-1:] for text in (exposure.lower(), had))
    return head == own and set(had.split()) <= set(exposure.lower().split())


def names_treated(group: str) -> bool:
    """ "Statin users" took something, where "men with high-grade tumors" and "homeless adults" had no choice."""
    words = r"users?|treated|given|receiv(ed|ing)|under(went|going)|took|taking|vaccinated|surgery|\w*therapy"
    return re.search(rf"\b({words})\b", group, re.I) is not None


def is_absence(group: str) -> bool:
    words = "no|not|never|without|controls?|comparison|placebo|usual|standard|negative|low|lower|normal"
    return re.search(rf"\b(non|un[a-z]+ed\b|({words})\b)|n[’']t\b", group, re.I) is not None


def is_average(label: str) -> bool:
    return re.search(r"\b(mean|average)\b", label, re.I) is not None


def _heads(label: str, words: str) -> bool:
    """Judged by the noun before any preposition: "wound infection", but not "recovery from stroke"."""
    head, known = _PREPOSITION.sub("", label).lower().split(), _word_list()[words].split()
    return bool(head) and "no" not in head and (head[-1] in known or head[-1].removesuffix("s") in known)


def is_harm(label: str) -> bool:
    return _heads(label, "harms")


def is_gain(label: str) -> bool:
    """Not "poor adherence", nor "fluid collection"."""
    spoiled = re.search(
        r"\b(poor|low|non|inadequate|incomplete|delayed|adverse|fluid|urinary)\b", label, re.I
    )
    return _heads(label, "gains") and not spoiled


def role(label: str, people: str = "") -> Role | None:
    """A mother's age is not an infant's, and age at menarche is nobody's present age."""
    whose = "baseline|patient" + "|maternal|mother’?'?s" * bool(re.search(r"\b(mothers|women)\b", people))
    when = r"baseline|diagnosis|enroll?ment|entry|admission|surgery|operation|index date|delivery|birth|transplant\w*"
    if re.fullmatch(
        rf"(({whose}) )?age( at ({when})|,? \(?(y|yrs?|years)\)?| in years| group)?", label, re.I
    ):
        return "age"
    if re.fullmatch(r"sex|gender", label, re.I) and re.search(r"\b(mothers|women|men)\b", people):
        return "category"
    if re.fullmatch(r"sex|gender", label, re.I):
        return "sex"
    kind = re.search(rf"\b({_KINDS}|sex|gender)$", _PREPOSITION.sub("", label), re.I)
    named = re.search(rf"\b{_CATEGORIES}\b", label, re.I) and not re.search(r"\b(or|vs|versus)\b|/", label)
    return "category" if kind and not named else None


def scale(label: str, levels: Sequence[str]) -> tuple[str, str] | None:
    if re.search(r"\b(severity|frequency|quality|intensity|grade|degree)\b", label, re.I):
        sized = scale("", levels)
        if not sized and levels[0].lower() in ("none", "no", "absent"):
            return "lower", "higher"
        return sized and (("lower", "higher") if sized in _SCALES else ("higher", "lower"))
    if levels[0].lower() in ("none", "no") and levels[-1].lower() in ("fatal", "death", "dead", "killed"):
        return "less_severe", "more_severe"
    dead = [bool(re.fullmatch(r"deaths?|dead|died", level, re.I)) for level in (levels[0], levels[-1])]
    if dead[0] != dead[1]:
        return ("worse", "better") if dead[0] else ("better", "worse")
    for (down, up), listed_ in _SCALES.items():
        rank = {word: index for index, same in enumerate(listed_.split(",")) for word in same.split("|")}
        ranks = [rank.get(level.lower(), -1) for level in levels]
        if min(ranks) >= 0 and sorted(ranks) in (ranks, ranks[::-1]):
            return (down, up) if ranks[0] < ranks[-1] else (up, down)
    return None


def threshold(label: str) -> tuple[str, bool] | None:
    above = r"(?:[>≥]=? ?|(?:above|over|(?:of )?at least) )\d.*|\d.* (?:or|and) (?:older|more|higher|above|over|greater)"
    below = r"(?:[<≤]=? ?|(?:below|under|(?:of )?at most) )\d.*|\d.* (?:or|and) (?:younger|less|lower|below|under|fewer)"
    found = re.fullmatch(rf"(\D+?),? (?:({above})|{below})", label)
    return (re.sub(r"^([Aa]ge)d$", r"\1", found[1]), bool(found[2])) if found else None


def sex(word: str) -> Literal["female", "male"] | None:
    if re.fullmatch(r"f|(females?|wom[ae]n|girls?)( sex| gender)?", word, re.I):
        return "female"
    return "male" if re.fullmatch(r"m|(males?|m[ae]n|boys?)( sex| gender)?", word, re.I) else None


def without_unit(label: str) -> tuple[str, str | None]:
    """ "Age (years)" is "Age" in a sentence, and its numbers are in years."""
    units = rf"{_TIME_UNIT.pattern}|y|yrs?|%|[kmcµμ]?[gmlL]|mm ?Hg|[\wµμ]+/[\w²./ ]+"
    found = re.fullmatch(rf"(.+?)(?: \(({units})\)|, ({units}))", label)
    return (found[1], found[2] or found[4]) if found else (label, None)


def implied_unit(label: str) -> str | None:
    """ "Year of diagnosis" is in years, and "Cigarettes per year" is not."""
    found = re.match(
        r"(?:(?:calendar|index|birth|diagnosis|admission) )?(year|month|week|day|hour)s?\b(?!-)", label, re.I
    )
    return found and f"{found[1].lower()}s"


def names_places(label: str) -> bool:
    """Its levels are proper names."""
    return re.search(r"\b(clinic|hospital|center|centre|country|state|city|county)$", label, re.I) is not None


def many_clusters(label: str) -> str | None:
    """ "Hospitals", for a column that is named for one."""
    noun = re.sub(r"(?i) (id|code|number|name)$", "", label).lower()
    if not re.fullmatch(rf"([a-z]+ )?({_CLUSTERS})", noun):
        return None
    return re.sub(r"y$", "ie", re.sub(r"ss$", "sse", noun)) + "s"


def selects(people: str, criterion: str) -> bool:
    """Whether it is the criterion that makes them such people, as age does for adults."""
    noun = singular(_PREPOSITION.sub("", people).split(" ")[-1]).lower()
    if noun in ("woman", "man", "girl", "boy", "female", "male"):
        return re.search(rf"(?i)\b(sex|gender|(fe)?male|{noun})\b", criterion) is not None
    if noun in ("adult", "child", "adolescent", "infant"):
        return re.search(r"(?i)\b(aged?|adult|older|younger)\b", criterion) is not None
    does = re.fullmatch(r"(\w{4,})er", noun)
    return bool(does and not many_clusters(noun) and does[1] in criterion.lower())


def as_criterion(label: str) -> str:
    """People are "aged 18 years or older", and not "with an age of" that."""
    return re.sub(r"^(?:an )?age (?:of )?(?=\d.* or (?:older|younger)$|\d+ to \d+ \w+$)", "aged ", label)


def lacking(criterion: str) -> str | None:
    """What those who failed it were, to follow their number: "without a biopsy", "younger than 18 years"."""
    measured = rf"(?:{_TIME_UNIT.pattern})\b|[^ ]*/|[kmc]?[gml]\b"
    opposites = {
        r"aged (\d+(?: \w+)?) or older": r"younger than \1",
        r"aged (\d+(?: \w+)?) or younger": r"older than \1",
        r"being an? ([a-z-]+(?:er|ent|ant))": r"who were not \1s",
        rf"(?:being |(?={_DESCRIBES}))(.+)": r"who were not \1",
        r"(\w+(?:pausal|ive|ied)) status": r"who were not \1",
        r"(?:a )?singleton (birth|pregnancy|delivery)": r"with a multiple \1",
        r"((?:fe)?male) (?:sex|gender)": r"who were not \1",
        r"(an? (?!age\b)[a-z -]+) of at least (\d.*)": r"with \1 below \2",
        r"(an? (?!age\b)[a-z -]+) of at most (\d.*)": r"with \1 above \2",
        r"no ((?:(?! and ).)+)": r"with \1",
        rf"at least 1 (?!{measured})(?P<thing>[a-z].*)": r"with no \g<thing>",
        r"(an? (?!age\b).+|(?!no )[a-z][a-z -]*)": r"without \1",
    }
    found = ((re.fullmatch(met, criterion), unmet) for met, unmet in opposites.items())
    return next((met.expand(unmet) for met, unmet in found if met), None)


def is_graded(label: str) -> bool:
    """Its levels go by their numbers, which are then no codes."""
    return re.search(r"\b(stage|grade|class|year)$", label, re.I) is not None


def is_given(label: str) -> bool:
    """People receive it, and are not "with" it."""
    return re.search(r"(therapy|treatment|transfusion|prophylaxis|radiation|assistance)$", label) is not None


def of_another(label: str, people: str) -> bool:
    """An infant has no "maternal age" of its own."""
    found = re.match(r"(maternal|mother|paternal|father|parent|donor|partner|surgeon|infant)", label, re.I)
    own = found and found[1].lower() in ("maternal", "mother") and re.search(r"\b(mothers|women)\b", people)
    return bool(found and not own and found[1].lower() not in people)


def names_adults(text: str) -> bool:
    return re.search(r"\badults\b", text, re.I) is not None and not re.search(r"children|adolescents", text)


def is_rate(label: str) -> bool:
    return " per " in label


def lacks_period(label: str) -> bool:
    """ "Death" says nothing without "within 30 days" or "in hospital"."""
    return re.fullmatch(r"(all-cause |overall )?(deaths?|died|mortality)", label, re.I) is not None


def graded_thing(label: str) -> str:
    """It is the retinopathy that is advanced, and not its grade."""
    return re.sub(r"^(severity|grade|degree) of | (severity|grade)$", "", label)


def reads_as_words(value: str) -> bool:
    """ "Aneuploid" and "3 copies" need no quotation marks, as "afam" and "ADK" do."""
    return is_plain_level(re.sub(r"^\d+\+? ", "", value[:1].lower() + value[1:]))


def names_grade(label: str) -> bool:
    return re.search(r"\bgrade\b", label, re.I) is not None


def is_innate(exposure: str) -> bool:
    """No outcome can have come before it."""
    return (
        re.search(
            r"\b((fe)?male sex|gender|race|ethnicity|(older|younger) age|age group)$|^sex$", exposure, re.I
        )
        is not None
    )


def kind_of_people(label: str, level: str) -> str | None:
    """Those whose smoking status is "Never" are "never smokers"."""
    found = re.fullmatch(
        r"smoking( status| history)?: (current|former|never)( smoker)?", f"{label}: {level}".lower()
    )
    return found and f"{found[2]} smokers"


def is_being(criterion: str, people: str) -> bool:
    return re.fullmatch(rf"being (an?|the) {re.escape(singular(people))}", criterion, re.I) is not None


def names_alternatives(text: str) -> bool:
    return (
        re.search(r"[a-z] or (?!more|less|older|younger|higher|lower|over|under)[a-z]", text, re.I)
        is not None
    )


def names_date(label: str) -> bool:
    """ "Date of surgery" takes an article, and "surgery" does not."""
    return label.startswith("date ") or label.endswith(" date")


def names_design(text: str) -> bool:
    kinds = (
        "cohort|observational|retrospective|prospective|case-control|cross-sectional|longitudinal|secondary"
    )
    return re.search(rf"\b({kinds})\s+(\S+\s+)?(study|analysis)\b", text, re.I) is not None


def is_cross_sectional(text: str) -> bool:
    return re.search(r"\bcross[- ]sectional\b", text, re.I) is not None


def names_trial(text: str) -> bool:
    return re.search(r"(?<!non-)\brandomi[sz]ed\b", text, re.I) is not None


def has_earlier_controls(text: str) -> bool:
    return (
        re.search(r"\b(historical(ly)?[- ]control|before[- ](and[- ])?after|pre[-/]post)", text, re.I)
        is not None
    )


def is_plain_level(level: str) -> bool:
    """Codes are short, as "afam" is, or hold digits, periods or underscores."""
    if not re.fullmatch(r"[a-z]+([ -][a-z]+)*", level):
        return False
    return len(level) > 5 or bool(level[1:] and sex(level)) or level in _word_list()["plain_levels"].split()


def names_itself(level: str) -> bool:
    vague = r"yes|no|none|other|both|neither|never|always|sometimes|unknown|any|all|\w+ly"
    return bool(
        re.fullmatch(r"[A-Za-z]{3,}(-[A-Za-z]+)?|[ckm][gm]|\d{4}[-–]\d{4}", level)
    ) and not re.fullmatch(vague, level, re.I)


def explains_itself(column: str) -> bool:
    return column.lower() in _word_list()["plain_columns"].split()


def tag(spelling: str) -> str:
    return "en-GB" if spelling == "uk" else "en-US"


def spelled(text: str, spelling: str) -> str:
    """The word lists are written in US spelling."""

    def british(found: re.Match[str]) -> str:
        stem: str = _word_list()["uk"][found[2].lower()]
        return found[1] + (stem.capitalize() if found[2][0].isupper() else stem)

    return _american().sub(british, text) if spelling == "uk" else text


def reworded(text: str, vocabulary: str) -> str:
    """The word lists are written for a cohort study."""
    for ours, theirs in _word_list()["vocabularies"][vocabulary].items():
        for case in (str, capitalized):
            text = re.sub(rf"\b{case(ours)}(?=s?\b)(?! stud)", case(theirs), text)
    return text


@cache
def _word_list() -> Any:
    return yaml.load(Path(__file__).with_name("spelling.yaml").read_bytes(), yaml.BaseLoader)


@cache
def _american() -> re.Pattern[str]:
    stems = sorted(_word_list()["uk"], key=len, reverse=True)
    return re.compile(rf"\b((?:un|non|re|mis|multi)?)({'|'.join(stems)})", re.I)
