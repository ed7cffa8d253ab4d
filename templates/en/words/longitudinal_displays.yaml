# The tables and figures of a longitudinal study, and its summary. The names are those of longitudinal.yaml.
short_forms:
  aic: {short: AIC, long: Akaike information criterion}
  bic: {short: BIC, long: Bayesian information criterion}
  df: {short: df, long: degrees of freedom}
longitudinal:
  axis:
    time: "{% if L.time.unit and L.time.unit.startswith(L.time.label.lower()) %}Time{% else %}{{ L.time.label | cap }}{% endif %}{% if L.time.unit %}, {{ L.time.unit }}{% endif %}"
    outcome: "{% if binary %}Probability{% else %}{% if L.gee %}Mean number of {{ response }}{% else %}{{ response | cap }}{% endif %}{% endif %}{% if unit %}, {{ unit }}{% endif %}"
    lag: Time between measurements{% if L.time.unit %}, {{ L.time.unit }}{% endif %}
    visits_apart: Visits apart, {{ no }}
    measurements_apart: Measurements apart, {{ no }}
    correlation: Correlation between residuals
    semivariance: Semivariance
    fitted: Fitted value
    residual: Residual, in SDs
    normal: Normal quantile
  key:
    observed: Observed
    observed_means: Observed means (open)
    model: Model {{ number | n }}
    fitted: Fitted model
    total: Total variance
    residual: Residuals
    projected: '{{ "Curves" if curved else "Slopes" }} projected away'
  header:
    count: Measurements, {{ no }}
    people: "{{ people | cap }} (measurements), {{ no }}"
    observed: >-
      {{ average | cap }} ({% if L.log %}geometric {% endif %}SD){% if unit %}, {{ unit }}{% endif %}
    means: Estimated {{ average }} {{ ci }}{% if unit %}, {{ unit }}{% endif %}
    difference: '{{ difference | cap }} {{ ci }}{% if unit and not (L.log or L.gee) %}, {% if percent_sign %}{{ say("tables.points") }}{% else %}{{ unit }}{% endif %}{% endif %}'
    versus: "{{ names[arm] | cap }} vs {{ names[0] }}"
    df: df
    model: Model
    parameters: Parameters, {{ no }}
    loglik: Log-likelihood
    aic: AIC
    bic: BIC
    test: Likelihood ratio test against model 1
    chi: χ² (df)
    p_plain: "{{ P }} value, χ²"
    p_mixture: "{{ P }} value, mixture"
    last_difference: "{{ difference | cap }} at {{ at(time) }} {{ ci }}"
  row:
    at_baseline: "{{ response | cap }}, mean (SD){% if unit %}, {{ unit }}{% endif %}"
    people: "{{ seen.people | n }} ({{ seen.n | n }})"
    fixed: "{% if L.gee %}Coefficients{% else %}Fixed effects{% endif %}"
    throughout: All times
    change: Change, {{ 0 | exact }} to {{ time | exact }}
    covariance: "{% if L.gee %}Other parameters{% else %}Covariance parameters{% endif %}"
    intercept: intercept
    product: '{{ parts | join(" × ") }}'
    groups: "{{ names[arm] }} vs {{ names[0] }}"
    at: "{{ term }} at {{ at(time) }}{% if extrapolated %} (extrapolated){% endif %}"
    in_reference: "{{ term }} among {{ names[0] }}"
    at_zero: "{{ term }}, with interacting terms at 0"
    visits: "{{ at(time) }} vs {{ at(reference) }}"
    level: "{{ name }} ({{ f.level }} vs {{ v.reference }})"
    linear: "{{ name }}{% if v.unit %} (per {{ v.unit | one_unit }}){% endif %}"
    square: "{{ name }} squared"
    spline: "{{ name }}, spline term {{ f.number | n }}"
    sine: sine of {{ name }} (period, {{ period }})
    cosine: cosine of {{ name }} (period, {{ period }})
    model: "{{ number | n }}. {{ name | cap }}{% if boundary %} (boundary fit){% endif %}"
  parameter:
    cluster: Variance of the intercept for {{ cluster }}
    intercept: Variance of the random intercept
    slope: Variance of the random slope
    square: Variance of the random quadratic term
    covariance: Covariance of intercept and slope
    intercept_square: Covariance of intercept and quadratic term
    slope_square: Covariance of slope and quadratic term
    residual: Residual variance{% if time is not none %} at {{ at(time) }}{% endif %}
    range: Range of the serial correlation{% if L.time.unit %}, {{ L.time.unit }}{% endif %}
    rho:
      by: "{{ correlation }}"
      ar1: Autoregressive correlation
      other: Correlation between any 2 residuals
    nugget: Measurement error, share of the residual variance
    icc: Intraclass correlation within {{ people }}
    cluster_icc: Correlation between {{ people }} of the same {{ cluster }}
    phi: Coefficient of the lag to the power {{ power | exact }}
    sd_ratio: Residual SD at {{ at(time) }}, relative to the first visit
    pair: Correlation between {{ at(times[0]) }} and {{ at(times[1]) }}
  flow:
    caption: Study flow diagram
    lost: "{{ n | n }} excluded with no {% if L.completeness.unusable %}usable {% endif %}measurement"
    dropouts: "{{ n | n }} not assessed at the last visit"
    analyzed: '{{ n | n }} analyzed, with {{ counted(total, "measurement") }}'
  baseline: {caption: "Baseline characteristics of the {{ people }} analyzed"}
  observed: {caption: "Observed {{ response }} over time"}
  means: {caption: "Estimated {{ mean }} {{ response }}{% if compared %} and {{ difference }}s between groups{% endif %}"}
  pattern-mixture: {caption: Sensitivity analysis for dropout}
  estimates: {caption: "Estimates from the model for {{ response }}"}
  models: {caption: Comparison of models}
  individuals: {caption: "Individual trajectories of {{ response }}"}
  courses: {caption: "Variation in {{ response }} between {{ people }}"}
  trajectories: {caption: "Estimated {{ mean }} {{ response }} over time"}
  variogram: {caption: Semivariogram of the residuals}
  correlations: {caption: Fitted serial correlation}
  residuals: {caption: Residuals of the model}
  notes:
    counts: Values are {{ no }} (%) unless otherwise indicated.
    missing: Summaries leave out missing values.
    not_in_model: The model did not include {{ covariates | map("text") | either }}.
    people: Means and SDs are of the measurements.
    pooled: Each row pools the measurements nearest to that time, so a {{ person }} can contribute more than one.
    nearest: Each measurement is counted toward the nearest time shown.
    weighted: Means and SDs are weighted.
    weighted_means: Observed means are weighted.
    mixture:
      by_group: Each mean is the average for completers and dropouts, weighted by their shares of the group.
      overall: Each mean is the average for completers and dropouts, weighted by their shares.
    adjusted: Means are adjusted {% if covariates %}for {{ covariates | series }}{% else %}to the average covariate values of all {{ people }} analyzed{% endif %}.
    minus: Differences are for {{ names[1] }} minus {{ names[0] }}.
    each_minus: Differences are for each group minus {{ names[0] }}.
    constant: The model has no interaction of group with time, so one {{ difference }} applies at all times.
    fitted: The model was fitted by {{ fit }}.
    robust: SEs are robust, and the covariance parameters are those of the working model.
    centered: Time is counted from {{ at(time) }}.
    knots:
      plain: The knots for {{ name }} are at {{ knots | map("sig", 3) | series }}.
      centered: The knots for {{ name }} are at {{ knots | map("sig", 3) | series }} on that scale.
    range: The serial correlation falls to {{ 0.37 | exact }} (1/e) at a lag equal to the range.
    icc: The intraclass correlation is that which remains once the serial correlation has died out.
    boundary: A variance or correlation was estimated at the limit of its range, so the covariance parameters should be read with caution.
    models: Model 1 is the main model. All were fitted to the same measurements by {{ fit }}.
    criteria: Lower AIC and BIC indicate a better fit; the BIC counts measurements.
    tests: >-
      A test is given where one model is a special case of the other. The mixture {{ P }} value, from an equal mixture of χ²
      distributions on df and df − 1, applies where the smaller model lies on a boundary of the larger.
    approximate: >-
      The {{ plural(numbers, "test of model", "tests of models") }} {{ numbers | map("n") | series }} {{ plural(numbers, "is", "are") }} approximate.
    everyone: Thin lines show all {{ counted(n) }} analyzed, and the heavy line shows the estimated mean.
    sample: Thin lines show a random sample of {{ drawn | n }} of the {{ counted(n) }} analyzed, and the heavy line shows the estimated mean.
    ranked:
      by_group: >-
        Within each group, we ranked the {{ people }} by how far their measurements lay, on average, above or below the mean at each
        time, and divided them into sets of similar size.
      overall: >-
        We ranked the {{ people }} by how far their measurements lay, on average, above or below the mean at each time, and divided
        them into sets of similar size.
    sets: >-
      Each thin line shows the observed mean of one set at the times when at least {{ counted(fewest) }} were measured; none shows a
      single {{ person }}. The heavy line shows the estimated mean.
    lines: Lines and filled points show the means estimated by the model, and bars their 95% CIs. Open points show the observed means.
    offset: The groups are offset slightly for clarity.
    variogram: >-
      Points are estimated from least-squares residuals without assuming a form for the correlation, and
      {{ plural(n, "the line shows what the model implies", "lines show what each model implies") }} for the same estimate.
      A rise with the time between measurements suggests serial correlation or a random slope.
    projected: Once each {{ person }}’s intercept and slope are projected away, only serial correlation remains.
    projected_curve: Once each {{ person }}’s own quadratic curve is projected away, only serial correlation remains.
    correlations: >-
      The fitted correlation between 2 residuals of the same {{ person }} is shown over the separations that occurred in the data.
      It leaves out any correlation that is due to random effects.
    nugget: Measurement error lowers the correlation by the same proportion at every separation.
    drawn: The figure shows {{ models | series }}.
    residuals: >-
      Residuals are what remains after the fixed effects and any predicted random effects. Left, their median, quartiles, and 5th
      and 95th percentiles in equal groups of the fitted values. Right, their percentiles, from the 1st to the 99th, against those of
      a normal distribution.
  summary:
    read: '{{ counted(read) }} read, {{ n | n }} analyzed, with {{ counted(total, "measurement") }}'
    group: "{{ names[arm] }} (value {{ group.value }}): {{ group.before | n }}, of whom {{ n | n }} analyzed"
    difference: '{{ say("longitudinal.header.versus", arm=e.group) }} at {{ at(e.time) }}{% if e.is_ratio %} ({{ difference }}){% endif %}'
    logged: "{{ term }} (log scale)"
    models: Models
    measurements: Measurements
    model: "{{ name }}{% if aic is not none %}: AIC {{ aic | num(2) }}{% endif %}"
