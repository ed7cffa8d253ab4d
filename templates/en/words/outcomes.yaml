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
per_time: >-
  {% set base = rate_base(o) %}{% set unit = o.unit or say("time_units") %}
  per {% if base > 1 %}{{ base | n }} {{ unit }}{% else %}{{ unit | singular }}{% endif %} of follow-up
header:
  outcome: Outcome
  crude: '{{ say("before." ~ family) if d.balances and not r.g_methods else "Unadjusted" }}'
  adjusted: '{{ say("after." ~ family) if d.balances and not r.g_methods else "Adjusted" }}'
row:
  outcome:
    analyzed: No. analyzed
    mean: 'Mean (SD){{ ", " ~ o.unit if o.unit else "" }}'
    risk: Events, No. (%)
    curve: Events, No.
    rate: Events, No. ({{ say("per_time", o=o) }})
    weighted:
      mean: 'Weighted mean (SD){{ ", " ~ o.unit if o.unit else "" }}'
      risk: 'Weighted {{ "probability" if o.favorable else "risk" }}, %'
      rate: Weighted rate {{ say("per_time", o=o) }}
    plain: '{{ say("row.outcome.unweighted." ~ o.traits.summary, o=o) }} (no bias correction)'
    unweighted:
      mean: '{{ say("row.outcome.mean", o=o) }}'
      risk: '{{ "Probability" if o.favorable else "Risk" }}, %'
      rate: Rate {{ say("per_time", o=o) }}
    competing: Competing events, No.
    risk_at: >-
      {{ "Weighted risk" if o.weighted else "Risk" }} at {{ duration(time, o.unit) }} (95% CI), %
    restricted_mean: >-
      {{ "Weighted restricted" if o.weighted else "Restricted" }} mean to {{ duration(time, o.unit) }}
  when: "{{ label }} ({{ when }} {{ family }})"
  comparison: "{{ names[group] | cap }} vs {{ controls }}"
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
cell:
  outcome:
    mean: '{{ say("masking.word") if masked(arm.mean) else say("cell.mean", mean=arm.mean, sd=arm.sd, places=digits(o)) }}'
    risk: "{{ arm.events | n }}{% if not withheld(arm.mean) %} ({{ arm.mean | pct }}){% endif %}"
    curve: "{{ arm.events | n }}"
    events: "{{ arm.events | n }}"
    weighted:
      mean: '{% include "cell.outcome.mean" %}'
      risk: "{{ arm.mean | pct }}"
      rate: "{{ (arm.mean * rate_base(o)) | num }}"
    rate: "{{ arm.events | n }}{% if not withheld(arm.mean) %} ({{ (arm.mean * rate_base(o)) | num }}){% endif %}"
  risk: "{{ risk.risk | pct }}{% if risk.ci %} ({{ risk.ci[0] | pct }}-{{ risk.ci[1] | pct }}){% endif %}"
outcomes:
  caption: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} {% if d.balances and not r.g_methods %}Before and After {{ family | cap }}{% else %}With and Without Adjustment{% endif %}'
  note: |
    {% include "notes.abbreviations" %}

    Estimates compare {{ treated if arms | length == 2 else "each group" }} with {{ controls }}.
    {% if r.g_methods %}{% include "g.outcomes_note" %}
    {% elif d.balances %}Estimates before {{ family }} are crude; those after it, and their *P* values, account for the {{ family }}.{% endif %}
    {% if r.outcomes | selectattr("weighted") | list and d.balances and not r.g_methods %}
      After {{ family }}, {{ "rows marked “no bias correction” describe the matches as they were made; " if m and m.bias_corrected else "" }}
      rows marked “Weighted” give the values behind the main estimates, and numbers of {{ people }} and of events are not weighted.
    {% endif %}
    {% if r.imputation %}{% include "imputation/note.md.j2" %}{% endif %}
    {% if r.multiplicity == "holm" %}*P* values are not adjusted for multiplicity.{% endif %}
