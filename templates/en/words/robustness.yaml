# Sensitivity analyses, subgroups and unmeasured confounding.
robustness:
  primary: Primary analysis
  more_than: more than {{ limit | n }}
  variable: '{{ name }}{{ ", " ~ v.unit if v.unit else "" }}'
  level: "{{ variable }}: {{ level }}"
  contrast: "{{ names[group] | cap }} vs {{ controls }}"
  measure: >-
    {{ "conditional" if is_conditional(q) else "" }}
    {{ "cause-specific" if q.measure == "hazard_ratio" and primary_outcome.has_competing else "" }}
    {{ say("measure." ~ q.measure) }}
    {% if q.time is not none %}at {{ duration(q.time, primary_outcome.unit) }}{% endif %}
  unit: >-
    {% if q.measure == "risk_difference" %}, percentage points
    {% elif primary_outcome.unit and not q.is_ratio %}, {{ primary_outcome.unit }}{% endif %}
  measure_heading: '{{ say("robustness.measure", q=q) | cap }}{{ say("robustness.unit", q=q) }}'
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
  rosenbaum:
    caption: Rosenbaum Bounds for {{ primary_outcome | text | title_case }}
    note: >-
      {% set b = r.unmeasured.rosenbaum %}
      Γ is the largest factor by which the odds of {{ treatment }} could differ between the 2 members of a pair; 1 means no hidden bias.
      The *P* values are from the {{ say("robustness.test." ~ b.test) }} on the {{ "pairs" if masked(b.pairs) else counted(b.pairs, "pair") }} whose members differed, for
      {{ {"mean": b.direction ~ " values", "risk": "a " ~ b.direction ~ " risk", "curve": "a " ~ b.direction ~ " hazard", "rate": "a " ~ b.direction ~ " rate"}[primary_outcome.traits.summary] }}
      among {{ treated }}; double them for a 2-sided test.
      {% if b.gamma_two_sided %}So doubled, the upper bound gives {{ 0.05 | p_below }} up to a Γ of {{ b.gamma_two_sided | strength }}.{% endif %}
