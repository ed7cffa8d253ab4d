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
header:
  crude: '{{ say("before." ~ family) if d.balances and not r.g_methods else "Unadjusted" }}'
  adjusted: '{{ say("after." ~ family) if d.balances and not r.g_methods else "Adjusted" }}'
row:
  measure: '{{ say("row.estimate", q=q, o=o) }} {% if arms | length > 2 %}({{ names[q.group] }}){% endif %}'
  estimator: >-
    {% if q.analysis == "uncorrected" %}(no bias correction)
    {% elif (q | traits).other_population %}({{ say("estimators." ~ q.method ~ ".short") }})
    {% elif q.method in o.uncorrected %}({{ say("estimators." ~ q.method ~ ".short") }}, no bias correction)
    {% elif alike(q, o) %}({{ say("estimators." ~ q.method ~ ".short") }}){% endif %}
  estimate: >-
    {% set words %}{{ say("kind", q=q, o=o) }} {{ say("measure." ~ q.measure) }}{% endset %}{{ words | cap }}
    {%- if arms | length > 2 and q.time is not none %} at {{ duration(q.time, o.unit) }}{% endif %}
    {%- if q.measure == "risk_difference" %}, percentage points{% elif o.unit and not q.is_ratio %}, {{ o.unit }}{% endif %}
    {% include "row.estimator" %}
