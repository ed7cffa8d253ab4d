# The score, the design and balance.
before: {matching: Before matching, weighting: Before weighting, stratification: Before stratification}
after: {matching: After matching, weighting: After weighting, stratification: After stratification}
cohort: {matching: matched cohort, weighting: weighted cohort, stratification: stratified cohort, adjustment: cohort}
design_name:
  nearest: propensity score matching
  optimal: propensity score matching
  full: propensity score full matching
  weighting: propensity score weighting
  stratification: propensity score stratification
  adjustment: regression adjustment for a propensity score based
term:
  level: "{{ name }} ({{ level }})"
  linear: "{{ parts[0] }}"
  square: the square of {{ parts[0] }}
  spline: a restricted cubic spline of {{ parts[0] }} with {{ knots | length | n }} knots
  product: the product of {{ parts[0] }} and {{ parts[1] }}
term_row:
  intercept: Intercept
  linear: "{{ parts[0] }}"
  square: "{{ parts[0] }}, squared"
  spline: "{{ parts[0] }}, spline term {{ number | n }}"
  product: "{{ parts[0] }} × {{ parts[1] }}"
header:
  after: "{% set size, ess = group.after | n, group.effective_size | n %}{{ name }}
    ({% if d.weighting %}ESS\u00a0=\u00a0{{ ess }}{% else %}n\u00a0=\u00a0{{ size }}
    {%- if d.weighted and ess != size and not masked(group.effective_size) %}; ESS\u00a0=\u00a0{{ ess }}{% endif %}{% endif %})"
  weighted: '{{ say("after." ~ family) }}, weighted'
  smd: SMD
  variance_ratio: VR
  ks: KS
  matched: Matched
  unmatched: Not matched
  complete: Included
  incomplete: Excluded
  median: Median
  largest: Largest
  over_strata: Absolute SMD over the strata
  stratum: Stratum
  covariate: Covariate
  correlation: Correlation
  missing_share: Missing, %
  selected: Selected
  term: Term
  coefficient: Coefficient
  se: SE
  step: Step
  imbalanced: Imbalanced covariates, No.
  largest_smd: Largest absolute SMD
  kept: Kept, No.
  group: Group
  count: No.
  minimum: Minimum
  mean: Mean
  p99: 99th percentile
  maximum: Maximum
  ess: Effective sample size
  score_range: Propensity score
  design: Design
  estimand: Estimand
row:
  step: "{% if added %}{{ number | n }}. Added {{ added | term }}{% else %}Starting model{% endif %}"
  stratum: "{{ number | n }}{{ '' if stratum.used else ' (left out)' }}"
  own_design: The study’s design
cell:
  refused: Not possible
  weighted_share: "{{ count }} [{{ share }}]"
  score_range: "{{ stratum.low | sig(3) }} to {{ stratum.high | sig(3) }}"
  estimand: '{{ estimand.target | upper if estimand.target != "conditional" else "Conditional" }}{{ ", " ~ estimand.loss if estimand.loss else "" }}'
notes:
  abbreviations: >-
    {% set parts = [] %}{% for short, long in (("ESS", "effective sample size"), ("IQR", "interquartile range"),
    ("KS", "Kolmogorov-Smirnov distance"), ("NA", "not applicable"), ("NE", "not estimable"),
    ("SMD", "standardized mean difference"), ("VR", "variance ratio")) if table.mentions(short) %}{{ collect(parts, short ~ ", " ~ long) }}{% endfor %}
    {% if parts %}{{ plural(parts | length, "Abbreviation", "Abbreviations") }}: {{ parts | join("; ") }}.{% endif %}
    {% include "masking.note" %}
  # A table of covariates takes the note of Table 1, not that of the estimates.
  counts: >-
    {% if r.variables | rejectattr("kind", "eq", "continuous") | list %}
    {{ "Categories are given as percentages" if table.id == "unmatched" and r.imputation else "Values are No. (%) unless otherwise indicated" }}.{% endif %}
    {% set coded = r.variables | selectattr("yes_no") | map("text") | list %}
    {% if coded %}For {{ coded | series if coded | length <= 6 else "yes-or-no covariates" }}, the category counted is yes (or 1, if coded only as 0 or 1).{% endif %}
  weighted: >-
    {% set categories = r.variables | rejectattr("kind", "eq", "continuous") | list %}
    {%- if categories and counts_people %}; categories give the number of {{ people }}, which is not weighted, and the weighted percentage in square brackets
    {%- elif categories %}, and categories are given as percentages{% endif %}
