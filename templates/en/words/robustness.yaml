# Sensitivity analyses, subgroups and unmeasured confounding.
robustness:
  primary: Primary analysis
  variable: '{{ name }}{{ ", " ~ v.unit if v.unit else "" }}'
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
  compared: >-
    Estimates compare {{ treated if arms | length == 2 else "each group" }} with {{ controls }}.
