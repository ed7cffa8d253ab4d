# Outcomes and estimates.
opening:
  nearest: In the matched cohort,
  optimal: In the matched cohort,
  full: In the matched cohort,
  weighting: In the weighted cohort,
  stratification: In the stratified cohort,
  adjustment: After adjustment for the propensity score,
measure:
  mean_difference: mean difference
  location_shift: Hodges-Lehmann estimate
  risk_difference: risk difference
  risk_ratio: relative risk
  odds_ratio: odds ratio
  hazard_ratio: hazard ratio
  rate_ratio: rate ratio
  rmst_difference: difference in restricted mean time
# Says which kind of hazard or odds ratio it is, where a reader could mistake it.
kind: >-
  {% set within_sets = o.methods | map("traits") | selectattr("conditions_on", "eq", "sets") | list %}
  {% if (q | traits).conditions_on == "sets" %}conditional
  {% elif q.method in o.methods and not is_conditional(q) and (q.measure == "odds_ratio" or q.measure == "hazard_ratio" and within_sets) %}marginal{% endif %}
  {% if q.measure == "hazard_ratio" and o.has_competing %}cause-specific{% endif %}
compared:
  mean: "{{ a.mean | num(digits(o)) }} vs {{ b.mean | num(digits(o)) }}{{ o | unit }}"
  risk: "{{ a.mean | pct }}% vs {{ b.mean | pct }}%"
  rate: '{{ (a.mean * rate_base(o)) | num }} vs {{ (b.mean * rate_base(o)) | num }} {{ say("per_time", o=o) }}'
