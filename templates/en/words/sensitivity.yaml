# The text on sensitivity analyses.
sensitivity:
  heading: Sensitivity {{ plural(n, "analysis", "analyses") }}
  # What an analysis used, in a few words or else by its label.
  label: the “{{ label }}” specification
  used:
    cohort: a cohort restricted to {{ people }} with {{ criteria | series }}
    supplied: a supplied propensity score
    score: a propensity score estimated by {{ model }}
    terms: a propensity score model that added {{ terms }}
    trimmed: "{% if how %}{{ how }} after{% endif %} trimming of extreme scores"
    matching: "{% if ratio %}1:{{ ratio | n }}{% endif %} {{ method }} {{ settings | series }}"
    algorithm: {same: matching, nearest: nearest-neighbor matching, optimal: optimal matching, full: optimal full matching}
    mahalanobis: on the Mahalanobis distance
    caliper: "{% if some %}within a{% else %}with{% endif %} {{ caliper }}"
    stratification: '{{ counted(n, "stratum") }} of the propensity score'
    truncated: "{% if truncated %}truncated{% endif %}"
    weighting:
      by: "{{ aim }}"
      ate: '{% include "sensitivity.used.truncated" %} inverse probability weighting'
      att: '{% include "sensitivity.used.truncated" %} weighting by the odds of exposure'
      ato: '{% include "sensitivity.used.truncated" %} overlap weighting'
  named: the {{ plural(n, "analysis", "analyses") }} using {{ used | series }}
  estimate: "{{ e | amount }} ({{ e | ci }}) with {{ used }}"
  counted: "{{ n | n }} analyses"
  these: {by: "{{ n }}", "1": the sensitivity analysis, "2": both sensitivity analyses, other: the sensitivity analyses}
  with_estimate: "{{ name }}: {{ numbers | listed }}"
  imbalance:
    by: "{{ disjoint }}"
    "true": no overlap in {{ worst | name }}
    "false": '{{ plural(n, "", "largest ") }}standardized difference{{ sep }}{{ largest | smd(false) }} for {{ worst | name }}'
  share:
    by: "{{ form }}"
    one: a sensitivity analysis
    only: the sensitivity analysis {{ which }}
    both: both sensitivity analyses {{ which }}
    all: all {{ total | n }} sensitivity analyses {{ which }}
    counted: "{{ total | n }} sensitivity analyses"
    some: "{{ n | n }} of {{ total | n }} sensitivity analyses {{ which }}"
  share_named: "{{ share }} ({{ used | listed }})"
  which:
    by: "{{ left }}"
    none: ""
    failed: that gave an estimate
    masked: that can be reported
  span: >-
    {{ measure }}{{ sep }}{% if apart(low, high) %}{{ plural(n - 1, "", "from") }} {{ printed(low).value }} {{ plural(n - 1, "and", "to") }} {% endif %}{{ high | amount }}
    {% if not apart(low, high) %}{{ plural(n, "", "in each") }}{% endif %}
  for_outcome: "{% if o %}for {{ o | end_point }}{% endif %}"
  with_outcome: "{% if o %}with {{ o | end_point }}{% endif %}"
  methods:
    of: "{% if o %} of the primary outcome{% endif %}"
    analyses:
      by: "{{ n }}"
      "1": In a sensitivity analysis{% include "sensitivity.methods.of" %}, we used {{ used[0] }}{% if instead %} instead of {{ instead }}{% endif %}.
      "2": We performed 2 sensitivity analyses{% include "sensitivity.methods.of" %}, one using {{ used[0] }} and the other using {{ used[1] }}.
      other: In {{ n | n }} separate sensitivity analyses{% include "sensitivity.methods.of" %}, we used {{ used | series }}.
    exact: >-
      In any sensitivity analysis with fewer than 25 discordant pairs, we used the exact McNemar test and its confidence intervals.{{ cite("fay2021paired") }}
    repeated: '{{ plural(n, "The", "Each") }} sensitivity analysis repeated the primary analysis{% if imputed %}, from the imputation onward,{% endif %} with only the changes described below.'
    corrected_anew: Unless it was specified, the form of any bias correction was chosen anew from each set of matches.
    unchanged: '{{ plural(n, "The", "Each") }} sensitivity analysis repeated the primary analysis in full, with only the changes described below.'
    similar: >-
      We called an estimate similar to the primary estimate if they differed{% if ratio %}, on the log scale,{% endif %} by no more than
      {{ of_estimate | exact }}% of the primary estimate or {{ of_interval | exact }}% of the width of its confidence interval, whichever was greater.
  results:
    ranged: >-
      {% include "repeat.for_group" %} in {{ "" if of_more else "the" }} {{ n | n }} sensitivity analyses
      {%- if others_differ %} that used the primary {% if redefined %}outcome and {% endif %}measure{% endif %}, the {{ measure }}
      {% if not apart(low, high) %}was consistently{% else %}ranged from {{ printed(low).value }} to{% endif %} {{ high | amount }}
    each: >-
      {% include "repeat.for_group" %} the {{ measure }} was {{ estimates | series }}
      {%- if primary %}, compared with {{ primary | amount }} in the primary analysis{% endif %}{{ see }}.
    versus: "{% if primary %}(vs {{ primary | amount }} in the primary analysis){% endif %}"
    range:
      by: "{{ held }}"
      significant: '{% include "sensitivity.results.ranged" %} {% include "sensitivity.results.versus" %} and remained statistically significant in each{{ see }}.'
      inconclusive: '{% include "sensitivity.results.ranged" %} {% include "sensitivity.results.versus" %} and was not statistically significant in {{ plural(n - 1, "either", "any") }}{{ see }}.'
      other: '{% include "sensitivity.results.ranged" %}{% if primary %}, compared with {{ primary | amount }} in the primary analysis{% endif %}{{ see }}.'
    subject: '{% include "repeat.for_group" %} the estimate {% include "sensitivity.for_outcome" %}'
    where: in {{ analyses }}{% if where %}, as shown in {{ where }}{% endif %}
    reversed: '{% include "sensitivity.results.subject" %} was statistically significant in the opposite direction {% include "sensitivity.results.where" %}.'
    other_side: '{% include "sensitivity.results.subject" %} was in the opposite direction and not statistically significant {% include "sensitivity.results.where" %}.'
    lost: '{% include "sensitivity.results.subject" %} was no longer statistically significant {% include "sensitivity.results.where" %}.'
    narrowly_lost: '{% include "sensitivity.results.subject" %} was of similar size but not statistically significant {% include "sensitivity.results.where" %}.'
    gained: '{% include "repeat.for_group" %} the association {% include "sensitivity.with_outcome" %} was statistically significant {% include "sensitivity.results.where" %}.'
    narrowly_gained: '{% include "sensitivity.results.subject" %} was of similar size but reached statistical significance {% include "sensitivity.results.where" %}.'
    borderline: '{% include "sensitivity.results.subject" %} was at the margin of statistical significance {% include "sensitivity.results.where" %}.'
    association: '{% include "repeat.for_group" %} the {% if not significant %}estimated{% endif %} association {% include "sensitivity.with_outcome" %}'
    than: in {{ analyses }} than in the primary analysis{% if primary %} ({{ primary | amount }}{{ and_see }}){% else %}{{ see }}{% endif %}
    weaker: >-
      {% include "sensitivity.results.association" %} was weaker {% include "sensitivity.results.than" %},
      {% if significant %}although still{% else %}and still not{% endif %} statistically significant.
    stronger: >-
      {% include "sensitivity.results.association" %} was stronger {% include "sensitivity.results.than" %}
      {%- if not significant %}, although still not statistically significant{% endif %}.
    turned: '{% include "sensitivity.results.subject" %} was in the opposite direction, although still not statistically significant, {% include "sensitivity.results.where" %}.'
    significant: '{% include "repeat.for_group" %} the association {% include "sensitivity.with_outcome" %} {% if significant %}remained{% else %}was{% endif %} statistically significant {% include "sensitivity.results.where" %}.'
    inconclusive: '{% include "sensitivity.results.subject" %} was not statistically significant {% include "sensitivity.results.where" %}.'
    similar: '{% include "sensitivity.results.subject" %} was similar {% include "sensitivity.results.where" %}.'
    imbalanced: Imbalance remained in {{ analyses }} and may have biased {{ plural(n, "that estimate", "those estimates") }}.
    elsewhere: >-
      {% if each[1:] %}The primary estimate applies to {{ primary }}, whereas the estimate with {{ used[0] }} applies to {{ each[0] }} and the estimate with {{ used[1] }} to {{ each[1] }}
      {%- elif each and not several(n) %}The estimate with {{ used[0] }} applies to {{ each[0] }}, whereas the primary estimate applies to {{ primary }}
      {%- elif each %}{{ analyses }} apply to {{ each[0] }}, whereas the primary analysis applies to {{ primary }}
      {%- else %}The primary analysis applies to {{ primary }}, whereas {{ analyses }} {{ plural(n, "applies to a different population", "apply to different populations") }}{% endif %}.
    unreliable: In {{ analyses }}, the groups were too dissimilar in their propensity scores for a reliable confidence interval.
    identical: >-
      {{ analyses }} had the same sample and estimate as the primary analysis and so {{ plural(n, "adds", "add") }} no evidence{{ see }}.
  abstract:
    outcome: "{% if redefined %}the primary outcome{% else %}{{ o | end_point }}{% endif %}"
    others: '{% if not alone %}{{ n | n }} of {% endif %}which redefined the outcome as {{ labels | map("text") | either }}'
    where: "in {{ analyses }}{% if others %}, {{ others }}{% endif %}"
    subject: '{% include "repeat.for_group" %} the association {% if o %}with {% include "sensitivity.abstract.outcome" %}{% endif %}'
    estimates: >-
      {% include "repeat.for_group" %} {% if hazards %}{{ plural(n, "the hazard ratio", "hazard ratios") }}{% else %}{{ plural(n, "the estimate", "estimates") }}{% endif %}
      {% if o %}for {% include "sensitivity.abstract.outcome" %}{% endif %} {{ was(n) }}
    similar: '{% include "sensitivity.abstract.estimates" %} similar {% include "sensitivity.abstract.where" %}{% if imbalanced %}, although imbalance remained in {{ imbalanced | n }}{% endif %}.'
    each: In {{ plural(n, "a sensitivity analysis", "sensitivity analyses") }}, {% include "repeat.for_group" %} the {{ measure }} was {{ estimates | series }}.
    sole: In a sensitivity analysis using {{ used }}, the association {% include "sensitivity.with_outcome" %} was {{ found }}{% if numbers %} ({{ numbers | listed }}){% endif %}.
    found:
      reversed: reversed
      lost: not statistically significant
      gained: statistically significant
      narrowly_lost: of similar size to that in the primary analysis but not statistically significant
      narrowly_gained: of similar size to that in the primary analysis and statistically significant
      borderline: of borderline statistical significance
    narrowly_lost: '{% include "sensitivity.abstract.estimates" %} similar but not statistically significant {% include "sensitivity.abstract.where" %}.'
    narrowly_gained: '{% include "sensitivity.abstract.estimates" %} similar but statistically significant {% include "sensitivity.abstract.where" %}.'
    significant: '{% include "sensitivity.abstract.subject" %} remained significant {% include "sensitivity.abstract.where" %}{% if size %} ({{ size }}){% endif %}.'
    inconclusive: '{% include "sensitivity.abstract.subject" %} remained nonsignificant {% include "sensitivity.abstract.where" %}{% if size %} ({{ size }}){% endif %}.'
    reversed: '{% include "sensitivity.abstract.subject" %} was reversed {% include "sensitivity.abstract.where" %}.'
    lost: '{% include "sensitivity.abstract.subject" %} was not statistically significant {% include "sensitivity.abstract.where" %}.'
    gained: '{% include "sensitivity.abstract.subject" %} was statistically significant {% include "sensitivity.abstract.where" %}.'
    borderline: '{% include "sensitivity.abstract.subject" %} was at the margin of statistical significance {% include "sensitivity.abstract.where" %}.'
  # Each analysis in full, in the supplement. `analysis` is its name, and then "it".
  variant:
    name: the sensitivity analysis labeled “{{ label }}”
    only: the sensitivity analysis
    it: it
    failed: "{{ analysis }} was attempted but could not be carried out."
    cohort: "{{ analysis }} was restricted to {{ people }} with {{ criteria | series }}."
    supplied: "{{ analysis }} used a supplied score that had been estimated by {{ source | text }}."
    score: >-
      {{ analysis }} estimated the {% if not r.design.has_score %}propensity {% endif %}score by {{ model }}{% if folds %}, cross-fitted over {{ folds | n }} folds{% endif %}
      {%- if terms %}, with {{ terms | map("term") | series }}{% endif %}{% if plain %}, without added terms{% endif %}
      {%- if refined %}, after stepwise refinement for balance{% endif %}.
    model:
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
      svm: a support vector machine
    trimmed:
      by: "{{ trimming.rule }}"
      fixed: "{{ analysis }} excluded {{ people }} whose score lay outside the range from {{ trimming.low | exact }} to {{ trimming.high | exact }}."
      common_support: "{{ analysis }} excluded {{ people }} whose score lay outside the range common to the groups."
    matching: "{{ analysis }} used {% if ratio %}1:{{ ratio | n }}{% endif %} {{ method }} on {{ distance }} ({{ settings | listed }})."
    algorithm: {nearest: greedy nearest-neighbor matching, optimal: optimal matching, full: optimal full matching}
    distance: {score: the logit of the score, raw_score: the score, mahalanobis: the Mahalanobis distance}
    setting:
      replacement: {by: "{{ replaced }}", "true": with replacement, "false": without replacement}
      distance_on: distance on {{ covariates | map("name") | series }}
      distance_on_many: distance on {{ counted(n, "covariate") }}
      order: {largest: highest scores first, smallest: lowest scores first, closest: closest pairs first, random: in random order}
      caliper:
        none: no caliper
        sd_logit: caliper of {{ width | exact }} SD of the logit
        logit: caliper of {{ width | exact }} on the logit
        score: caliper of {{ width | exact }} on the score
      corrected: with a bias correction by entropy balancing
      exact: exact on {{ covariates | map("name") | series }}
    stratification: "{{ analysis }} stratified on the score ({{ n | n }} {{ plural(n, 'stratum', 'strata') }})."
    regression: >-
      {{ analysis }} used multivariable regression of the outcome on the exposure and the covariates in the whole cohort, without a propensity score
      {%- if terms %}, and included {{ terms | map("term") | series }}{% endif %}.
    adjustment: "{{ analysis }} adjusted for {{ score }} as a covariate."
    weighting: >-
      {{ analysis }} used {% if stabilized %}stabilized{% endif %} {{ weights }}
      {%- if percentiles %}, truncated at the {{ percentiles | map("ordinal") | series }} percentiles{% endif %}.
    weights: {ate: inverse probability of treatment weights, att: weights equal to the odds of exposure for the comparison group, ato: overlap weights}
    outcome_model: "{{ analysis }} used {{ estimator }}, with {{ models }}{% if terms %} that included {{ terms | series }}{% endif %}."
    models: {by: "{{ by_arm }}", "true": an outcome model in each group, "false": a single outcome model for both groups}
    learner: outcomes predicted by {{ say("g.learner." ~ kind) }} (cross-fitted over {{ folds | n }} folds)
    term: "{{ term | term }}"
    product: the product of the exposure and {{ variable | name }}
    bootstrap: "{{ analysis }} used standard errors from {{ n | n }} bootstrap samples{% if percentile %}, with percentile intervals{% endif %}."
    censoring: "{{ analysis }} also weighted for missing outcomes."
    target: "{{ analysis }} estimated the association among {{ target }}{% if how %}, with {{ how }}{% endif %}."
    inference: "{{ analysis }} used {{ how }}."
    correction:
      by: "{{ corrected }}"
      "true": Unlike the primary analysis, {{ analysis }} had a bias correction.
      "false": Unlike the primary analysis, {{ analysis }} had no bias correction.
    strata: "{{ analysis }} had {{ n | n }} {{ plural(n, 'stratum', 'strata') }}."
