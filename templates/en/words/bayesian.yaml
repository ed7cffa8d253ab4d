# Bayesian analyses.
abbreviations:
  cri: {short: CrI, long: credible interval}
bayesian:
  conventional: Conventional
  conventional_estimand: '{{ say("robustness.estimand", estimand=d.estimand, subset=r.g_methods and r.g_methods.subset) }}'
  reference: 1 [Reference]
  unconverged: Did not converge
  trace_axis: Draw
  design:
    nearest: nearest-neighbor matching
    optimal: optimal matching
    full: full matching
    weighting: weighting
    stratification: stratification
  row: >-
    {% if a.design %}{{ "Two-step" if a.method == "two_step" else "Approximate" }},
    {% if a.design.method == "nearest" %}nearest neighbor{% else %}{{ say("bayesian.design." ~ a.design.method) }}{% endif %}
    {% elif a.method == "cut" %}Feedback cut, {{ a.form }}
    {% elif a.method == "confounded" %}Unmeasured confounder
    {% else %}Joint model, {{ a.form }}{% endif %}
  # An analysis in the middle of a sentence.
  name: >-
    {% set form = {"spline": "a spline of the score", "strata": "strata of the score", "linear": "a linear term in the score"}.get(a.form) %}
    {% if a.method == "two_step" %}the two-step Bayesian analysis with {{ say("bayesian.design." ~ a.design.method) }}
    {% elif a.method == "approximate" %}the approximate two-step analysis with {{ say("bayesian.design." ~ a.design.method) }}
    {% elif a.method == "cut" %}the Bayesian regression on {{ form }} without feedback
    {% elif a.method == "confounded" %}the Bayesian analysis with an unmeasured confounder
    {% else %}the joint Bayesian model with {{ form }}{% endif %}
  measure: >-
    {% if is_conditional(q) %}conditional{% elif marginal and q.is_ratio or q.method == "standardized" %}marginal{% endif %}
    {% if q.measure == "hazard_ratio" and o.has_competing %}cause-specific{% endif %}
    {{ say("measure." ~ q.measure) }}
    {% if q.time is not none %}at {{ duration(q.time, o.unit) }}{% endif %}
  measure_heading: >-
    {{ say("bayesian.measure", q=q, o=o, marginal=marginal) | cap }}
    {%- if q.measure == "risk_difference" %}, percentage points{% elif o.unit and not q.is_ratio %}, {{ o.unit }}{% endif %}
  block: "{{ o.label | cap }}: {{ measure | text }}"
  header:
    analysis: Analysis
    estimand: Estimand
    estimate: Estimate (95% interval)
    width: Width
    relative_width: Relative width
    probability: Posterior probability of an increase, %
    iterations: Iterations
    effect: Effect
    score: Score coefficients (worst)
    rhat: R-hat
    bulk: Bulk ESS
    tail: Tail ESS
    smd: Absolute SMD
    median: Median
    range: Central 95% of draws
    imbalanced: Draws imbalanced, %
    priors: Priors
    prior_range: Prior median of the effect (95% range)
    credible: Estimate (95% CrI)
  priors_row:
    own: As in the main text
    default: Weakly informative
    skeptical: Skeptical
    vague: Vague
  intervals: >-
    Estimates compare {{ treated }} with {{ controls }}. Conventional intervals are confidence intervals
    {%- set kinds = B.analyses | map(attribute="method") | unique | list %}
    {%- if kinds == ["approximate"] %}; the others are approximate, and are not credible intervals.
    {% elif "approximate" in kinds %}; those marked approximate are not credible intervals; the rest are credible intervals around posterior medians.
    {% else %}; Bayesian ones are credible intervals around posterior medians.{% endif %}
  scales: >-
    {% set leads = bayesian_outcomes | map(attribute="blocks") | sum(start=[]) | map(attribute="lead") | list %}
    {% if leads | length > bayesian_outcomes | selectattr("blocks") | list | length %}
      Estimates of different measures are shown apart and should not be compared.
      {% for q in leads if is_conditional(q) %}{% if loop.first %}A conditional ratio, which compares {{ people }} with the same score{{ " or in the same set" if m or d.strata else "" }},
      differs from a marginal one even without confounding.{% endif %}{% endfor %}
    {% endif %}
  probability_note: >-
    {% set measures = [] %}
    {% for one in described %}{{ collect(measures, say("bayesian.increase." ~ one.traits.summary)) }}{% endfor %}
    An increase is a higher {{ measures | unique | either }} among {{ treated }} than among {{ controls }}.
  increase: {mean: mean, risk: risk, rate: rate, curve: hazard}
  estimates:
    caption: Bayesian and Conventional Estimates
    note: |
      {% include "notes.abbreviations" %}

      {% include "bayesian.intervals" %}
      {% include "bayesian.scales" %}
      {% for short, whom in (("ATE", "among all " ~ people), ("ATT", "among " ~ treated), ("ATO", "in the overlap population")) if table.mentions(short) %}
      {{- "The estimand is the average treatment effect" if loop.first else "or" }} {{ whom }} ({{ short }}){{ "." if loop.last else "" }}
      {% endfor %}
      Width is the distance between the limits (for a ratio, between their logarithms), and relative width divides it by that of the conventional interval.
      {% set described = bayesian_outcomes | map(attribute="outcome") | selectattr("name", "in", B.effect_priors) | list %}
      {% if described %}{% include "bayesian.probability_note" %}{% endif %}
  forest:
    caption: Bayesian and Conventional Estimates
    note: >-
      Lines are 95% intervals, open squares are conventional estimates, and the dashed line marks no difference.
      {% include "bayesian.intervals" %}
      {% include "bayesian.scales" %}
      {{ ref("bayesian") }} gives each estimand{{ " and the estimates not shown here" if partial else "" }}.
  convergence:
    caption: Convergence of the Bayesian Analyses
    note: |
      {% include "notes.abbreviations" %}

      Iterations are those of each of the {{ B.chains | n }} chains after the warm-up; {{ B.draws | n }} of them were kept.
      Convergence required an R-hat below {{ B.max_rhat | exact }} and both ESSs above {{ B.min_ess | n }}.
      {% if r.imputation %}For the score{{ " and for joint models" if table.mentions("Joint") else "" }}, values are the worst over the imputed data sets.{% endif %}
      {% if table.mentions("Approximate") %}An approximate analysis draws the score alone.{% endif %}
  traces:
    caption: Trace Plots of the Bayesian Analyses
    note: >-
      Each color is a chain, thinned to {{ points | n }} evenly spaced draws of the effect: a mean difference, or the logarithm of a ratio.
      {% if B.analyses | selectattr("method", "eq", "approximate") | list %}For an approximate analysis, it is the conventional estimate under each draw of the score.{% endif %}
      Chains that have converged overlap and show no drift.
      {% if shown < of %}Of {{ of | n }} runs, {{ shown | n }} are shown, starting with any that did not converge.{% endif %}
  balance:
    caption: Covariate Balance After {{ say("bayesian.design." ~ design.method) | title_case }} Over Draws of the Bayesian Propensity Score
    note: |
      {% include "notes.abbreviations" %}

      Balance was measured under {{ design.checked | n }} evenly spaced posterior draws of the score{{ ", spread over the imputed data sets" if r.imputation else "" }}.
      An absolute SMD of {{ r.balance_rule.threshold | exact }} or more was regarded as imbalance.
      Draws scatter around the best-fitting score, so they can be expected to balance the groups less well than it does.
  priors:
    caption: Sensitivity of the Bayesian Estimate for {{ o | text | title_case }} to the Priors
    note: |
      Abbreviation: CrI, credible interval.

      Estimates are the {{ say("bayesian.measure_heading", q=line.effect, o=o, marginal=false) | text }}, from {{ say("bayesian.name", a=line.analysis) }}.
      {% if o.traits.summary == "risk" and not line.analysis.design %}The prior is that of the conditional odds ratio.{% endif %}
      {% if B.prior_checks | selectattr("priors", "eq", "skeptical") | list %}The skeptical prior changes that of the effect alone.{% endif %}
      {% if B.prior_checks | selectattr("priors", "eq", "default") | list %}The weakly informative priors replace every informative one.{% endif %}
      {% if B.prior_checks | selectattr("priors", "eq", "vague") | list %}
      The vague priors have 4 times the weakly informative SDs, for the effect and for every coefficient of the score.
      {% endif %}
      {% set described = [o] %}{% include "bayesian.probability_note" %}
