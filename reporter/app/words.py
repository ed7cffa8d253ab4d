"""Plain names for settings and choices. One that is not here is shown under its own name, so none is hidden."""

import re
from collections.abc import Mapping

from reporter import methods
from reporter.app.settings import field_at
from reporter.errors import Keys

# By the section and the key, or by the key alone.
LABELS = {
    "data.path": "Data file",
    "data.missing": "Codes for missing in all columns",
    "decimal": "Decimal mark",
    "date_order": "Order of dates",
    "other_rows": "Rows of totals or notes",
    "id": "Identifier",
    "label": "Name in the paper",
    "derive": "New variables",
    "eligibility.label": "In words, for the paper",
    "in_text": "Name within a sentence",
    "missing": "Codes for missing",
    "real": "Doubtful values that are real",
    "blank": "An empty cell means",
    "merge": "Other spellings",
    "cell_unit": "Unit typed into the cells",
    "summary": "Summarize by",
    "heading": "Heading in Table 1",
    "anonymous": "Hide the names of the levels",
    "treatment.column": "Treatment column",
    "treatment.label": "Name of the treatment",
    "treated": "Value that means treated",
    "control": "Value of the comparison group",
    "treated_name": "Name of the treated group",
    "control_name": "Name of the comparison group",
    "other_name": "Name of those left out for having another value",
    "groups": "Three or more groups",
    "known_at_start": "Groups were settled when follow-up began",
    "plural": "What to call the people",
    "basis": "Why these covariates?",
    "rationale.text": "Your own sentence on why",
    "cite": "Citation keys",
    "min": "At least",
    "max": "At most",
    "above": "More than",
    "below": "Less than",
    "recorded": "Is recorded",
    "estimand": "Effect in whom?",
    "ratio": "Controls for each treated person",
    "replace": "A control may be used again",
    "exact": "Match exactly on",
    "calipers": "Largest differences within a match",
    "distance": "Based on",
    "design.strata": "Number of strata",
    "stabilized": "Stabilize the weights",
    "truncate": "Cap the weights",
    "trim": "Trim extreme scores",
    "small_sample": "Small-sample corrections",
    "model": "Model of the score",
    "refine": "Add terms until balanced",
    "c_statistic": "Report the c statistic",
    "p_values": "P values in Table 1",
    "subgroups.p_values": "Give each subgroup’s own P value",
    "pool": "Pool the estimates across",
    "psu": "Sampling unit",
    "cluster": "Hospital or other cluster",
    "event": "Value that means the event",
    "censored": "Values that mean no event",
    "event_label": "Name of the event",
    "favorable": "The event is a good one",
    "competing": "Competing event",
    "competing_label": "Name of the competing event",
    "time": "Follow-up time",
    "start": "Date on which follow-up began",
    "end": "Date of the event or last contact",
    "events": "Dates of the event",
    "last_seen": "Date last seen",
    "report_in": "Report time in",
    "censor_at": "End follow-up at",
    "times": "Times at which to give risks",
    "methods": "Estimators",
    "adjust": "Also adjust for",
    "regression_table": "Univariable and multivariable table",
    "models": "Models side by side",
    "by": "Subgroups by",
    "curves": "Draw survival curves",
    "multiplicity": "Allow for several outcomes",
    "describe": "Further tables by group",
    "unmeasured": "Unmeasured confounding",
    "e_value": "E-value",
    "rosenbaum": "Rosenbaum bounds",
    "min_cell": "Mask counts below",
    "covariates.add": "Also adjust for",
    "covariates.drop": "Do not adjust for",
    "covariates.only": "Adjust only for",
    "style": "Journal style",
    "paper": "Paper size",
    "exhibits": "Tables and figures go",
}

