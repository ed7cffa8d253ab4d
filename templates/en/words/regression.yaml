# Regression of an outcome on the covariates: as the design, as further adjustment, and as a table of coefficients.
regress:
  heading: Multivariable regression
  kind: {linear: linear, logistic: logistic, poisson: Poisson, cox: Cox, cause_specific: cause-specific Cox, ordinal: proportional odds, fine_gray: Fine-Gray}
  ratios: {odds: odds ratios, hazard: hazard ratios}
  whole: whole cohort
  used: "{{ models | series }} regression{% if x %} for {{ x }}{% endif %}"
  model: the multivariable {% if kind %}{{ kind }} {% endif %}model for {{ o | end_point }}{% if cohort %} in the {{ cohort }}{% endif %}
  this_model: the multivariable model
  for:
    named: '{{ names | map("name") | series }}'
    listed: '{{ counted(n, "covariate") }}'
    imbalanced: the {{ n | n }} covariates that remained imbalanced
    all: all {{ counted(n, "covariate") }}
  design: We used multivariable regression in the whole cohort to adjust for {% if sole_covariate %}{{ sole_covariate | text }}{% else %}these covariates{% endif %}.
  linear: "{% if v %}{{ v | text }} {{ was(v | text) }} modeled as a linear term{% else %}Continuous covariates were modeled as linear terms{% endif %}{% if terms %}, and the model also included {{ terms }}{% endif %}."
  estimand: The adjusted estimates compare {{ people }} with the same {% if sole_covariate %}{{ sole_covariate | text }}{% else %}values of the covariates{% endif %} (conditional estimates).
  dropped:
    constant: We left {{ terms }} out of {{ model }} because {{ plural(n, "it was", "they were") }} constant.
    collinear: We left {{ terms }} out of {{ model }} because {{ plural(n, "it was", "they were") }} collinear with other terms.
  separated: >-
    In {{ model }}, the outcome did not vary within the {{ plural(n, "category", "categories") }} {{ levels | series }},
    so {{ people }} in {{ plural(n, "it", "them") }} did not contribute to the other estimates.
  methods:
    further: "{% if cohort %}In the {{ cohort }}, we also{% else %}We also{% endif %} adjusted for {{ what }}, using {{ used | series }}."
    listed: In {{ model }}, the covariates were {{ names | map("name") | series }}.
    imbalanced: >-
      We {% if what %}also adjusted{% else %}planned to adjust further{% endif %} for any covariate that remained imbalanced{% if averaged %} on average over the imputations{% endif %}
      {%- if cohort %} in the {{ cohort }}{% endif %}, using {{ used | series }}.{{ cite("nguyen2017double") }}
    variance: '{{ plural(n, "This model", "These models") }} used {% if weighted %}the same weights and {% endif %}{{ variance }}.'
    same_variance: '{{ plural(n, "This model", "These models") }} used the same {% if weighted %}weights and {% endif %}variance estimator.'
    cohort: In the whole cohort, we also used multivariable {{ used | series }}, adjusted for {{ what }}, with {{ variance }}.
    conditional: >-
      The {{ measures | series }} from multivariable regression are conditional on the covariates.
    not_collapsible: Even without confounding, conditional ratios can differ from marginal ones, which compare the groups as a whole.
    linear: In the multivariable models, continuous covariates entered as linear terms.
    proportional: In multivariable Cox models, we tested proportional hazards for the exposure with Schoenfeld residuals.{{ cite("grambsch1994tests") }}
    table: "{% if x %}For {{ x }}, we{% else %}We{% endif %} also fitted a univariable model for the exposure and for each covariate."
    deviations: >-
      {% if x %}In the models for {{ x }}, we{% else %}We{% endif %} compared each category of {{ names | map("name") | series }}
      with the unweighted average of that variable’s categories (deviation contrasts).
    model_based: >-
      {% if used %}In {{ used | series }}{% if whole %} in the whole cohort{% endif %}, the{% else %}The{% endif %} covariates’ confidence intervals used conventional standard errors.
    untested:
      ordinal: The multivariable models of ordinal outcomes assumed proportional odds for every term, which we did not test in those models.
      fine_gray: Multivariable Fine-Gray regression assumed proportional subdistribution hazards for every term; we did not test this in those models.
    balance: We assessed balance after {{ design }} with standardized differences{{ see }}.
    leverage: In regressions on the covariates, the correction for small samples also allowed for each {{ person }}’s leverage on the model.
    bounded: >-
      In the covariates’ robust intervals, that allowance raised no {{ person }}’s contribution by more than 25%,
      and influential {{ people }} could not reduce the degrees of freedom below 4.
  opening:
    adjusted: after further adjustment for {{ what }}
    cohort: in a multivariable model of the whole cohort
    same: with the same adjustment
  results:
    balanced: Because no covariate remained imbalanced{% if averaged %} on average{% endif %}, no further adjustment for imbalance was needed.
    incomplete: We could not adjust for {{ names | map("name") | either }}, which remained imbalanced, because of missing values.
    rest: Further adjusted estimates {% if others %}for the other outcomes {% endif %}are given in {{ where }}.
    not_proportional: In {{ models | series }}, the hazard ratio changed over time, so it is an average over follow-up.
    table: Univariable and multivariable estimates for the exposure and each covariate are given in {{ where }}.
  change:
    by: "{{ change }}"
    reversed: "{% if several %}an{% else %}the{% endif %} association with {{ o | end_point }} was significant in the opposite direction"
    significant: there was a significant association with {{ o | end_point }} that the primary analysis did not show
    other: "{% if several %}an{% else %}the{% endif %} association with {{ o | end_point }} was not significant"
  abstract: After further adjustment for {{ what }}, the {{ measure }}{% if r.outcomes[1:] %} for the primary outcome{% endif %} was {{ e | amount }} ({{ e | ci }}).
  few:
    events: '{% if n is none %}few events{% else %}only {{ counted(n, "event", "events") }}{% endif %} for its {{ terms | n }} coefficients'
    without: "{% if n is none %}few {{ people }}{% else %}only {{ counted(n) }}{% endif %} without the event for its {{ terms | n }} coefficients"
    people: "{% if n is none %}few {{ people }}{% else %}only {{ counted(n) }}{% endif %} for its {{ terms | n }} coefficients"
  adjusted:
    caption: Estimates with further adjustment for covariates in the {{ say("cohort." ~ family) }}
  table:
    caption: Univariable and multivariable {{ model }} regression for {{ o | end_point }}{% if d.has_score %} in the {{ cohort }}{% endif %}
  header:
    covariates: Covariates
    measure: Measure
    without: Without covariates
    with: With covariates
    variable: Variable
    univariable: Univariable
    multivariable: Multivariable
  reference: "{{ null | n }} (reference)"
  per: "{{ name }}, per {% if unit %}{{ step(per, unit) }}{% else %}{{ per | exact }}-unit increase{% endif %}"
  yes_no: "{{ name }} (yes vs no)"
  levels: "{{ name }}{% if unit %}, {{ unit }}{% endif %}"
  reason:
    by: "{{ reason }}"
    no_events: there were no events
    no_events_in_arm: a category had no events
    one_cluster: a category lay within a single cluster
    all_events: everyone in a category had the event
    too_few: a category was too small
    few_for_terms: the data were too few for the number of coefficients
    separated: the variables predicted the outcome perfectly in some {{ people }}
    collinear: other terms determined the variable
    no_variation: the variable or the outcome did not vary
    other: the model had no finite solution
  notes:
    failed: An estimate could not be made where {{ reasons | either }}.
    conditional: Odds and hazard ratios are marginal without covariates and conditional with them.
    few: The {{ plural(n, "model", "models") }} for {{ x }} had fewer than 10 {{ basis | either }} for each coefficient and may be overfitted.
    events: events
    without: "{{ people }} without the event"
    people: "{{ people }}"
    size: >-
      The models included{% if averaged %}, on average,{% endif %} {{ counted(n) }}{% if events is not none %} and {{ counted(events, "event", "events") }}{% endif %}.
    columns: >-
      Each univariable estimate is from a model of that variable alone.
      The multivariable model included all the variables shown{% if out %} except {{ out }}{% endif %}{% if conditional %}, and each of its ratios is conditional on the others{% endif %}.
    curved: It also included {{ terms }}; a variable in such a term has no single multivariable estimate.
    deviations: >-
      For {{ names | map("name") | series }}, each category is compared with the unweighted average{% if ratio %}, on the log scale,{% endif %}
      of that variable’s categories, itself included (deviation contrasts).
    not_averaged: A category with no estimate in a column is left out of that column’s average.
    fallacy: >-
      The covariates were chosen to adjust the comparison for {{ treatment }},
      and their own estimates should not be read as effects or as evidence of independent risk factors.{{ cite("westreich2013table") }}
    variance: >-
      {% if weighted %}The models were weighted, and confidence{% else %}Confidence{% endif %} intervals came from
      {{ variance }}.
    model_based: >-
      The covariates’ confidence intervals use conventional standard errors.
      {% if repeated and not several %}The multivariable interval{% elif repeated %}The multivariable intervals{% else %}Those{% endif %}
      for {{ treatment }} came from {{ variance }}.
    repeats:
      crude: >-
        The univariable {% if several %}estimates and intervals for {{ treatment }} are those of the crude comparisons, each of 1 group with the reference group alone
        {%- else %}estimate for {{ treatment }} is the crude estimate{% endif %}.
      primary: >-
        The univariable {% if several %}estimates and intervals for {{ treatment }} are those of the main analysis, which compared each group with the reference group alone
        {%- else %}estimate and interval for {{ treatment }} are those of the main analysis{% endif %}.
    dominated: >-
      The estimates for {{ names | map("name") | series }} {{ plural(n, "depend", "each depend") }} heavily on a single {{ person }} and should be read with caution.
    inflated: The estimates for {{ what }} are unstable because of strong correlation with other variables (variance inflation factor above 10).
