# Repeated measurements. `L` is the record's `longitudinal`, and `response` its outcome. `mean`, `average`, `difference`
# and `contrast` follow its scale (longitudinal_scales.yaml). `e | in_units` is an estimate with its unit, and `e | with_ci` the same with its interval.
gaps:
  meaning: Say in a sentence what the findings mean.
  longitudinal_time_unit: Give the unit of time.
  longitudinal_conclusion: Say what the estimated course means.
  longitudinal_randomization: Describe what each group received, how the allocation was generated and concealed, and who was blinded. Give the trial’s registration and its sample size calculation.
methods:
  intervention:
    two_groups: "{% if not evident %}The intervention was {{ treatment }}{% if definition %}, {{ definition }}{% endif %}. {% endif %}We compared {{ compared[0] }} with {{ reference }}."
    more_groups: >-
      The intervention was {{ treatment }}; we compared {{ compared | series }}, each in
      turn, with {{ reference }}.
longitudinal:
  headings:
    outcome: Outcome
    participants: Participants
    intervention: Intervention and outcome
    exposure: Exposure and outcome
    follow_up: Follow-up
    course: "{{ response }} over time"
    checks: Model checks
    sensitivity: Sensitivity analysis and model checks

  # Terms
  name: "{{ names[arm] }}"
  count: "{{ counted(n, many=names[arm]) }}"
  time: "{{ at(time) }}"
  share: "{{ counted(n, many=names[arm]) }} ({{ share | pct }}%)"
  age: age {{ duration(time, L.time.unit) }}
  time_scale: "{% if by_age %}{{ L.time | text }}, the time scale,{% else %}time{% endif %}"
  unitless_time: time {{ time | exact }}
  baseline_time: baseline
  since: after {{ start }}
  times: >-
    {% if L.time.unit %}{% include "longitudinal.visits.in_units" %}{% else %}{{ plural(times | length, "time", "times") }} {{ times | map("exact") | series }}{% endif %}
  unit_of_time: unit of time
  at_time: "{{ e | with_ci }} at {{ at(time) }}"
  with_ci: "{{ value }} ({{ interval }})"
  numbers: "{{ e | in_units }}; {{ e | its_ci }}; {{ e.p | p }}"
  versus: "{{ shown(first).value }}{{ percent_sign }} vs {{ second | in_units }}"
  observed_mean: "{{ x | num(places) }}{{ L.outcome | unit }}{% if named %} among {{ names[arm] }}{% endif %}"
  period: "{% if unit %}{{ duration(period, unit) }}{% else %}{{ period | exact }}{% endif %}"
  study_type: {randomized: randomized trial, observational: observational study, descriptive: longitudinal study}
  kind: {mixed: linear mixed model, marginal: linear model for repeated measures}
  likelihood: {reml: restricted maximum likelihood, ml: maximum likelihood}
  basis: {adjusted: adjusted, estimated: estimated}
  role: {treatment: group, time: time, other: "{{ v | text }}"}
  cluster: {pair: matched pair, column: "{{ L.nested | text }}"}
  when: {at: "at {{ at(time) }}", throughout: over follow-up}
  direction:
    {higher: higher, lower: lower, longer: longer, shorter: shorter, more_positive: more positive, more_negative: more negative}
  visits:
    in_units: "{% if by_age %}{{ plural(times | length, 'age', 'ages') }} {% endif %}{{ durations(times, L.time.unit) }}"
    regular: intervals of {{ duration(step, L.time.unit) }} from {% if by_age %}age {% endif %}{{ first | exact }} to {{ duration(last, L.time.unit) }}
    numbered: times {{ times | map("exact") | series }}{% if L.time.unit %} (in {{ L.time.unit }}){% endif %}
  term:
    linear: "{{ name }}"
    square: the square of {{ name }}
    spline: a restricted cubic spline of {{ name }}{% if knots %} with {{ knots | n }} knots{% endif %}
    cycle: the sine and cosine of {{ name }} with a period of {{ period }}
    interaction: the interaction of {{ parts[0] }} with {{ parts[1] }}
  correlation:
    none: independent residuals
    compound_symmetry: compound symmetry
    ar1: first-order autoregressive correlation
    general: unstructured correlation with a common variance
    unstructured: unstructured covariance
    exponential: exponential correlation
    gaussian: Gaussian correlation
    fractional_polynomial: fractional-polynomial correlation with {{ plural(powers, "power", "powers") }} {{ powers | map("exact") | series }}
    with_error: "{{ kind }} plus measurement error"
    without_error: "{{ kind }} but no measurement error"
  part:
    all: '{{ parts | join(", ") }}'
    intercept: random intercept
    slope: random intercept and slope
    quadratic: random intercept, slope, and quadratic term
    slope_alone: random slope alone
    quadratic_alone: random slope and quadratic term
    nested: random intercept for {{ cluster }}
    added: adding {{ terms | series }}
    removed: omitting {{ terms | series }}
  change:
    none: no random effects for {{ people }}
    intercept: only a random intercept
    slope: a random intercept and slope
    no_square: only a random intercept and slope
    quadratic: a random intercept, slope, and quadratic term
    slope_alone: a random slope alone
    quadratic_alone: only a random slope and quadratic term
    nested: a random intercept for {{ cluster }}
    not_nested: no random intercept for {{ cluster }}
    removed: no term for {{ terms | either }}
  model:
    numbered: model {{ number | n }}
    labeled: model {{ number | n }} ({{ label }})
    changed: model {{ number | n }} (with {{ changes | series }})
    described: a model with {{ changes | series }}

  # Key Points and abstract
  question:
    trial: >-
      {% if whom %}Among {{ whom }}, {% endif %}{% if interventions %}do {{ interventions | series }} differ in their effect on
      {%- else %}{{ plural(treatment, "does", "do") }} {{ treatment }} affect{% endif %} {{ measured }} over time?
    association: '{{ plural(treatment, "Is", "Are") }} {{ treatment }} associated with {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}?'
    course: How {{ plural(measured, "does", "do") }} {{ measured }} change over time{% if whom %} among {{ whom }}{% endif %}?
  meaning:
    found: These findings suggest that {{ treatment }} may affect {{ measured }}.
    at_some_times: The groups differed significantly in {{ measured }} at some {% if by_age %}ages{% else %}times{% endif %}{% if steady %}, with no evidence that the difference changed over time{% else %} but not at others{% endif %}.
    resulted: >-
      In this trial, {{ treatment }} resulted in {% if L.gee %}a {% endif %}{{ direction }} {{ mean }} {{ response }} {{ when }}
      {%- if interventions %} compared with {{ interventions[-1] }}{% endif %}.
    named: "{% if L.gee %}the {% endif %}{{ mean }} {{ response }} {{ when }} {{ was(1 if L.gee else response) }} {{ direction }} among {{ names[1] }} than among {{ names[0] }}, but these data cannot establish causation."
    linked: These findings suggest that {{ treatment }} {{ plural(treatment, "is", "are") }} associated with {{ response }}, but they cannot establish causation.
    open: The evidence from this trial was inconclusive.
    head_start: This trial did not show an effect of {{ treatment }} on {{ measured }}; the difference at {{ at(time) }} was largely present at {{ at(0) }}.
    unclear: This {{ "trial" if L.randomized else "study" }} found no clear difference in {{ measured }} between the groups{% if wide %}, but the estimate was imprecise{% endif %}.
  objective:
    trial: To {% if interventions %}compare the effects of {{ interventions | series }}{% else %}estimate the effect of {{ treatment }}{% endif %} on {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
    association: To estimate the association between {{ treatment }} and {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
    course: To describe {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
  aim:
    trial: We aimed to {% if interventions %}compare the effects of {{ interventions | series }}{% else %}estimate the effect of {{ treatment }}{% endif %} on {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
    association: We aimed to estimate the association between {{ treatment }} and {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
    course: We aimed to describe {{ measured }} over time{% if whom %} among {{ whom }}{% endif %}.
  abstract:
    study: This {{ study }} included {{ counted(n) }}.
    of: "{{ study }}{% if lost %}, among {{ counted(n) }} with outcome data{% else %} of {{ counted(n) }}{% endif %}"
    design: We used {{ design }} to adjust for {{ counted(n, "characteristic") }}.
    of_matched: "{{ study }}{% if lost %}, among{% else %} of{% endif %} {{ n | n }} matched {{ people }}{% if lost %} with outcome data{% endif %}"
    exposure: "{% if named and interventions %}{{ interventions | join(' vs ') }}{% elif named and says_it %}{{ groups | series }} vs {{ names[0] }}{% elif named %}{{ treatment }} ({{ groups | series }} vs {{ names[0] }}){% else %}{{ groups | series }} were compared with {{ names[0] }}{% endif %}."
    covariates: The model included {{ covariates | series }}.
    counted: The model included {{ counted(n, "covariate") }}.
    adjusted: Estimates were adjusted for {{ covariates | series }}.
    no_exposure: No exposure was studied.
    outcome:
      span: >-
        The outcome was {{ measured }}, measured {% if planned %}at visits scheduled{% else %}repeatedly{% endif %} from {% if by_age %}age {% endif %}{{ first | exact if L.time.unit and (first or by_age) else at(first) }}
        to {{ duration(last, L.time.unit) if L.time.unit else at(last) }}{{ since }}
        and analyzed with a {{ kind }}.
      up_to: The outcome was {{ measured }}, measured repeatedly up to {{ at(last) }} and analyzed with a {{ kind }}.
      twice: The outcome was {{ measured }}, measured at {% include "longitudinal.times" %}{{ since }} and analyzed with a {{ kind }}.
      repeated: The outcome was {{ measured }}, measured repeatedly and analyzed with a {{ kind }}.
      binary: It was binary (coded {{ low | exact }} or {{ high | exact }}), so this was a linear probability model.
    measurements: We analyzed {{ counted(total, "measurement") }} from {{ counted(n) }}.
    dropouts: Of those analyzed, {{ n | n }} ({{ share | pct }}%) had no measurement at {{ at(time) }}.
  conclusion:
    differed: >-
      {% if study %}In this {{ study }},{% endif %} {% if L.gee %}the {% endif %}{{ mean }} {{ response }} {{ when }} {{ was(1 if L.gee else response) }} {{ direction }}
      among {{ groups | series }} than among {{ names[0] }}.
    inconclusive: >-
      {% if study %}In this {{ study }},{% endif %} {% if L.gee %}the {% endif %}{{ mean }} {{ response }} {{ when }} did not differ significantly
      between {{ groups | either }} and {{ names[0] }}.
    mixed: >-
      {% if study %}In this {{ study }},{% endif %} it remained uncertain whether {% if L.gee %}the {% endif %}{{ mean }} {{ response }} {{ when }} differed
      between {{ groups | either }} and {{ names[0] }}.
    faded: However, {% if L.gee %}the {% endif %}{{ mean }} {{ response }} {{ was(1 if L.gee else response) }} significantly {{ direction }} among {{ names[arm] }} at {% include "longitudinal.times" %}.
    faded_often: The difference between {{ names[arm] }} and {{ names[0] }} was significant at {{ n | n }} other times, however.
    higher: In this {{ study }}, {% if L.gee %}the {% endif %}{{ mean }} {{ response }} rose over time.
    lower: In this {{ study }}, {% if L.gee %}the {% endif %}{{ mean }} {{ response }} fell over time.
    level: In this {{ study }}, {% if L.gee %}the {% endif %}{{ mean }} {{ response }} showed no significant linear change over time.

  # Methods
  variables:
    randomized: "{{ people }} were randomly assigned to {% if interventions %}{{ interventions | either }}{% else %}1 of {{ n | n }} groups{% endif %}."
    outcome:
      exact: The outcome was {{ measured }}{% if unit and not binary %} (in {{ unit }}){% endif %}, measured at {{ visits }}{{ since }}.
      nearest: The outcome was {{ measured }}{% if unit and not binary %} (in {{ unit }}){% endif %}, with visits scheduled at {{ visits }}{{ since }}.
      none: The outcome was {{ measured }}{% if unit and not binary %} (in {{ unit }}){% endif %}, measured repeatedly; we report estimates at {{ visits }}.
    baseline: The measurement at {{ at(time) }} served as a baseline covariate and not as an outcome.
  analysis:
    model: We analyzed {{ response }} with a {{ kind }},{{ cite("laird1982random") }} fitted by {{ fit }}.
    why:
      correlated: >-
        We chose this model because it {% if gaps %}uses all available measurements, including those of {{ people }} with incomplete follow-up, and{% endif %}
        allows for the correlation between measurements on the same {{ person }}.
      independent: We chose this model because it uses all available measurements, including those of {{ people }} with incomplete follow-up.
    binary:
      zero_one: >-
        The outcome took only the values 0 and 1, so this was a linear probability model: a mean is the proportion with a value of 1,
        and a difference in means is a difference in proportions.
      coded: >-
        The outcome took only the values {{ low | exact }} and {{ high | exact }}, so this was a linear probability model on that scale:
        a mean runs from {{ low | exact }}, if nobody has the higher value, to {{ high | exact }}, if everyone has.
  fixed:
    none: The only fixed effect was the intercept.
    one: "{% if L.gee %}The terms in the model were{% else %}The fixed effects were{% endif %} the intercept and {{ terms[0] }}."
    several: "{% if L.gee %}The terms in the model were{% else %}The fixed effects were{% endif %} {{ terms | series }}."
    time_varying: We treated {{ covariates | series }} as time varying, using the value recorded with each measurement.
    dropped: We left out {{ counted(n, "coefficient") }} that the data could not determine (for {{ terms | series }}).
  rationale:
    clinical_knowledge: We selected the covariates on clinical grounds.{{ cite(*keys) }}
    prior_studies: We selected the covariates on the basis of earlier studies.{{ cite(*keys) }}
    all_measured: We used all measured baseline variables as covariates.{{ cite(*keys) }}
    own: >-
      {{ text }}{% if not text.endswith((".", "!", "?", "”", ")", "]")) %}.{% endif %}
  coding:
    absent: Time was not modeled as a fixed effect.
    visits: '{% include "longitudinal.time_scale" %} was treated as a categorical variable, with a level for each time point.'
    nearest: '{% include "longitudinal.time_scale" %} was treated as a categorical variable, with each measurement assigned to the nearest visit.'
    reference: The first time point was the reference level of time.
    continuous: '{% include "longitudinal.time_scale" %} was treated as a continuous variable{% if L.time.unit %}, in {{ L.time.unit }}{% endif %}.'
    actual: The model used the actual time of each measurement, and not that of the scheduled visit.
    centered: Time was centered at {{ at(time) }}.
    uncentered: Time was not centered.
    group: The coefficient for group is the difference at {{ at(time) }}.
  random:
    none: The model had no random effects for {{ people }}.
    intercept: The model had a random intercept for each {{ person }}.
    slope: The model had a random intercept and a random linear slope on time for each {{ person }}.
    quadratic: The model had a random intercept for each {{ person }} and random coefficients for time and its square.
    slope_alone: The model had a random slope on time for each {{ person }} but no random intercept.
    quadratic_alone: The model had random effects for each {{ person }} on time and its square but no random intercept.
    origin: The random effects therefore added no variation between {{ people }} at {{ at(time) }}.
    correlated: The random intercept and slope were allowed to be correlated.
    all_correlated: The random effects were allowed to be correlated.
    centered: For the random effects, time was centered at {{ at(time) }}.
    nested: >-
      Clustering of {{ people }} by {{ L.nested | text }}{% if clusters %} ({{ counted(clusters, "cluster") }}){% endif %}
      was modeled with a random intercept for each cluster.
  residuals_were:
    none: Residuals were assumed to be independent, with constant variance.
    other: Residuals within {{ people }} were modeled with {{ correlation }}.
    over_lag: >-
      Residuals within {{ people }} were modeled with {{ correlation }}, as a function of the time between
      measurements.{{ cite("diggle1988repeated") }}
    polynomial: >-
      Residuals within {{ people }} were modeled with {{ correlation }}, in a form adapted from Lesaffre et
      al.{{ cite("lesaffre1999goodness") }}
  lags:
    measurements: Lags of the autoregressive correlation were counted in successive measurements.
    visits: Lags of the autoregressive correlation were counted in visits.
  inference:
    groups: From the model, we estimated each group’s mean and the difference between groups at {{ times }}.
    mean: From the model, we estimated the mean at {{ times }}.
    main: The main comparison was at {{ at(time) }}{% if share %}, the latest of these times at which at least {{ (100 * share) | n }}% of each group had a measurement{% endif %}.
    change: We also compared the groups’ changes from {{ at(0) }} to that time.
    visits: each time point
    times: the times given above
    adjusted: Covariates were held at their average over all {{ people }} analyzed.
    unlike_spread: >-
      Because the variability of the outcome differed between the groups, confidence intervals and tests for the means and their differences
      used robust (sandwich) standard errors, corrected for small samples.{{ cite("mancl2001covariance") }}
    satterthwaite: Confidence intervals and tests used Satterthwaite degrees of freedom.{{ cite("satterthwaite1946approximate") }}
    tests: A 2-sided {{ alpha | p_below }} was considered statistically significant, with no adjustment for multiple comparisons.
  design:
    pairs: To account for the matching, the model included a random intercept for each matched pair.
    weights: Each {{ person }}’s contribution to the likelihood was weighted as described above.
    reused: Any {{ person }} used in several matched sets entered the model once for each.
    variance:
      matching: To account for the matching, confidence intervals and tests used {{ variance }}.
      weighting: To account for the weighting, confidence intervals and tests used {{ variance }}.
      stratification: To account for the stratification, confidence intervals and tests used {{ variance }}.
  missing:
    at_random: >-
      Missing outcomes were not imputed and were assumed to be missing at random, given the variables in the model and the
      outcomes that were observed.
    none: No outcome measurements were missing.
    people: We left out {{ people }} with no {% if L.completeness.unusable %}usable {% endif %}measurement of the outcome.
    measurements: Measurements that lacked a time or a covariate were not used.
    pair: A matched pair was left out if either member had no {% if L.completeness.unusable %}usable {% endif %}measurement.
    set: A matched set was left out if one of its groups had no {% if L.completeness.unusable %}usable {% endif %}measurement.
    stratum: A stratum was left out if one of its groups had no {% if L.completeness.unusable %}usable {% endif %}measurement.
  mixture_model:
    fitted: >-
      As a sensitivity analysis, we fitted a pattern-mixture model,{{ cite("hedeker1997pattern") }} in which {{ people }} with no
      measurement at the last visit (dropouts) could follow a different course.
    tried: >-
      As a sensitivity analysis, we tried to fit a pattern-mixture model,{{ cite("hedeker1997pattern") }} in which {{ people }} with no
      measurement at the last visit (dropouts) could follow a different course.
    by_group: In the pattern-mixture model, the dropouts of each group had their own level{% if slopes %} and slope{% else %} and, only where their visits could determine it, their own slope{% endif %}.
    overall: In the pattern-mixture model, dropouts had their own level{% if slopes %} and slope{% endif %}.
    averaged: Estimates were averaged over completers and dropouts, with allowance for the uncertainty in their shares.
  alternatives:
    both: We also fitted {{ counted(n, "model") }} with other fixed effects or covariance structures.
    covariance: We also fitted {{ counted(n, "model") }} with {{ plural(n, "another covariance structure", "other covariance structures") }}.
    fixed: We also fitted {{ counted(n, "model") }} with other fixed effects.
    chosen: We compared {{ n | n }} covariance structures{% if all %} (a random intercept alone, or with a random slope, serial correlation, or both){% elif each %} (a random intercept {{ each | either }}){% endif %} and kept the one with the {{ plural(n - 1, "lower", "lowest") }} Akaike information criterion.
    candidate:
      intercept: alone
      slope: with a random slope
      serial: with serial correlation
      both: with both a random slope and serial correlation
    no_pattern: We fitted no other covariance structure.
    listed: The main model (model 1) was compared with {{ models | series }}.
    by_estimates: We compared the models by their estimates alone, because likelihood-based criteria do not hold under this design.
    criteria: We used the Akaike and Bayesian information criteria.
    tests: We used the Akaike and Bayesian information criteria and, where one model was nested in the other, a likelihood ratio test.
    boundary: Where the null hypothesis lay on a boundary, we referred the statistic to a mixture of χ² distributions.{{ cite("stram1994variance") }}
    refitted: Because their fixed effects differed, all models were refitted by maximum likelihood for this comparison.
  diagnostics:
    masked: Individual trajectories and plots of the residuals are not shown, because they can single out one {{ person }}.
    residuals: We plotted the residuals against the fitted values and against normal quantiles.
    serial:
      intercept: >-
        To look for serial correlation, we computed the correlation between successive residuals after projecting away each
        {{ person }}’s intercept.{{ cite("verbeke2000mixed") }}
      slope: >-
        To look for serial correlation, we computed the correlation between successive residuals after projecting away each
        {{ person }}’s intercept and slope.{{ cite("verbeke2000mixed") }}
      quadratic: >-
        To look for serial correlation, we computed the correlation between successive residuals after projecting away each
        {{ person }}’s own quadratic curve.{{ cite("verbeke2000mixed") }}
    variogram:
      residual: A semivariogram showed how the correlation depended on the time between measurements.{{ cite("diggle1988repeated") }}
      projected: We also drew a semivariogram that allows for random slopes, adapted from Verbeke et al.{{ cite("verbeke1998serial") }}

  # Results
  lost:
    unmeasured: Of the {{ counted(of) }}, {{ n | n }}{% if groups %} ({{ groups | series }}){% endif %} had no {% if L.completeness.unusable %}usable {% endif %}measurement of {{ response }}.
    one_group: Of the {{ counted(of) }}, {{ group }} had no {% if L.completeness.unusable %}usable {% endif %}measurement of {{ response }}.
    either: Of {{ counted(of) }}, {{ n | n }} had no {% if L.completeness.unusable %}usable {% endif %}measurement of {{ response }} or were left without a counterpart.
    partners: Another {{ n | n }} {{ was(n) }} left out because no counterpart remained.
    imbalanced: These losses left the groups imbalanced in {{ covariates | map("text") | series }}.
    measurements: We left out {{ counted(n, "measurement") }} for a missing time or covariate.
  follow_up:
    analyzed: >-
      We analyzed {{ counted(total, "measurement") }} from {{ counted(n) }}
      {%- if groups %} ({{ groups | series }}{{ and_see }}){% else %}{{ see }}{% endif %}.
    individuals: Individual trajectories are shown in {{ where }}.
    variation: Variation in {{ measured }} between {{ people }} is shown in {{ where }}.
    baseline: Baseline characteristics are shown in {{ where }}.
    measurements:
      same: Each {{ person }} had {{ counted(c.most, "measurement") }}{{ see }}.
      median: The median number of measurements per {{ person }} was {{ c.median | exact }}{{ see }}.
      range: >-
        The median number of measurements per {{ person }} was {{ c.median | exact }}
        (range, {{ span(c.fewest | n, c.most | n) }}{{ and_see }}).
    length: The median time from the first measurement to the last was {% if L.time.unit %}{{ duration(time, L.time.unit) }}{% else %}{{ time | exact }}{% endif %}.
    still: >-
      At {% if near %}about {% endif %}{{ at(time) }}, {{ groups | series }} had a measurement.
    all_still: All {{ people }} had a measurement at {% if near %}about {% endif %}{{ at(time) }}.
    staggered: "{{ people }} entered the study at different {% if by_age %}ages{% else %}times{% endif %}, and most were observed for only part of the range studied."
    missing_first: The first measurement was missing for {{ counted(n) }} ({{ share | pct }}%).
    dropouts: >-
      At the last visit ({{ at(time) }}), {{ counted(n) }} ({{ share | pct }}%{% if groups %}; {{ groups | series }}{% endif %})
      had no measurement.
    dropouts_of_one: At the last visit ({{ at(time) }}), {{ group }} had no measurement.
  difference:
    differed: >-
      {% if study %}In this {{ study }}{% else %}{{ when }}{% endif %}, the {{ basis }} {{ mean }} {{ response }}{% if study %} {{ when }}{% endif %}
      {{ was(1 if L.gee else response) }} significantly {{ direction }} among {{ names[arm] }} than among
      {{ names[0] }} ({% if means %}{{ means }}; {% endif %}{{ contrast }}{{ sep }}{{ numbers }}{{ and_see }}).
    inconclusive: >-
      {% if study %}In this {{ study }}{% else %}{{ when }}{% endif %}, the {{ basis }} {{ mean }} {{ response }}{% if study %} {{ when }}{% endif %}
      did not differ significantly between {{ names[arm] }} and {{ names[0] }}
      ({% if means %}{{ means }}; {% endif %}{{ contrast }}{{ sep }}{{ numbers }}{{ and_see }}).
    mixed: >-
      {% if study %}In this {{ study }}{% else %}{{ when }}{% endif %}, the difference in {{ basis }} {{ mean }} {{ response }}{% if study %} {{ when }}{% endif %}
      between {{ names[arm] }} and {{ names[0] }} was of borderline
      significance ({% if means %}{{ means }}; {% endif %}{{ contrast }}{{ sep }}{{ numbers }}{{ and_see }}).
    none: The difference between {{ names[arm] }} and {{ names[0] }} could not be estimated{{ see }}.
    earlier: The {{ difference }} was {{ values | series }}.
    change: >-
      For the change from {{ at(0) }} to {{ at(e.time) }}, the {{ difference }} between {% if arm %}{{ names[arm] }} and {{ names[0] }}{% else %}the groups{% endif %}
      was {{ e | in_units }} ({{ e | its_ci }}; {{ e.p | p }}).
    lacking: The {{ difference }} could not be estimated at {{ times | either }}, for lack of data.
    constant: The model assumed that {{ plural(n, "this", "these") }} {{ plural(n, difference, difference ~ "s") }} {{ was(n) }} the same at every time.
  slopes:
    of_group: "{{ e | with_ci }} among {{ names[arm] }}"
    lower: '{{ mean }} {{ response }} fell in {{ plural(n, "both", "all") }} groups; the change per {{ time_unit }} was {{ values | series }}.'
    higher: '{{ mean }} {{ response }} rose in {{ plural(n, "both", "all") }} groups; the change per {{ time_unit }} was {{ values | series }}.'
    unlike: The change in {{ mean }} {{ response }} per {{ time_unit }} was {{ values | series }}.
  interaction:
    rate: The {{ difference }} between groups changed by {{ e | by_how_much }} per {{ time_unit }} ({{ e | its_ci }}; {{ e.p | p }} for interaction).
    steady: The change over time did not differ significantly between the groups ({{ e.p | p }} for interaction).
    start_and_rate: >-
      The estimated {{ difference }} between groups was {{ start }} and {% if grew %}became more pronounced over time{% elif steady %}did not change significantly over time{% else %}changed over time{% endif %}
      ({% if not e.is_ratio %}change per {{ time_unit }}{{ sep }}{{ e | in_units }}; {{ e | its_ci }}; {% elif not steady %}by a factor of {{ e | in_units }} per {{ time_unit }}; {{ e | its_ci }}; {% endif %}{{ e.p | p }} for interaction).
    averaged: Because the model let the {{ difference }} depend on a covariate, these estimates are averages over its values.
  course:
    level: The estimated {{ mean }} {{ response }} {{ was(1 if L.gee else response) }} {{ e | in_units }} ({{ e | its_ci }}{{ and_see }}).
    ends: The estimated {{ mean }} {{ response }} {{ was(1 if L.gee else response) }} {{ first }} and {{ last }}{{ see }}.
    rate: The mean change was {{ e | in_units }} per {{ time_unit }} ({{ e | its_ci }}; {{ e.p | p }}).
    common: >-
      The mean change over time, assumed to be the same in {{ plural(n, "both", "all") }} groups, was {{ e | in_units }} per {{ time_unit }}
      ({{ e | its_ci }}; {{ e.p | p }}).
    observed: The observed {{ average }} at {% if near %}about {% endif %}{{ at(time) }} was {{ means | series }}.
    thin: Estimates after {{ at(time) }} are based on few {{ people }}.
    range: At the times reported{% if until %} up to {{ until }}{% endif %}, the estimated {{ mean }} {{ response }} ranged from {{ first }} to {{ last }}{{ see }}.
    curve: Over the whole period, the fitted curve ranged from about {{ low | num(places) }} to {{ high | num(places) }}{{ L.outcome | unit }}.
    coefficient: "{{ shown(e).value }} ({{ e | its_ci }}; {{ e.p | p }}) for {{ term }}"
    coefficients: The {{ plural(values | length, "coefficient was", "coefficients were") }} {{ values | series }}.
    parameters: The model’s parameter estimates are given in {{ where }}.
  mixture:
    failed: The pattern-mixture model gave no estimates, because {{ say("longitudinal.why_not", reason=reason) }}.
    difference: >-
      In the pattern-mixture model, the {{ contrast }} {% if L.log %}for {{ names[e.group] }} vs{% else %}between {{ names[e.group] }} and{% endif %} {{ names[0] }} at {{ at(e.time) }} was
      {{ e | in_units }} ({{ e | its_ci }}; {{ e.p | p }}{{ and_see }}).
    of_group: "{{ e | with_ci }} for {{ names[e.group] }}"
    differences: In the pattern-mixture model, the {{ contrast }} {{ "relative to" if L.log else "from" }} {{ names[0] }} at {{ at(time) }} was {{ values | series }}{{ see }}.
    mean: In the pattern-mixture model, the estimated {{ average }} at {{ at(time) }} was {{ e | in_units }} ({{ e | its_ci }}{{ and_see }}).
    table: The pattern-mixture estimates are given in {{ where }}.
    diverged: Unlike the main model, this model let the {{ difference }} change over time.
    beside: A model that also did so but had no dropout patterns gave {{ e | with_ci }}.
  comparison:
    table: The models are compared in {{ where }}.
    tested: "{{ model }} ({{ p | p }})"
    better: The main model fitted significantly worse than {{ models | series }}.
    worse: The main model fitted significantly better than {{ models | series }}.
    alike: The fit of the main model did not differ significantly from that of {{ models | either }}.
    aic:
      only: The Akaike information criterion was {{ own | num(2) }} for the main model and {{ aic | num(2) }} for {{ model }}.
      best: The Akaike information criterion was {{ own | num(2) }} for the main model and {{ aic | num(2) }} for the best of the others, {{ model }}.
    difference: In {{ model }}, the {{ contrast }} {% if L.log %}for {{ names[1] }} vs{% else %}between {{ names[1] }} and{% endif %} {{ names[0] }} at {{ at(time) }} was {{ e | with_ci }}.
    failed: '{{ model }} gave no estimates, because {{ say("longitudinal.why_not", reason=reason) }}.'
    boundary: In {{ plural(numbers, "model", "models") }} {{ numbers | map("n") | series }}, a variance or correlation was estimated at the limit of its range.
  why_not:
    by: "{{ reason }}"
    not_converged: the fit did not converge
    repeated_visit: some {{ people }} had 2 measurements at one visit
    too_many_visits: there were too many visits for its covariance
    other: the data could not determine all its parameters
  fit:
    boundary: In the main model, {{ limits_reached | series }}, so its covariance parameters should be interpreted with caution.
    limit:
      intercept: the variance of the random intercept was 0
      slope: the covariance of the random effects was singular (a variance of 0 or a perfect correlation)
      perfect: the random intercept and slope were estimated to be perfectly correlated
      slope_alone: the variance of the random slope was 0
      pairs: the variance between matched pairs was 0
      cluster: the variance between clusters was 0
      correlation: the residual correlation reached a limit
      nugget: the measurement error was 0
      residual: the residual variance was 0
    icc:
      people: The intraclass correlation within {{ people }} was {{ v.icc | num(2) }}.
      pairs: The intraclass correlation was {{ v.icc | num(2) }} within {{ people }} and {{ v.cluster_icc | num(2) }} between the members of a matched pair.
      clusters: >-
        The intraclass correlation was {{ v.icc | num(2) }} within {{ people }} and {{ v.cluster_icc | num(2) }} between {{ people }}
        with the same {{ L.nested | text }}.
    serial:
      none: A test for serial correlation was not significant ({{ p | p }}).
      positive: Successive measurements showed serial correlation ({{ p | p }}).
      negative: Successive measurements showed negative serial correlation ({{ p | p }}).
    plots: Diagnostic plots are shown in {{ where }}.
    correlations: The fitted serial correlation is shown in {{ where }}.
caveats:
  longitudinal:
    unadjusted:
      full: The model included no covariates, so the comparison may be confounded.
      brief: The comparison was not adjusted for confounding.
    imprecise:
      full: The main estimate was imprecise, and the lack of statistical significance does not rule out a meaningful difference.
      brief: The confidence interval for the main comparison was wide and did not exclude a meaningful difference.
    head_start:
      full: The difference at {{ at(time) }}{% if groups %} for {{ groups | series }}{% endif %} was largely present at {{ at(0) }} and so may not reflect an effect of {{ treatment }}.
      brief: The difference{% if groups %} for {{ groups | series }}{% endif %} was largely present at {{ at(0) }}, and the change from {{ at(0) }} to {{ at(time) }} did not differ significantly between the groups.
    unconfirmed:
      full: Part of the difference at {{ at(time) }} was present at {{ at(0) }}, and the groups did not differ significantly in their change since then.
      brief: Part of the difference was present at {{ at(0) }}, and the change from {{ at(0) }} to {{ at(time) }} did not differ significantly between the groups.
    not_in_model:
      full: The model did not adjust for {{ covariates | map("text") | either }}.
    no_measurement:
      whom: Of the {% if rest %}remaining {% endif %}{{ counted(of) }}, {{ n | n }} ({{ share | pct }}%)
      full: '{% include "caveats.longitudinal.no_measurement.whom" %} had no {% if L.completeness.unusable %}usable {% endif %}measurement of {{ response }} and may have differed from those analyzed.'
      brief: '{% include "caveats.longitudinal.no_measurement.whom" %} had no outcome measurement, which may have biased the results.'
    imbalanced:
      full: Among those with a measurement, the groups were imbalanced in {{ covariates | map("text") | series }}.
      brief: Among those with a measurement, the groups differed in {{ covariates | map("text") | series }}.
    timing:
      full: >-
        {% if share %}Only {{ share | pct }}% of the {{ people }} had a measurement at about {{ at(time) }}, and the{% else %}The{% endif %}
        estimates may be biased if the chance that a measurement was missing depended on its unobserved value, which we could not test.
    astray:
      full: >-
        The model’s estimate at {{ at(time) }}{% if groups %} for {{ groups | join(" and for ") }}{% endif %} was {{ more }} than the observed {{ average }}, which may reflect
        {% if adjusted %}covariate adjustment, {% endif %}selective loss to follow-up{% if adjusted %},{% endif %} or poor model fit.
      brief: Among those assessed at {{ at(time) }}, the observed {{ average }} was {{ means | series }}.
    thin:
      full: Fewer than {{ (100 * share) | n }}% of at least 1 group had a measurement at {{ at(time) }}, so the estimate there rests on few {{ people }}.
      brief: Few {{ people }} were measured at {{ at(time) }}.
    missed_visits:
      full: The estimates may be biased if the chance that a measurement was missing depended on its unobserved value, which we could not test.
    dropout:
      full: >-
        The last measurement was missing for {{ share | pct }}% of the {{ people }} analyzed, and the estimates may be biased if the chance that a measurement was missing depended on its unobserved value, which we could not test.
      brief: The outcome at {{ at(time) }} was missing for {{ share | pct }}% of the {{ people }} analyzed, which may have biased the estimates.
    mixture:
      full: The pattern-mixture model cannot exclude such bias, because it extrapolates the course of dropouts beyond their last measurement.
    mixture_differs:
      full: >-
        The comparison of {{ names[e.group] }} with {{ names[0] }} depended on the assumptions about dropout: the pattern-mixture model
        gave a {{ difference }} of {{ e | with_ci }}.
      brief: A sensitivity analysis for dropout gave a {{ difference }} of {{ e | with_ci }} {% if L.log %}for {{ names[e.group] }} vs{% else %}between {{ names[e.group] }} and{% endif %} {{ names[0] }}.
    unobserved:
      full: At some times a group had no measurements, so any estimate for it there rests on the model alone.
      brief: One group had no measurements at that time, so its estimate rests on the model alone.
    time_varying:
      full: If {{ treatment }} affected a time-varying covariate, adjusting for it may have biased the comparison of groups.
    binary:
      full: >-
        A linear model of a binary outcome can give means outside the possible range, and its confidence intervals are approximate,
        especially where nearly all {{ people }} had the same value.
    independent:
      full: The model treated each {{ person }}’s measurements as independent, so the confidence intervals and {{ P }} values may be wrong.
      brief: Repeated measurements were treated as independent, so the confidence intervals may be wrong.
    serial:
      full: >-
        The model did not allow for the serial correlation in the residuals{% if parallel %} or for each {{ person }}’s own rate of change{% endif %},
        so the confidence intervals may be too narrow.
      brief: The model did not allow for serial correlation, so the confidence intervals may be too narrow.
    no_intercept:
      full: >-
        The model had no random intercept, so the confidence intervals may be too narrow if {{ people }} differed in their underlying
        level at {{ at(time) }}.
      brief: The model had no random intercept, so the confidence intervals may be too narrow.
    few:
      full: With so few {{ people }}, confidence intervals from a robust variance tend to be too narrow.
      brief: With so few {{ people }}, the confidence intervals may be too narrow.
    variance:
      full: >-
        The model assumed a constant variance, but the observed SDs ranged from {{ low | num(places) }} to {{ high | num(places) }},
        so the confidence intervals may be too wide for some estimates and too narrow for others.
      brief: Unequal variances may have affected the confidence intervals.
    misfit:
      straight:
        full: >-
          The model assumed that {% if L.log %}the log-transformed outcome{% else %}{{ mean }} {{ response }}{% endif %} changed at a constant rate, but the observed means departed from its estimates
          at {% include "longitudinal.times" %}, so a straight line may describe the course poorly.
      curved:
        full: >-
          The observed means departed from the model’s estimates at {% include "longitudinal.times" %}, so the curve that we chose may describe the course poorly.
    straight:
      full: The model assumed that {% if L.log %}the log-transformed outcome{% else %}{{ mean }} {{ response }}{% endif %} changed at a constant rate.
    curved:
      full: The model assumed that {{ mean }} {{ response }} followed the type of curve that we chose for time.
    level:
      full: The model had no term for a change in {{ mean }} {{ response }} over time.
    covariance:
      full: The confidence intervals assume that the model correctly describes the correlation between a {{ person }}’s measurements.
    constant:
      full: The {{ difference }} between groups was assumed to be constant over time.
    not_constant:
      full: The {{ difference }} between groups was assumed to be constant over time, but a model that let it change fitted significantly better.
      brief: The {{ difference }} was assumed to be constant, but a model that let it change over time fitted better.
    better:
      full: "{{ model }} fitted the data better than the main model."
    better_differs:
      full: "{{ model }} fitted the data better than the main model and gave a {{ difference }} of {{ e | with_ci }} at {{ at(time) }}."
      brief: A better-fitting model gave a {{ difference }} of {{ e | with_ci }} {% if L.log %}for {{ names[1] }} vs{% else %}between {{ names[1] }} and{% endif %} {{ names[0] }} at {{ at(time) }}.
