# Standardization and doubly robust estimation.
methods:
  headings: {standardization: Standardization, doubly_robust: Doubly robust estimation}
  estimand:
    subset: The estimates refer to {{ target }}; the models were fitted to the whole cohort.
  missing:
    standardized: >-
      The adjusted estimates apply to all {{ people }}, including those with missing outcome data. In weighted analyses, {{ people }} with outcome data
      were also weighted by the inverse of the probability that the outcome was recorded.{{ cite("hernan2020whatif") }}
    censoring_model: >-
      The probability that an outcome was observed, from which the weights for censoring were formed, came from a logistic model
      of the exposure and the covariates{% if terms %}, with the same further terms as the propensity score{% endif %}.
    complete_cases: >-
      {{ people }} with a missing outcome were left out of the analysis of that outcome{% if refitted %}, including the estimation of its propensity score{% endif %},
      so its estimates describe only those in whom it was recorded.
  g:
    standardization:
      done: >-
        We used regression standardization (the parametric g-formula){{ cite("robins1986gformula", "hernan2020whatif") }} to estimate
        the expected outcome in each group, standardized to the covariate distribution of {{ target }}.
      planned: >-
        In standardization (the parametric g-formula),{{ cite("robins1986gformula", "hernan2020whatif") }} an outcome model will predict
        the outcome that each {{ person }} would have in each group, and the predictions will be averaged over {{ target }}.
    doubly_robust:
      done: >-
        We used doubly robust estimation, which combines an outcome model with the propensity score
        and is valid in large samples if either model is correctly specified.{{ cite("bang2005doubly", "hernan2020whatif") }}
      planned: >-
        The design is doubly robust estimation, which combines an outcome model with the propensity score
        and is valid in large samples if either model is correctly specified.{{ cite("bang2005doubly", "hernan2020whatif") }}
    score_unused: The propensity score was not used in this estimate; it served to examine overlap and to form weights for the other estimators, described below.
    weights:
      by: "{{ target }}"
      att: The weights were 1 for {{ treated }} and the odds of the propensity score for {{ controls }}; they were not truncated.
      other: The weights were the inverse of the probability of each {{ person }}’s actual exposure and were not truncated.
    model: "{{ model }} regression for {{ x }}"
    models: "{% if models[1:] %}To predict outcomes, we used {{ models | series }}{% else %}We used {{ model }} regression to model {{ x }}{% endif %}."
    learner: >-
      For the doubly robust estimate, outcomes were predicted from the covariates{% if terms %} and the further terms given below{% endif %} by {{ learner }},
      trained in each group and cross-fitted over {{ folds | n }} folds,
      so that no prediction came from a model fitted to the same {{ person }}.{{ cite("chernozhukov2018double") }}
    models_beside_learner: For standardization, shown for comparison, we used {{ models | series }}.
    by_group: '{{ plural(n, "The", "Each") }} outcome model included the {{ plural(covariates, "covariate", "covariates") }} and was fitted separately among {{ treated }} and among {{ controls }}.'
    together: '{{ plural(n, "The", "Each") }} outcome model was fitted to both groups together and included the exposure and the {{ plural(covariates, "covariate", "covariates") }}.'
    terms: It also included {{ terms | series }}.
    linear:
      one: "{{ v | text }} was entered as a linear term."
      several: Continuous covariates were entered as linear terms.
    score_only: Only the propensity score model included {{ terms | series }}.
    products: The outcome model included the {{ plural(variables | length, "product", "products") }} of the exposure with {{ variables | map("name") | series }}.
    homogeneous: >-
      The model assumed that, on its own scale, the association of the exposure with the outcome does not vary with
      any {% if products %}other {% endif %}covariate{% if cox %} or, in a Cox model, over time{% endif %}.
    risks: From the Cox model,{{ cite("cox1972regression") }} we predicted and compared the risks at {{ times | series }}.
    time_chosen: For {{ x }}, the time was chosen from the data, as a round time at which at least 10% of each group was still under follow-up.
    breslow: Cox models used the Breslow method for ties and for the baseline hazard.
    influence: Standard errors of the doubly robust estimates came from the influence function.
    bootstrap:
      refitted: >-
        For {% if others %}the other estimators{% else %}standard errors{% if percentile %} and confidence intervals{% endif %}{% endif %}, we drew {{ n | n }} bootstrap samples{% if imputed %} from each imputed data set{% endif %}{{ cite("efron1993bootstrap") }} and refitted every model in each.
      score_known: >-
        For {% if others %}the other estimators{% else %}standard errors{% if percentile %} and confidence intervals{% endif %}{% endif %}, we drew {{ n | n }} bootstrap samples{% if imputed %} from each imputed data set{% endif %}{{ cite("efron1993bootstrap") }} and refitted every model in each
        except that of the propensity score, which was treated as known.
    refined_terms: In each bootstrap sample, the propensity score model kept the terms that refinement had chosen.
    intervals:
      percentile: >-
        Bootstrap intervals ran from the 2.5th to the 97.5th percentile of the replicates;
        {{ P }} values came from the bootstrap standard error{% if ratios %} (of the logarithm, for a relative risk){% endif %}.
      t: To allow for small samples, critical values came from a *t* distribution with Satterthwaite degrees of freedom.{{ cite("satterthwaite1946approximate") }}
      normal: Confidence intervals and {{ P }} values used the normal approximation{% if ratios %}, on the log scale for relative risks{% endif %}.
      log_scale: Standard errors of relative risks were on the log scale.
    compared:
      standardization: >-
        As a check on the models, we compared the results with those of inverse probability weighting
        and of a doubly robust estimator (augmented inverse probability weighting).{{ cite("robins1994estimation") }}
      doubly_robust: >-
        As a check on the models, we compared the results with those of inverse probability weighting
        and of standardization (the parametric g-formula).{{ cite("robins1986gformula") }}
    augmentation: >-
      Augmented inverse probability weighting adds the weighted residuals of the outcome model to the mean of its predictions
      {%- if censored %}, with the weighted Kaplan-Meier estimate{{ cite("kaplan1958nonparametric") }} in place of the observed risk where follow-up was censored{% endif %}.
    complete_cases: Inverse probability weighting is also shown in complete cases, without weights for censoring.
    agreement: We regarded the methods’ estimates as similar if those of the difference all lay within 1 standard error of each other.
