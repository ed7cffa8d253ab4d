# Multiple imputation of missing covariates.
methods:
  imputation:
    method: >-
      We handled missing data on {{ covariates }} by multiple imputation{% if chained %} with chained equations{% endif %}
      ({{ n | n }} data sets),{{ cite("white2011chained") }} assuming that they were missing at random.
    within: >-
      We repeated {{ steps | series }} within each imputed data set{{ cite("leyrat2019imputation") }}
      and combined the estimates by Rubin’s rules.{{ cite("rubin1987imputation") }}
    steps:
      score: propensity score estimation
      outcomes: outcome analysis
    outcomes_not_imputed: No imputed outcome was used to estimate an association.
    models: Missing values were imputed by {{ models | series }}{% if cycles %}, in {{ cycles | n }} cycles of chained equations{% endif %}.
    predictors: The predictors, entered as main effects, were {{ predictors | series }}.
    time_to_event: Time to an event was represented by the event indicator and the Nelson-Aalen cumulative hazard.{{ cite("white2009cox") }}
    dropped: >-
      In some data sets, we left {{ terms }} out of the propensity score model because {{ plural(n, "it was", "they were") }} constant or collinear with other terms.
    pooling: >-
      Estimates and their standard errors were combined by Rubin’s rules{% if ratios %} (ratios on the log scale){% endif %};
      confidence intervals and {{ P }} values are those of the combined estimates, with Barnard-Rubin degrees of freedom.{{ cite("barnard1999degrees") }}
    asymmetric: Asymmetric intervals were combined one side at a time.
    own_test: For the McNemar test, we instead applied these rules to its signed normal deviates.
    logrank: The log-rank test that accompanies the Cox model was combined by applying these rules to its signed normal deviates.
    tests: We combined {{ tests | series }} by the method of Li et al.{{ cite("li1991significance") }}
    averages: Counts (rounded to whole numbers), means, percentages, and standardized differences in the text, tables, and figures are averages over the data sets.
    extremes:
      weights: The smallest and largest weights are the extremes of all the data sets.
      set: The largest matched set is the largest in any data set.
      uses: The greatest number of uses of one {{ person }} is the greatest in any data set.
    between: >-
      Variation between the imputed data sets{% if matched %}, which includes that from matching anew in each,{% endif %}
      made up {{ share | pct }}% of the variance of the estimate for {{ o | end_point }}.
