# The Results on who was studied, and on how alike the groups were.
who:
  group: "{{ n | n_in_words }} {{ plural(n, names[arm] | singular, names[arm]) }}"
  predicate: "{{ n | n_in_words }} {{ predicates[arm] if predicates else names[arm] }}"
  excluded: Of {% if others %}{{ read | n }} people{% else %}{{ counted(read) }}{% endif %}{% if all_randomized %} randomized{% endif %}, we excluded {{ reasons | series }}, leaving {{ left | n }}{{ see }}.
  excluded_masked: The cohort comprised {{ counted(left) }} (given as a range to protect privacy) after we excluded {{ reasons | series }}{{ see }}.
  reason:
    unmet: "{{ n | n_in_words }} {% if criterion | lacking %}{{ criterion | lacking }}{% else %}who did not meet the criterion of {{ criterion }}{% endif %}"
    other_value: "{{ n | n_in_words }} whose {{ c.variable | text }} {{ was(c.variable) }} not {{ values }}"
    unmet_or_unknown: "{{ n | n_in_words }} who did not meet, or lacked the data to meet, the criterion of {{ criterion }}"
    beyond:
      min: "{{ n | n_in_words }} with {{ c.variable | text }} below {{ limit | exact }}{{ c | unit }}"
      above: "{{ n | n_in_words }} with {{ c.variable | text }} of {{ limit | exact }}{{ c | unit }} or less"
      max: "{{ n | n_in_words }} with {{ c.variable | text }} above {{ limit | exact }}{{ c | unit }}"
      below: "{{ n | n_in_words }} with {{ c.variable | text }} of {{ limit | exact }}{{ c | unit }} or more"
    aged:
      min: "{{ n | n_in_words }} younger than {{ limit | exact }}{{ c | unit }}"
      above: "{{ n | n_in_words }} aged {{ limit | exact }}{{ c | unit }} or younger"
      max: "{{ n | n_in_words }} older than {{ limit | exact }}{{ c | unit }}"
      below: "{{ n | n_in_words }} aged {{ limit | exact }}{{ c | unit }} or older"
    unknown: "{{ n | n_in_words }} with missing data on {{ label | text }}"
    incomplete: "{{ n | n_in_words }} with missing covariate data"
    incomplete_most: "{{ n | n_in_words }} with missing covariate data (most often {{ label | text }})"
    missing_treatment: "{{ n | n_in_words }} with missing data on {{ exposure_source }}"
    other_treatment: >-
      {{ n | n_in_words }} {% if values and column %}whose {{ column | text }} was recorded as {{ values }}
      {%- else %}who belonged to {% if names[2:] %}none of the {{ names | length | n }} groups{% else %}neither group{% endif %}{% if values %} (recorded as {{ values }}){% endif %}{% endif %}
    named: "{{ n | n_in_words }} {{ plural(n, name | singular, name) }}"
    landmark_event: "{{ n | n_in_words }} who had {{ f.label | as_event }}{% if f.has_competing %} or a competing event{% endif %} by {{ duration(f.landmark, f.unit) }}"
    landmark_censored: "{{ n | n_in_words }} with no follow-up beyond {{ duration(f.landmark, f.unit) }}"
    landmark_unknown: "{{ n | n_in_words }} whose status at the landmark was unknown"
  cohort: "{% if predicates %}Of the {{ counted(n) }},{% else %}The cohort consisted of{% endif %} {{ groups | series }}{{ see }}."
  groups: "{% if predicates %}Of these,{% else %}The cohort consisted of{% endif %} {{ groups | series }}."
  sex: {female: female, male: male}
  age: "{{ mean | num(1) }} ({{ sd | num(1) }}){{ v | unit }}"
  described:
    age: Overall, the mean (SD) age was {% include "who.age" %}.
    sex: Overall, {{ counted(n) }} ({{ share | pct }}%) {{ was(n) }} {{ sex }}.
    age_and_sex: Overall, the mean (SD) age was {% include "who.age" %}, and {{ counted(n) }} ({{ share | pct }}%) {{ was(n) }} {{ sex }}.
  in_brief:
    age: mean [SD] age, {{ mean | num(1) }} [{{ sd | num(1) }}]{{ v | unit }}
    sex: "{{ n | n }} [{{ share | pct }}%] {{ sex }}"
  incomplete:
    pointer: Those excluded for missing covariate data are described in {{ where }}.
    alike: Those excluded for missing covariate data resembled those included in the characteristics that were recorded{{ see }}.
    shown: Those excluded for missing covariate data differed from those included, most notably in {{ terms | series }}{{ see }}.
    other: those included
    own: "{{ people }} excluded for missing covariate data"
    again: those excluded
    named: Those excluded for missing covariate data differed from those included in {{ variables | map("text") | series }}{{ see }}.
    counted: Those excluded for missing covariate data differed from those included in {{ counted(n, "covariate") }}{{ see }}.
  before:
    matching: before matching
    weighting: before weighting
    stratification: before stratification
    adjustment: before adjustment
    standardization: before adjustment
  older: older
  younger: younger
  more: more
  less: less
  fewer: fewer
  trait:
    age: "{{ more }} ({{ values }})"
    quality: '{{ often }} often {{ quality }} ({% include "values.shares" %})'
    were: were {{ terms | series }}
    had: had {{ terms | series }}
  had:
    article: {by: "{{ more }}", earlier: an, other: a}
    mean: '{{ plural(v | text, article, "") }} {{ more }} mean {{ v | text }} ({{ values | map("num", digits(v)) | versus(v) }})'
    median: '{{ plural(v | text, article, "") }} {{ more }} median {{ v | text }} ({{ values | map("num", median_digits(v)) | versus(v) }})'
    count: "{{ more }} {{ v | text | counted_thing }} ({{ values }})"
    year: "{{ article }} {{ more }} {{ v | text }} on average"
  also_differed: The groups also differed in {{ terms | series }}{{ see }}.
  distributed: The {{ plural(variables | length, "distribution", "distributions") }} of {{ variables | map("text") | series }} also differed between the groups{{ see }}.
  unlike: "{% if opening %}{{ opening }}, {% endif %}{{ contrast }}{{ see }}."
  further: Other differences are shown in {{ where }}.
  where_recorded: where data were recorded
  commoner: '{{ terms | series }} {{ was(terms) }} {{ say("who.way." ~ way) }}'
  way:
    more: more common
    less: less common
    higher: higher
    lower: lower
  common:
    "yes":
      name: "{{ v | text }}"
      values: '{% include "values.shares" %}'
    number:
      name: "{{ v | text }}"
      values: "{{ values }}"
    rate:
      name: the number of {{ v | text | counted_thing }}
      values: "{{ values }}"
    band:
      name: "{{ v | text }} {{ level }}{{ v | unit }}"
      values: '{% include "values.shares" %}'
  with_values: "{{ name }} ({{ values }})"
  contrast: >-
    {% if terms %}compared with {{ other }}, {{ own }} {{ terms | series }}{% if common %}. {{ common | series | cap }} among {{ group }}{% endif %}
    {%- else %}{{ common[0] }} among {{ own }} than among {{ other }}{% if common[1:] %}, whereas {{ common[1:] | series }}{% endif %}{% endif %}
    {%- if last %} ({{ last }}){% endif %}
  differed: '{% if opening %}{{ opening }}, {{ treated }} differed from {{ controls }}{% else %}The largest {{ plural(terms | length, "difference", "differences") }} between {{ treated }} and {{ controls }} {{ was(terms | length) }}{% endif %} in {{ terms | series }}{{ see }}.'
  differed_among: "{% if opening %}{{ opening }}, the groups differed{% else %}The largest differences were{% endif %} in {{ terms | series }}{{ see }}."
  difference: "{% if v.yes_no and not values and not v | counted_level %}the prevalence of {% endif %}{{ v | text }}{% if values %} ({{ values }}){% endif %}"
  variable: "{{ v | text }}"
  values:
    mean: mean, {{ values | map("num", digits(v)) | versus(v) }}
    median: median, {{ values | map("num", median_digits(v)) | versus(v) }}
    "yes": '{% if v | counted_level %}{{ v | counted_level }}, {% endif %}{{ values | map("pct") | join("% vs ") }}%'
    level: '{% if level | names_itself or v.unit %}{% include "who.values.named" %}{% endif %}'
    named: '{{ level | level_of(v) }}{{ v | unit }}, {{ values | map("pct") | join("% vs ") }}%'
    numbered: '{{ (v | text).split()[-1] }} {% include "who.values.named" %}'
    smd: absolute standardized difference{{ sep }}{{ smd | smd(false) }}
  # Across three groups or more: the lowest and the highest.
  range:
    mean: >-
      {% if largest[1:] %}For example, {% endif %}mean {{ v | text }} ranged from {{ values[low] | num(digits(v)) }}{{ v | unit }} among {{ names[low] }} to {{ values[high] | num(digits(v)) }}{{ v | unit }} among {{ names[high] }}.
    after: '{{ say("found.opening." ~ family) }}, mean {{ v | text }} ranged from {{ values[low] | num(digits(v)) }}{{ v | unit }} among {{ names[low] }} to {{ values[high] | num(digits(v)) }}{{ v | unit }} among {{ names[high] }}.'
    median: >-
      {% if largest[1:] %}For example, {% endif %}median {{ v | text }} ranged from {{ values[low] | num(median_digits(v)) }}{{ v | unit }} among {{ names[low] }} to {{ values[high] | num(median_digits(v)) }}{{ v | unit }} among {{ names[high] }}.
    "yes": >-
      {% if largest[1:] %}For example, {% endif %}the {% if v | counted_level %}proportion classified as {{ v | counted_level }}{% else %}percentage with {{ v | text }}{% endif %} ranged from {{ values[low] | pct }}% among {{ names[low] }} to {{ values[high] | pct }}% among {{ names[high] }}.
  trimmed: Trimming removed {{ groups | series }}.
  matched:
    pool: "{% if pool %}{{ used | n }} of the {{ pool | n }}{% else %}all {{ used | n }}{% endif %} {{ controls }}{% if several(uses) %}, some of whom were matched more than once (maximum, {{ uses | n }} times){% endif %}"
    all:
      pairs: All {{ of | n }} {{ treated }} were matched, giving {{ counted(n, "pair") }}.
      sets: The matched cohort comprised all {{ of | n }} {{ treated }} and {% include "who.matched.pool" %}.
    some:
      pairs: Of the {{ of | n }} {{ treated }}, {{ n | n }} ({{ share | pct }}%) {{ was(n) }} matched, giving {{ counted(n, "pair") }}{{ see }}.
      sets: The matched cohort comprised {{ n | n }} of the {{ of | n }} {{ treated }} ({{ share | pct }}%) and {% include "who.matched.pool" %}{{ see }}.
  unmatched:
    shown: The {% if n %}{{ n | n }} who could not be matched{% else %}unmatched {{ treated }}{% endif %} differed from those who were matched, most notably in {{ terms | series }}.
    other: the matched {{ treated }}
    own: "{% if n %}the {{ n | n }} who remained unmatched{% else %}those who remained unmatched{% endif %}"
    again: "{% if n %}these {{ counted(n) }}{% else %}the unmatched {{ treated }}{% endif %}"
  short_sets: 'Of the matched {{ treated }}, {{ n | n }} had {% if several(ratio - 1) %}fewer than {{ ratio | n }} matches{% else %}1 match rather than 2{% endif %}.'
  in_strata: After exclusion of the strata that did not contain {{ plural(names[1:] | length, "both groups", "every group") }}, {{ groups | series }} remained.
  effective: "{{ n | n }} for {{ names[arm] }}"
  weights: The largest propensity score weight was {{ heaviest | weight }}.
  treatment_weights: The largest treatment weight was {{ heaviest | weight }}.
  effective_sizes: "{% if reduced %}Weighting reduced the effective sample size to{% else %}The effective sample size after weighting was{% endif %} {{ sizes | series }}{{ see }}."
