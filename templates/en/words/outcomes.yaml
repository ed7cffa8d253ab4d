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
  {% if q.method in ("stratified_cox", "conditional_logistic", "logistic_mixed") %}conditional
  {% elif q.method == "gee" and q.is_ratio or q.method == "cox" and "stratified_cox" in o.methods %}marginal{% endif %}
  {% if q.measure == "hazard_ratio" and o.has_competing %}cause-specific{% endif %}
estimator:
  paired_t: the paired t test
  wilcoxon: the signed rank test
  agresti_min: the McNemar test
  exact_mcnemar: the exact McNemar test
  weighted: the cluster-robust variance
  cox: the marginal Cox model
  stratified_cox: the stratified Cox model
  stratified_logrank: the stratified log-rank test
  linear_mixed: the linear mixed model
  logistic_mixed: the logistic mixed model
  conditional_logistic: conditional logistic regression
  gee: generalized estimating equations
  abadie_imbens: Abadie-Imbens standard errors
  overlap_weights: overlap weights
  score_regression: regression on the score
estimator_short:
  paired_t: paired t
  wilcoxon: signed rank
  agresti_min: McNemar
  exact_mcnemar: exact McNemar
  weighted: robust variance
  cox: Cox
  stratified_cox: stratified Cox
  linear_mixed: mixed model
  logistic_mixed: mixed model
  conditional_logistic: conditional logistic
  gee: estimating equations
  abadie_imbens: Abadie-Imbens
  overlap_weights: overlap weights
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
    continuous: 'Mean (SD){{ ", " ~ o.unit if o.unit else "" }}'
    binary: Events, No. (%)
    survival: Events, No.
    count: Events, No. ({{ say("per_time", o=o) }})
    weighted:
      continuous: 'Weighted mean (SD){{ ", " ~ o.unit if o.unit else "" }}'
      binary: 'Weighted {{ "probability" if o.favorable else "risk" }}, %'
      count: Weighted rate {{ say("per_time", o=o) }}
    plain: >-
      {% if o.type == "continuous" %}{{ say("row.outcome.continuous", o=o) }}
      {% elif o.type == "binary" %}{{ "Probability" if o.favorable else "Risk" }}, %
      {% else %}Rate {{ say("per_time", o=o) }}{% endif %} (no bias correction)
    competing: Competing events, No.
    risk: >-
      {{ "Weighted risk" if o.weighted else "Risk" }} at {{ duration(time, o.unit) }} (95% CI), %
    rmst: >-
      {{ "Weighted restricted" if o.weighted else "Restricted" }} mean to {{ duration(time, o.unit) }}
  when: "{{ label }} ({{ when }} {{ family }})"
  comparison: "{{ names[group] | cap }} vs {{ controls }}"
  measure: '{{ say("row.estimate", q=q, o=o) }} {% if arms | length > 2 %}({{ names[q.group] }}){% endif %}'
  estimator: >-
    {% if q.analysis == "uncorrected" %}(no bias correction)
    {% elif q.method == "overlap_weights" %}({{ say("estimator_short." ~ q.method) }})
    {% elif q.method in o.uncorrected %}({{ say("estimator_short." ~ q.method) }}, no bias correction)
    {% elif alike(q, o) %}({{ say("estimator_short." ~ q.method) }}){% endif %}
  estimate: >-
    {% set words %}{{ say("kind", q=q, o=o) }} {{ say("measure." ~ q.measure) }}{% endset %}{{ words | cap }}
    {%- if arms | length > 2 and q.time is not none %} at {{ duration(q.time, o.unit) }}{% endif %}
    {%- if q.measure == "risk_difference" %}, percentage points{% elif o.unit and not q.is_ratio %}, {{ o.unit }}{% endif %}
    {% include "row.estimator" %}
cell:
  outcome:
    continuous: '{{ say("masking.word") if masked(arm.mean) else say("cell.mean", mean=arm.mean, sd=arm.sd, places=digits(o)) }}'
    binary: "{{ arm.events | n }}{% if not withheld(arm.mean) %} ({{ arm.mean | pct }}){% endif %}"
    survival: "{{ arm.events | n }}"
    events: "{{ arm.events | n }}"
    weighted:
      continuous: '{% include "cell.outcome.continuous" %}'
      binary: "{{ arm.mean | pct }}"
      count: "{{ (arm.mean * rate_base(o)) | num }}"
    count: "{{ arm.events | n }}{% if not withheld(arm.mean) %} ({{ (arm.mean * rate_base(o)) | num }}){% endif %}"
  risk: "{{ risk.risk | pct }}{% if risk.ci %} ({{ risk.ci[0] | pct }}-{{ risk.ci[1] | pct }}){% endif %}"
figure:
  estimate: >-
    {% if q.analysis == "crude" %}{{ say("header.crude") }}{% else %}{{ say("header.adjusted") }}
    {% include "row.estimator" %}{% endif %}
    {% if arms | length > 2 %}({{ names[q.group] }}){% endif %}
  measure: >-
    {{ say("measure." ~ q.measure) | cap }}{% if q.is_ratio and q.time is not none %} at {{ duration(q.time, o.unit) }}{% endif %} (95% CI)
    {%- if q.measure == "risk_difference" %}, percentage points{% elif o.unit and not q.is_ratio %}, {{ o.unit }}{% endif %}
  time: >-
    Follow-up{{ " from the landmark" if defs.follow_up | selectattr("outcome", "eq", o.name) | selectattr("landmark") | list else "" }}
    {{- ", " ~ o.unit if o.unit else "" }}
  survival: >-
    {% if is_death(o.label) and not o.has_competing %}Survival
    {%- else %}{{ "Cumulative incidence" if o.has_competing else "Probability of remaining free" }} of {{ o | text }}{% endif %}, %
  at_risk: No. at risk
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
survival:
  caption: '{{ "Cumulative Incidence of" if o.has_competing else "Kaplan-Meier Curves for" }} {{ o | text | title_case }} in the {{ say("cohort." ~ family) | title_case }}'
  note: >-
    {% for e in r.headlines(o) if e.measure == "hazard_ratio" %}
    The {{ say("kind", q=e, o=o) }} hazard ratio for {{ names[e.group] }} vs {{ controls }}, over all follow-up, was {{ printed(e).value }} ({{ printed(e) | interval }}).{% endfor %}
    {% if o.after[0].curve.thins_at %}Each curve ends when fewer than {{ counted(few_at_risk) }}
    {{ "(or a tenth of the group, if that is fewer)" if o.after | map(attribute="n") | min < 10 * few_at_risk else "" }} remain at risk.{% endif %}
    {% if o.weighted %}The curves are weighted; the numbers at risk are not.{% endif %} {% include "masking.curves" %}
forest:
  caption: Crude and Adjusted Estimates
  note: >-
    Estimates compare {{ treated if arms | length == 2 else "each group" }} with {{ controls }}. Lines are 95% CIs, and the dashed line marks no difference.
    {% if shown < of %}The first {{ shown | n }} of {{ of | n }} outcomes are shown.{% endif %}