caveats:
  sensitivity_reversed:
    full: >-
      The association with {% include "sensitivity.abstract.outcome" %} was reversed in {{ plural(n, "a sensitivity analysis", "some sensitivity analyses") }},
      so its direction depends on how the analysis is done or whom it includes.
    brief: The association was reversed in {{ plural(n, "a sensitivity analysis", "some sensitivity analyses") }}.
  sensitivity_significance:
    full: The statistical significance of the association with {% include "sensitivity.abstract.outcome" %} varied across the primary and sensitivity analyses.
    brief: Statistical significance varied across analyses.
  sensitivity_threshold:
    full: >-
      The estimates for {% include "sensitivity.abstract.outcome" %} were of similar size in the primary and sensitivity analyses, but their statistical significance varied.
    brief: Estimates were similar across analyses, but their statistical significance varied.
  sensitivity_size:
    full: The size of the estimate for {% include "sensitivity.abstract.outcome" %} varied across the primary and sensitivity analyses.
  sensitivity_turned:
    full: The direction of the estimate for {% include "sensitivity.abstract.outcome" %} differed between the primary and sensitivity analyses.
  sensitivity_differs:
    full: The statistical significance of the association with {% include "sensitivity.abstract.outcome" %} depended on the method of analysis.
    brief: In {{ analyses }}, the {% if timed %}overall {% endif %}association was {% if not gained %}not {% endif %}statistically significant.
