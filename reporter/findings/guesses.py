"""The labels that we had to guess, and that the author must therefore supply or confirm."""

from reporter.findings.brief import Brief
from reporter.record.results import Guess, Record


def doubtful(brief: Brief[Record]) -> list[Guess]:
    """A plain word needs no label, "participants" is never untrue, and a 1 means yes if yes can be meant."""
    lexicon, record = brief.lexicon, brief.record
    variables = {variable.name: variable for variable in getattr(record, "variables", [])}

    def in_doubt(guess: Guess) -> bool:
        if guess.what == "levels":
            variable = variables.get(guess.name)
            if variable and variable.yes_no:
                return lexicon.role(variable.label) in ("sex", "category")
            if variable and lexicon.is_graded(variable.label) and all(map(str.isdigit, variable.levels)):
                return False
            return bool(variable and not all(map(lexicon.is_plain_level, variable.levels)))
        if guess.what == "label":
            return not lexicon.explains_itself(guess.name or "")
        return guess.what != "people"

    return list(filter(in_doubt, record.guessed))
