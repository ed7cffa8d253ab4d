# Clusters and complex surveys. `c` is the column of clusters.
sampling:
  variance:
    clusters: a robust variance clustered on {% if sets %}{{ c | text }} and also on {{ sets }}{% else %}{{ c | text }}{% endif %}
    nested: a robust variance clustered on {{ c | text }} and thus also on {{ sets }}
    survey: a robust variance based on the survey design{% if sets %} and clustered on {{ sets }}{% endif %}
  abstract:
    survey: Analyses accounted for the survey design; counts are unweighted.
    clusters: Analyses accounted for clustering by {{ c | text }}.
    corrected: The matched groups were survey weighted and then reweighted to agree in their scores (bias correction).
  corrected: >-
    Because the survey weights and inexact matches left the groups unequal in the score, we applied a bias correction by entropy balancing:{{ cite("hainmueller2012entropy") }}
    the weights were adjusted so that the logit of the propensity score had the same {{ moments }} in both groups.
  crossed: >-
    Because {{ sets }} could span {{ "sampling units" if survey else "clusters" }}, the variance was clustered in both ways;{{ cite("cameron2011multiway") }}
    {% if floor %}it was not allowed to fall below that{% else %}where it was not positive, we used that{% endif %} from the matching alone.
  score:
    estimated: The variance accounted for the estimation of the propensity score.{{ cite("stefanski2002mestimation") }}
    known: The variance treated the propensity score as known.
  imputation:
    survey: The imputation models were unweighted; their predictors also included the logarithm of the survey weight.
    clusters: The imputation models had no random effect for the clusters.
  clusters:
    throughout: All confidence intervals and tests, crude as well as adjusted, accounted for clustering by {{ c | text }}.
    few: >-
      To allow for few or unequal clusters, we used a small-sample correction of the variance
      and a *t* distribution with Satterthwaite degrees of freedom.{{ cite("mancl2001covariance", "bell2002bias") }}
    few_bootstrap: The degrees of freedom depended on the number and sizes of the clusters.{{ cite("bell2002bias") }}
    not_adjusted: Clustering on {{ c | text }} affected only the variance and did not adjust the estimates for differences between the clusters.
  survey:
    part: {weights: weights, strata: strata, units: primary sampling units}
    design: All estimates accounted for the survey’s {{ parts | series }}, and so refer to the population that was sampled.
    score: The propensity score model was fitted with the survey weights.{{ cite("ridgeway2015survey") }}
    weights:
      matching: Matched {{ people }} kept their own survey weights.{{ cite("austin2018surveys") }}
      weighting: The final weight was the product of the survey weight and the propensity score weight.
      stratification: Within each stratum of the score, {{ people }} kept their relative survey weights, and the strata’s shares were survey weighted.
      models: The outcome models were fitted with the survey weights.
    unweighted_score: Any caliper, quantile, or range of the propensity score was taken from its unweighted distribution.
    counts: Numbers of {{ people }} and of events{% if follow_up %}, and the length of follow-up,{% endif %} are unweighted; other summaries, including the crude ones, are weighted.
    domain: >-
      The {{ people }} analyzed{% if subgroups %}, and each subgroup, were treated as subpopulations (domains){% else %} were treated as a subpopulation (domain){% endif %},
      so that the whole sample’s design entered the variance.
    linearized: >-
      Variances were estimated by Taylor linearization,{{ cite("binder1983variances") }} taking {{ "primary sampling units" if units else people }}
      as drawn with replacement{% if strata %} within the survey’s strata{% endif %}.
    df: >-
      The degrees of freedom were {% if df %}at most {{ df | n }}, {% endif %}the number of {{ "sampling units" if units else people }} in the analysis
      minus {% if strata %}the number of their strata{% else %}1{% endif %}, or fewer where the weight or the variance was unevenly spread.{{ cite("satterthwaite1946approximate") }}
    small: Each {{ person }}’s contribution to the variance was corrected for small samples{% if units %}, and each sampling unit’s for its share of each group{% endif %}.{{ cite("mancl2001covariance") }}
    lone: A sampling unit that was alone in its stratum was centered at the overall mean.
  bootstrap:
    clusters: whole clusters
    survey: '{{ "primary sampling units" if units else people }}{% if strata %} within the survey’s strata{% endif %}'
    drawn: >-
      For standard errors, we drew {{ n | n }} bootstrap samples of {{ units }}{% if imputed %} from each imputed data set{% endif %},
      by the method of Rao and Wu,{{ cite("rao1988resampling") }} and refitted every model in each
      {%- if known %} except that of the propensity score, which was treated as known{% endif %}.
  interaction:
    test: >-
      We tested for interaction by comparing the subgroups’ estimates{% if ratios %}, on the log scale,{% endif %} with
      {% if f %}an adjusted Wald *F* test.{{ cite("korn1990simultaneous") }}{% else %}a Wald χ² test.{% endif %}
    covaried: The test allowed for the covariance between subgroups that shared {{ "sampling units" if survey else "clusters" }}.
    independent: >-
      Each subgroup’s standard error accounted for the {{ "survey design" if survey else "clustering" }}, but the test
      left out any covariance between subgroups that shared {{ "sampling units" if survey else "clusters" }}.
  described:
    age: Their weighted mean (SD) age was {% include "who.age" %}.
    sex: Of these, {{ n | n }} (weighted share, {{ share | pct }}%) {{ was(n) }} {{ sex }}.
    age_and_sex: Their weighted mean (SD) age was {% include "who.age" %}, and {{ n | n }} (weighted share, {{ share | pct }}%) {{ was(n) }} {{ sex }}.
  in_brief:
    age: weighted {% include "who.in_brief.age" %}
    sex: "{{ n | n }} [weighted share, {{ share | pct }}%] {{ sex }}"
  cohort:
    clusters: >-
      The {{ people }} came from {{ n | n }} {% if many %}{{ many }}{% else %}clusters, defined by {{ c | text }}{% endif %}
      {%- if sizes %}, with a median of {{ counted(sizes[1]) }} in each (interquartile range{{ sep }}{{ sizes[0] | n }} to {{ sizes[2] | n }}){% endif %}.
    separate: No cluster contributed to more than 1 group.
    units: The survey data had {{ units | n }} primary sampling units{% if strata %} in {{ strata | n }} strata{% endif %}.
    total: The cohort’s survey weights summed to about {% if millions %}{{ total | sig }} million{% else %}{{ total | n }}{% endif %}.
    weighted: Characteristics and outcomes are survey weighted, but counts{% if matched %} and the share matched{% endif %} are not.
  few:
    in_all: there were only {{ n | n }} clusters
    in_group: one group came from only {{ n | n }} clusters
    in_effect: the {{ n | n }} clusters were so unequal that they counted as only about {{ effective | n }}
    unsaid: there were few clusters in at least 1 group
  notes:
    categories: Categories are given as weighted percentages, in square brackets where they follow an unweighted count.
    after: >-
      {% if corrected %}After matching, the survey weights include the bias correction.
      {% elif not matched %}After {{ say("tables.step") }}, the survey weights are combined with weights from the propensity score.{% endif %}
    tested: "{{ P }} values account for {% if c %}clustering by {{ c | text }}{% else %}the survey design{% endif %}."
    survey:
      covariates: All summaries and SMDs use the survey weights; numbers of {{ people }} are unweighted.
      weighted: All values use the survey weights.
      counts: Counts are not weighted.
      unweighted: No value is weighted.
      weights: The weights shown are those from the propensity score; the effective sample size also reflects the survey weights.
      coefficients: The model was fitted with the survey weights, and the standard errors account for the survey design.
      curves: Confidence limits account for the survey design.
      estimates: Estimates use the survey weights, and confidence intervals account for the survey design.
    clusters:
      coefficients: Standard errors {% if modeled %}are the larger of the model’s own and those that {% endif %}account for clustering by {{ c | text }}.
      curves: Confidence limits account for clustering by {{ c | text }}.
      estimates: Confidence intervals account for clustering by {{ c | text }}.
caveats:
  few_clusters:
    full: "{{ few }}, so the standard errors are themselves imprecise."
    brief: "{{ few }}, so the confidence intervals are approximate."
  few_units:
    full: The survey design gave {% if df %}only {{ df | n }}{% else %}few{% endif %} degrees of freedom, so the standard errors are themselves imprecise.
    brief: The survey design gave {% if df %}only {{ df | n }}{% else %}few{% endif %} degrees of freedom.
  separate_clusters:
    full: Exposure did not vary within clusters, so its association with the outcomes cannot be separated from other differences by {{ c | text }}.
    brief: Exposure could not be separated from other differences by {{ c | text }}.
