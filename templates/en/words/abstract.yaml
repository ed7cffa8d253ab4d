# The Key Points and the abstract.
front:
  study_type: "{% if named %}{{ named | text }}{% else %}observational study{% endif %}"
  whom:
    described: "{{ whom }}"
    eligible: "{{ people }} with {{ criteria | series }}"
  among_whom: "{% if whom %} among {{ whom }}{% endif %}"
  question:
    treatment: '{{ plural(treatment, "Is", "Are") }} {{ treatment }} associated with {{ o | outcome_name }}{% include "front.among_whom" %}?'
    groups: '{% if whom %}Among {{ whom }}, {% endif %}{{ plural(what, "does", "do") }} {{ what }} differ between {{ (names[1:] + names[:1]) | series }}?'
    several: '{% if whom %}Among {{ whom }}, {% endif %}{{ plural(what, "does", "do") }} {{ what }} differ by {{ treatment }}?'
  in_this: in this {{ kind }}{% if whom is defined and whom %} of {{ whom }}{% endif %}{% if adjusted is defined and adjusted %}, {{ adjusted }}{% endif %}
  adjusted: after adjustment
  no_cause: These observational data cannot establish causation.
  of_group: "{{ e | amount }} for {{ names[e.group] }}"
  against: '{% include "found.start" %}the {{ measure }}, with {{ controls }} as the reference, was {{ each | series }}.'
  in_this_of: in this {{ kind }}{% if trial or fewer %}, among{% else %} of{% endif %} {{ counted(n) }}{% if lost %} with outcome data{% elif fewer %} analyzed{% endif %}
  in_this_matched: in this {{ kind }}{% if trial %}, among{% else %} of{% endif %} {{ n | n }} matched {{ people }}{% if lost %} with outcome data{% endif %}
  meaning:
    found: These findings are observational and cannot establish causation.
    named:
      treatment: These findings suggest that {{ treatment }} {{ plural(treatment, "is", "are") }} associated with {{ level }}, but they cannot establish causation.
      groups: "{{ treated }} had {{ level }} compared with {{ controls }}, but these data cannot establish causation."
      compared: "{{ quantity }} {{ was(quantity) }} {{ more }} among {{ treated }} than among {{ controls }}, but these data cannot establish causation."
      several: These findings suggest that {{ treatment }} {{ plural(treatment, "is", "are") }} associated with {{ topic }}, but they cannot establish causation.
    no_clear: This study found no clear association between {{ treatment }} and {{ topic }}{% if adjusted %} after adjustment{% endif %}{% if wide is defined %}, but the estimate was imprecise{% endif %}.
    none_clear: This study found no clear association between {{ treatment }} and {{ topic }}{% if adjusted %} after adjustment{% endif %}{% if wide is defined %}, but the estimates were imprecise{% endif %}.
    unclear: The study did not show an association, although it cannot rule one out.
    open: The evidence was inconclusive.
    borderline: >-
      {% if suggested %}These findings suggest that {{ treatment }} may be associated with {{ level }} but require confirmation
      {%- else %}The evidence for an association between {{ treatment }} and {{ topic }} was inconclusive{% endif %}.
  to:
    treatment: estimate the association between {{ treatment }} and {{ o | outcome_name }}{% include "front.among_whom" %}.
    groups: compare {{ what }} between {{ (names[1:] + names[:1]) | series }}{% if whom and not long_names %} in a population of {{ whom }}{% endif %}.
    several: compare {{ what }} across {{ names | length | n }} groups defined by {{ treatment }}{% include "front.among_whom" %}.
  objective:
    several: To {% include "front.to.several" %}
    treatment: To {% include "front.to.treatment" %}
    groups: To {% include "front.to.groups" %}
  aim:
    several: We aimed to {% include "front.to.several" %}
    treatment: We aimed to {% include "front.to.treatment" %}
    groups: We aimed to {% include "front.to.groups" %}
  included: This {{ kind }} included {{ counted(n, many=whom) if whom else counted(n) }}.
  ranges: Some counts are given as ranges to protect privacy.
  ratio: {fixed: "{% if short %}in a ratio of up to {% endif %}1:{{ n | n }}{% if reused %}, with replacement,{% endif %}", full: in sets of varying size}
  on: '{% if named %}{{ named | map("text") | series }}{% else %}{{ counted(n, "characteristic") }}{% endif %}'
  corrected: A bias correction for inexact matches was then applied by weighting.
  both: '{% if several(names[1:] | length) %}The groups{% else %}{{ treated }} and {{ controls }}{% endif %}'
  design:
    short: We used {{ name }} to adjust for {% include "front.on" %}.
    matching: '{{ treated }} and {{ controls }} were matched {{ ratio }} on a propensity score based on {% include "front.on" %}.'
    mahalanobis: '{{ treated }} and {{ controls }} were matched {{ ratio }} by the Mahalanobis distance on {% include "front.on" %}.'
    weighting:
      ate: '{% include "front.both" %} were compared using inverse probability weights from a propensity score based on {% include "front.on" %}.'
      att: '{{ controls }} were weighted to resemble {{ treated }}, using a propensity score based on {% include "front.on" %}.'
      ato: '{% include "front.both" %} were compared using overlap weights from a propensity score based on {% include "front.on" %}.'
    stratification: '{% include "front.both" %} were compared after weighting by strata of a propensity score based on {% include "front.on" %}.'
    adjustment: '{% include "front.both" %} were compared by regression adjustment for a propensity score based on {% include "front.on" %}.'
    standardization: '{% include "front.both" %} were compared by regression standardization, with adjustment for {% include "front.on" %}.'
    doubly_robust: '{% include "front.both" %} were compared by doubly robust estimation, with adjustment for {% include "front.on" %}.'
  imputed: >-
    {% if share %}Covariate data, which were incomplete for {{ share | pct }}% of {{ people }},{% else %}Missing covariate data{% endif %} were multiply imputed
    {%- if averaged %}; numbers of matched {{ people }} are averages across the imputed data sets{% endif %}.
  landmark: The cohort was limited to those who were still event-free and in follow-up at a landmark of {{ duration(f.landmark, f.unit) }}.
  exposure:
    named: "{% if treatment[0].isdigit() %}The exposure was {% endif %}{{ treatment }}{% if definition %}, {{ definition }}{% endif %}"
    defined: "{{ treatment }} {{ was(treatment) }} {{ definition }}."
    treatment: '{% include "front.exposure.named" %}.'
    groups: '{% include "front.exposure.named" %}{% if comparator and not definition %} vs {{ comparator }}{% endif %}.'
    several: '{% include "front.exposure.named" %}. {% if definition %}{{ controls | cap }} served as the reference{% else %}{{ names[1:] | series | cap }} were compared with {{ controls }}{% endif %}.'
  outcome: The outcome was {% if count %}{% include "outcome_types.count.variable" %}{% else %}{{ o | outcome_name }}{% endif %}{% if definition %}, {{ definition }}{% endif %}.
  primary: The primary outcome was {% if count %}{% include "outcome_types.count.variable" %}{% else %}{{ o | outcome_name }}{% endif %}{% if definition %}, {{ definition }}{% endif %}.
  secondary:
    all: '{{ plural(outcomes | length, "The secondary outcome was", "Secondary outcomes were") }} {{ outcomes | map("outcome_name") | series }}.'
    some: The {{ total | n }} secondary outcomes included {{ outcomes | map("outcome_name") | series }}.
    counted: We also examined {{ n | n }} secondary outcomes.
  who: "{% if who %} ({{ who | listed }}){% endif %}"
  matched:
    who: "{% if who %} ({{ counted(total) }}; {{ who | listed }}){% endif %}"
    pairs:
      all: Matching yielded {{ counted(n, "pair") }}{% include "front.matched.who" %}.
      some: Of {{ of | n }} {{ treated }}, {{ n | n }} ({{ share | pct }}%) {{ was(n) }} matched, yielding {{ counted(n, "pair") }}{% include "front.matched.who" %}.
    sets:
      everyone: All were matched.
      all: Matching retained all {{ treated }} and {{ used | n }} of the {{ controls }}.
      some: Matching retained {{ counted(n, many=treated) }} ({{ share | pct }}%) and {{ counted(used, many=controls) }}.
  groups: >-
    {% if predicates %}Of the {{ counted(n) }}{% include "front.who" %}, {{ groups | series }}
    {%- else %}The cohort{% include "front.who" %} consisted of {{ groups | series }}{% endif %}.
  restricted: >-
    We excluded {{ counted(n) }} whose propensity score {% if trimmed %}was extreme{% endif %}{% if trimmed and strata %} or whose{% endif %}
    {% if strata %}stratum included no one from the other group{% endif %}, leaving {{ left | n }}.
  among:
    pairs: in the {{ counted(n, "pair") }} with data
    people: among {% if n %}the {{ counted(n) }} analyzed{% else %}{{ people }} with outcome data{% endif %}
  however: '{% if however %} {{ however | map("cap") | join(" ") }}{% endif %}'
  also:
    only: In a secondary analysis, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}.{% include "front.however" %}
    alone: Among secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}.{% include "front.however" %}
    named: Among secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}.{% include "front.however" %} The {{ plural(n, "association", "associations") }} with {{ outcomes | map("end_point") | series }} {{ was(n) }} not significant{% if holm %} after adjustment for multiple comparisons{% endif %}{% if numbers %} ({{ numbers | listed }}){% elif wide %}, but {{ wide }}{% endif %}.
    counted: In exploratory analyses of secondary outcomes, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}.{% include "front.however" %} The associations with {% if not lacking %}the other {% endif %}{{ n | n }} {% if lacking %}other {% endif %}secondary outcomes were not significant{% if holm %} after adjustment for multiple comparisons{% endif %}{% if wide %}, but {{ wide }}{% endif %}.
  none_after_holm: No secondary outcome differed significantly after adjustment for multiple comparisons.
  tally_including: >-
    {% if holm %}After adjustment for multiple comparisons, {% endif %}{{ treatment }} {{ was(treatment) }} associated with {% if every %}all {{ of | n }}{% else %}{{ n | n }} of the {{ of | n }}{% endif %}
    secondary outcomes{% if lacking %} with an estimate{% endif %}, including {{ terms | series }}.
  tally: >-
    {% if holm %}After adjustment for multiple comparisons, {% endif %}the groups differed significantly in {% if sole %}{{ sole | outcome_name }}{% else %}{% if every %}{% if several(of) %}{{ plural(of - 1, "both", "all") }}{% else %}the{% endif %}{% else %}{{ n | n }} of the {{ of | n }}{% endif %} secondary {{ plural(of, "outcome", "outcomes") }}{% if lacking %} with an estimate{% endif %}{% endif %}
    {%- if more %}, {{ plural(n, "which was", "each of which was") }} {{ more }} among {{ treated }}{% endif %}.
nouns:
  characteristic: {one: baseline characteristic, many: baseline characteristics}