g:
  heading: Comparison of estimators
  family:
    ip_weighting: weighting
    g_formula: standardization
    aipw: doubly robust estimation
    bang_robins: doubly robust estimation
  population:
    subset: the {% if n %}{{ n | n }} {% endif %}{{ whom }}
    att: the {{ treated }}
    ate: all {{ people }}
  abstract:
    agreed: Results{% if r.outcomes[1:] %} for {{ o | end_point }}{% endif %} were similar with {{ estimators | unique | series }}.
    differed: "{{ estimators | unique | series }} did not agree closely for {{ o | end_point }}."
    varied: The result for {{ o | end_point }} depended on the estimator.
    estimates: In sensitivity analyses, the {{ measure }}{% if r.outcomes[1:] %} for {{ o | end_point }}{% endif %}{% if time %} at {{ duration(time, o.unit) }}{% endif %} was {{ estimates | series }}.
    estimate: "{{ e | amount }} ({{ e | ci }}) with {{ estimator }}"
  comparison:
    varied: "{% if r.outcomes[1:] %}For {{ o | end_point }}, {% endif %}the {{ n | n }} methods gave somewhat different estimates{{ see }}."
    agreed: "{% if r.outcomes[1:] %}For {{ o | end_point }}, {% endif %}the {{ n | n }} methods gave similar estimates{{ see }}."
    identical: "{% if r.outcomes[1:] %}For {{ o | end_point }}, {% endif %}the {{ n | n }} methods necessarily gave the same estimate with these covariates, so their agreement is not a check on the models{{ see }}."
    differed: "{% if r.outcomes[1:] %}For {{ o | end_point }}, {% endif %}the {{ n | n }} methods gave different estimates{{ see }}."
    uncompared: "{% if r.outcomes[1:] %}For {{ o | end_point }}, {% endif %}too few estimators gave an estimate for them to be compared{{ see }}."
    estimates: >-
      {% if time %}At {{ duration(time, unit) }}, {% endif %}{% if poorest %}where the estimates differed most, {% endif %}the {{ measure }} was {{ estimates | series }}.
    estimate: "{{ e | amount }} ({{ e | ci }}) with {{ estimator }}"
  others:
    counted: '{{ n | n }} other outcomes'
    agreed: The estimates for {{ x }} were {% if also %}also {% endif %}similar across methods.
    differed: The estimates for {{ x }} {% if also %}also {% endif %}differed between methods.
    split: For {{ x }}, however, the association was statistically significant with some methods and not with others.
    uncompared: For {{ x }}, too few estimators gave an estimate for them to be compared.
  lacking:
    failed: "{{ estimators | series }} gave no {{ measures | either }} for {{ o | end_point }}{% if times %} at {{ durations(times, o.unit) }}{% endif %}."
    masked: >-
      For {{ estimators | series }}, we show no {{ measures | either }} for {{ o | end_point }}{% if times %} at {{ durations(times, o.unit) }}{% endif %}
      because it could reveal a small count.
  replicates:
    failed: >-
      For {{ x }}, {% if varied %}up to {% endif %}{{ most | n }} of the {{ n | n }} bootstrap samples gave no estimate and {{ was(most) }} left out{% if averaged %}, on average over the imputed data sets{% endif %}.
    masked: Any bootstrap samples that gave no estimate were left out; their number is not shown because it could reveal a small count.
  learner:
    tree: a regression tree
    boosting: gradient-boosted trees
    forest: a random forest
    neural_network: a neural network
  header:
    estimator: Outcome and estimator
    means: {by: "{{ kinds }}", mean: Mean, risk: '{{ "Prevalence" if prevalence else "Risk" }}', both: 'Mean or {{ "prevalence" if prevalence else "risk" }}'}
    difference: Difference {{ ci }}{% if unit %}, {{ unit }}{% endif %}
    ratio: Relative risk {{ ci }}
  row:
    outcome: "{{ name }}{% if time %} at {{ duration(time, o.unit) }}{% endif %}{% if unit %}, {{ unit }}{% endif %}"
    event: Any event of {{ o | end_point }}
    ip_weighting: Inverse probability weighting
    ip_weighting_complete: Inverse probability weighting without weights for censoring
    g_formula: Standardization
    aipw: Augmented inverse probability weighting (doubly robust)
    bang_robins: Bang-Robins estimator (doubly robust)
  table:
    caption: Estimates by weighting, standardization, and doubly robust estimation
  notes:
    values: Values are standardized to the covariate distribution of {{ target }}.
    compared: Estimates compare {{ treated }} with {{ controls }}{% if risks %}; differences between percentages are in percentage points{% endif %}.
    complete_cases: The estimate without weights for censoring describes only those with the outcome recorded.
    recorded: Each estimate describes only those with that outcome recorded.
    weight: The largest inverse probability of treatment weight in the cohort was {{ weight | weight }}.
    censoring_weight: The largest weight for censoring of {{ o | end_point }} was {{ weight | weight }}.
