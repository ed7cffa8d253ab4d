"""The settings that every kind of study has."""

from pydantic import Field

from reporter.study.base import Section, Text, shorthand
from reporter.study.population import Condition
from reporter.study.submission import Manuscript
from reporter.study.variables import Column, DataFile


class People(Section):
    plural: Text = "participants"
    """What the rows are: patients, women, schools."""
    singular: Text | None = None
    """One of them, if the usual rules of English do not give it."""

    _short = shorthand("plural")


class Common(Section):
    format: int = Field(default=1, ge=1, le=1)
    """The version of the study-file format."""
    title: Text | None = None
    """The title of the paper."""
    study_type: Text | None = None
    """The design as a noun phrase: "retrospective cohort study". Defaults to "observational study"."""
    data: DataFile = DataFile()
    """The data file: its path, or these settings."""
    columns: dict[Text, Column] = {}
    """Labels, units and codes for missing of columns that are neither covariates nor outcomes."""
    derive: dict[Text, Text] = Field(default={}, max_length=200)
    """New variables, in order, each with its [expression](derived-variables.md)."""
    defined_as: dict[Text, Text] = {}
    """Your own words for a variable under `derive`, to follow "defined as": "a loss of at least 10 lb in 6 months"."""
    people: People = People()
    """What to call the people studied, in the plural."""
    population: Text | None = None
    """Who they were, for the abstract's question and design: "women with node-positive breast cancer"."""
    setting: Text | None = None
    """Your sentences on where the data come from; they open the Methods."""
    eligibility: list[Condition] = []
    """Criteria for inclusion, applied in order."""
    seed: int = Field(default=1, ge=0, lt=2**32)
    """Seeds every random step, ties included."""
    min_cell: int | None = Field(default=None, ge=3, le=100)
    """Masks counts of people below this in everything that the output folder holds."""
    manuscript: Manuscript = Manuscript()
    """Your own text, the authors, and the journal's style."""
