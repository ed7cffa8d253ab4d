# Each estimator's name in a sentence, its name in a table, and its sentence of the Methods.
# `we` is the sentence's subject, `x` names the outcomes that share it, and `o` is the first of them.
estimators:
  paired_t:
    name: the paired t test
    short: paired t
    sentence: "{{ we }} compared the groups with respect to {{ x }} using the paired *t* test."
  wilcoxon:
    name: the signed rank test
    short: signed rank
    sentence: >-
      {{ we }} compared the groups with respect to {{ x }} using the Wilcoxon signed rank test and gave the Hodges-Lehmann estimate of the difference.{{ cite("hodges1963location") }}
  agresti_min:
    name: the McNemar test
    short: McNemar
    sentence:
      by: "{{ exact }}"
      "true": >-
        {{ we }} compared the groups with respect to {{ x }} using the exact McNemar test{{ cite("mcnemar1947note") }}
        and estimated the relative risk and the risk difference with corresponding confidence intervals.
      "false": >-
        {{ we }} compared the groups with respect to {{ x }} using the McNemar test{{ cite("mcnemar1947note") }}
        and calculated confidence intervals for the relative risk and the risk difference by the method of Agresti and Min.{{ cite("agresti2004paired") }}
  exact_mcnemar:
    name: the exact McNemar test
    short: exact McNemar
    sentence:
      by: "{{ exact }}"
      "true": >-
        {{ we }} used the exact McNemar test for {{ x }}.{{ cite("mcnemar1947note") }}
      "false": >-
        {{ we }} used the exact McNemar test for {{ x }},{{ cite("mcnemar1947note") }}
        with confidence intervals for the relative risk and the risk difference by the method of Agresti and Min.{{ cite("agresti2004paired") }}
  weighted:
    name: the cluster-robust variance
    short: robust variance
    sentence: >-
      {% if purpose %}We{% else %}{{ we }}{% endif %} estimated {% if contrasts[1:] %}{{ contrasts[:-1] | join("; ") }}{% if contrasts[2:] %};{% else %},{% endif %} and {% endif %}{{ contrasts[-1] }}
      {%- if contrasts[1:] %}. For these estimates, we used{% else %}, using{% endif %} {{ variance }}{% if purpose %} to account for the {{ purpose }}{% endif %}.
  overlap_weights:
    name: overlap weights
    short: overlap weights
    sentence: >-
      {{ we }} compared {{ x }} by the difference in risks with overlap weights,{{ cite("li2018balancing") }} because one group had no events;
      it describes {{ people }} who could plausibly have been in either group.
  cox:
    name: the marginal Cox model
    short: Cox
    sentence: >-
      {{ we }} estimated the marginal {% if competing %}cause-specific {% endif %}hazard {{ plural(n, "ratio", "ratios") }} {{ hazards | series }}
      with {{ plural(n, "a", "") }} {% if weighted %}weighted {% endif %}Cox {{ plural(n, "model", "models") }}{{ cite("cox1972regression") }}
      and {{ variance }}.{{ cite("lin1989robust", "austin2014survival") }}
  fine_gray:
    name: the Fine-Gray model
    short: Fine-Gray
    sentence: >-
      {{ we }} estimated the subdistribution hazard {{ plural(n, "ratio", "ratios") }} {{ hazards | series }}
      with a {% if weighted %}weighted {% endif %}Fine-Gray model{{ cite("fine1999subdistribution") }} and {{ variance }}.
  proportional_odds:
    name: the proportional odds model
    short: proportional odds
    sentence: >-
      {{ we }} estimated the common odds {{ plural(n, "ratio", "ratios") }} for {{ x }}
      with a {% if weighted %}weighted {% endif %}proportional odds model{{ cite("mccullagh1980ordinal") }} and {{ variance }}.
  rao_scott:
    name: the Rao-Scott test
    short: Rao-Scott
    sentence: >-
      {{ we }} compared the {% if weighted %}weighted {% endif %}distribution of {{ x }} using the Rao-Scott χ² test{{ cite("rao1984chisquared") }}
      and estimated the difference in each category, with {{ variance }}.
  odds_ratio:
    name: logistic regression
    short: logistic
    sentence: >-
      {{ we }} estimated the marginal odds {{ plural(n, "ratio", "ratios") }} for {{ x }}
      by {% if weighted %}weighted {% endif %}logistic regression on the exposure alone, with {{ variance }}.
  median_difference:
    name: the comparison of medians
    short: medians
    sentence: >-
      {{ we }} estimated the difference in {% if weighted %}weighted {% endif %}medians for {{ x }},
      with a confidence interval based on Woodruff’s method{{ cite("woodruff1952medians") }} and {{ variance }}.
  stratified_cox:
    name: the stratified Cox model
    short: stratified Cox
    sentence: >-
      {{ we }} estimated the conditional {% if competing %}cause-specific {% endif %}hazard {{ plural(n, "ratio", "ratios") }} {{ hazards | series }}
      with a Cox model stratified on {{ sets }}.{{ cite("austin2013hazard") }}
  stratified_logrank:
    name: the stratified log-rank test
    short: stratified log-rank
    sentence: '{{ we }} used the log-rank test stratified on {{ sets }} for {{ x }}.{{ cite("austin2014survival") }}'
  rmst:
    name: the restricted mean time
    short: restricted mean
    sentence: >-
      {{ we }} compared the restricted mean event-free time for {{ x }} up to {{ horizons | series }},{{ cite("royston2013rmst") }} with {{ variance }}.
  linear_mixed:
    name: the linear mixed model
    short: mixed model
    sentence: >-
      {{ we }} compared {{ x }} using {% if weighted %}an unweighted{% else %}a{% endif %} linear mixed model
      with a random intercept for {{ sets }}.{{ cite("laird1982random") }}
  gee:
    name: generalized estimating equations
    short: estimating equations
    sentence:
      by: "{{ summary }}"
      mean: >-
        {{ we }} estimated the mean difference in {{ x }} by {% if weighted %}unweighted {% endif %}generalized estimating equations
        with an exchangeable correlation within {{ sets }} and a robust variance.{{ cite("liang1986gee") }}
      risk: >-
        {{ we }} estimated the marginal odds ratio for {{ x }} by {% if weighted %}unweighted {% endif %}generalized estimating equations
        with an exchangeable correlation within {{ sets }} and a robust variance.{{ cite("liang1986gee") }}
  conditional_logistic:
    name: conditional logistic regression
    short: conditional logistic
    sentence: "{{ we }} estimated the conditional odds ratio for {{ x }} by conditional logistic regression on {{ sets }}."
  logistic_mixed:
    name: the logistic mixed model
    short: mixed model
    sentence: "{{ we }} estimated the conditional odds ratio for {{ x }} with a logistic mixed model with a random intercept for {{ sets }}."
  abadie_imbens:
    name: Abadie-Imbens standard errors
    short: Abadie-Imbens
    sentence: >-
      {{ we }} compared {{ x }} within the matched sets, with the standard errors of Abadie and Imbens,
      which allow for the reuse of {{ controls }} and treat the score as known.{{ cite("abadie2006matching") }}
  nnt:
    name: the number needed to treat
    short: number needed to treat
    sentence: >-
      For {{ x }}, the number needed to treat, the inverse of the risk difference,{{ cite("altman1998nnt") }}
      is given in the text only if the confidence interval of that difference excluded zero.
  score_regression:
    name: regression on the score
    short: regression on the score
    sentence: >-
      {{ we }} fitted {{ regressions | series }}, adjusted for the propensity score, with {{ variance }}.
  # For the g-methods, `x` is empty where they served every outcome. Their Methods describe standardization in any case.
  g_formula: {name: standardization, short: standardization, sentence: ""}
  aipw:
    name: augmented inverse probability weighting
    short: augmented inverse probability weighting
    sentence: >-
      {% if further %}{{ we }} used{% else %}Doubly robust estimates{% if x %} for {{ x }}{% endif %} were obtained by{% endif %} augmented inverse probability weighting{% if x and further %} for {{ x }}{% endif %},
      in which the outcome model’s predictions are corrected by the weighted residuals from that model.{{ cite("robins1994estimation") }}
  bang_robins:
    name: the Bang-Robins estimator
    short: Bang-Robins
    sentence: >-
      {{ we }} used the estimator of Bang and Robins{% if x %} for {{ x }}{% endif %},
      in which the weight enters the outcome model as a covariate.{{ cite("bang2005doubly") }}
  ip_weighting: {name: inverse probability weighting}
  ip_weighting_complete: {name: inverse probability weighting without weights for censoring}