caveats:
  g_conditions:
    full: >-
      A causal reading would also require that every {{ person }} could have been in either group, that the exposure was well defined,
      {% if losses %}that the exposure and covariates explain why outcomes were missing, {% endif %}and that the measurements were accurate.{{ cite("hernan2020whatif") }}
  g_extrapolation:
    full: The estimates also rely on extrapolation for the {{ counted(n) }} ({{ share | pct }}%) whose propensity scores lay outside the range of the other group.
  g_standardization:
    full: Standardization is biased if the outcome model is wrong.
  g_doubly_robust:
    full: >-
      A doubly robust estimate is biased if both the outcome model and the {% if losses %}models behind the weights{% else %}propensity score model{% endif %} are wrong.
  g_shared_errors:
    full: The estimators agreed, but all could be biased if their models shared the same errors.
  g_significance:
    gained:
      full: "The statistical significance of the result depended on the method: with {{ estimators | series }}, {{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ treated }}."
      brief: With {{ estimators | series }}, {{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ treated }}.
    lost:
      full: "The statistical significance of the result depended on the method: the association with {{ o | end_point }} was not significant with {{ estimators | either }}."
      brief: The association was not statistically significant with {{ estimators | either }}.
    reversed:
      full: "The direction of the association with {{ o | end_point }} depended on the method: it was reversed with {{ estimators | series }}."
      brief: The association was reversed with {{ estimators | series }}.
  g_disagreement:
    full: The differences between the estimators for {{ x }} may mean that a model was misspecified, or that large weights made some estimates unstable.
    brief: The estimate for {{ o | end_point }} depended on the estimator.
  g_sparse:
    full: >-
      The adjusted estimates for {{ x }} may be unstable, because the outcome model had {{ counted(coefficients, "coefficient") }} and
      {% if fewest %}{{ fewest }}{% else %}the data were sparse{% endif %}.
    fewest: only {{ counted(n, "event") }} occurred among {{ names[arm] }}
    brief: "{% if fewest %}{{ fewest }}, so the adjusted estimate may be unstable{% else %}The adjusted estimate may be unstable because the sample was small for the number of covariates{% endif %}."
  g_separated:
    full: For {{ x }}, the outcome model predicted a risk of 0% or 100% for some {{ people }}, because none or all of those with certain characteristics had the event.
  g_failed:
    full: For {{ x }}, {% if most %}{{ plural(outcomes, "", "up to ") }}{{ most | n }} of the {{ n | n }}{% else %}more than 5% of the{% endif %} bootstrap samples gave no estimate and were discarded, so the confidence intervals may be too narrow.
    brief: >-
      The confidence intervals may be too narrow, because {% if averaged %}on average {% endif %}{{ failed | n }} of {{ n | n }} bootstrap samples gave no estimate.
  g_erratic:
    full: For {{ x }}, a few extreme bootstrap samples dominated the standard error of {{ estimators | series }}, which is therefore unreliable.
    brief: The bootstrap standard error was unreliable.
  g_subset:
    full: Predictions were averaged over {{ whom }} only, but the models borrowed information from all {{ people }}.
  g_hazards:
    full: The Cox models assume proportional hazards for the covariates{% if exposure %} and the exposure{% endif %}, which was not tested.
