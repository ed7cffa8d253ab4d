"""Times to events from dates, their limits, and lists of values."""

from datetime import date, timedelta

import numpy as np
import pytest

from reporter.errors import DataError, StudyError

N = None
FROM_DATES = {"start": "op", "events": ["relapse", "death"], "last_seen": "seen"}


def dated(**days):
    """Each column as days after an operation whose date differs from row to row."""
    starts = [date(2020, 1, 1) + timedelta(row) for row in range(len(next(iter(days.values()))))]
    return {"op": [str(start) for start in starts]} | {
        name: [N if n is N else str(start + timedelta(n)) for start, n in zip(starts, column, strict=True)]
        for name, column in days.items()
    }


def plain(values):
    return [N if np.isnan(value) else value for value in values]


def followed(found, name="y"):
    return list(zip(plain(found.outcomes[name].values), plain(found.outcomes[name].time), strict=True))


PEOPLE = dated(
    relapse=[N, 20, 30, N, N, 50, N, N],
    death=[N, 90, N, 40, 200, 50, N, N],
    seen=[100, 90, 400, N, 150, 50, 0, 30],
)


def outcome(**settings):
    return {"y": {"type": "survival", "time": FROM_DATES} | settings}


def test_the_first_event_counts_and_the_rest_are_censored_when_last_seen(cohort):
    expected = [(0, 100), (1, 20), (1, 30), (1, 40), (1, 200), (1, 50), (0, 0), (0, 30)]
    assert followed(cohort(PEOPLE, outcomes=outcome())) == expected


def test_a_competing_date_ends_follow_up_and_loses_a_tie(cohort):
    found = cohort(PEOPLE, outcomes=outcome(time=FROM_DATES | {"events": "relapse"}, competing="death"))
    assert followed(found) == [(0, 100), (1, 20), (1, 30), (2, 40), (2, 200), (1, 50), (0, 0), (0, 30)]


def test_the_latest_of_several_contacts_counts(cohort):
    time = {"start": "op", "events": "relapse", "last_seen": ["seen", "death"]}
    assert followed(cohort(PEOPLE, outcomes=outcome(time=time)))[3:5] == [(0, 40), (0, 200)]


def test_an_event_on_the_day_of_the_limit_is_kept(cohort):
    expected = [(0, 40), (1, 20), (1, 30), (1, 40), (0, 40), (0, 40), (0, 0), (0, 30)]
    assert followed(cohort(PEOPLE, outcomes=outcome(censor_at=40))) == expected


def test_limits_are_in_the_unit_of_the_paper(cohort):
    columns = {"y": [1, 1, 1, 0], "t": [1461, 1462, 366, 2000]}
    settings = outcome(time="t", unit="days", report_in="years", censor_at=4, landmark=1)
    assert followed(cohort(columns, outcomes=settings)) == [
        (1, 1095.75),
        (0, 1095.75),
        (1, 0.75),
        (0, 1095.75),
    ]


def test_the_landmark_of_the_primary_outcome_limits_the_cohort(cohort):
    found = cohort(PEOPLE, outcomes=outcome(landmark=30))
    assert followed(found) == [(0, 70), (1, 10), (1, 170), (1, 20)]
    counts = {step.reason: step.n for step in found.flow.exclusions}
    assert counts == {"landmark_event": 2, "landmark_censored": 2, "landmark_unknown": 0}


def test_that_of_another_outcome_limits_only_that_outcome(cohort):
    found = cohort(PEOPLE, outcomes={"first": outcome()["y"]} | outcome(landmark=30))
    assert followed(found, "first") == followed(cohort(PEOPLE, outcomes=outcome()))
    assert plain(found.outcomes["y"].time) == [70, N, N, 10, 170, 20, N, N]
    assert found.flow.definitions.follow_up[1].short == 4


@pytest.mark.parametrize("dates", [True, False])
def test_nobody_lost_before_the_time_counts_as_free_of_the_event(dates, cohort):
    given = {"y": [0, 1, 1, 1, 1, 1, 0, 0], "t": [100, 20, 30, 40, 200, 50, 0, 30]}
    time = {} if dates else {"time": "t", "unit": "days"}
    found = cohort(PEOPLE | given, outcomes=outcome(type="binary", within=30, **time))
    assert plain(found.outcomes["y"].values) == [0, 1, 1, 0, 0, 0, N, 0]
    assert (found.outcomes["y"].time, found.flow.definitions.follow_up[0].short) == (N, 1)