baseline:
  caption: Baseline Characteristics{% if d.balances %} Before and After {{ family | cap }}{% endif %}
  note: |
    {% include "notes.abbreviations" %}

    {% include "notes.counts" %}
    {% if d.weighted and d.balances %}
      After {{ family }}, summaries and SMDs are weighted{{ ", with the bias correction" if m and m.bias_corrected else "" }}{% include "notes.weighted" %}.
    {% endif %}
    {% if table.mentions("Missing") %}Summaries leave out missing values.{% endif %}
    {% set denominator = r.balance_rule.denominator %}
    The SMD is the difference between the means or proportions
    ({{ "the largest, in absolute value, of any 2 groups" if arms | length > 2 else treated ~ " minus " ~ controls }}) divided by
    {% if denominator == "treated_before" %}the SD among all {{ treated }}.
    {% else %}the square root of the mean of the 2 groups’ variances{{ " in the unadjusted cohort" if denominator == "pooled_before" else "" }}.{% endif %}
    {% if r.variables | selectattr("kind", "eq", "binary") | rejectattr("yes_no") | list and arms | length == 2 %}
      With 2 categories, it refers to the second.
    {% endif %}
    {% if r.variables | selectattr("kind", "eq", "categorical") | list %}
      With more than 2 categories, it is the multivariate difference of Yang and Dalton, which has no sign.
    {% endif %}
    {% if table.mentions("IQR") %}Where medians are shown, the means and SDs are in {{ ref("diagnostics") }}.{% endif %}
    {% set shown = r.variables | rejectattr("modeled") | map("text") | list %}
    {% if r.imputation %}{% include "imputation/note.md.j2" %}{% endif %}
    {% if shown %}Not in the propensity score: {{ shown | series }}.{% endif %}
diagnostics:
  caption: Means, Spread, and Categories of the Covariates{% if d.balances %} Before and After {{ family | cap }}{% endif %}
  note: |
    {% include "notes.abbreviations" %}

    {% if arms | length == 2 %}The VR is the variance among {{ treated }} divided by that among {{ controls }}.
    {% else %}Each measure is the largest between any 2 groups.{% endif %}
    The KS is the largest distance between the cumulative distributions. Each category has its own SMD.
    {% if r.imputation %}{% include "imputation/note.md.j2" %}{% endif %}
uncorrected:
  caption: Baseline Characteristics After Matching, Without the Bias Correction
  note: |
    {% include "notes.abbreviations" %}

    {% include "notes.counts" %}
    {% if d.shape != "pairs" %}Summaries and SMDs are weighted within the matched sets{% include "notes.weighted" %}.{% endif %}
    {% if r.imputation %}{% include "imputation/note.md.j2" %}{% endif %}
unmatched:
  caption: Matched and Unmatched {{ treated | title_case }}
  note: |
    {% include "notes.abbreviations" %}

    {% include "notes.counts" %} The SMD is for the matched minus the unmatched.
    {% if r.imputation %}{% include "imputation/note.md.j2" %}{% endif %}
incomplete:
  caption: "{{ people | title_case }} Included and Those Excluded for Missing Covariates"
  note: |
    {% include "notes.abbreviations" %}

    {% include "notes.counts" %} Summaries leave out missing values. The SMD is for the included minus the excluded.
strata:
  caption: Strata of the Propensity Score
  note: '{% include "masking.note" %}'
strata-balance:
  caption: Standardized Differences Within the Strata
  note: |
    {% include "notes.abbreviations" %}

    Within a small stratum, large differences can arise by chance.
selection:
  caption: Selection of Covariates by Association With the Primary Outcome
  note: >-
    Absolute Pearson correlations or, for categories, the correlation ratio, among those with both values.
    {% if r.by_role[0].traits.needs_time %}The outcome was taken as observed minus expected events, given the length of follow-up.{% endif %}
score-model:
  caption: Coefficients of the Propensity Score Model
  note: >-
    Coefficients are on the {{ "probit" if r.score.model == "probit" else "log-odds" }} scale
    {{- ", relative to " ~ controls if arms | length > 2 else "" }}, per unit of each covariate.
    {% set references = [] %}{% for v in r.variables if v.name in r.score.covariates and v.levels and not v.yes_no %}
    {{ collect(references, "“" ~ reference_level(v) ~ "” for " ~ (v | text)) }}{% endfor %}
    {% if references %}The reference {{ plural(references | length, "category is", "categories are") }} {{ references | series }}.{% endif %}
    {% for term in r.score.terms if term.knots and not r.min_cell %}
    The knots for {{ term.variables[0] | name }} are at {{ term.knots | map("sig", 4) | series }}.{% endfor %}
    {% if r.min_cell and r.score.terms | selectattr("knots") | list %}The knots of the splines are masked.{% endif %}
refinement:
  caption: Refinement of the Propensity Score Model
  note: '{% include "notes.abbreviations" %} Each row shows the balance of the modeled covariates after {{ family }}.'
weights:
  caption: Distribution of the Weights
  note: >-
    {% if d.weighting.censoring %}These are the treatment weights, before any weighting for censoring.{% endif %}
    The effective sample size is the square of the sum of the weights divided by the sum of their squares.
    {% if r.min_cell %}To protect privacy, extreme weights are given as ranges or masked.{% endif %}
candidates:
  caption: Candidate Designs
  note: '{% include "notes.abbreviations" %}'