CHOICES = {
    "method": {
        "nearest": "Match each to the nearest",
        "optimal": "Match for the best pairs overall",
        "full": "Match everyone in sets (full matching)",
        "three_way": "Match three groups, 1:1:1",
        "weighting": "Weight by the score",
        "stratification": "Stratify by the score",
        "adjustment": "Adjust for the score",
        "regression": "Multivariable regression, no score",
        "standardization": "Standardize (g-formula)",
        "doubly_robust": "Weight and model (doubly robust)",
    },
    "estimand": {
        "ate": "Everyone (ATE)",
        "att": "The treated (ATT)",
        "ato": "Those who could get either (overlap)",
    },
    "basis": {
        "clinical_knowledge": "Clinical knowledge",
        "prior_studies": "Earlier studies",
        "association": "Let association with the outcome choose",
        "all_measured": "They are all that were measured",
    },
    "type": {
        "binary": "Yes or no",
        "continuous": "Number",
        "categorical": "Categories",
        "ordinal": "Ordered grades",
        "survival": "Time to an event",
    },
    "role": {"confounder": "Adjust for it", "balance_only": "Only check its balance"},
    "model": {
        "logistic": "Logistic regression",
        "gam": "Additive model (GAM)",
        "supplied": "A column of mine",
    },
    "distance": {"score": "Logit of the score", "raw_score": "The score itself"},
    "missing_covariates": {"complete_cases": "Leave those people out", "impute": "Multiple imputation"},
    "adjust": {"imbalanced": "Those still imbalanced", "all": "All covariates"},
    "style": {
        "jama": "JAMA",
        "nejm": "New England Journal of Medicine",
        "lancet": "The Lancet",
        "apa": "APA",
    },
    "exhibits": {"end": "At the end", "inline": "In the text"},
    "date_order": {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"},
    "decimal": {".": "Point (1.5)", ",": "Comma (1,5)"},
}

# Where the model's own description speaks of the study file.
HELP = {
    "basis": "The paper must say, and only you know.",
    "style": "It sets the headings, numbers and references.",
    "caliper": "The furthest apart that a match may be, in SDs of the logit of the score. Or type none.",
    "distance": "What to match on or adjust for.",
    "replace": "Matching with replacement.",
    "calipers": "In the covariate’s own unit, such as 5 for age.",
    "trim": "Type a number such as 0.1 to keep scores from 0.1 to 0.9, or common_support.",
    "missing_covariates": "What to do where a covariate has no value.",
    "path": "Its name, in the study’s folder.",
    "real": "Values that were questioned but are real. 40 to 90 is a range.",
    "treated": "You can add several.",
    "control": "If you choose any, people with other values are left out.",
    "stabilized": "Multiply the weights by each group’s share. For the effect in everyone.",
    "estimand": "Whom the estimate is for.",
    "terms": "Squares, splines and products, such as age^2, spline(age) or age*sex.",
    "by": "The analysis is repeated within each level of these. Choose only what was known before treatment began.",
    "pool": "A subgroup variable such as the hospital or database, whose estimates are combined as in a meta-analysis.",
    "subgroups.p_values": "For a journal that insists. The text still goes by the test of interaction.",
    "eligibility.label": "It completes “patients with …”, such as: an age of 40 years or more.",
    "describe": "Columns to compare by group that take no part in the design, such as operative details.",
    "merge": "Each with the value that it stands for.",
    "time": "The column with each person’s time to the event or to the last contact.",
    "adjust": "A further regression in the matched or weighted sample.",
    "regression_table": "The table of each covariate’s association with this outcome.",
    "models": "Name each regression, such as Model 1, and then choose its covariates.",
}

METHODS = {
    "nearest": "Each treated person is paired with the most similar control. The usual choice, and easy to explain.",
    "optimal": "Pairs are chosen together, so that they are as close as possible in all.",
    "full": "Everyone is put in a small set of similar people, so few or none are left out.",
    "three_way": "One similar person from each of three groups.",
    "weighting": "Everyone stays in, and counts for more or less so that the groups are alike (IPTW or overlap).",
    "stratification": "The groups are compared within bands of similar scores.",
    "adjustment": "The score goes into the outcome’s regression. Balance cannot be checked.",
    "regression": "The covariates go into the outcome’s regression. Balance cannot be checked.",
    "standardization": "A model predicts each person’s outcome with and without treatment.",
    "doubly_robust": "Weights and an outcome model together; valid if either is right.",
}

# By how they start: those that speak of keys for which the page has other names.
MESSAGES = {
    "an ordinal outcome needs levels": "Put the levels in order, or keep them as they are.",
    "a survival outcome needs time": "Choose the column of follow-up times, or use dates.",
    "give start, events and last_seen": "Give the date on which follow-up began, and then either the dates of the "
    "event with the date last seen, or one date of the event or last contact.",
}

EXCLUDED = {
    "missing_treatment": "Treatment not recorded",
    "other_treatment": "Another treatment",
    "missing_covariates": "A covariate is missing",
    "landmark_event": "Event before the landmark",
    "landmark_censored": "Not followed to the landmark",
    "landmark_unknown": "Unknown at the landmark",
}

# By the name under which a result is quoted, or by a part of it.
_RESULTS = {
    "n.read": "Number in the data file",
    "n.excluded": "Number left out of the study",
    "n.cohort": "Number in the study",
    "n.sets": "Number of matched sets",
    "n.measurements": "Number of measurements",
}
_RESULT_PARTS = {
    "n": "number of people",
    "events": "number with the event",
    "risk_ratio": "relative risk",
    "location_shift": "Hodges-Lehmann estimate",
    "mean_ratio": "ratio of means",
    "rmst_difference": "difference in restricted mean time",
    "median_difference": "difference in medians",
    "share_difference": "difference in percentages",
    "crude": "unadjusted",
    "smd": "standardized difference",
    "p": "P value",
    "p_adjusted": "adjusted P value",
    "sd": "SD",
    "e_value": "E-value",
    "limit": "for the confidence limit",
    "imbalanced": "number of imbalanced covariates",
    "largest": "largest standardized difference",
    "interaction": "test of interaction",
    "treated": "treated group",
    "control": "comparison group",
}


def spoken(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _at(table: Mapping[str, str], path: Keys) -> str | None:
    return table.get(".".join([each for each in path if isinstance(each, str)][-2:])) or table.get(
        str(path[-1])
    )


def label(path: Keys) -> str:
    return _at(LABELS, path) or spoken(str(path[-1]))


def choice(key: str | int, value: str) -> str:
    named = CHOICES.get(str(key), {}) | {"true": "Yes", "false": "No"}
    return named.get(value) or spoken(value)


def explanation(path: Keys) -> str:
    """The model's description, less its Markdown."""
    field = field_at(path)
    text = _at(HELP, path) or (field and field.description) or ""
    if text.rstrip(".").casefold() == label(path).casefold():
        return ""
    return re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", text).replace("`", "")


def result(typed: str, labels: Mapping[str, str], method: str) -> str:
    """From the name by which it is quoted. `labels` names columns and groups, and levels as column=value."""
    name = re.sub(r"^@(tbl|fig)-|[{}]", "", typed).strip()
    if name in _RESULTS:
        return _RESULTS[name]
    design = methods.DESIGNS.get(method)
    step = design.family if design and design.family in ("matching", "weighting") else "adjustment"
    known = _RESULT_PARTS | {when: f"{when} {step}" for when in ("before", "after")}
    known |= {re.sub(r"\s+", "_", key): text for key, text in labels.items()}
    parts, said = re.split(r"(?<!\d)\.|\.(?!\d)", name), []
    for n, part in enumerate(parts):
        column, _, value = part.partition("=")
        if value:
            said.append(f"{known.get(column, column)}: {known.get(part, value)}")
        elif n > 1 and parts[n - 1] in ("percent", "n"):  # a level, which may itself be n or p
            said.append(known.get(f"{parts[0]}={part}", part.replace("_", " ")))
        else:
            said.append(known.get(part, part.replace("_", " ")))
    text = " · ".join(said)
    return text if parts[0] in labels else text[:1].upper() + text[1:]


def method(name: str) -> str:
    design = methods.DESIGNS.get(name)
    return METHODS.get(name) or (f"A method of {design.family}." if design else "")
