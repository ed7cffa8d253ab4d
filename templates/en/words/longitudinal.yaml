# Repeated measurements. `L` is the record's `longitudinal`.
gaps:
  longitudinal_time_unit: Give the unit of time.
  longitudinal_conclusion: Say what the estimated course means.
  longitudinal_randomization: Describe how the allocation was generated and concealed, and who was blinded.
abbreviations:
  aic: {short: AIC, long: Akaike information criterion}
longitudinal:
  role: {treatment: group, time: time}
  unitless_time: time {{ time | exact }}
  interaction: the interaction of {{ parts[0] }} with {{ parts[1] }}
  term: >-
    {% if f.shape == "square" %}the square of {{ name }}
    {% elif f.shape == "spline" %}a restricted cubic spline of {{ name }}{% if f.knots %} with {{ f.knots | length | n }} knots{% endif %}
    {% elif f.period %}the sine and cosine of {{ name }} with a period of {{ say("longitudinal.period", f=f) }}
    {% else %}{{ name }}{% endif %}
  period: >-
    {% set unit = L.predictors[f.variable].unit %}{{ duration(f.period, unit) if unit else f.period | exact }}
  cluster: '{{ "matched pair" if designed else L.nested | text }}'
  correlation: >-
    {% if s.correlation == "none" %}independent residuals
    {% elif s.correlation == "compound_symmetry" %}compound symmetry
    {% elif s.correlation == "ar1" %}first-order autoregressive correlation
    {% elif s.correlation == "general" %}unstructured correlation with a common variance
    {% elif s.correlation == "unstructured" %}unstructured covariance
    {% elif s.correlation == "exponential" %}exponential correlation
    {% elif s.correlation == "gaussian" %}Gaussian correlation
    {% else %}fractional-polynomial correlation with {{ plural(s.powers | length, "power", "powers") }} {{ s.powers | map("exact") | series }}{% endif %}
    {{ "plus measurement error" if s.nugget else "" }}
  model: >-
    {% set parts = [] %}
    {% if s.random != "none" %}{{ collect(parts, "random intercept" ~ (" and slope" if s.random == "slope" else "")) }}{% endif %}
    {% if s.nested and not designed %}{{ collect(parts, "random intercept for " ~ say("longitudinal.cluster")) }}{% endif %}
    {{ collect(parts, say("longitudinal.correlation", s=s)) }}
    {% if model.added %}{{ collect(parts, "adding " ~ terms(model.added) | series) }}{% endif %}
    {% if model.removed %}{{ collect(parts, "omitting " ~ terms(model.removed) | series) }}{% endif %}
    {{ parts | join(", ") }}
  axis:
    time: '{{ L.time.label | cap }}{{ ", " ~ L.time.unit if L.time.unit else "" }}'
    outcome: '{{ L.outcome.label | cap }}{{ ", " ~ L.outcome.unit if L.outcome.unit else "" }}'
    lag: 'Time between measurements{{ ", " ~ L.time.unit if L.time.unit else "" }}'
    semivariance: Semivariance
    fitted: Fitted value
    residual: Residual, in SDs
    normal: Normal quantile
  key:
    observed: Observed
    model: '{{ "Model " ~ (number | n) if L.models | length > 1 else "Fitted model" }}'
    total: Total variance
    residual: Residuals
    projected: Slopes projected away
  header:
    count: No.
    observed: Mean (SD)
    means: Estimated mean (95% CI)
    difference: Difference (95% CI)
    versus: "{{ names[arm] | cap }} vs {{ names[0] }}"
    df: df
    model: Model
    parameters: Parameters, No.
    loglik: Log-likelihood
    aic: AIC
    bic: BIC
    test: Likelihood ratio test against model 1
    chi: χ² (df)
    p_plain: P value, χ²
    p_mixture: P value, mixture
    last_difference: Difference at {{ at(L.visits[-1].time) }} (95% CI)
  row:
    fixed: Fixed effects
    covariance: Covariance parameters
    groups: "{{ names[arm] }} vs {{ names[0] }}"
    visits: "{{ at(times[0]) }} vs {{ at(times[1]) }}"
    factor: >-
      {% if f.level is not none %}{{ name }} ({{ f.level }} vs {{ v.reference }})
      {% elif f.shape == "square" %}{{ name }} squared
      {% elif f.shape == "spline" %}{{ name }}, spline term {{ f.number | n }}
      {% elif f.period %}{{ f.shape }} of {{ name }} (period, {{ say("longitudinal.period", f=f) }})
      {% else %}{{ name }}{% if v.unit %} (per {{ v.unit | singular if v.unit.isalpha() and v.unit | length > 3 else "1 " ~ v.unit }}){% endif %}{% endif %}
    model: '{{ number | n }}. {{ model | model_name | cap }}{{ " (boundary fit)" if model.boundary else "" }}'
  parameter:
    cluster: Variance of the intercept for {{ say("longitudinal.cluster") }}
    intercept: Variance of the random intercept
    slope: Variance of the random slope
    covariance: Covariance of intercept and slope
    residual: Residual variance{{ " at " ~ at(L.visits[0].time) if structure.correlation == "unstructured" else "" }}
    range: 'Range of the serial correlation{{ ", " ~ L.time.unit if L.time.unit else "" }}'
    rho: '{{ "Autoregressive correlation" if structure.correlation == "ar1" else "Correlation between any 2 residuals" }}'
    nugget: Measurement error, share of the residual variance
    icc: Intraclass correlation within {{ people }}
    cluster_icc: Correlation between {{ people }} {{ "in" if designed else "with" }} the same {{ say("longitudinal.cluster") }}
    phi: Coefficient of the lag to the power {{ power | exact }}
    sd_ratio: Residual SD at {{ at(time) }}, relative to the first visit
    pair: Correlation between {{ at(times[0]) }} and {{ at(times[1]) }}
  flow:
    caption: Flow of {{ people | title_case }} Through the Study
    lost: "{{ n | n }} with no usable measurement"
    note: '{% include "masking.note" %}'
    analysed: "{{ L.completeness.analysed[arm] | n }} analyzed, with {{ counted(L.visits | map(attribute='arms') | map(attribute=arm) | sum(attribute='n'), 'measurement') }}"
  notes:
    abbreviations: >-
      {% set parts = [] %}{% for short, long in (("AIC", "Akaike information criterion"), ("BIC", "Bayesian information criterion"),
      ("df", "degrees of freedom"), ("IQR", "interquartile range"), ("NA", "not applicable"), ("NE", "not estimable"))
      if table.mentions(short) %}{{ collect(parts, short ~ ", " ~ long) }}{% endfor %}
      {% if parts %}{{ plural(parts | length, "Abbreviation", "Abbreviations") }}: {{ parts | join("; ") }}.{% endif %}
      {% include "masking.note" %}
    means: >-
      {% if L.outcome.unit %}The unit is {{ L.outcome.unit }}.{% endif %}
      {% if adjusters %}Means are adjusted to the average covariate values of all {{ people }} analyzed.{% endif %}
      {% if arms | length > 1 %}Differences are for {{ names[1] if arms | length == 2 else "each group" }} minus {{ names[0] }}.{% endif %}
  baseline:
    caption: Baseline Characteristics of the {{ people | title_case }} Analyzed
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      {% include "notes.counts" %}
      {% if table.mentions("Missing") %}Summaries leave out missing values.{% endif %}
      {% set others = r.variables | rejectattr("modeled") | map("text") | list %}
      {% if others %}Not in the model: {{ others | series }}.{% endif %}
  observed:
    caption: Observed {{ L.outcome.label | title_case }} {{ "Over Time" if L.schedule == "none" else "at Each Visit" }}
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      No. is the number of measurements analyzed.
      {% if L.outcome.unit %}The unit is {{ L.outcome.unit }}.{% endif %}
      {% if L.schedule != "exact" %}Each measurement is counted toward the nearest time shown.{% endif %}
      {% if designed and d.weighted %}Means and SDs are weighted.{% endif %}
  means:
    caption: Estimated Mean {{ L.outcome.label | title_case }}{{ " and Differences Between Groups" if arms | length > 1 else "" }}
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      {% include "longitudinal.notes.means" %}
      {% if arms | length > 1 and not diverging %}The model has no interaction of group with time, so it gives the same difference at every time.{% endif %}
  pattern-mixture:
    caption: Pattern-Mixture Sensitivity Analysis
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      Each mean is the average for completers and dropouts, weighted by their shares{{ " of the group" if arms | length > 1 else "" }}.
      {% include "longitudinal.notes.means" %}
  estimates:
    caption: Estimates From the Model for {{ L.outcome.label | title_case }}
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      The model was fitted by {{ "restricted " if L.reml else "" }}maximum likelihood.
      {% if L.robust %}SEs are robust, and the covariance parameters are those of the working model.{% endif %}
      {% if L.center %}Time is counted from {{ at(L.center) }}.{% endif %}
      {% for f in L.fixed[1:] | map(attribute="factors") | map("last") if f.number == 1 and not r.min_cell %}
        {% if loop.changed(f.variable) %}
          The knots for {{ L.predictors[f.variable] | text }} are at {{ f.knots | map("sig", 3) | series }}{{ " on that scale" if L.center and f.variable == L.time.name else "" }}.
        {% endif %}
      {% endfor %}
      {% if L.variances.range is not none %}The serial correlation falls to 0.37 (1/e) at a lag equal to the range.{% endif %}
      {% if L.variances.icc is not none and structure.correlation not in ("none", "compound_symmetry") %}
        The intraclass correlation is that which remains once the serial correlation has died out.
      {% endif %}
      {% if L.boundary %}The fit ended on a boundary, so the covariance parameters should be read with caution.{% endif %}
  models:
    caption: Comparison of Models
    note: |
      {% include "longitudinal.notes.abbreviations" %}

      Model 1 gave the results in this report.
      All were fitted to the same measurements by {{ "restricted " if L.compared_by_reml else "" }}maximum likelihood.
      {% if not L.robust %}Lower AIC and BIC indicate a better fit; the BIC counts measurements.{% endif %}
      {% set tests = L.models | map(attribute="test") | select | list %}
      {% if tests %}
        A test is given where one model is a special case of the other.
        The mixture *P* value, from an equal mixture of χ² distributions on df and df − 1, applies where the smaller model lies on a boundary of the larger.
      {% endif %}
      {% set rough = [] %}{% for model in L.models %}{% if model.test and model.test.approximate %}{{ collect(rough, loop.index | n) }}{% endif %}{% endfor %}
      {% if rough %}The {{ plural(rough | length, "test of model", "tests of models") }} {{ rough | series }} {{ plural(rough | length, "is", "are") }} approximate.{% endif %}
      {% if arms | length > 1 %}The difference is for {{ names[1] }} minus {{ names[0] }}.{% endif %}
  individuals:
    caption: Individual Trajectories of {{ L.outcome.label | title_case }}
    note: >-
      {% set drawn = L.trajectories | map("length") | sum %}
      Thin lines show {% if drawn < L.completeness.analysed | sum %}a random sample of {{ drawn | n }} of the {% else %}all {% endif %}
      {{ counted(L.completeness.analysed | sum) }} analyzed, and the heavy line shows the estimated mean.
  courses:
    caption: Variation in {{ L.outcome.label | title_case }} Between {{ people | title_case }}
    note: >-
      {{ "Within each group, we" if r.groups else "We" }} ranked the {{ people }} by how far their measurements lay, on average, above or below the mean
      at each time, and divided them into sets of similar size.
      Each thin line shows the {{ "weighted " if designed and d.weighted else "" }}mean of one set’s measurements {{ "at" if L.schedule == "exact" else "nearest to" }} each time,
      where at least {{ counted(fewest) }} were measured; none shows a single {{ person }}. The heavy line shows the estimated mean.
  trajectories:
    caption: Estimated Mean {{ L.outcome.label | title_case }} Over Time
    note: >-
      Lines and filled points show the means estimated by the model, and bars their 95% CIs.
      Open points show the {{ "weighted " if designed and d.weighted else "" }}means of the measurements
      {{ "at" if L.schedule == "exact" else "nearest to" }} each time.
      {% if arms | length > 1 %}The groups are offset slightly for clarity.{% endif %}
  variogram:
    caption: Semivariogram of the Residuals
    note: >-
      Points are estimated from least-squares residuals without assuming a form for the correlation,
      and {{ plural(L.variograms[0].models | length, "the line shows what the model implies", "lines show what each model implies") }} for the same estimate.
      A rise with the time between measurements suggests serial correlation or a random slope.
      {% if L.variograms[-1].kind == "projected" %}Once each {{ person }}’s intercept and slope are projected away, only serial correlation remains.{% endif %}
  residuals:
    caption: Residuals of the Model
    note: >-
      Residuals are what remains after the fixed effects and any predicted random effects.
      Left, their median, quartiles, and 5th and 95th percentiles in equal groups of the fitted values.
      Right, their percentiles, from the 1st to the 99th, against those of a normal distribution.
  checklist:
    caption: Reporting Checklist
    note: >-
      {% if designed %}Items 1 to 4 are those of Austin’s appraisals of propensity score studies (Stat Med. 2008;27:2037-2049).{% endif %}
      Items M1 to M7 describe the mixed model. All were found by reading the finished main text.
  summary:
    read: >-
      {{ counted(r.n.read) }} read, {{ L.completeness.analysed | sum | n }} analyzed, with {{ counted(L.completeness.observations, "measurement") }}
    group: "{{ names[arm] }} (value {{ r.groups[arm].value }}): {{ r.groups[arm].before | n }}, of whom {{ L.completeness.analysed[arm] | n }} analyzed"
    difference: '{{ say("longitudinal.header.versus", arm=e.group) }} at {{ at(e.time) }}'
    models: Models
    measurements: Measurements
    model: '{{ say("longitudinal.row.model", number=number, model=model) }}{% if model.aic is not none %}: AIC {{ model.aic | num(2) }}{% endif %}'
