# The Methods of a propensity-score study. A sentence that goes to the supplement must stand on its own there.
outcome_names:
  each: '{{ outcomes | map("outcome_name") | series }}'
  any: '{{ outcomes | map("end_point") | either }}'
  the: the {{ plural(n, "outcome", "outcomes") }}
  all: all outcomes
  counted: '{{ counted(n, "outcome") }}'
  of_kind: '{{ kinds | series }} outcomes{% if but %} other than {{ but | map("end_point") | series }}{% endif %}'
  kind: {mean: continuous, risk: binary, rate: count, curve: time-to-event, grades: ordinal, categories: categorical}
  times: "{{ durations(times, unit) }}"
  times_for: "{{ durations(times, unit) }} for {{ x }}"
variance:
  sets: a robust variance clustered on the matched {% if pairs %}pairs{% else %}sets{% endif %}{{ cite("abadie2022robust") }}
  sets_and_people: a robust variance clustered on both the matched set and the {{ person }}
  strata: a variance pooled across the strata{{ cite("lunceford2004stratification") }}
  stacked: a robust (sandwich) variance that accounted for estimation of the propensity score{{ cite("stefanski2002mestimation") }}
  robust: a robust (sandwich) variance that treated the propensity score as known
  same: the same variance estimator
score_models:
  logistic: by logistic regression
  probit: by probit regression
  firth: by logistic regression with Firth’s penalty{{ cite("firth1993bias") }}
  multinomial: by multinomial logistic regression
  discriminant: by linear discriminant analysis
  gam: with a generalized additive model{{ cite("hastie1986gam") }}
  tree: with a classification tree{{ cite("breiman1984cart") }}
  boosting: with gradient-boosted trees{{ cite("friedman2001boosting") }}
  forest: with a random forest{{ cite("breiman2001forests") }}
  neural_network: with a neural network
  svm: with a support vector machine
gaps:
  negative_control: With the definitions, say why the exposure should not affect {{ outcomes | map("end_point") | either }}.
  deaths: With the definitions, say how deaths without {{ o | event }} were counted in {{ o | end_point }}.
  follow_up_span: With the definitions, say when follow-up began and ended.
