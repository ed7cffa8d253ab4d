# Standardization and doubly robust estimation.
cohort: {standardization: cohort}
design_name:
  standardization: standardization (the parametric g-formula) based
  doubly_robust: doubly robust estimation based
opening:
  family:
    ip_weighting: weighting
    g_formula: standardization
    aipw: doubly robust estimation
    bang_robins: doubly robust estimation
  standardization: After standardization,
  doubly_robust: With doubly robust estimation,
g:
  family:
    ip_weighting: weighting
    g_formula: standardization
    aipw: doubly robust estimation
    bang_robins: doubly robust estimation
  standardized:
    mean: 'Standardized mean{{ ", " ~ o.unit if o.unit else "" }}'
    risk: Standardized risk, %
    risk_at: Standardized risk at {{ duration(time, o.unit) }} (95% CI), %
  learner:
    tree: a regression tree
    boosting: gradient-boosted trees
    forest: a random forest
    neural_network: a neural network
  subset: >-
    {% set parts = [] %}{% for c in g.subset %}{{ collect(parts, say("criterion", c=c)) }}{% endfor %}
    {{ treated if d.estimand == "att" else people }} with {{ parts | series }}
  target: >-
    {% if g.subset %}the {{ "" if withheld(g.target) else g.target | n }} {{ say("g.subset") }}
    {% elif d.estimand == "att" %}the {{ treated }}{% else %}all {{ people }}{% endif %}
  header:
    estimator: Outcome and estimator
    means: >-
      {% set types = r.outcomes | map(attribute="traits.summary") | unique | list %}
      {{ "Mean" if types == ["mean"] else "Mean or risk" if "mean" in types else "Risk" }}
    difference: Difference (95% CI)
    ratio: Relative risk (95% CI)
  row:
    outcome: >-
      {{ name }}{% if time is not none %} at {{ duration(time, o.unit) }}{% endif %}
      {%- if o.traits.has_events %}, %{% elif o.unit %}, {{ o.unit }}{% endif %}
    ip_weighting: IP weighting
    ip_weighting_complete: IP weighting, complete cases
    g_formula: Standardization
    aipw: Doubly robust (augmented)
    bang_robins: Doubly robust (Bang-Robins)
  table:
    caption: Estimates by Weighting, Standardization, and Doubly Robust Estimation
    note: |
      {{ "Abbreviations: IP, inverse probability; NE, not estimable." if table.mentions("NE") else "Abbreviation: IP, inverse probability." }}

      Each group’s value is the one expected among {{ say("g.target") }} had they all been in that group.
      Estimates compare {{ treated }} with {{ controls }}
      {{- "; differences in risk are in percentage points" if r.outcomes | selectattr("traits.has_events") | list else "" }}.
      {% if d.weighting.censoring and r.outcomes | selectattr("lost") | list %}
        The estimate in complete cases has no weights for censoring and describes only those with the outcome recorded.
      {% elif r.outcomes | selectattr("lost") | list %}
        Each estimate describes only those with that outcome recorded.
      {% endif %}
  outcomes_note: >-
    Adjusted values come from {{ "standardization" if d.method == "standardization" else "doubly robust estimation" }}:
    each is the value expected among {{ say("g.target") }}
    {{- " with the outcome recorded," if not d.weighting.censoring and r.outcomes | selectattr("lost") | list else "" }}
    had they all been in that group.