def test_someone_with_a_competing_event_is_known_not_to_have_had_the_event(cohort):
    settings = outcome(type="binary", within=45, time=FROM_DATES | {"events": "relapse"}, competing="death")
    assert plain(cohort(PEOPLE, outcomes=settings).outcomes["y"].values) == [0, 1, 1, 0, 0, 0, N, N]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (dated(relapse=[N, -1, N, N, N, N, N, N]), "relapse has dates before those in op: row 2"),
        (dated(seen=[9, 9, -3, 9, 9, 9, 9, 9]), "seen has dates before those in op: row 3"),
        ({"death": ["9999-12-31", *[N] * 7]}, "row 1"),
        ({"death": ["soon", *PEOPLE["death"][1:]]}, "row 1"),
        (dated(seen=[N, 90, 400, N, 150, 50, N, N]), "seen is empty for 3 of the 3 people without an event"),
    ],
)
def test_impossible_dates_stop_with_their_rows(change, message, cohort):
    with pytest.raises(DataError, match=message):
        cohort(PEOPLE | change, outcomes=outcome())


def test_eligibility_by_date_takes_in_the_whole_last_day_and_spares_the_faults_of_others(cohort):
    columns = PEOPLE | dated(relapse=[-5, *[N] * 7], death=[N] * 8, seen=[9] * 8)
    columns["op"] = [f"{day} 15:00" for day in columns["op"]]
    criterion = {"column": "op", "min": "2020-01-02", "max": date(2020, 1, 6)}
    found = cohort(columns, outcomes=outcome(), eligibility=[criterion])
    assert found.ids.tolist() == ["1", "2", "3", "4", "5"]
    assert found.flow.exclusions[0].criterion.dates == {"min": "2020-01-02", "max": "2020-01-06"}


STATUS = {"y": ["Dead", "Alive", "Lost", "Relapsed", "Transplant", N], "t": [5, 6, 7, 8, 9, 10]}
LISTED = {
    "time": "t",
    "event": ["Dead", "Relapsed"],
    "censored": ["Alive", "Lost"],
    "competing": "Transplant",
}


def test_lists_of_values(cohort):
    assert plain(cohort(STATUS, outcomes=outcome(**LISTED)).outcomes["y"].values) == [1, 0, 0, 1, 2, N]
    treatment = {"column": "arm", "treated": ["a", "b"], "control": ["c", "d"]}
    found = cohort({"arm": list("abcdex")}, treatment=treatment)
    assert (found.arm.tolist(), found.flow.exclusions[0].n) == ([1, 1, 0, 0], 2)


def test_a_value_in_no_list_is_never_guessed(cohort):
    with pytest.raises(DataError, match=r'does not list: row 3 \("Lost"\)'):
        cohort(STATUS, outcomes=outcome(**LISTED | {"censored": "Alive"}))
    with pytest.raises(StudyError, match=r"outcomes\.y\.censored"):
        cohort(STATUS, outcomes=outcome(**LISTED | {"censored": []}))
    with pytest.raises(StudyError, match=r"no value Relapse\. Did you mean Relapsed"):
        cohort(STATUS, outcomes=outcome(**LISTED | {"event": ["Dead", "Relapse"]}))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"time": {"start": "op", "events": "death"}}, "give start, events and last_seen"),
        ({"time": FROM_DATES | {"last_seen": "death"}}, "death cannot be both events and last_seen"),
        ({"event": 1}, "event: has no effect with time.events"),
        ({"type": "binary"}, "without within"),
        ({"within": 30}, "has no effect on a survival outcome"),
        ({"type": "binary", "time": "t", "within": 30}, "needs the time column's unit"),
        ({"landmark": 90, "censor_at": 60}, "must be later than the landmark"),
        ({"landmark": 3, "censor_at": 60, "times": [60]}, "can be at most 57"),
        (LISTED | {"censored": ["Dead"]}, "Dead is already the event of interest"),
    ],
)
def test_settings_that_do_not_go_together(settings, message, fault):
    assert message in fault(outcomes=outcome(**settings))


def test_no_outcome_is_counted_through_the_time_that_all_had_to_survive(fault):
    assert "Give this outcome the same landmark" in fault(
        outcomes=outcome(landmark=30) | {"z": outcome()["y"]}
    )


def test_a_test_on_a_date_of_death_does_not_quietly_drop_the_survivors(cohort):
    settings = {"derive": {"y": "days(op, death) <= 60"}, "outcomes": {"y": {"type": "binary"}}}
    with pytest.raises(DataError, match="death is blank for 4 of 8 people, which leaves y missing"):
        cohort(PEOPLE, **settings)
    unknown = cohort(PEOPLE, **settings, columns={"death": {"blank": "missing"}})
    assert plain(unknown.outcomes["y"].values) == [N, 0, N, 1, 0, 1, N, N]
    never = cohort(PEOPLE, **settings | {"derive": {"y": "recorded(death) and days(op, death) <= 60"}})
    assert plain(never.outcomes["y"].values) == [0, 0, 0, 1, 0, 1, 0, 0]
