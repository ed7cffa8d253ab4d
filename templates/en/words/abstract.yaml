# The Key Points and the abstract.
front:
  study_type: "{% if named %}{{ named | text }}{% else %}observational study{% endif %}"
  whom:
    all: "{{ people }}"
    eligible: "{{ people }} with {{ criteria | series }}"
  question: '{{ plural(treatment, "Is", "Are") }} {{ treatment }} associated with {{ o | end_point }}{% if whom %} among {{ whom }}{% endif %}?'
  in_this: in this {{ kind }}
  in_this_of: in this {{ kind }} of {{ counted(n) }}
  in_this_matched: in this {{ kind }} of {{ n | n }} matched {{ people }}
  meaning:
    found: These findings suggest an association, but an observational comparison cannot establish that it is causal.
    unclear: The study did not show an association, although it cannot rule one out.
    open: The study leaves the question open.
  objective: To estimate the association between {{ treatment }} and {{ o | end_point }}{% if whom %} among {{ whom }}{% endif %}.
  aim: We aimed to estimate the association between {{ treatment }} and {{ o | end_point }}{% if whom %} among {{ whom }}{% endif %}.
  included: This {{ kind }} included {{ counted(n) }}.
  ratio: {fixed: "1:{{ n | n }}", full: in sets of varying size}
  on: '{{ counted(n, "characteristic") }}'
  design:
    short: We used {{ name }} to adjust for {% include "front.on" %}.
    matching: '{{ treated }} and {{ those }} were matched {{ ratio }} on a propensity score based on {% include "front.on" %}.'
    mahalanobis: '{{ treated }} and {{ those }} were matched {{ ratio }} by the Mahalanobis distance on {% include "front.on" %}.'
    weighting:
      ate: The groups were compared with inverse probability weights from a propensity score based on {% include "front.on" %}.
      att: '{{ controls }} were weighted to resemble {{ treated }}, using a propensity score based on {% include "front.on" %}.'
      ato: The groups were compared with overlap weights from a propensity score based on {% include "front.on" %}.
    stratification: The groups were compared within strata of a propensity score based on {% include "front.on" %}.
    adjustment: The groups were compared by regression adjustment for a propensity score based on {% include "front.on" %}.
    standardization: The groups were compared by standardization (the parametric g-formula) over {% include "front.on" %}.
    doubly_robust: The groups were compared by doubly robust estimation, with adjustment for {% include "front.on" %}.
  imputed: Missing covariate values{% if share %}, in {{ share | pct }}% of {{ people }},{% endif %} were multiply imputed.
  landmark: The cohort was limited to those still at risk at a landmark of {{ duration(f.landmark, f.unit) }}.
  exposure: "The exposure was {{ treatment }}{% if several(names[1:] | length) %}; {{ names[1:] | series }} were each compared with {{ controls }}{% endif %}."
  outcome: The outcome was {{ o | end_point }}.
  primary: The primary outcome was {{ o | end_point }}.
  secondary:
    all: '{{ plural(outcomes | length, "The secondary outcome was", "Secondary outcomes were") }} {{ outcomes | map("end_point") | series }}.'
    some: Secondary outcomes were {{ outcomes | map("end_point") | join(", ") }}, and {{ n | n }} others.
    counted: There {{ was(n) }} {{ n | n }} secondary {{ plural(n, "outcome", "outcomes") }}.
  who: "{% if who %} ({{ who | listed }}){% endif %}"
  cohort: Of {{ counted(total) }}{% include "front.who" %},
  matched:
    pairs:
      all: Matching yielded {{ counted(n, "pair") }}{% include "front.who" %}.
      some: Of {{ of | n }} {{ treated }}, {{ n | n }} ({{ share | pct }}%) {{ was(n) }} matched, yielding {{ counted(n, "pair") }}{% include "front.who" %}.
      all_of_cohort: '{% include "front.cohort" %} all {{ of | n }} {{ treated }} were matched, yielding {{ counted(n, "pair") }}.'
      some_of_cohort: '{% include "front.cohort" %} {{ of | n }} were {{ treated }}, of whom {{ n | n }} ({{ share | pct }}%) {{ was(n) }} matched.'
    sets:
      all_of_cohort: '{% include "front.cohort" %} all {{ of | n }} {{ treated }} were matched to {{ counted(used, many=controls) }}.'
      some_of_cohort: '{% include "front.cohort" %} {{ of | n }} were {{ treated }}, of whom {{ n | n }} ({{ share | pct }}%) {{ was(n) }} matched to {{ counted(used, many=controls) }}.'
  groups: The {{ counted(n) }}{% include "front.who" %} comprised {{ groups | series }}.
  among:
    pairs: in the {{ counted(n, "pair") }} with data
    people: among the {{ counted(n) }} analyzed
  also:
    only: "{{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}."
    alone: Among secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}.
    named: Among secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }} but not significantly with {{ outcomes | map("end_point") | either }}.
    counted: Among secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }} but not significantly with the other {{ n | n }}.
  tally: The groups differed significantly in {{ n | n }} of the {{ of | n }} secondary {{ plural(of, "outcome", "outcomes") }}.
nouns:
  characteristic: {one: baseline characteristic, many: baseline characteristics}
