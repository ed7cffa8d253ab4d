# The text on subgroups.
subgroups:
  heading: Subgroup analyses
  variable: "{{ variable | name }}"
  sex: sex
  grouped: "{{ measured | text }} group"
  sized: "{{ label }} ({{ counted(n) }})"
  named: "{{ labels | series }}"
  any: "{{ labels | either }}"
  counted: "{{ n | n }} subgroups"
  share:
    by: "{{ form }}"
    one: the only subgroup analyzed
    all: "{% if several(total - 1) %}every subgroup analyzed{% else %}both subgroups{% endif %}"
    some: "{{ n | n }} of the {{ total | n }} subgroups"
  level:
    by: "{{ form }}"
    "yes": "{% if variables[variable] | counted_level %}the “{{ variables[variable] | counted_level }}” subgroup{% else %}the subgroup with {{ variable | name }}{% endif %}"
    "no": "{% if variables[variable] | counted_level %}the “not {{ variables[variable] | counted_level }}” subgroup{% else %}the subgroup without {{ variable | name }}{% endif %}"
    rest: "{% if variables[variable] | counted_level %}the other subgroup{% else %}the subgroup without{% endif %}"
    aged: "{{ people }} aged {{ level }}{{ variables[variable] | unit }}"
    being: "{{ people }} who were {{ quality }}"
    not_being: "{{ people }} who were not {{ quality }}"
    others: those who were not
    age_in_words: "{{ people }} {{ level | text }}"
    female: female {{ people }}
    male: male {{ people }}
    code: the {{ variable | name }} {{ level }} subgroup
    graded: the {{ (variable | name).split()[-1] }} {{ level }} subgroup
    acronym: the {{ level }} subgroup
    word: the {{ level | text }} subgroup
    plain: the {{ level | text }} subgroup
    quoted: the “{{ level | text }}” {{ variable | name }} subgroup
    below: the lower {{ measured | text }} group
    older: older {{ people }}
    younger: younger {{ people }}
    above: the higher {{ measured | text }} group
  estimate: '{{ e | amount }} ({{ e | ci }}) {% include "subgroups.where" %}'
  where: '{% if having and not variables[variable] | counted_level %}{{ say("subgroups.having." ~ having, variable=variable) }}{% else %}in {{ subgroup }}{% endif %}'
  having:
    "yes": among {{ people }} {% if variable | name | is_given %}who received{% else %}with{% endif %} {{ variable | name }}
    "no": among {{ people }} {% if variable | name | is_given %}who did not receive{% else %}without{% endif %} {{ variable | name }}
    rest: among those {% if variable | name | is_given %}who did not{% else %}without{% endif %}
  bare_estimate: '{{ e | amount }} {% include "subgroups.where" %}'
  extremes: >-
    The {{ measure }} {% if ranged %}ranged from {{ estimates[0] }} to {{ estimates[1] }}{% else %}was {{ estimates | series }}{% endif %}.
  tested: "{{ variable }} ({{ p | p }} for interaction)"
  missing: "{{ counted(n) }} with no value for {{ variable }}"
  methods:
    analyses: >-
      We examined the association between {{ treatment }} and {{ outcomes }} in subgroups defined by {{ variables | series }}
      {%- if repeated %}, repeating the {{ repeated }} within each subgroup,{% endif %} and tested for interaction
      {%- if variables[1:] or r.outcomes[1:] and r.subgroups[1:] %} without adjustment for multiple comparisons{% endif %}.
    analysis: analysis
    exact: In subgroups with fewer than 25 discordant pairs, we used the exact McNemar test and its confidence intervals.{{ cite("fay2021paired") }}
    own_score: Every step was repeated within each subgroup, which thus had its own {% if imputed %}imputations and{% endif %} propensity score.
    own_model: Each subgroup had its own {% if imputed %}imputations and{% endif %} multivariable model.
    unadjusted: The subgroup estimates are those of the primary analysis, without the further regression adjustment.
    strata: The number of strata was chosen separately in each subgroup, by the same rule as in the whole cohort.
    corrected: A bias correction by entropy balancing was needed, and applied, in {{ subgroups }}.
    uncorrected: No subgroup had a bias correction.
    fewest: A subgroup with fewer than {{ counted(n) }} to compare in any group was not analyzed.
    interaction: >-
      We tested for interaction by comparing the subgroups’ independent estimates{% if ratios %}, on the log scale,{% elif some_ratios %} (ratios on the log scale){% endif %} with a Wald χ² test
      {%- if from_intervals %}, using standard errors derived from the confidence intervals{% endif %}.{{ cite("altman2003interaction") }}
  results:
    differed: >-
      {% include "repeat.for_group" %} the association {% include "sensitivity.with_outcome" %} differed by {{ variable }} ({{ p | p }} for interaction):
      the {{ measure }} was {{ estimates | series }}{{ see }}.
    ranged: >-
      {% include "repeat.for_group" %} the association {% include "sensitivity.with_outcome" %} differed by {{ variable }} ({{ p | p }} for interaction):
      the {{ measure }} ranged from {{ estimates[0] }} to {{ estimates[1] }}{{ see }}.
    few: >-
      {% include "repeat.for_group" %} the association {% if not group %}of {{ treatment }} {% endif %}with {{ outcome | end_point }} did not differ significantly by {{ variable }} ({{ p | p }} for interaction):
      the {{ plain }} was {{ estimates | series }}{{ see }}.
    few_again: Nor did it differ significantly by {{ variable }} ({{ p | p }} for interaction), with estimates of {{ estimates | series }}.
    alike: '{% include "repeat.for_group" %} the association with {{ o | end_point }} did not differ significantly by {{ tests | either }}{% if where %}, as shown in {{ where }}{% endif %}.'
    many_alike: >-
      {% include "repeat.for_group" %} the association with {{ o | end_point }} did not differ significantly by
      {{ variables | either }} (smallest {{ p | p }} for interaction{{ and_see }}).
    untested: >-
      {% include "repeat.for_group" %} too few subgroups had {% if flat %}a usable{% else %}an{% endif %} estimate
      to test whether the association {% include "sensitivity.with_outcome" %} differed by {{ variables | either }}{{ see }}.
    masked: >-
      {% include "repeat.for_group" %} the {{ plural(variables | length, "test", "tests") }} of whether the association {% include "sensitivity.with_outcome" %} differed by
      {{ variables | either }} {{ plural(variables | length, "is", "are") }} not shown because {{ plural(variables | length, "it", "they") }} could reveal a masked estimate{{ see }}.
    others_alike: >-
      The {{ plural(outcomes | length, "association", "associations") }} with {{ outcomes | map("end_point") | series }} did not differ significantly by
      {{ variables | either }} ({{ plural(n, "", "smallest ") }}{{ p | p }} for interaction{{ and_see }}).
    no_estimate: '{% include "repeat.for_group" %} no estimate for {{ o | end_point }} is given in {{ parts | join(", or in ") }}{{ see }}.'
    missing: The subgroups left out {{ parts | series }}.
    unmatched: In the analysis of {{ subgroup }}, {{ share | pct }}% of {{ treated }} could not be matched (vs {{ overall | pct }}% overall).
    apart: The subgroup estimates all lay on the same side of the overall estimate, which can occur because {% if m %}the matching was repeated within each subgroup{% else %}each subgroup was analyzed separately{% endif %}.
    unreliable: In {{ subgroups }}, the groups overlapped too little for a reliable confidence interval.
    imbalanced: >-
      {% if not variables %}Some imbalance{% else %}Imbalance in {{ variables | series }}{% endif %}
      remained in {{ subgroups }}{% if largest %} (largest standardized difference{{ sep }}{{ largest | smd(false) }}){% endif %}.
    balanced: The covariates were balanced in {{ which }}.
  abstract: >-
    In exploratory analyses{% if examined %} of {{ examined | n }} subgroup variables{% endif %}, {% include "repeat.for_group" %} the association
    {% if o %}with {{ o | end_point }}{% endif %} differed by {{ tests | series }}.
caveats:
  subgroups:
    full: >-
      The subgroup {{ plural(n, "analysis was", "analyses were") }} exploratory
      {%- if differed %}, and differences between subgroups can arise by chance{% else %} and had limited power to detect interactions{% endif %}.
      {% if imbalanced %}Imbalance within subgroups may also have biased their estimates.{% endif %}
