# Outcomes and estimates.
measure:
  mean_difference: mean difference
  location_shift: Hodges-Lehmann estimate
  risk_difference: risk difference
  risk_ratio: relative risk
  odds_ratio: odds ratio
  hazard_ratio: hazard ratio
  rate_ratio: rate ratio
  mean_ratio: ratio of means
  rmst_difference: difference in restricted mean time
  median_difference: difference in medians
  share_difference: difference in percentages
  subdistribution_hazard_ratio: subdistribution hazard ratio
# The rows that further estimators have in the table of outcomes.
further_row:
  odds_ratio: odds ratio
  median_difference: difference in medians{% if o.unit %}, {{ o.unit }}{% endif %}
  subdistribution_hazard_ratio: Fine-Gray model
further_measure: The {{ measure }}{% if group %} for {{ names[group] }} vs {{ controls }}{% endif %} was {% include "found.estimate" %}.
further_secondary: >-
  The {{ measure }} for {{ o | event if o.has_competing else o | end_point }}{% if group %} among {{ names[group] }}{% endif %}
  was {{ e | amount }} ({{ e | ci }}).
medians:
  note: Beside medians, the difference is that between the medians.
fine_gray:
  methods:
    test: A version of Gray’s test{{ cite("gray1988tests") }} that accounted for the {{ design }} was used to compare the cumulative incidence curves.
    which: The Gray-type test was the more conservative of the robust score and Wald tests of the Fine-Gray model.
    pooled: The Gray-type test was combined by applying these rules to its signed normal deviates.
    assumption: We tested proportional subdistribution hazards by the slope of the Fine-Gray model’s Schoenfeld residuals on transformed time.
  overall: a Gray-type test
  test: >-
    The cumulative incidence curves{% if group %} of {{ names[group] }} and {{ controls }}{% endif %}
    {% if differed %}differed{% else %}did not differ significantly{% endif %} (Gray-type test, {{ p | p }}).
  not_proportional: >-
    The subdistribution hazard ratio{% if group %} for {{ names[group] }}{% endif %}
    {% if also %}also varied over time ({{ p | p }}){% else %}varied over time ({{ p | p }}), so it is an average over follow-up{% endif %}.