methods:
  headings:
    population: Study population
    variables: Exposure and {{ plural(outcomes, "outcome", "outcomes") }}
    score: Covariates and propensity score
    matching: Matching
    weighting: Weighting
    stratification: Stratification
    adjustment: Adjustment
    analysis: Statistical analysis
  family:
    matching: matching
    weighting: weighting
    stratification: stratification
    adjustment: adjustment
    standardization: standardization
  sets:
    by: "{{ shape }}"
    strata: the propensity score strata
    pairs: the matched pairs
    other: the matched sets
  terms:
    each: '{{ terms | map("term") | series }}'
    counted: '{{ counted(n, "term") }}'
    squares: the {{ plural(variables | length, "square", "squares") }} of {{ variables | map("name") | series }}

  study_type:
    designed: This {% if type %}{{ type | text }}{% else %}observational study{% endif %}
    repeated: In this {{ type | text }}, the outcome was measured repeatedly in each {{ person }}.
  eligibility:
    criteria: "{{ we }} included {{ people }} with {{ criteria | series }}."
    whose: "{{ we }} included {{ people }} whose {{ c.variable | text }} {{ was(c.variable) }} {{ values }}."
    aged: "{{ we }} included {{ people }} {{ aged }}."
    required: Eligibility required {{ criteria | series }}.
    unknown: 'Those with missing data on {{ labels | map("text") | either }} were excluded.'
    other_treatment: "{{ we }} included only {{ (names[1:] + names[:1]) | series }}."
    other_category: "{{ we }} included only {{ names | series }}."
    other_named: "{{ we }} excluded {{ name }}."
    landmark: >-
      {{ we }} used a landmark analysis restricted to {{ people }} who were still in follow-up at {{ time }} and had not had {{ label | as_event }} by then.
      {% if r.design is not defined or r.design.has_score %}The propensity score was estimated in this cohort.{% endif %}
  population:
    everyone: "{{ we }} included {{ counted(n, many=whom) if whom else counted(n) }}."
    described: "{{ we }} included {{ whom }}."
    measured: The analysis included all {% if limited %}eligible {% endif %}{{ people }} with {{ needs | series }}.
    needs:
      measurement: at least 1 measurement of the outcome
      missing_treatment: data on {{ exposure_source }}
      missing_covariates: complete data on the baseline covariates of the model
  missing:
    covariates: >-
      {% if also %}The analysis was further limited to {{ people }} with
      {% elif whom %}{{ we }} included {{ whom }}. The analysis was limited to those with
      {% else %}{{ we }} included {{ people }} with{% endif %} complete data on the exposure and the covariates.
    exposure: >-
      {% if also %}We also excluded {{ people }} with no
      {% elif whom %}{{ we }} included {{ whom }}. The analysis was limited to those with
      {% else %}{{ we }} included {{ people }} with{% endif %} data on {{ exposure_source }}.
    analysis: "the analysis {% if several %}of each outcome{% endif %} excluded"
    outcome: "{% if several %}that{% else %}the{% endif %} outcome"
    outcomes:
      by: "{{ design }}"
      pairs: '{% include "methods.missing.analysis" %} matched pairs in which either member was missing {% include "methods.missing.outcome" %}.'
      matching: >-
        {% include "methods.missing.analysis" %} {{ people }} with missing data on {% include "methods.missing.outcome" %}
        {%- if r.outcomes | selectattr("sets_dropped") | list %}, along with any who were then left without a match{% endif %}.
      stratification: >-
        {% include "methods.missing.analysis" %} {{ people }} with missing data on {% include "methods.missing.outcome" %}
        {%- if r.outcomes | selectattr("sets_dropped") | list %}, along with any stratum that was then left with only one group{% endif %}.
      other: >-
        {% include "methods.missing.analysis" %} {{ people }} with missing data on {% include "methods.missing.outcome" %},
        although they contributed to the propensity score.
    weighted: >-
      Those who remained were also weighted by the inverse probability that the outcome was observed,
      from a logistic model of the exposure and the covariates, and the variance accounted for this model.{{ cite("hernan2020whatif") }}
    only_unused: >-
      Outcome data were complete for the {{ people }} in the adjusted analysis; those without them were left out of the unadjusted estimates.
    no_weights: No outcome was missing, so no weights for censoring were needed.

  exposure:
    two_groups: The exposure was {{ treatment }}{% if definition %}, {{ definition }}{% endif %}; we compared {{ compared[0] }} with {{ reference }}.
    reference: >-
      {% if not evident %}The exposure of interest was {{ treatment }}{% if definition %}, {{ definition }}{% endif %}.{% endif %}
      We compared {{ compared[0] }} {% if long_names %}and {{ reference }}, with the latter as the reference group{% else %}with {{ reference }} (the reference group){% endif %}.
    more_groups: >-
      We compared {{ groups | length | n }} groups according to {{ treatment }}:
      {{ groups[0] }} (the reference group), {{ groups[1:-1] | join(", ") }}, and {{ groups[-1] }}.
    with_and_without: We compared {{ people }} with and without {{ treatment }}{% if definition %}, which was {{ definition }}{% endif %}.
    known_at_start: The exposure was known at the start of follow-up.
  group:
    named: "{{ names[arm] }}"
    coded: "{{ names[arm] }} (recorded as {{ values }})"
    worded: '{{ names[arm] }} ({{ values | map("text") | either }})'
    coding: The groups were {{ groups | series }}.
    met: "{{ names[arm] }} (who met this definition)"
    not_met: "{{ names[arm] }} (who did not meet it)"
  outcomes:
    listed: "{{ outcomes | series }}{% if competing %}, with {{ competing | text }} as a competing event{% endif %}"
    only: The outcome was {% include "methods.outcomes.listed" %}.
    primary: The primary outcome was {% include "methods.outcomes.listed" %}.
    secondary: The secondary {{ plural(n, "outcome was", "outcomes were") }} {% include "methods.outcomes.listed" %}.
    time_to: "{{ variable }}, the time to {{ label | text }}"
    time_to_in_list: "{{ variable }} (time to {{ label | text }})"
    event: "{{ variable }} ({{ label | text }})"
    negative_control: We used {{ outcomes | series }} as {{ plural(n, "a negative-control outcome", "negative-control outcomes") }}.
    favorable_ratio: For {{ x }}, {{ measure }}s above 1 indicate a better outcome.
    favorable: For {{ x }}, the event was favorable, so “risk” refers to the probability of a good result.
    competing: For {{ x }}, we treated {{ label | text }} as a competing event.
  derived:
    as:
      by: "{{ kind }}"
      number: calculated as {{ words }}
      other: defined as {{ words }}
    exposure: The exposure was {{ definition }}.
    groups: "{{ treatment }} {{ was(treatment) }} {{ definition }}."
    classified: "{% if not same %}based on {{ a }} and {% endif %}classified as {{ groups | either }}"
    time: We calculated the length of follow-up as {{ words }}.
    time_from: Follow-up ran from {{ start }} to {{ end }}.
    variable:
      by: "{{ kind }}"
      number: We calculated {{ say("follow_up.date", c=v) }} as {{ words }}.
      other: We defined {{ say("follow_up.date", c=v) }} as {{ words }}.
    table: Derived variables are defined in {{ where }}.
  follow_up:
    defined: We defined {{ o | end_point }} as the {{ span }}.
    measured: For {{ o | end_point }}, we measured the {{ span }}.
    within: For {{ o | end_point }}, we counted {{ events }}.
    death_within: We defined {{ o | end_point }} as death within {{ limit }} after {{ start }}.
    deaths_within: Mortality was assessed at {{ limits | series }} after {{ start }}.
    none_short_of_any: Follow-up for {{ x }} was complete.
    none_short: For {{ x }}, no {{ person }} was lost to follow-up before {{ duration(time, unit) }}.
    last_seen: "{% if x %}For {{ x }}, {% endif %}{{ people }} with no event were censored at {{ at }}."
    censor_at: Follow-up for {{ x }} was censored at {{ at }}.
    cut_short: >-
      {% if r.outcomes[1:] %}For {{ x }}, {% endif %}{{ people }} whose follow-up ended before {{ duration(time, unit) }} without the event{% if competing %} or a competing event{% endif %}
      were left out of the analysis rather than counted as event-free.
    codes: For {{ x }}, the event was recorded in the data as {{ event }}{% if other %}, and its absence as {{ other }}{% endif %}.
    codes_over_time: For {{ x }}, the event was recorded in the data as {{ event }}{% if other %}, and censoring as {{ other }}{% endif %}.
  landmark:
    shared: For {{ x }}, time was counted from the landmark.
    own: For {{ x }}, time was counted from a landmark at {{ time }}.
    original_start: For {{ x }}, time was counted from the original start of follow-up, among those who reached the landmark.
    left_out: >-
      {{ people }} who were no longer at risk at the landmark were left out of the analysis of {{ x }} only
      {%- if r.design.has_score %}, after the propensity score had been estimated{% endif %}.

  related:
    by: "{{ strategy }}"
    treatment: "{{ treatment }}"
    both: both {{ treatment }} and {{ outcomes }}
    outcome: "{{ outcomes }}"
  covariates:
    clinical_knowledge: >-
      {% if sole_covariate %}On clinical grounds, we selected {{ sole_covariate | text }} as a {% if baseline %}baseline {% endif %}covariate that could be related to {{ related }}
      {%- else %}On clinical grounds, we selected {{ counted(n, "baseline covariate" if baseline else "covariate") }} that could be related to {{ related }}
      {%- include "methods.covariates.inline" %}{% endif %}{{ see }}.{{ cite(*sources) }}
    prior_studies: >-
      We selected {{ counted(n, "baseline covariate" if baseline else "covariate") }}{{ see }} because earlier studies had linked {{ plural(n, "it", "them") }}
      to {{ related }}.{{ cite(*sources) }}
    prior_studies_cited: We selected {{ counted(n, "baseline covariate" if baseline else "covariate") }} on the basis of previous studies{{ see }}.{{ cite(*sources) }}
    all_measured: >-
      We used all measured {% if baseline %}baseline {% endif %}variables as covariates
      {%- include "methods.covariates.inline" %}{{ see }}.{{ cite(*sources) }}
    sole: We included all available {% if baseline %}baseline {% endif %}covariates; {{ v | text }} was the only one{{ see }}.{{ cite(*sources) }}
    data_driven: The selection of covariates was data driven.
    association: >-
      From {{ counted(candidates, "candidate") }}, we selected {{ counted(n, "baseline covariate" if baseline else "covariate") }}
      on the basis of an absolute correlation of {{ threshold | exact }} or more with the primary outcome
      and at most {{ percent_missing | exact }}% missing values{{ see }}.{{ cite(*sources) }}
    own_reason: >-
      {{ text }}{% if not text.endswith((".", "!", "?", "”", ")", "]")) %}.{% endif %}
    strategy:
      by: "{{ strategy }}"
      outcome: The choice of covariates aimed to include the potential confounders (predictors of the outcome).
      both: The choice of covariates aimed to include the true confounders (common causes of exposure and outcome).
      treatment: The choice of covariates aimed to include the predictors of the exposure.
    listed: The {{ plural(n, "covariate was", "covariates were") }} {{ variables | map("text") | series }}.
    inline: '{% if listed %}: {{ listed | map("text") | series }}{% endif %}'
    unmodeled: We also examined {{ variables | map("text") | series }}, which did not enter the {% if r.design.has_score %}propensity score{% else %}{% if r.analyses.get("covariate_sets") %}primary {% endif %}multivariable model{% endif %}.
    many_unmodeled: We also examined {{ counted(n, "other variable") }}, which did not enter the {% if r.design.has_score %}propensity score{% else %}{% if r.analyses.get("covariate_sets") %}primary {% endif %}multivariable model{% endif %}.
  score:
    of_treatment: the probability of {% if not being_treated and recipients %}receiving {% endif %}{{ being_treated or treatment }}
    given: "{% if covariates[1:] or not covariates %}the covariates{% else %}{{ covariates[0] | text }}{% endif %}"
    model: >-
      We estimated each {{ person }}’s propensity score, {{ of }} conditional on {% include "methods.score.given" %},{{ cite("rosenbaum1983central") }}
      {{ model }}{{ see }}.
    several: >-
      We estimated each {{ person }}’s propensity score, the probability of being in each group conditional on {% include "methods.score.given" %},{{ cite("rosenbaum1983central") }}
      {{ model }}{{ see }}.
    supplied: >-
      Each {{ person }}’s propensity score, {{ of }} conditional on {% include "methods.score.given" %},{{ cite("rosenbaum1983central") }}
      had been estimated by {{ model | text }} and was supplied with the data.
    terms: The model also included {{ terms | series }}.
    settings:
      by: "{{ model }}"
      discriminant: The discriminant analysis took the groups’ shares of the cohort as prior probabilities.
      gam: >-
        The generalized additive model had a logit link{% if smooths %} and {{ plural(smooths | length, "a ", "") }}penalized cubic {{ plural(smooths | length, "spline", "splines") }}
        for {{ smooths | map("name") | series }}, with smoothness chosen by restricted maximum likelihood on the working model{% endif %}.
      tree: The classification tree had at least {{ counted(h.min_leaf) }} in each leaf.
      boosting: >-
        Boosting used up to {{ h.max_trees | n }} trees of depth {{ h.depth | n }}, with a learning rate of {{ h.learning_rate | exact }} and early stopping.
      forest: The random forest had {{ h.trees | n }} trees, with at least {{ counted(h.min_leaf) }} in each leaf.
      neural_network: The neural network had 1 hidden layer of {{ h.hidden_units | n }} units, with weight decay.
      svm: >-
        The support vector machine used the standardized covariates, gave each group the same total weight, and had a cost of {{ h.cost | exact }}
        and a radial kernel (γ = {{ h.gamma_by_columns | exact }} divided by the number of predictors). Its decision values were converted to probabilities
        by a logistic calibration curve fitted with {{ h.calibration_folds | n }}-fold cross-validation in the training data (Platt scaling).
      other: ""
    subsample: It was trained on at most {{ counted(n) }}.
    cross_fitted: >-
      The model was cross-fitted over {{ folds | n }} folds, so that no score came from a model fitted to the same {{ person }}.{{ cite("chernozhukov2018double") }}
    bounded: The predicted odds were kept within a factor of {{ factor | n }} of the overall odds.
    dropped:
      by: "{{ reason }}"
      constant: We left {{ terms }} out of the propensity score model because {{ plural(n, "it was", "they were") }} constant.
      collinear: We left {{ terms }} out of the propensity score model because {{ plural(n, "it was", "they were") }} collinear with other terms.
      either: We left {{ terms }} out of the propensity score model because {{ plural(n, "it was", "they were") }} constant or collinear with other terms.
    refined: To improve balance, and without reference to the outcomes, we added {{ terms }} to the model{{ see }}.{{ cite("rosenbaum1984subclassification") }}
    refinement: >-
      Without reference to the outcomes, the propensity score model was to be refined for as long as any covariate remained imbalanced,
      by adding at each step (up to 10) the square, spline, or product term that most improved the balance.{{ cite("rosenbaum1984subclassification") }}
    not_improved: None of the terms tried improved it.
    not_refined: No term was needed.
  trimming:
    fixed: >-
      We then excluded {{ people }} whose score lay outside the range from {{ low | exact }} to {{ high | exact }},{{ cite("crump2009overlap") }}
      without estimating the score again.
    common_support: >-
      We then excluded {{ people }} whose score lay outside the range common to both groups ({{ low | sig }} to {{ high | sig }}),
      without estimating the score again.

  distance:
    score: the logit of the propensity score
    raw_score: the propensity score itself
    mahalanobis: the Mahalanobis distance
  caliper:
    none: with no caliper
    sd_logit: within a caliper of {{ width | exact }} SD of the logit of the propensity score{{ cite("austin2011caliper") }}
    logit: within a caliper of {{ width | exact }} on the logit of the propensity score
    score: within a caliper of {{ width | exact }} on the propensity score
  replacement: {by: "{{ replace }}", "true": with replacement, "false": without replacement}
  order:
    largest: in descending order of the propensity score
    smallest: in ascending order of the propensity score
    closest: taking the closest remaining pair first
    random: in random order
  moments: {by: "{{ n }}", "2": mean and variance, "3": "mean, variance, and skewness", other: mean}
  matching:
    algorithm:
      nearest: >-
        We matched {{ treated }} 1:{{ ratio | n }} to {{ controls }} by greedy nearest-neighbor matching
        {% if distance %}on {{ distance }},{% endif %} {{ replacement }},{{ cite("rosenbaum1985constructing") }}
        {% if order %}{{ order }},{% endif %} {{ caliper }}.
      optimal: >-
        We matched {{ treated }} 1:{{ ratio | n }} to {{ controls }} by optimal matching on {{ distance }},{{ cite("rosenbaum1989optimal") }}
        {{ replacement }} and {{ caliper }}.
      full: >-
        We used optimal full matching on {{ distance }},{{ cite("rosenbaum1991characterization", "hansen2004full") }}
        {{ replacement }} and {{ caliper }}.
    variable_ratio: >-
      The matching ratio was variable: each set held 1 member of one group and 1 or more of the other,
      and the sets were chosen to minimize the total distance within them.
    distance: Distance was measured on {{ distance }}.
    caliper_width: The width of the caliper was {{ width | sig }} on the logit scale.
    mahalanobis: The Mahalanobis distance was calculated from {{ on }}, with the pooled within-group covariance.{{ cite("rubin1980mahalanobis") }}
    mahalanobis_on:
      by: "{{ form }}"
      all: all {{ counted(n, "covariate") }}
      named: '{{ variables | map("name") | series }}'
      counted: '{{ counted(n, "covariate") }}'
    score_unused: The propensity score served only to describe the overlap between the groups.
    exact: We required exact matches on {{ variables | map("name") | series }}.
    optimum_of_pairs: The algorithm matched as many {{ treated }} as possible and then minimized the total distance within the pairs.
    optimum_of_sets: The algorithm matched as many {{ treated }} as possible, then as many {{ controls }}, and then minimized the total distance within the sets.
    rounds: Matches were assigned in {{ ratio | n }} rounds, 1 to each set in each round.
    short_sets: Sets with {% if several(ratio - 1) %}fewer than {{ ratio | n }} matches{% else %}only 1 match{% endif %} were retained.
    weights:
      by: "{{ target }}"
      att: '{% if varied %}Because the sets varied in size, {% endif %}{{ controls }} were weighted to give both groups equal weight within each set.'
      other: In each set, each group was weighted up to the size of the whole set.
    reuse: "{{ controls }} were weighted by the number of times they were matched."
    uncrossed: When several solutions had the same total distance, we chose one that paired the groups in the same order of propensity score.
    ties: Ties were broken at random.
    repeated: To check whether the choice among equally close matches affected the results, we repeated the matching {{ n | n }} times with ties broken at random.
    least_used: When several {{ controls }} were equally close, we chose the one matched least often; remaining ties were broken at random.
    bias_correction:
      by: "{{ target }}"
      att: >-
        To allow for inexact matches, we applied a bias correction by entropy balancing,{{ cite("abadie2006matching", "hainmueller2012entropy") }}
        weighting {{ controls }} so that the logit of the propensity score had the same {{ moments }} in both groups.
      other: >-
        To allow for inexact matches, we applied a bias correction by entropy balancing,{{ cite("abadie2006matching", "hainmueller2012entropy") }}
        weighting the groups so that the logit of the propensity score had the same {{ moments }} in both.
    bias: >-
      Before the bias correction, the difference between the matched groups
      in the mean logit of the score was{% if averaged %}, on average,{% endif %} {{ size | sig }} standard errors.
  weighting:
    weights:
      ate: >-
        We used inverse probability of treatment weighting:
        each {{ person }} was weighted by the inverse of the estimated probability of the observed exposure.{{ cite("austin2015iptw") }}
      att: >-
        We used inverse probability of treatment weighting: {{ treated }} had a weight of 1,
        and {{ controls }} were weighted by their estimated odds of exposure.{{ cite("austin2015iptw") }}
      ato: "We used overlap weights: each {{ person }} was weighted by the probability of being in the other group.{{ cite('li2018balancing') }}"
      generalized: >-
        We used generalized overlap weights: each {{ person }} was weighted by the inverse of the probability of being in
        the observed group, divided by the sum of the inverse probabilities of all groups.{{ cite("li2019multiple") }}
    stabilized: The weights were stabilized by multiplying them by each group’s share of the cohort.{{ cite("cole2008weights") }}
    truncated: >-
      Weights were truncated at the {{ low | ordinal }} and {{ high | ordinal }} percentiles
      of their distribution, which changed {{ counted(n, "weight") }}.{{ cite("cole2008weights") }}
    untruncated: Weights were not truncated.
  quantiles: {by: "{{ n }}", "4": quartiles, "5": quintiles, "10": deciles, other: quantiles}
  stratification:
    cut: at the {{ cuts }} of the propensity score{% if treated_only %} among {{ treated }}{% endif %}
    strata: >-
      We divided the cohort into {{ counted(n, "stratum") }} {% include "methods.stratification.cut" %}{{ see }}.{{ cite("rosenbaum1984subclassification") }}
    tied: We divided the cohort into {{ counted(n, "stratum") }} of the propensity score{{ see }}.{{ cite("rosenbaum1984subclassification") }}
    exact: Because the propensity score took only {{ n | n }} distinct values, we divided the cohort into {{ counted(n, "stratum") }}, one for each value{{ see }}.{{ cite("rosenbaum1984subclassification") }}
    fewer: The strata were cut {% include "methods.stratification.cut" %}, and tied scores left {{ n | n }} rather than {{ asked | n }}.
    chosen: >-
      We used {% if cuts %}{{ cuts }}{% else %}this number of strata, rather than the usual 5,{% endif %} because 5 strata left a difference between the groups in the mean propensity score{% if imputed %} in the first imputed data set{% endif %};
      this choice was made without reference to the outcomes.
    weights:
      by: "{{ target }}"
      att: We then weighted {{ controls }} to have the same distribution across the strata as {{ treated }}.
      other: We then weighted each group to have the same distribution across the strata as {% if fewer %}all remaining {{ people }}{% else %}the whole cohort{% endif %}.
    unused: We excluded {{ counted(n, "stratum") }} that did not contain {{ people }} from {{ plural(names[1:] | length, "both groups", "every group") }}{% if imputed %} from the imputed data sets in which that was so{% endif %}.
  adjustment: >-
    We used covariate adjustment on the propensity score: {% if several %}each{% else %}the{% endif %} outcome was regressed on the exposure and on {{ score }},
    as a linear term.{{ cite("austin2011introduction") }}
  estimand:
    whom: The estimates apply to {% if whole %}the whole cohort{% elif treated_only %}a population with the characteristics of the {{ target }}{% else %}{{ target }}{% endif %}.
    aimed: The target population was {{ target }}.
    term:
      by: "{{ aim }}"
      att: The estimand was the average treatment effect in the treated, that is, among {{ target }}.
      ato: The estimand was the average treatment effect in the overlap population, that is, among {{ target }}.
      other: The estimand was the average treatment effect among {{ target }}.
    conditional: "The estimates are conditional on the score: they compare {{ people }} who had the same score."
    unmatched: The estimates apply to the {% if long_names %}matched {{ treated if treated_only else people }}{% else %}{{ treated if treated_only else people }} for whom a match was found{% endif %}.
    left_out: The estimates therefore apply to {{ target }}.
  balance:
    gap: The difference that remained between the groups in the mean logit of the score was{% if averaged %}, on average,{% endif %} {{ size | sig }} standard errors.
    compared: >-
      We assessed covariate balance before and after {{ design }} using standardized differences,
      with an absolute value of {{ threshold | smd_limit }} or more indicating meaningful imbalance.{{ cite("austin2009balance") }}
    described: >-
      We compared the groups’ characteristics using standardized differences
      and regarded an absolute value of {{ threshold | smd_limit }} or more as a meaningful difference.{{ cite("austin2009balance") }}
    largest: For each covariate, we took the largest difference between any 2 groups.
    pooled_before: The denominator of the standardized differences was held at the pooled SD of the unadjusted cohort.
    treated_before: The denominator of the standardized differences was held at the SD among all {{ treated }}.
    categorical: Covariates with several categories were summarized by a single multivariate standardized difference.{{ cite("yang2012unified") }}
    continuous: For continuous covariates, we also examined variance ratios, Kolmogorov-Smirnov distances, and each group’s range.

  # The subject of an estimator's sentence.
  we:
    first: "{% if d.weighting %}We{% else %}In analyses that accounted for the {{ design }}, we{% endif %}"
    next: We
    further: We also
  analysis:
    contrast: the {{ by }} for {{ x }}
    regression: '{{ plural(n, "a", "separate") }} {% if competing %}cause-specific {% endif %}{{ model }} regression {{ plural(n, "model", "models") }} for {{ x }}'
    for_event: for {{ o | event }}
    for_outcomes: for {{ x }}
    further: In additional analyses, we used {{ estimators | series }}.
    partly_exact: When fewer than 25 pairs were discordant, we used the exact test and its corresponding confidence intervals.
    melded: Where fewer than 25 pairs were discordant, the McNemar test was exact and came with melded confidence intervals, which agree with it.{{ cite("fay2021paired") }}
    not_corrected: The bias correction did not apply to {{ estimators | either }}.
    uncorrected: For comparison, we also analyzed {{ sets }} without the bias correction.
    uncorrected_estimators: Without the bias correction, we used {{ estimators | series }} where applicable.
    exact_test: the exact McNemar test
    skewed: skewed outcomes
    medians: For {{ x }}, we also report {% if weighted %}weighted {% endif %}medians and interquartile ranges.
    crude: Crude comparisons, made in the whole cohort without adjustment, are shown for reference.
  survival:
    curves:
      kaplan_meier: >-
        We estimated {% if weighted %}weighted {% endif %}Kaplan-Meier curves{{ cite("kaplan1958nonparametric") }}
        {% if x %}for {{ x }}{% endif %} {% if times %}and compared the groups at {{ times | join(" and at ") }}{% endif %}.
      incidence: >-
        {% if weighted %}Weighted cumulative{% else %}Cumulative{% endif %} incidence {% if x %}for {{ x }}{% endif %} was estimated by the Aalen-Johansen method{{ cite("aalen1978empirical") }}
        {% if times %}and compared at {{ times | join(" and at ") }}{% endif %}.
    times: The curves were compared at {{ times | series }}.
    risk_variance: Standard errors of the curves and of the risks at fixed times came from the infinitesimal jackknife, with {{ variance }}.
    median_survival: Median survival and its confidence interval were derived from the Kaplan-Meier curves.{{ cite("brookmeyer1982median") }}
    median_time: Median times and their confidence intervals were derived from the Kaplan-Meier curves.{{ cite("brookmeyer1982median") }}
    median_interval: >-
      A median time was the time at which the curve reached 50%, and its confidence interval ran between the times
      at which the curve’s pointwise 95% confidence limits did so.
    rates: Event rates were the number of events divided by the person-time at risk{% if weighted %}, both weighted{% endif %}.
    logrank: Differences over the whole of follow-up were assessed with a log-rank test that accounted for the {{ design }}.
    logrank_variance: The log-rank test was the score test of the {% if weighted %}weighted {% endif %}Cox model, with {{ variance }}.
    exact_logrank:
      stratified: Because a group had no events, we compared {{ x }} using an exact log-rank test, stratified on {{ sets }}.
      weighted: Because a group had no events, we compared {{ x }} using an exact log-rank test, with the weights scaled to each group’s effective sample size.
      overlap: Because a group had no events, we compared {{ x }} using an exact log-rank test, with overlap weights scaled to each group’s effective sample size.
    proportional_hazards: We checked the proportional hazards assumption for the exposure with Schoenfeld residuals.{{ cite("grambsch1994tests") }}
    periods: Because the assumption was not met, we also estimated hazard ratios for early and late follow-up in a post hoc analysis.
    split: We divided follow-up at {{ duration(time, o.unit) }}, a round number close to the median time of the events in all groups combined.
    proportional_hazards_test: >-
      We tested proportional hazards by the slope of the Schoenfeld residuals on Kaplan-Meier-transformed time,{{ cite("grambsch1994tests") }}
      with the same type of variance as for the hazard ratio.
    follow_up: Median follow-up was estimated by the reverse Kaplan-Meier method.
  small_samples:
    strata: To allow for small strata, we used Satterthwaite degrees of freedom,{{ cite("satterthwaite1946approximate") }} which fall when a few {{ people }} strongly influence an estimate.
    sets: >-
      Robust variances were corrected for small samples,{{ cite("kauermann2001sandwich") }}
      with Satterthwaite degrees of freedom,{{ cite("satterthwaite1946approximate") }} which fall when a few {{ people }} strongly influence an estimate.
    people: >-
      Robust variances were corrected for small samples,{{ cite("mancl2001covariance") }}
      with Satterthwaite degrees of freedom,{{ cite("satterthwaite1946approximate") }} which fall when a few {{ people }} strongly influence an estimate.
    widened: We applied a small-sample correction, which widened {% if names[2:] %}some of {% endif %}the confidence intervals of the adjusted estimates for {{ x }} because a few {{ people }} were highly influential.
    measures: "{{ kinds | series }}"
    of: {risk_difference: risk differences, risk_ratio: relative risks, odds_ratio: odds ratios}
    wilson:
      certain: >-
        Where a group’s estimated risk was 0 or 1, the bootstrap gave it no uncertainty, so confidence intervals and {{ P }} values for {{ measures }}
        were based on Wilson score intervals for the risk in each group, calculated with its effective sample size.{{ cite(*sources) }}
      no_events: >-
        Where a group had no events, confidence intervals and {{ P }} values for {{ measures }}
        were based on Wilson score intervals for the risk in each group, calculated with its effective sample size.{{ cite(*sources) }}
      always: >-
        Confidence intervals and {{ P }} values for {{ measures }}
        were based on Wilson score intervals for the risk in each group, calculated with the effective sample size implied by the variance of that risk.{{ cite(*sources) }}
      robust: >-
        Confidence intervals and {{ P }} values for {{ measures }} from a robust variance
        were based on Wilson score intervals for the risk in each group, calculated with the effective sample size implied by the variance of that risk.{{ cite(*sources) }}
      fixed_times: >-
        Confidence intervals and {{ P }} values for {{ measures }} at fixed times
        were based on Wilson score intervals for the risk in each group, calculated with the effective sample size implied by the variance of that risk.{{ cite(*sources) }}

  significance: A 2-sided {{ alpha | p_below }} was considered statistically significant.
  multiplicity:
    holm: >-
      For the secondary outcomes, we also report {{ P }} values adjusted for multiplicity by the Holm method;{{ cite("holm1979simple") }}
      confidence intervals were not adjusted.
    holm_groups: This adjustment covered every comparison with {{ controls }} on those outcomes; the {{ n | n }} comparisons on the primary outcome were not adjusted.
    groups: We did not adjust for multiple comparisons across the {{ groups | n }} groups{% if each %} or across outcomes{% endif %}.
    exploratory: '{{ plural(n, "The analysis of the secondary outcome", "Analyses of secondary outcomes") }} should be considered exploratory.'
    secondary: '{{ plural(n, "The analysis of the secondary outcome was", "Analyses of secondary outcomes were") }} not adjusted for multiple comparisons and should be considered exploratory.'
  masking:
    counts: To protect privacy, any count from 1 to {{ largest | n }} is shown as {{ "<" }}{{ limit | n }}, and values that could reveal one are masked or given as ranges.
    derived: The analyses themselves used the exact data.
    rules: >-
      Any count, percentage, or standardized difference from which a masked count could be derived is given as a range that contains it, or is marked as masked.
      We do not show estimates that could reveal such a count, or extreme values of the data.
    repeats: Sensitivity and subgroup analyses of a masked estimate are not reported.
    bayesian: Bayesian analyses were carried out but are not reported, because they could reveal such a count.
    further: Further analyses were carried out but are not reported, because they could reveal such a count.
  software:
    program: Analyses were performed with the reporter package, version {{ version }}, in Python {{ python }}.
    library: "{{ name }} {{ version }}"
    libraries: The software used {{ libraries | series }}, with random seed {{ seed }}.