imputation:
  named: '{{ variables | map("name") | series }}'
  counted: '{{ counted(n, "covariate") }}'
  exposure: the exposure
  other_covariates: the other {{ plural(n, "covariate", "covariates") }} in the {% if r.design.has_score %}propensity score{% else %}multivariable model{% endif %}
  model:
    matching: predictive mean matching ({{ donors | n }} donors){% if several %} for continuous covariates{% endif %}
    logistic: logistic regression{% if several %} for binary covariates{% endif %}
    multinomial: multinomial logistic regression{% if several %} for categorical covariates{% endif %}
  test:
    proportional_hazards: tests of proportional hazards
    stratified_logrank: stratified log-rank tests
    exact_logrank: exact log-rank tests
    proportional_subdistribution: tests of proportional subdistribution hazards
    proportional_odds: tests of proportional odds
    distribution: Rao-Scott tests
  missing:
    one: Missing data on {{ name | name }} were imputed for {{ counted(n) }} ({{ share | pct }}%{{ and_see }}).
    several: Covariate data were incomplete for {{ counted(n) }} ({{ share | pct }}%) and were imputed{{ see }}.
    mostly: Covariate data were incomplete for {{ counted(n) }} ({{ share | pct }}%) and were imputed; the covariate most often missing was {{ name | name }} ({{ most | pct }}%{{ and_see }}).
    table: The missing values that were imputed are summarized in {{ where }}.
    caption: Missing and imputed values of the covariates
  averaged: The {% if counts %}counts{% else %}covariate values{% endif %} and standardized differences below are averages over the {{ n | n }} imputed data sets{% if counts %}, with group sizes rounded down{% endif %}.
  matched: Across the imputed data sets, the number of matched {{ treated }} ranged from {{ fewest | n }} to {{ most | n }}.
  spread:
    table: The largest standardized differences in any of the imputed data sets are given in {{ where }}.
    disjoint: In at least 1 of the {{ n | n }} imputed data sets, the groups still had no overlap in {{ name | name }}{{ see }}.
    largest: >-
      {% if told %}Its{% else %}The{% endif %} largest absolute standardized difference in any single data set was {{ size | smd }}
      {%- if not told %}, for {{ name | name }}{% endif %}{{ see }}.
  which:
    each: "{% if other %}each of the other covariates{% else %}each covariate{% endif %}"
    some: "{{ n | n }} {% if other %}other {% endif %}covariates"
    at_least: at least {{ n | n }} {% if other %}other {% endif %}covariates
  sometimes:
    one: "{{ covariates }} showed imbalance in {{ most | n }} of the {{ n | n }} imputed data sets."
    mostly: >-
      Across the imputed data sets, {{ covariates }} showed imbalance at least once, most often {{ often }} (in {{ most | n }} of the {{ n | n }} data sets).
    some: Across the imputed data sets, {{ covariates }} showed imbalance at least once.
  failed: >-
    For {{ o | end_point }}, {% if measures %}the {{ measures | series }}{% else %}an estimate{% endif %} could not be
    obtained in {{ failed | n }} of the {{ n | n }} imputed data sets and {{ was(measures or 1) }} therefore not combined.
  header:
    covariate: Covariate
    group: "{{ name }} (n\u00a0=\u00a0{{ n | n }})"
    all: All
    missing: Missing, {{ No }} (%)
    values: Mean or %
    observed: Observed
    imputed: Imputed
    mean: Average SMD
    largest: Largest absolute SMD
    imbalanced: Data sets with imbalance, {{ No }}
  row: "{{ name }}{% if unit %}, {{ unit }}{% endif %}"
  balance:
    caption: Standardized differences {% if design %}after {{ design }} {% endif %}across the {{ n | n }} imputed data sets
  notes:
    covariates: >-
      Values include imputed covariates and are averages over {{ n | n }} imputed data sets
      {%- if medians %} (medians and quartiles are the median across data sets){% endif %}
      {%- if counts %}; counts are rounded, so they may not add up or match the percentages exactly{% endif %}.
    estimates: >-
      Adjusted estimates combine {{ n | n }} imputed data sets by Rubin’s rules{% if groups %}, and each group’s values are averages over those data sets{% if medians %} (medians and quartiles are the median across data sets){% endif %}{% endif %}.
      {% if rounded %}Percentages follow from the rounded counts, so they can differ slightly from the combined estimates.{% endif %}
    failures: An estimate that could not be obtained in every data set is shown as not estimable.
    imputed: >-
      Imputed values are summarized over all {{ n | n }} data sets. They can be expected to differ from the observed values
      if the {{ people }} who lacked a value differed in other ways.
    no_other: No other covariate in the {% if r.design.has_score %}propensity score{% else %}multivariable model{% endif %} had missing values.
    abbreviation: "Abbreviation: SMD, standardized mean difference."
    balance: Imbalance is an absolute SMD of {{ threshold | smd_limit }} or more. Differences of opposite sign offset each other in the average.
caveats:
  imputation_assumed:
    full: Multiple imputation assumed that covariate values were missing at random, which cannot be verified.
  mostly_imputed:
    full: More than half of the values of {{ covariates }} were imputed, so the results depend heavily on the imputation model.
    brief: Most values of {{ covariates }} were imputed.
  few_imputations:
    full: Given the amount of missing data, the use of {{ n | n }} imputations may have left some simulation error in the estimates.
  imputed_uncovered:
    full: In at least 1 imputed data set, the groups did not fully overlap in {{ covariates }}.
  imputed_imbalance:
    full: Although balanced on average, the groups differed in {{ covariates }} in {% if most %}{{ most | n }} of the {{ n | n }}{% else %}some of the{% endif %} imputed data sets.
    brief: Imbalance in {{ covariates }} remained in at least 1 imputed data set.