caveats:
  overfitted:
    full: '{{ model }} had {{ few }}, which may have made its estimates unstable.{{ cite("vittinghoff2007relaxing") }}'
    brief: "{{ model }} had {{ few }}, so it may be overfitted."
  others_overfitted:
    full: The multivariable {{ plural(n, "model", "models") }} for {{ what }} had fewer than 10 {{ basis | either }} for each coefficient and may be overfitted.
  repeats_overfitted:
    full: In at least 1 sensitivity or subgroup analysis, the data were few for the number of coefficients, so the model may be overfitted.
  determined:
    full: The covariates nearly determined the exposure, so {{ model }} rested largely on extrapolation between unlike {{ people }}.
    brief: The covariates nearly determined the exposure, so the estimate rests largely on extrapolation.
  adjustment_differs:
    full: "{{ how }}, {{ change }}."
    brief: "{{ how }}, {{ change }}."
  model_form:
    full: >-
      The estimates depend on the form of the regression model, which assumed the same association in all {{ people }}.
# The design's own entry in lists that other files hold.
estimators:
  multivariable:
    name: multivariable regression{% if r.analyses.multilevel is defined %} with no random intercept{% endif %}
    short: multivariable regression
    sentence: "{{ we }} fitted {{ regressions | series }}, with {{ variance }}."
  multivariable_fine_gray:
    name: multivariable Fine-Gray regression
    short: Fine-Gray
    sentence: "{{ we }} used Fine-Gray regression for the subdistribution hazard of {{ x }},{{ cite('fine1999subdistribution') }} with {{ variance }}."
  univariable: {name: univariable regression, short: univariable regression}
