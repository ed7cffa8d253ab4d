# Each estimator's name in a sentence, its name in a table, and its sentence of the Methods, which follows "we".
# `x` names the `outcomes` that share the sentence, and `o` is the first of them.
estimators:
  paired_t:
    name: the paired t test
    short: paired t
    sentence: compared {{ x }} with the paired *t* test.
  wilcoxon:
    name: the signed rank test
    short: signed rank
    sentence: >-
      compared {{ x }} with the Wilcoxon signed rank test and gave the Hodges-Lehmann estimate of the shift;
      pairs with no difference were left out of {{ "the test but not of the estimate" if o.shift_keeps_ties else "both" }}.{{ cite("hodges1963location") }}
  agresti_min:
    name: the McNemar test
    short: McNemar
    sentence: >-
      {% if is_exact(o, method) %}compared {{ x }} with the exact McNemar test,{{ cite("mcnemar1947note") }}
      because fewer than 25 pairs were discordant, {% include "intervals.melded" %}
      {% else %}compared {{ x }} with the McNemar test,{{ cite("mcnemar1947note") }} {% include "intervals.agresti_min" %}{% endif %}
  exact_mcnemar:
    name: the exact McNemar test
    short: exact McNemar
    sentence: >-
      compared {{ x }} with the exact McNemar test,{{ cite("mcnemar1947note") }}
      {% include "intervals.melded" if is_exact(o, method) else "intervals.agresti_min" %}
  weighted:
    name: the cluster-robust variance
    short: robust variance
    sentence: compared {{ x }} by the {% include "outcome_types." ~ o.type ~ ".contrast" %}, with {{ phrase.variance() }}.
  overlap_weights:
    name: overlap weights
    short: overlap weights
    sentence: >-
      compared {{ x }} by the difference in risks with overlap weights,{{ cite("li2018balancing") }} because one group had no events;
      it describes {{ people }} who could plausibly have been in either group.
  cox:
    name: the marginal Cox model
    short: Cox
    sentence: >-
      estimated the marginal {{ "cause-specific " if o.has_competing else "" }}hazard ratio for {{ x }}
      with a {{ weighted }}Cox model{{ cite("cox1972regression") }} (Efron method for ties)
      and {{ phrase.variance() }}.{{ cite("lin1989robust", "austin2014survival") }}
      {% set tests = outcomes | sum(attribute="tests", start=[]) | selectattr("name", "eq", "proportional_hazards") | list %}
      {% if not tests or tests | rejectattr("p", "none") | list %}We tested proportional hazards by the slope of the Schoenfeld residuals on
      Kaplan-Meier-transformed time,{{ cite("grambsch1994tests") }} with the same variance.{% endif %}
  stratified_cox:
    name: the stratified Cox model
    short: stratified Cox
    sentence: >-
      estimated the conditional {{ "cause-specific " if o.has_competing else "" }}hazard ratio for {{ x }}
      with a Cox model stratified on {{ sets }}.{{ cite("austin2013hazard") }}
  stratified_logrank:
    name: the stratified log-rank test
    short: stratified log-rank
    sentence: compared {{ x }} with the log-rank test stratified on {{ sets }}.{{ cite("austin2014survival") }}
  rmst:
    name: the restricted mean time
    short: restricted mean
    sentence: >-
      {% set parts = [] %}
      {% for o in outcomes %}{% set part %}{{ o | text }} up to {{ duration(o.horizon, o.unit) }}{% endset %}{{ collect(parts, part) }}{% endfor %}
      compared the restricted mean time free of {{ parts | series }},{{ cite("royston2013rmst") }} with {{ phrase.variance() }}.
  linear_mixed:
    name: the linear mixed model
    short: mixed model
    sentence: >-
      compared {{ x }} with {{ "an unweighted" if d.weighted else "a" }} linear mixed model with a random intercept for {{ sets }}
      (restricted maximum likelihood, Satterthwaite degrees of freedom).{{ cite("laird1982random") }}
  gee:
    name: generalized estimating equations
    short: estimating equations
    sentence: >-
      estimated the {{ {"mean": "mean difference in", "risk": "marginal odds ratio for"}[o.traits.summary] }} {{ x }}
      by {{ "unweighted " if d.weighted else "" }}generalized estimating equations with an exchangeable correlation within {{ sets }}
      and a robust variance.{{ cite("liang1986gee") }}
  conditional_logistic:
    name: conditional logistic regression
    short: conditional logistic
    sentence: estimated the conditional odds ratio for {{ x }} by conditional logistic regression on {{ sets }}.
  logistic_mixed:
    name: the logistic mixed model
    short: mixed model
    sentence: >-
      estimated the conditional odds ratio for {{ x }} with a logistic mixed model with a random intercept for {{ sets }}
      (maximum likelihood, adaptive quadrature).
  abadie_imbens:
    name: Abadie-Imbens standard errors
    short: Abadie-Imbens
    sentence: >-
      compared {{ x }} within the matched sets, with the standard errors of Abadie and Imbens,
      which allow for the reuse of {{ controls }} and treat the score as known.{{ cite("abadie2006matching") }}
  nnt:
    name: the number needed to treat
    short: number needed to treat
    sentence: gave the number needed to treat for {{ x }} as the inverse of the risk difference.{{ cite("altman1998nnt") }}
  score_regression:
    name: regression on the score
    short: regression on the score
    sentence: >-
      fitted a {{ say("regression." ~ o.traits.summary) }} regression model for {{ x }}{{ " (cause-specific hazard)" if o.has_competing else "" }},
      adjusted for the propensity score, with {{ phrase.variance() }}.
  # The g-methods have whole sentences. Their Methods describe standardization in any case.
  g_formula: {name: standardization, short: standardization, sentence: ""}
  aipw:
    name: augmented inverse probability weighting
    short: augmented weighting
    sentence: We used augmented inverse probability weighting{{ users(method) }}, which {{ augmentation }}.{{ cite("robins1994estimation") }}
  bang_robins:
    name: the Bang-Robins estimator
    short: Bang-Robins
    sentence: >-
      We {{ "also" if r.outcomes | selectattr("methods.1", "defined") | list else "" }} used the estimator of Bang and Robins{{ users(method) }}:
      the weight, with a positive sign for {{ treated }} and a negative sign for {{ controls }}, entered the outcome model as a covariate
      and was recomputed under each exposure before the predictions were averaged.{{ cite("bang2005doubly") }}
      {% if g.weight_bound %}For prediction, it was capped at {{ g.weight_bound | n }} times the largest weight in the fitted data.{% endif %}
      {% for o in r.outcomes if not g.by_arm and o.traits.summary == "risk" and method in o.methods %}
      {% if loop.first %}For binary outcomes, it had its own coefficient in each group.{% endif %}{% endfor %}
  ip_weighting: {name: inverse probability weighting}
  ip_weighting_complete: {name: inverse probability weighting without weights for censoring}
intervals:
  melded: with melded confidence intervals that agree with it.{{ cite("fay2021paired") }}
  agresti_min: with confidence intervals for the relative risk and the risk difference by the method of Agresti and Min.{{ cite("agresti2004paired") }}
regression: {mean: linear, risk: logistic, rate: Poisson, curve: Cox}