alike:
  names: '{{ variables | map("text") | series }}'
  count: '{{ counted(n, "covariate") }}'
  before:
    none: "{{ opening }}, {% if r.variables[1:] %}all standardized differences between the groups were{% else %}the standardized difference in {{ r.variables[0] | text }} was{% endif %} below {{ r.balance_rule.threshold | smd_limit }}{{ see }}."
    counted: '{{ opening }}, the groups differed in {{ n | n }} of the {{ counted(of, "covariate") }}{{ see }}.'
    every: "{{ opening }}, the groups differed in all {{ of | n }} covariates{{ see }}."
    masked: "{{ opening }}, none of the differences that can be shown indicated imbalance{{ see }}."
  unadjusted: The {% if r.analyses.get("covariate_sets") %}primary {% endif %}analysis did not adjust for {{ variables | map("text") | either }}, in which the groups also differed.
  after:
    matching: after matching
    corrected: after matching and weighting
    weighting: after weighting
    stratification: after stratification
    inverse: after inverse probability weighting
  sized: "{{ smd | smd(false) }} for {{ v | text }}"
  disjoint: "no overlap in {{ v | text }}"
  all: "{{ opening }}, the groups {% if already %}remained{% else %}were{% endif %} similar in every covariate (largest standardized difference{{ sep }}{{ smd | smd(false) }}{{ and_see }})."
  narrowly: "{{ opening }}, all standardized differences were below {{ threshold | smd_limit }}, although only narrowly for {{ v | text }}{{ see }}."
  all_means: "{{ opening }}, all standardized differences were below {{ threshold | smd_limit }} (largest{{ sep }}{{ smd | smd(false) }}{{ and_see }})."
  sole: "{{ opening }}, the groups were similar in {% if mean %}mean {% endif %}{{ v | text }} (standardized difference{{ sep }}{{ smd | smd(false) }}{{ and_see }})."
  exact: "{{ opening }}, all standardized differences were below {{ 0.01 | smd_limit }}{% if by_design %}, as expected with overlap weights{% endif %}{{ see }}."
  all_shown: '{{ opening }}, standardized differences were below {{ threshold | smd_limit }} for all covariates other than {{ what }}, for which {{ plural(n, "the value is", "the values are") }} withheld to protect privacy{{ see }}.'
  one_left: "{{ opening }}, the groups were similar in every covariate except {{ v | text }} (standardized difference{{ sep }}{{ smd | smd(false) }}{{ and_see }})."
  sole_left: "{{ opening }}, the groups {% if still %}still {% endif %}differed in {{ v | text }} (standardized difference{{ sep }}{{ smd | smd(false) }}{{ and_see }})."
  left: '{{ opening }}, the groups differed in {{ counted(n, "covariate") }} (standardized {{ plural(n, "difference", "differences") }}, {{ variables | series }}{{ and_see }}).'
  many_left: '{{ opening }}, the groups differed in {{ n | n }} of the {{ counted(of, "covariate") }} (largest standardized differences, {{ terms | series }}{{ and_see }}).'
  reversed: The direction of the {{ plural(terms | length, "difference", "differences") }} in {{ terms | series }} had reversed.
  turned: >-
    The {{ plural(n, "difference", "differences") }} in {{ what }} had reversed:
    {{ contrast }}.
  worse: '{% if every %}{{ plural(n, "This difference was", "These differences were") }}{% else %}The {{ plural(n, "difference", "differences") }} in {{ what }} {{ was(n) }}{% endif %} larger than {{ before }}.'
  masked: The standardized {{ plural(n, "difference", "differences") }} for {{ what }} {{ plural(n, "is", "are") }} withheld to protect privacy{{ see }}.
  uncorrected:
    introduced: The correction increased the {{ plural(n, "difference", "differences") }} in {{ what }}.
    left: Matching alone, before the bias correction, had left {{ what }} imbalanced{% if smd %} ({{ plural(n, "", "largest ") }}standardized difference{{ sep }}{{ smd | smd(false) }}{{ and_see }}){% else %}{{ see }}{% endif %}.
    worsened: '{% if n %}Matching alone had left only {{ counted(n, "covariate") }} imbalanced{% else %}Matching alone had balanced every covariate{% endif %}; the {% if n %}further {% endif %}imbalance arose with the bias correction{{ see }}.'
    largest: Before the bias correction, the largest standardized difference was {{ smd | smd(false) }}{{ see }}.
  score_gap:
    matching: The matched groups still differed {% if slightly %}slightly {% endif %}in their mean propensity score.
    stratification: Within the strata, the groups still differed {% if slightly %}slightly {% endif %}in their mean propensity score.
  within_strata: Within individual strata, some differences remained, notably in {{ what }}{{ see }}.
  spread: '{{ say("alike.link", also=also) }}, {{ what }} {{ was(what) }} more variable among {{ names[wider] }} (SD, {{ values | map("num", digits(v)) | versus(v) }}).'
  medians: Although the means were similar, median {{ v | text }} differed between {{ treated }} and {{ controls }} ({{ values | map("num", median_digits(v)) | versus(v) }}).
  spreads: '{{ say("alike.link", also=also) }}, the variance of {{ what }} differed between the groups by a factor of {{ plural(n, "", "up to ") }}{{ factor | num(1) }}.'
  link: "{% if also %}In addition{% else %}However{% endif %}"
  although:
    clause: "{% if although %}, although {{ although }}{% endif %}"
    medians: median {{ v | text }} still differed ({{ values | map("num", median_digits(v)) | versus(v) }})
    distributions: the {{ plural(n, "distribution", "distributions") }} of {{ what }} still differed in shape
  shape: Although the means were similar, the {{ plural(n, "distribution", "distributions") }} of {{ what }} differed in shape between the groups{{ see }}.
  poor_overlap: "In the whole cohort, the propensity scores overlapped only in part: {{ groups | series }} had scores outside the range of the other group."
  outside: "{{ n | n_in_words }} of {{ of | n }} {{ names[arm] }}"
  partial_overlap: Some {{ people }} had propensity scores outside the range common to all groups.
  extreme_scores: Some {{ people }} had propensity scores very close to 0 or 1.
  uncovered:
    some: Some values of {{ what }} occurred in one group only.
    end: "{{ gap.n | n }} of {{ gap.of | n }} {{ names[gap.arm] }}, but none of the {{ names[gap.other] }},"
    above: >-
      {% if age %}Of the {{ gap.of | n }} {{ names[gap.arm] }}, {{ gap.n | n }} {{ was(gap.n) }} older than the oldest of the
      {%- else %}In {{ gap.n | n }} of {{ gap.of | n }} {{ names[gap.arm] }}, {{ v | text }} was above the highest value among{% endif %}
      {{ names[gap.other] }} ({{ gap.limit | at_most(digits(v)) }}{{ v | unit }}).
    below: >-
      {% if age %}Of the {{ gap.of | n }} {{ names[gap.arm] }}, {{ gap.n | n }} {{ was(gap.n) }} younger than the youngest of the
      {%- else %}In {{ gap.n | n }} of {{ gap.of | n }} {{ names[gap.arm] }}, {{ v | text }} was below the lowest value among{% endif %}
      {{ names[gap.other] }} ({{ gap.limit | at_most(digits(v)) }}{{ v | unit }}).
    level: For {{ v | text }}, {% include "alike.uncovered.end" %} were in the category “{{ gap.level }}”.
  distributions: The {% if r.variables[1:] %}distributions of the covariates{% else %}distributions of {{ r.variables[0] | text }}{% endif %}{% if r.design.has_score %} and of the propensity score{% endif %} are shown in {{ where }}.
  further: Further balance diagnostics are shown in {{ where }}.
  brief:
    all: '{{ opening }}, all standardized differences between the groups{% if r.design.strata %}, pooled over the strata,{% endif %} were below {{ threshold | smd_limit }}{% include "alike.although.clause" %}.'
    sole: '{{ opening }}, the standardized difference in {{ v | text }} was below {{ threshold | smd_limit }}{% include "alike.although.clause" %}.'
    all_averaged: '{{ opening }}, standardized differences, averaged across the imputed data sets, were below {{ threshold | smd_limit }} for all covariates{% include "alike.although.clause" %}.'
    left: '{{ opening }}, the groups {% if still %}still {% endif %}differed in {% if what %}{{ what }}{% else %}{{ n | n }} of the {{ counted(of, "covariate") }}{% endif %} ({{ plural(n, "", "largest ") }}standardized difference{{ sep }}{{ smd | smd(false) }}).'
    one_left: '{% include "alike.one_left" %}'
    counted: '{{ opening }}, the groups differed in {{ n | n }} of the {{ counted(of, "covariate") }}.'
    at_least: '{{ opening }}, the groups differed in at least {{ n | n }} of the {{ counted(of, "covariate") }}.'
