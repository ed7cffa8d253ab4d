"""What the primary analysis was made from, so that an optional one can repeat it with changes."""

from dataclasses import dataclass
from functools import cached_property

from reporter.analysis.primary import Progress, Run, analyse_complete
from reporter.data import Table, select
from reporter.data.cohort import Cohort
from reporter.record.results import Provenance
from reporter.study.model import Study


@dataclass(frozen=True)
class Inputs:
    table: Table
    study: Study
    provenance: Provenance
    progress: Progress

    @cached_property
    def cohort(self) -> Cohort:
        return self.eligible(self.study)

    def eligible(self, study: Study) -> Cohort:
        return select(self.table, study, keep_incomplete=study.missing_covariates == "impute")

    def analyse(self, cohort: Cohort, study: Study, progress: Progress = lambda _: None) -> Run:
        if study.missing_covariates == "impute":
            from reporter.analysis.imputation import analyse_imputed

            return analyse_imputed(cohort, study, self.provenance, progress)
        return analyse_complete(cohort, study, self.provenance, progress)