# What the supplement adds, for the estimators that need it.
estimator_details:
  by: "{{ method }}"
  wilcoxon: >-
    Pairs with no difference were left out of the signed rank test {% if keeps_ties %}but not{% else %}and{% endif %} of the Hodges-Lehmann estimate.
  cox: "{% if named %}In Cox models, tied{% else %}Tied{% endif %} event times were handled by the Efron method."
  fine_gray: >-
    In the Fine-Gray model, the distribution of censoring was estimated in each group by the Kaplan-Meier method, which the variance allowed for.
    That model handled tied event times by the Breslow method.
  median_difference: >-
    The confidence interval of a difference in medians covered all differences that arose as the two groups’ shares below their medians
    varied jointly within their sampling error, and its {{ P }} value came from the same calculation. With tied values, both are conservative.
  linear_mixed: The linear mixed model was fitted by restricted maximum likelihood, with Satterthwaite degrees of freedom.
  logistic_mixed: The logistic mixed model was fitted by maximum likelihood, with adaptive quadrature.
  aipw: >-
    {% if censored %}Where follow-up was censored, augmented inverse probability weighting took the weighted
    Kaplan-Meier estimate{{ cite("kaplan1958nonparametric") }} in place of the observed risk.{% endif %}
  bang_robins: >-
    In the estimator of Bang and Robins, the weight had a positive sign for {{ treated }} and a negative sign for {{ controls }}
    and was recomputed under each exposure before the predictions were averaged.
    {% if bound %}For prediction, it was capped at {{ bound | n }} times the largest weight in the fitted data.{% endif %}
    {% if own_coefficients %}For binary outcomes, it had its own coefficient in each group.{% endif %}
  other: ""
regression: {mean: linear, risk: logistic, rate: Poisson, curve: Cox, grades: proportional odds, categories: multinomial}
# The variable in a sentence, and the comparison that the `weighted` estimator makes of it.
outcome_types:
  continuous: {variable: "{{ o | text }}", contrast: "{% if weighted %}weighted {% endif %}mean difference"}
  binary: {variable: "{{ o | text }}", contrast: "{% if weighted %}weighted {% endif %}relative risk and risk difference"}
  survival: {variable: "time to {{ o | event }}", contrast: "{% if weighted %}weighted {% endif %}hazard ratio"}
  count:
    variable: '{% if o.traits.counted %}{{ plural(o | text, "", "the number of") }}{% else %}the rate of{% endif %} {{ o | text }}'
    contrast: "{% if weighted %}weighted {% endif %}{% if o.traits.counted %}ratio of means and mean difference{% else %}rate ratio{% endif %}"
  ordinal: {variable: "{{ o | text }}", contrast: "{% if weighted %}weighted {% endif %}common odds ratio"}
  categorical: {variable: "{{ o | text }}", contrast: "{% if weighted %}weighted {% endif %}difference in each category"}
