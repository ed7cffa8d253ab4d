# The tables of covariates, of the design and of outcomes: captions, headers, rows, cells and notes.
baseline:
  caption: Baseline characteristics{% if d.balances %} before and after {{ say("tables.step") }}{% else %} of the {{ people }}, by group{% endif %}
diagnostics:
  caption: '{{ say("tables.diagnosed." ~ kind) }}{% if d.balances %} before and after {{ say("tables.step") }}{% endif %}'
uncorrected:
  caption: Baseline characteristics after matching, without the bias correction
unmatched:
  caption: Matched and unmatched {{ treated }}
incomplete:
  caption: "{{ people }} included and those excluded for missing covariates"
strata:
  caption: Strata of the propensity score
strata-balance:
  caption: Standardized differences within the strata
selection:
  caption: Selection of covariates by association with the primary outcome
score-model:
  caption: Coefficients of the propensity score model
refinement:
  caption: Refinement of the propensity score model
weights:
  caption: Distribution of the weights
candidates:
  caption: Candidate designs
outcomes:
  caption:
    by: "{{ design }}"
    adjustment: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} with adjustment for the propensity score'
    standardization: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} after standardization'
    doubly_robust: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} with doubly robust estimation'
    other: '{{ plural(r.outcomes | length, "Outcome", "Outcomes") }} after {{ say("tables.step") }}'
all-estimates:
  caption: Crude and adjusted estimates for {{ plural(r.outcomes | length, "the", "each") }} outcome
short_forms:
  ess: {short: ESS, long: effective sample size}
  iqr: {short: IQR, long: interquartile range}
  ks: {short: KS, long: Kolmogorov-Smirnov distance}
  na: {short: NA, long: not applicable}
  ne: {short: NE, long: not estimable}
  nr: {short: NR, long: not reached}
  se: {short: SE, long: standard error}
  smd: {short: SMD, long: standardized mean difference}
  vr: {short: VR, long: variance ratio}
  ate: {short: ATE, long: average treatment effect}
  att: {short: ATT, long: average treatment effect in the treated}
  ato: {short: ATO, long: average treatment effect in the overlap population}
  risk_ratio: {short: RR, long: relative risk}
  rate_ratio: {short: IRR, long: incidence rate ratio}
  mean_ratio: {short: RoM, long: ratio of means}
  odds_ratio: {short: OR, long: odds ratio}
  hazard_ratio: {short: HR, long: hazard ratio}
  subdistribution_hazard_ratio: {short: SHR, long: subdistribution hazard ratio}
per_time:
  by: '{{ "unknown" if not o.unit else "plain" if o.unit.isalpha() else "compound" }}'
  unknown: per {% if several(rate_base(o)) %}{{ rate_base(o) | n }} units{% else %}unit{% endif %} of person-time
  compound: per {% if several(rate_base(o)) %}{{ rate_base(o) | n }} {{ o.unit }}{% else %}{{ o.unit | singular }}{% endif %}
  plain: per {% if several(rate_base(o)) %}{{ rate_base(o) | n }} person-{{ o | rate_unit }}{% else %}person-{{ o | rate_unit | singular }}{% endif %}
term_row:
  intercept: Intercept
  linear: "{{ parts[0] }}"
  square: "{{ parts[0] }}, squared"
  spline: "{{ parts[0] }}, spline term {{ number | n }}"
  product: "{{ parts[0] }} × {{ parts[1] }}"
header:
  characteristic: Characteristic
  outcome: Outcome
  n: "{{ name }} (n\u00a0=\u00a0{{ n | n }})"
  effective: "{{ name }} (ESS\u00a0=\u00a0{{ ess | n }})"
  n_effective: "{{ name }} (n\u00a0=\u00a0{{ n | n }}; ESS\u00a0=\u00a0{{ ess | n }})"
  weighted: '{{ say("tables.after") }}, weighted'
  estimate: Estimate {{ ci }}
  p: "{{ P }} value"
  p_adjusted: Adjusted {{ P }} value
  p_overall: "Overall {{ P }}\u00a0value"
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
  imbalanced: Imbalanced covariates, {{ no }}
  largest_smd: Largest absolute SMD
  kept: Kept, {{ no }}
  group: Group
  count: "{{ No }}"
  minimum: Minimum
  mean: Mean
  p99: 99th percentile
  maximum: Maximum
  ess: Effective sample size
  score_range: Propensity score
  design: Design
  estimand: Estimand
row:
  mean: "{{ name }}, mean (SD){% if v.unit %}, {{ v.unit }}{% endif %}"
  median: "{{ name }}, median (IQR){% if v.unit %}, {{ v.unit }}{% endif %}"
  levels: "{{ name }}{% if v.unit %}, {{ v.unit }}{% endif %}"
  missing: Missing, {{ no }}
  step: "{% if added %}{{ number | n }}. Added {{ added | term }}{% else %}Starting model{% endif %}"
  stratum: "{{ number | n }}{% if not stratum.used %} (left out){% endif %}"
  own_design: The study’s design
  outcome:
    analyzed: "{{ Number }} analyzed"
    person_time: Total time observed{% if o.unit %}, {{ o.unit }}{% endif %}
