"""Table 1 describes the measurement by whose value people were put in groups."""

import numpy as np
import pytest
from studies import SIMULATED, on_simulated, section, simulated, text

from reporter.masking import shareable
from reporter.record.ranges import masked

OTHERS = {name: spec for name, spec in SIMULATED["covariates"].items() if name != "age"}
STUDY = {
    "columns": {"age": {"label": "Age", "unit": "years", "missing": [999, "refused"]}},
    "derive": {"old": "age >= 65"},
    "treatment": {"column": "old", "label": "older age"},
    "covariates": OTHERS,
    "outcomes": {"stroke": SIMULATED["outcomes"]["stroke"]},
    "design": {"method": "weighting"},
}


def test_it_is_summarized_by_group_before_and_after_without_its_codes_for_missing():
    data = simulated()
    known = data.iloc[9:]
    data["age"] = data.age.astype(str)
    data.loc[:4, "age"], data.loc[5:8, "age"] = "999", "refused"
    run = on_simulated(data, **STUDY)
    measure, cohort = run.results.measure, run.designs[0].cohort
    ages = known.set_index("id").age[cohort.ids.astype(int)].to_numpy()
    for arm, old in enumerate((ages < 65, ages >= 65)):
        assert measure.before.arms[arm].mean == pytest.approx(ages[old].mean())
        weighted = np.average(ages[old], weights=run.designs[0].sample.person_weights[old])
        assert measure.after.arms[arm].mean == pytest.approx(weighted)
    page = text(run.results)
    assert f"mean (SD) age was {known.age.mean():.1f} ({known.age.std():.1f}) years" in page
    assert "Because the groups were defined by age, no standardized difference" in page
    assert "imbalance" not in section(page, "Abstract")
    assert [v.name for v in run.results.variables] == list(OTHERS)


@pytest.mark.parametrize(
    ("derive", "name"),
    [
        ({"old": "age < 50 or age > 70"}, "age"),
        ({"decades": "age / 10", "old": "decades > 6"}, "decades"),
        ({"old": "age / 10 > 6"}, None),
        ({"old": "age > 60 and cost > 5"}, None),
        ({"band": "floor(age / 30)", "old": "band >= 2"}, None),
    ],
)
def test_only_one_measurement_of_many_values_is_described(derive, name):
    measure = on_simulated(**STUDY | {"derive": derive}).results.measure
    assert (measure and measure.name) == name


def test_the_order_of_the_rows_does_not_change_whose_values_are_matched():
    data = simulated().drop(columns="id")
    study = STUDY | {"data": {}, "covariates": {"stage": OTHERS["stage"]}, "design": {"method": "nearest"}}
    first, second = (on_simulated(rows, **study).results.measure for rows in (data, data.iloc[::-1]))
    assert first == second


def test_it_is_masked_as_a_covariate_is():
    results = on_simulated(**STUDY).results.model_copy(update={"min_cell": 11})
    shown = shareable(results).measure.before.arms[1]
    assert masked(shown.percentile(99)) and not masked(shown.mean)
