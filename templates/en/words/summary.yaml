# The closing summary of a build.
summary:
  groups: Groups
  covariates: Covariates
  candidates: Candidate designs
  estimates: Estimates
  measures: Measure
  analyses: {sensitivity: Sensitivity analyses, subgroups: Subgroups, bayesian: Bayesian estimates}
  read: >-
    {% set encoding = r.provenance.data.encoding %}
    {{ r.n.read | n }} read{% if encoding and not encoding.lower().startswith("utf") %} (as {{ encoding }}){% endif %},
    {{ (r.n.read - r.n.analysed) | n }} excluded, {{ r.n.analysed | n }} in the cohort
  group: >-
    {% set g = r.groups[arm] %}{{ names[arm] }} (value {{ g.value }}): {{ g.before | n }}
    {%- if m or g.after < g.before %}, of whom {{ g.after | n }} {{ "matched" if m else "kept" }}{% endif %}
    {%- if d.weighted %}; effective size {{ g.effective_size | n }}{% endif %}
  kind: '{{ kind }}: {{ columns | join(", ") }}'
  balance: >-
    imbalanced: {{ r.imbalanced("before") | length | n }} of {{ r.variables | length | n }}
    {% if d.balances %}before {{ family }}, {{ r.imbalanced("after") | length | n }} after
    (largest standardized difference: {{ r.variables | map(attribute="after") | select | max(attribute="size") | smd(false) | lower }}){% endif %}
  measure: "{{ measure }} ({{ names[group] }})"