cell:
  not_applicable: NA
  not_estimable: NE
  disjoint: No overlap
  "yes": "Yes"
  "no": "No"
  refused: Not possible
  estimate: "{{ printed.value }} {{ limits(printed.low, printed.high) }}"
  mean: '{{ mean | num(places) }} ({{ say("cell.not_applicable") if sd is none else sd | num(places) }})'
  median: "{{ quartiles[1] | num(places) }} ({{ span(quartiles[0] | num(places), quartiles[2] | num(places)) }})"
  weighted_share: "{{ count }} [{{ share }}]"
  score_range: "{{ stratum.low | sig(3) }} to {{ stratum.high | sig(3) }}"
  estimand: '{{ say("tables.estimand", target=estimand.target) }}{% if estimand.loss %}, {{ say("tables.loss." ~ estimand.loss) }}{% endif %}'
tables:
  step: {by: "{{ family }}", matching: matching, weighting: weighting, stratification: stratification, other: adjustment}
  before: Before {{ say("tables.step") }}
  after: After {{ say("tables.step") }}
  diagnosed:
    continuous: Means and spread of the continuous covariates
    categorical: Differences in each category of the covariates
    both: Means, spread, and categories of the covariates
  unadjusted: Unadjusted
  adjusted: Adjusted
  estimand: {by: "{{ target }}", ate: ATE, att: ATT, ato: ATO, conditional: Conditional}
  loss: {matched: matched, restricted: restricted}
  role:
    primary: '{{ plural(n, "Primary outcome", "Primary outcomes") }}'
    secondary: '{{ plural(n, "Secondary outcome", "Secondary outcomes") }}'
    negative_control: '{{ plural(n, "Negative control outcome", "Negative control outcomes") }}'
  row: "{{ name }}, {{ statistic }}"
  basis: {weighted: weighted, standardized: adjusted}
  raw: {weighted: unweighted, standardized: observed}
  # Who is counted, and what a rate is of. Nothing needs adding to a label that names the event.
  events:
    death: deaths, {{ raw }} {{ no }}
    named: "{{ o | event }}, {{ raw }} {{ no }}"
    unnamed: events, {{ raw }} {{ no }}
    label: "{{ raw }} {{ no }}"
  rate: {death: death rate, named: "rate of {{ o | event }}", unnamed: event rate, label: rate}
  # What the values of a row are. `basis` and `raw` are empty for values as they were observed.
  statistic:
    risk: "{{ no }}/total (%)"
    risk_value: "{{ basis }} %"
    risk_count: "{{ raw }} {{ no }}/total"
    rate: '{{ events }} (rate {{ say("per_time", o=o) }})'
    rate_value: '{{ basis }} {{ rate }} {{ say("per_time", o=o) }}'
    rate_count: '{{ events }}'
    events: "{{ events }}/total over all follow-up"
    levels: "{{ no }} (%)"
    levels_value: "{{ basis }} %"
    levels_count: "{{ raw }} {{ no }}"
    competing: 'competing event{% if o.competing_label %} ({% include "over_time.competitor" %}){% endif %}, {{ raw }} {{ no }}'
    mean: "{{ basis }} mean (SD){% if o.unit %}, {{ o.unit }}{% endif %}"
    mean_expected: "{{ basis }} mean{% if o.unit %}, {{ o.unit }}{% endif %}"
    median: "{{ basis }} median (IQR){% if o.unit %}, {{ o.unit }}{% endif %}"
    shift: Hodges-Lehmann difference{% if o.unit %}, {{ o.unit }}{% endif %}
    median_time: "{{ basis }} median {{ o | survival if free else 'survival' }} {{ ci }}{% if o.unit %}, {{ o.unit }}{% endif %}"
    median_to_event: "{{ basis }} median time to event {{ ci }}{% if o.unit %}, {{ o.unit }}{% endif %}"
    survival_at: "{{ basis }} {{ o | survival if free else 'survival' }} at {{ duration(time, o.unit) }}, % {{ ci }}"
    risk_at: "{{ basis }} cumulative incidence at {{ duration(time, o.unit) }}, % {{ ci }}"
    restricted_mean: "{{ basis }} restricted mean {{ o | survival if free else 'survival' }} (to {{ duration(time, o.unit) }}){% if o.unit %}, {{ o.unit }}{% endif %}"
    restricted_event_free: "{{ basis }} restricted mean event-free time (to {{ duration(time, o.unit) }}){% if o.unit %}, {{ o.unit }}{% endif %}"
  cell:
    of: "{{ part | n }}/{{ n | n }}"
    of_range: "{{ part | n }} of {{ n | n }}"
    observed: "{{ counts }} ({{ value }})"
    adjusted: "{{ counts }} ({{ basis }}, {{ value }})"
    late_median: Not reliably estimated
    interval: "{{ value }} {{ limits(ends[0], ends[1]) }}"
    named: "{{ name }}{{ sep }}{{ value }}"
    reference: Reference
  difference: difference
  ratio: ratio
  survival_difference: difference in survival
  points: percentage points
  measure: "{{ name }} {{ ci }}{% if unit %}, {{ unit }}{% endif %}"
  estimate: >-
    {{ name }}{% if time is not none %} {% if until %}to{% else %}at{% endif %} {{ duration(time, o.unit) }}{% endif %}{% if unit %}, {{ unit }}{% endif %}
    {% if how %}({{ how | join(", ") }}){% endif %}
  follow_up: Median follow-up{% if o.unit %}, {{ o.unit }}{% endif %}
  no_correction: no bias correction
  uncorrected: "{{ label }} (no bias correction)"
  comparison: "{{ names[group] }} vs {{ controls }}"
  reference: “{{ level }}” for {{ v | text }}
  test:
    proportional_hazards: Test of proportional hazards
    logrank: Log-rank test
    stratified_logrank: Stratified log-rank test
    exact_logrank: Exact log-rank test
    gray: Gray-type test
    proportional_subdistribution: Test of proportional subdistribution hazards
    proportional_odds: Test of proportional odds
    distribution: Rao-Scott test of all categories
  notes:
    short_forms: '{{ plural(used | length, "Abbreviation", "Abbreviations") }}: {{ used | listed }}.'
    short_form: "{{ short }}, {{ long }}"
    counts: Values are {{ no }} (%) unless otherwise indicated.
    shares: Categories are given as percentages.
    weighted: After {{ say("tables.step") }}, summaries and SMDs are weighted{% if corrected %} and include the bias correction{% endif %}.
    weighted_counts: Counts are not weighted; the weighted percentage follows in square brackets.
    weighted_shares: Weighted categories are given as percentages alone.
    missing: Summaries exclude missing values.
    smd:
      by: "{{ denominator }}"
      pooled: The SMD is the difference between the groups’ means or proportions divided by their pooled SD.
      pooled_before: The SMD is the difference between the groups’ means or proportions divided by their pooled SD in the unadjusted cohort.
      treated_before: The SMD is the difference between the groups’ means or proportions divided by the SD among all {{ treated }}.
    smd_sign: A positive SMD indicates a higher value among {{ treated }}.
    smd_largest: The largest absolute SMD between any 2 groups is shown.
    smd_overall: "{% if two %}An SMD beside a heading covers all of its categories and is unsigned{% else %}Characteristics with more than 2 categories have a single, unsigned SMD{% endif %}."
    smd_within: An SMD shown as {{ cells | either }} would round to the threshold for imbalance but does not reach it.
    smd_matched: The SMD is for the matched minus the unmatched.
    smd_included: The SMD is for the included minus the excluded.
    means_elsewhere: For variables shown as medians, the SMD was calculated from the means, which are given in {{ where }}.
    from_means: For variables shown as medians, the SMD was calculated from the means.
    unmodeled: '{{ variables | map("text") | series }} {{ was(variables | map("text") | list) }} not included in the {% if r.design.has_score %}propensity score{% else %}{% if r.analyses.get("covariate_sets") %}primary {% endif %}multivariable model{% endif %}.'
    variance_ratio: The VR is the variance among {{ treated }} divided by that among {{ controls }}.
    ks: The KS is the largest distance between the groups’ cumulative distributions.
    each_largest: Each measure is the largest between any 2 groups.
    constant: There is no SMD where everyone in the stratum had the same value{% if missing %} or a group had none recorded{% endif %}.
    small_strata: Within a small stratum, large differences can arise by chance.
    defined_strata: A covariate with a single value throughout a stratum counts there as an SMD of 0{% if missing %}; for one with missing values, such strata are left out{% endif %}.
    correlations: Values are absolute Pearson correlations or, for categories, correlation ratios, among {{ people }} with both values recorded.
    martingale: The outcome was taken as observed minus expected events, given the length of follow-up.
    coefficients:
      by: "{{ scale }}"
      logit: Coefficients are on the log-odds scale, per unit of each covariate.
      probit: Coefficients are on the probit scale, per unit of each covariate.
    coefficients_versus: Each group is compared with {{ controls }}.
    references: The reference {{ plural(references | length, "category is", "categories are") }} {{ references | series }}.
    knots: The knots for {{ term.variables[0] | name }} are at {{ term.knots | map("sig", 4) | series }}.
    knots_masked: The knots of the splines are masked.
    refinement: Each row shows the balance of the modeled covariates after {{ say("tables.step") }}.
    before_censoring: These are the treatment weights, before any weighting for missing outcomes.
    effective_size: The effective sample size is the square of the sum of the weights divided by the sum of their squares.
    weights_masked: A weight can reveal a small count.
    usual: Values are {{ statistic }} unless otherwise indicated.
    whole_cohort: Counts are those observed in the whole cohort.
    late_median: A median is not reliably estimated if it was reached only when few remained at risk.
    not_proportional: '{% if r.outcomes[1:] %}For {{ outcomes | map("end_point") | series }}, {% endif %}the hazards were not proportional{% if groups %} for {{ groups | series }}{% elif names[2:] %} in at least 1 comparison{% endif %}, so the hazard ratio is an average over follow-up.'
    exposure: The exposure was {{ treatment }}{% if definition %}, {{ definition }}{% endif %}.
    measure: Because the groups were defined by {{ v | text }}, no standardized difference is given for it.
    ratio_of: For {{ o | end_point }}, the ratio is for {{ o | event }}.
    deaths: For {{ outcomes | map("end_point") | series }}, death was not treated as a competing event.
    masked_rows: Rows in which every value is masked are omitted.
    fewer:
      by: "{{ shape }}"
      pairs: Pairs with missing outcome data for either member were excluded.
      triplets: Triplets with missing outcome data for any member were excluded.
      sets: "{{ people }} with missing outcome data were excluded, along with any then left without a match."
      reused: '{% include "tables.notes.fewer.sets" %}'
      strata: "{{ people }} with missing outcome data were excluded, along with any stratum that then lacked a group."
      other: "{{ people }} with missing outcome data were excluded."
    weighed_for_loss: Counts are those observed among {{ people }} with outcome data; the estimates also account for those without.
    covariates: The {{ plural(variables | length, "covariate was", "covariates were") }} {{ variables | map("text") | series }}.
    landmark: "{% if o %}For {{ o | end_point }}, times{% else %}Times{% endif %} are counted from the landmark at {{ duration(f.landmark, f.unit) }}."
    compared: Estimates compare {{ treated }} with {{ controls }}.
    each_compared: Estimates compare each group with {{ controls }}.
    score_adjusted: The estimates are adjusted for the propensity score; the values in each group are not.
    standardized: Adjusted values are standardized to the covariate distribution of {{ target }}.
    recorded_only: They describe only those with the outcome recorded.
    corrected: Weighted values and estimates include the bias correction.
    kind: For {{ outcomes | map("end_point") | series }}, the {{ short }} is the {{ measure }}.
    points: Differences between percentages are in percentage points.
    shift: A difference beside medians is the Hodges-Lehmann estimate, which need not equal the difference between them.
    rounding: Differences were calculated before rounding.
    ratio_tested: "{% if r.outcomes[1:] %}In rows with a ratio and a difference, the {{ P }} value is for the ratio{% else %}The {{ P }} value is for the ratio rather than the difference{% endif %}."
    mixed: A confidence interval and its {{ P }} value are calculated separately, so near the threshold only one of them may indicate significance.
    holm: Adjusted {{ P }} values are from the Holm method for {{ counted(n, "secondary comparison") }}.
    not_holm: The {{ P }} values are not adjusted for multiplicity.
    all_estimates: Crude estimates are given in {{ where }}.
    with_counts: Crude estimates and the counts for every outcome are given in {{ where }}.
    crude: Estimates before {{ say("tables.step") }} are crude; those after it, and their {{ P }} values, account for the {{ say("tables.step") }}.
    weighted_rows: >-
      After {{ say("tables.step") }}, the groups’ values are weighted, except for the counts{% if follow_up %} and the median follow-up{% endif %}.
    observed_counts: All counts are those observed.
    odds_not_risks: An adjusted odds ratio cannot be compared with a crude relative risk, which is a different measure.
    uncorrected_rows: Rows marked “no bias correction” describe the matches as they were made.
intervals:
  score: score-based (Wilson) confidence intervals
  exact: exact confidence intervals
  crude: crude
  adjusted: adjusted
  of_outcomes: >-
    {{ kind }} were used for {% if some %}some of {% endif %}the {{ stage }} estimates{% if timed %} at fixed times{% endif %}
    for {% if outcomes %}{{ outcomes | map("end_point") | series }}{% else %}{{ counted(n, "outcome") }}{% endif %}.
  row: "{% if under %}the “{{ name }}” category of {{ under | text }}{% else %}the row labeled “{{ name }}”{% endif %}"
  of_rows: "{{ kind }} were used for {% if rows %}{{ rows | series }}{% else %}{{ n | n }} of the estimates{% endif %}."
nouns:
  secondary comparison: {one: secondary comparison, many: secondary comparisons}