failed:
  because:
    few_for_terms: The data were too few for the number of coefficients in the model.
    separated: The covariates predicted the outcome perfectly in some {{ people }}.
    collinear: The covariates fully determined the exposure.
repeat:
  reason:
    few_for_terms: too few data for the number of coefficients
    separated: covariates that predicted the outcome perfectly
    collinear: covariates that fully determined the exposure
variance: {plain: a robust (sandwich) variance}
cohort: {regression: cohort}
design_names: {regression: multivariable regression}
front:
  design:
    regression: '{% include "front.both" %} were compared by multivariable regression, with adjustment for {% include "front.on" %}.'
found: {opening: {regression: after multivariable adjustment}}
who: {before: {regression: at baseline}}
summary: {analyses: {adjusted: With further adjustment}}
methods:
  headings: {regression: Multivariable regression, covariates: Covariates}
  family: {regression: adjustment}
  missing:
    outcomes:
      regression: '{% include "methods.missing.analysis" %} {{ people }} with missing data on {% include "methods.missing.outcome" %}.'
outcomes:
  caption:
    regression: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} with multivariable adjustment'
tables: {notes: {covariate_adjusted: "The estimates are adjusted for {% if variables %}{{ variables | map('text') | series }}{% else %}the covariates{% endif %}; the values in each group are not."}}
