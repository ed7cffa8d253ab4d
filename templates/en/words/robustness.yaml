# Sensitivity analyses, subgroups and unmeasured confounding.
robustness:
  primary: Primary analysis
  overall: Overall
  too_small: Too small
  more_than: more than {{ limit | n }}
  variable: '{{ name }}{{ ", " ~ v.unit if v.unit else "" }}'
  level: "{{ variable }}: {{ level }}"
  interaction: '{{ p | p | replace("*", "") }} for interaction'
  contrast: "{{ names[group] | cap }} vs {{ controls }}"
  panel: '{{ say("robustness.contrast", group=group) if arms | length > 2 else "" }}'
  measure: >-
    {{ "conditional" if is_conditional(q) else "" }}
    {{ "cause-specific" if q.measure == "hazard_ratio" and primary_outcome.has_competing else "" }}
    {{ say("measure." ~ q.measure) }}
    {% if q.time is not none %}at {{ duration(q.time, primary_outcome.unit) }}{% endif %}
  unit: >-
    {% if q.measure == "risk_difference" %}, percentage points
    {% elif primary_outcome.unit and not q.is_ratio %}, {{ primary_outcome.unit }}{% endif %}
  measure_heading: '{{ say("robustness.measure", q=q) | cap }}{{ say("robustness.unit", q=q) }}'
  axis: '{{ say("robustness.measure", q=q) | cap }} (95% CI){{ say("robustness.unit", q=q) }}'
  header:
    analysis: Analysis
    measure: Measure
    subgroup: Subgroup
    interaction: P value for interaction
    gamma: Hidden bias (Γ)
    bounds: 1-sided P value
    lower: Lower bound
    upper: Upper bound
  score:
    logistic: logistic regression
    probit: probit regression
    firth: logistic regression with Firth’s penalty
    multinomial: multinomial logistic regression
    discriminant: linear discriminant analysis
    gam: a generalized additive model
    tree: a classification tree
    boosting: gradient-boosted trees
    forest: a random forest
    neural_network: a neural network
  test:
    signed_rank: signed rank test
    sign: '{{ "exact McNemar test" if primary_outcome.traits.summary == "risk" else "sign test" }}'
  compared: >-
    Estimates compare {{ treated if arms | length == 2 else "each group" }} with {{ controls }}.
  estimand: '{{ say("cell.estimand", estimand=estimand) }}{{ " in a subset" if subset else "" }}'
  balance_note: >-
    {% if r.imputation %}Numbers analyzed and SMDs are averages over the imputed data sets, and estimates are pooled.{% endif %}
    The largest absolute SMD is over all covariates, after the design was applied;
    {{ r.balance_rule.threshold | exact }} or more was regarded as imbalance.
    {% if table.mentions("NA") %}It is not applicable where the design gives no balanced sample to inspect.{% endif %}
  forest_note: >-
    {% include "robustness.compared" %} Lines are 95% CIs, and the dashed line marks no difference.
    {% if shown < of %}The first {{ shown | n }} of {{ of | n }} estimates are shown.{% endif %}
  sensitivity:
    caption: Sensitivity Analyses of {{ primary_outcome | text | title_case }}
    note: |
      {% include "notes.abbreviations" %}

      {% include "robustness.compared" %}
      {% for short, whom in (("ATE", "among all " ~ people), ("ATT", "among " ~ treated), ("ATO", "in the overlap population")) if table.mentions(short) %}
      {{- "The estimand is the average treatment effect" if loop.first else "or" }} {{ whom }} ({{ short }}){{ "." if loop.last else "" }}
      {% endfor %}
      {% include "robustness.balance_note" %}
  sensitivity_forest:
    caption: Sensitivity Analyses of {{ primary_outcome | text | title_case }}
    note: >-
      {% include "robustness.forest_note" %}
      {% if left_out %}Analyses that gave no estimate are listed in {{ ref("sensitivity") }}.{% endif %}
  subgroups:
    caption: Subgroup Analyses of {{ primary_outcome | text | title_case }}
    note: |
      {% include "notes.abbreviations" %}

      {% include "robustness.compared" %}
      {% if not one_scale %}{% for c in contrasts %}For {{ names[c.group] }}, they are the {{ say("robustness.measure", q=c.lead) }}{{ say("robustness.unit", q=c.lead) }}. {% endfor %}{% endif %}
      Each subgroup was analyzed on its own, so its numbers need not add up to the overall ones.
      {% include "robustness.balance_note" %}
      {% if d.balances %}In a small subgroup, large differences can arise by chance.{% endif %}
  subgroups_forest:
    caption: Subgroup Analyses of {{ primary_outcome | text | title_case }}
    note: >-
      {% include "robustness.forest_note" %}
      The numbers analyzed{{ ", and the subgroups that gave no estimate," if left_out else "" }} are in {{ ref("subgroups") }}.
  rosenbaum:
    caption: Rosenbaum Bounds for {{ primary_outcome | text | title_case }}
    note: >-
      {% set b = r.unmeasured.rosenbaum %}
      Γ is the largest factor by which the odds of {{ treatment }} could differ between the 2 members of a pair; 1 means no hidden bias.
      The *P* values are from the {{ say("robustness.test." ~ b.test) }} on the {{ "pairs" if masked(b.pairs) else counted(b.pairs, "pair") }} whose members differed, for
      {{ {"mean": b.direction ~ " values", "risk": "a " ~ b.direction ~ " risk", "curve": "a " ~ b.direction ~ " hazard", "rate": "a " ~ b.direction ~ " rate"}[primary_outcome.traits.summary] }}
      among {{ treated }}; double them for a 2-sided test.
      {% if b.gamma_two_sided %}So doubled, the upper bound gives {{ 0.05 | p_below }} up to a Γ of {{ b.gamma_two_sided | strength }}.{% endif %}
