# Headings, and the small words that every part of the paper uses. Each entry is a template.
# Headings and captions are written in sentence case; a style that wants title case gets it from the grammar.
headings:
  key_points: Key points
  abstract: Abstract
  introduction: Introduction
  methods: Methods
  results: Results
  people: Cohort characteristics
  discussion: Discussion
  limitations: Limitations
  assumptions: Assumptions
  checks: Further checks
  conclusions: Conclusions
  declarations: Declarations
  references: References
  design: Design
  cohort_and_balance: Cohort and balance
labels:
  key_points: {question: Question, findings: Findings, meaning: Meaning}
  interventions: Interventions
run_in: "**{{ label }}:**"
connectives:
  "1": First, {{ sentence }}
  "2": Second, {{ sentence }}
  "3": Third, {{ sentence }}
  "4": Fourth, {{ sentence }}
  "5": Fifth, {{ sentence }}
  "6": Sixth, {{ sentence }}
  further: In addition, {{ sentence }}
  however: However, {{ sentence }}
  last: Finally, {{ sentence }}
to: to
versus: vs
several_displays:
  numbers: "{% if two %}{{ first }} and {{ last }}{% else %}{{ span(first, last) }}{% endif %}"
  lettered: S{{ first }} {{ "and" if two else "to" }} S{{ last }}
  main:
    table: Tables {% include "several_displays.numbers" %}
    figure: Figures {% include "several_displays.numbers" %}
  supplement:
    table: {by: "{{ style.supplement_labels }}", etable: 'eTables {% include "several_displays.numbers" %}', other: 'Tables {% include "several_displays.lettered" %}'}
    figure: {by: "{{ style.supplement_labels }}", etable: 'eFigures {% include "several_displays.numbers" %}', other: 'Figures {% include "several_displays.lettered" %}'}
was: {one: was, many: were}
counted: "{{ n | n }} {{ noun }}"
measured: "{{ number }} {{ unit }}"
confidence_interval: 95% CI
# By the style's count_symbol: at the start of a cell, within one, and before a word ("No. analyzed").
count_symbol:
  "No": {"No": No., "no": No., n: n}
  "no": {"No": No., "no": no., n: n}
  Number: {"No": No., "no": No., n: Number}
nouns:
  stratum: {one: stratum, many: strata}
  Bayesian estimate: {one: Bayesian estimate, many: Bayesian estimates}
  baseline covariate: {one: baseline covariate, many: baseline covariates}
  candidate: {one: candidate, many: candidates}
  cluster: {one: cluster, many: clusters}
  coefficient: {one: coefficient, many: coefficients}
  covariate: {one: covariate, many: covariates}
  decimal place: {one: decimal place, many: decimal places}
  death: {one: death, many: deaths}
  event: {one: event, many: events}
  further covariate: {one: further covariate, many: further covariates}
  measurement: {one: measurement, many: measurements}
  model: {one: model, many: models}
  other variable: {one: other variable, many: other variables}
  outcome: {one: outcome, many: outcomes}
  pair: {one: pair, many: pairs}
  run: {one: run, many: runs}
  set: {one: set, many: sets}
  specified value: {one: specified value, many: specified values}
  term: {one: term, many: terms}
  time: {one: time, many: times}
  visit: {one: visit, many: visits}
  weight: {one: weight, many: weights}
unnamed_event: an event
the_exposure: the exposure
methods:
  details:
    by: "{{ style.supplement_labels }}"
    etable: Further details are given in the eMethods in the Supplement.
    other: Further details are given in the supplementary methods.
supplement:
  methods: {by: "{{ style.supplement_labels }}", etable: eMethods, other: supplementary methods}
  entry: "**{{ label }}.** {{ caption }}"
candidates:
  pointer: Other designs are compared in {{ where }}.
  refused: "**{{ c.label }}.** {{ c.refused }}"
guesses:
  treatment: Say what the treatment is called ({{ guess.key }} in the study file).
  groups: Say what the two groups are called (treated_name and control_name, under treatment in the study file).
  label: Say what {{ guess.name }} stands for ({{ guess.key }} in the study file).
  levels: Say what the codes of {{ guess.name }} stand for ({{ guess.key }} in the study file).
target:
  by: "{{ estimand }}"
  att: "{{ treated }}"
  att_matched: the matched {{ treated }}
  att_restricted: the {{ treated }} who remained in the analysis
  ate: all {{ people }} in the study
  ate_matched: the matched {{ people }}
  ate_restricted: the {{ people }} who remained in the analysis
  ato: '{{ people }} with characteristics common to {{ plural(names[1:] | length, "both", "all") }} groups'
  ato_restricted: '{% include "target.ato" %}'
  conditional: all {{ people }} in the study
  conditional_restricted: the {{ people }} who remained in the analysis
  subset: "{{ treated if treated_only else people }} with {{ criteria | series }}"
design_names:
  matching: propensity score matching
  mahalanobis: Mahalanobis distance matching
  weighting: propensity score weighting
  stratification: propensity score stratification
  adjustment: regression on the propensity score
  standardization: regression standardization
  doubly_robust: doubly robust estimation
