# Bayesian analyses.
abbreviations:
  cri: {short: CrI, long: credible interval}
bayesian:
  heading: Bayesian {{ plural(n, "analysis", "analyses") }}
  design:
    nearest: nearest-neighbor matching
    replacement: matching with replacement
    optimal: optimal matching
    full: full matching
    weighting: weighting
    stratification: stratification
  name:
    by: "{{ method }}"
    two_step: the two-step Bayesian analysis {{ "based on" if reuses else "with" }} {{ design }}
    approximate: the approximate two-step analysis with {{ design }}
    cut: the Bayesian regression on {{ form }}
    confounded: the Bayesian analysis with an unmeasured confounder
    other: the joint Bayesian model with {{ form }}
  name_form: {spline: a spline of the score, strata: strata of the score, linear: a linear term in the score}
  whom: {att: "among {{ treated }}", ate: "among all {{ people }}", ato: in the overlap population}
  versus: "{{ what }} for {{ names[group] }} vs {{ controls }}"
  subject: "{{ o | end_point }}{% if group %} in {{ names[group] }} vs {{ controls }}{% endif %}"
  each: "{{ each | series }}"
  used: '{{ (facts.mixed // facts.repeats) | n }} {{ plural(facts.repeats, "", "evenly spaced") }} posterior draws of the score'
  coefficient:
    intercept: the log odds at the covariate means
    spline: nonlinear term {{ column | n }} of {{ term | term }}
    term: "{{ term | term }}"
  estimate:
    credible: '{{ e | amount }} ({{ (e | ci).replace("CI", abbr("cri")) }})'
    approximate: '{{ e | amount }} (approximate {{ (e | ci).replace("CI", "interval") }})'

  kind:
    two_step: a two-step analysis, in which a Bayesian outcome model was fitted for each posterior draw of the score and the results were pooled{{ cite("kaplan2012twostep") }}
    replacement: a two-step analysis that matched with replacement for each posterior draw of the score{{ cite("an2010bayesian") }}
    approximate: an approximate two-step analysis that pooled conventional estimates over posterior draws of the score{{ cite("kaplan2012twostep") }}
    cut: a Bayesian regression on the score in which outcomes could not influence the score{{ cite("mccandless2010feedback") }}
    joint: a joint model of the score and the outcome{{ cite("mccandless2009bayesian") }}
    an: a joint model in which the outcome depended linearly on the score{{ cite("an2010bayesian") }}
  applied:
    own: the design of the primary analysis
    other: "{{ design }} {% if corrected %}with a bias correction by entropy balancing{% endif %} (to estimate the effect {{ whom }})"
    nearest: 1:1 nearest-neighbor matching without replacement within {{ 0.2 | exact }} SD of its logit
    replacement: 1:1 nearest-neighbor matching on the score with replacement and no caliper
    optimal: 1:1 optimal matching on its logit
    full: optimal full matching on its logit
    stratification: stratification at its quantiles into {{ strata | n if strata else "several" }} strata
    weighting: weighting{% if censoring %} for treatment and for missing outcomes{% endif %}
  model:
    mean: a normal model for the mean difference (with a Jeffreys prior on its variance)
    risk: a log-linear model for the relative risk (with a flat prior on the log baseline risk)
    rate: a log-linear model for the rate ratio (with a flat prior on the log baseline rate)
    curve: the Cox partial likelihood for the hazard ratio
  regression: {mean: linear, risk: logistic, rate: Poisson, curve: Cox}
  regressor:
    spline: a natural cubic spline of the score (with up to 4 knots)
    strata: strata cut at the quintiles of the score
    linear: the score itself
  prior: >-
    median{{ sep }}{{ prior_range(prior, ratio).value }}{{ o | unit if o else "" }};
    95% range{{ sep }}{{ prior_range(prior, ratio).low }} to {{ prior_range(prior, ratio).high }}
  prior_of: {mean: mean difference, risk: relative risk, odds: conditional odds ratio, rate: rate ratio, curve: hazard ratio}
  score_prior: "{{ coefficient }} (mean{{ sep }}{{ prior.mean | sig(3) }}; SD{{ sep }}{{ prior.sd | sig(3) }})"
  confounder_effect:
    mean: its mean difference in the outcome ({{ prior }})
    risk: its odds ratio with the outcome ({{ prior }})
  sampler:
    hamiltonian: Hamiltonian Monte Carlo
    tempered: random-walk Metropolis with parallel tempering
    both: Hamiltonian Monte Carlo (for the joint model with strata, by random-walk Metropolis with parallel tempering)
  judged:
    score: every coefficient of the score
    effect: the effect
    both: the effect and for every coefficient of the score
    all: every parameter of the model
    also: the effect, for every coefficient of the score, and for every other parameter of a joint model
    mixed: the effect and, except in a joint model, for every coefficient of the score
  methods:
    score: >-
      {% if other %}To show the effect of uncertainty in a propensity score, we also estimated another score
      {%- else %}To carry the uncertainty of the propensity score into the estimates, we also estimated the score{% endif %} by Bayesian {% if multinomial %}multinomial {% endif %}logistic regression
      on the same covariates{% if terms %} and terms{% endif %}.
    analyses: We then used {{ kinds | series }}.
    effect_prior: >-
      For {{ o | end_point }}, we gave the {{ measures | either }} an informative {% if ratio %}log-{% endif %}normal prior ({{ prior }}).
    score_priors: >-
      The score model had {{ plural(n, "an informative prior", "informative priors") }} for
      {{ coefficients | series if coefficients else counted(n, "coefficient") }}.
    weak: The {% if others %}other{% endif %} priors were weakly informative or noninformative.
    checks: '{% if r.outcomes[1:] %}For the primary outcome, we{% else %}We{% endif %} repeated {{ plural(n, "the Bayesian analysis", analysis) }} with other priors to assess their influence.'
    confounder: In a probabilistic sensitivity analysis of {{ o | end_point }}, we added an unmeasured binary confounder to a Bayesian regression on a spline of the score.
    confounder_priors: >-
      We set priors for its prevalence among {{ controls }} (mean{{ sep }}{{ u.prevalence | pct }}%; SD{{ sep }}{{ u.prevalence_sd | pct }}%),
      its odds ratio with {{ treatment }} ({{ with_treatment }}), and {{ with_outcome }}.
    reported: We report posterior medians with equal-tailed 95% credible intervals and the posterior probability of the direction of the association.
    two_step: >-
      In the two-step Bayesian analysis, adapted from Kaplan and Chen,{{ cite("kaplan2012twostep") }} we took each of {% include "bayesian.used" %},
      applied {{ plural(n, "", "in turn") }} {{ designs | series }}, and drew {{ facts.repeats | n }} {{ plural(facts.repeats, "value", "values") }} of the effect from a Bayesian outcome model.
    replacement: >-
      Matching with replacement followed the approach of An,{{ cite("an2010bayesian") }} with one effect for the matched cohort
      and a variance that allowed for the reuse of {{ controls }}.
    each_group: The weights came from the probabilities of all the groups, and each group was compared with {{ controls }} in a model of its own.
    coefficients: The posterior medians and credible intervals of the score’s coefficients are given in {{ where }}.
    likelihoods: >-
      We used {{ models | series }}, and scaled {{ plural(n, "the", "each") }} likelihood to a robust variance that respects the design
      and treats that draw of the score as known.{{ cite("pauli2011composite") }}
    approximate: >-
      In the approximate two-step analysis,{{ cite("kaplan2012twostep") }} we took each of {% include "bayesian.used" %},
      applied {{ plural(n, "", "in turn") }} {{ designs | series }}, and used the frequentist estimator for that design.
    averaged: We averaged the estimates and added their variances within and between draws; the resulting interval is approximate and is not a credible interval.
    balance: We checked covariate balance again under evenly spaced draws of the score.
    cut: >-
      In a Bayesian regression for each of {% include "bayesian.used" %}, we regressed {{ outcomes | map("end_point") | series }} on treatment and {{ form }},
      cutting the feedback so that outcomes could not influence the score.{{ cite("mccandless2010feedback") }}
    joint: >-
      In a joint Bayesian model adapted from McCandless et al,{{ cite("mccandless2009bayesian") }} we fitted the score together with a regression of
      {{ outcomes | map("end_point") | series }} on treatment and {{ form }}.
    an: >-
      In a joint Bayesian model adapted from An,{{ cite("an2010bayesian") }} we fitted the score together with a regression of
      {{ outcomes | map("end_point") | series }} on treatment and {{ form }}.
    feedback: In a joint model, the outcome feeds back into the score{% if several %}, so each outcome had its own model{% endif %}.
    regressions: Each {{ models | either }} regression used all {{ people }} with data on the outcome and assumed the same effect at every score.
    marginal: Because their odds ratios are conditional on the score, we also derived marginal relative risks by averaging the predicted risks.
    imputed: We ran each Bayesian analysis in every imputed data set and mixed the posterior draws in equal numbers.
    confounder_model: >-
      The unmeasured confounder was added to the spline regression without feedback and was taken to be independent of the covariates within each group.
      Its priors (beta for the prevalence, log-normal for an odds ratio, and normal for a difference) were not updated by the data.
    score_prior_values: >-
      In the score model, we set {{ plural(n, "an informative normal prior", "informative normal priors") }}, on the scale of the log odds per unit, for {{ priors | series }}.
    weak_score: >-
      The {% if others %}other{% endif %} coefficients of the score had weakly informative normal priors with mean 0 and SD {{ sd | exact }},
      per 2 SDs of a continuous term or between the levels of a categorical one.
    weak_difference: For {{ outcomes | map("end_point") | series }}, the mean difference had a normal prior with mean 0 and an SD {{ sd | exact }} times that of the outcome.
    weak_ratio: For {{ outcomes | map("end_point") | series }}, the logarithm of the ratio had a normal prior with mean 0 and SD {{ sd | exact }}.
    weak_regression: >-
      The regressions’ other parameters had weakly informative normal priors with an SD of {{ sd | exact }}
      {%- if standardized %} (after a continuous outcome was standardized){% endif %}.
    conflict: >-
      We compared informative priors with the estimates under weakly informative ones, and took a prior predictive {{ alpha | p_below }}
      (by a normal approximation) as a conflict with the data.
    sampling: >-
      We sampled by {{ sampler }}, in {{ facts.chains | n }} chains that each discarded {{ facts.warmup | n }} warm-up iterations and kept {{ facts.draws | n }} draws
      {%- if imputed %} in each data set, of which {{ facts.mixed | n }} in all entered each estimate{% endif %}.
    convergence: >-
      We reported an estimate only if the rank-normalized R-hat was below {{ facts.max_rhat | exact }} and the bulk and tail effective sample sizes
      exceeded {{ facts.min_ess | n }} for {{ judged }}.{{ cite("vehtari2021rhat") }}
    thinned: Some chains fell short at first, and were run for longer and thinned to the same number of draws.
    diagnostics: >-
      The chains {% if effects_only %}of the effects{% endif %} met these criteria
      (largest R-hat{{ sep }}{{ rhat | rhat }}; smallest effective sample size{{ sep }}{{ size | n }}).

  higher: higher
  lower: lower
  probability: >-
    a posterior probability of {% if beyond %}more than{% endif %} {{ share | chance }}% that the {{ quantity }} was {{ direction }} among {{ names[group] }}
  intervals: {by: "{{ form }}", all: every interval, some: "{{ n | n }} of the intervals", none: no interval}
  under: '{% if estimate %}{{ estimate }}{% else %}not obtained{% endif %} with {{ priors }}'
  other_priors:
    skeptical: >-
      a skeptical prior (95% prior probability{% if odds %} for the odds ratio{% endif %} from {{ prior_range(prior, ratio).low }} to
      {{ prior_range(prior, ratio).high }}{{ "" if ratio else o | unit }})
    vague: vague priors
    default: weakly informative priors
  contested: "{{ coefficient }} ({{ p | p }})"
  balanced:
    by: "{{ share }}"
    all: all {{ design.checked | n }} {% if first %}posterior draws of the score {% endif %}after {{ name }}
    none: none of {{ design.checked | n }} {% if first %}posterior draws of the score {% endif %}after {{ name }}
    masked: "{{ design.all_balanced | pct }}% of {{ design.checked | n }} {% if first %}posterior draws of the score {% endif %}after {{ name }}"
    other: "{{ n | n }} of {{ design.checked | n }} {% if first %}posterior draws of the score {% endif %}after {{ name }}"
  runs:
    one: '{{ analysis }}{% if outcomes %} (for {{ outcomes | series }}){% endif %}'
    named: "{{ runs | series }}"
    counted: "{{ n | n }} of the {{ of | n }} Bayesian models"
  results:
    estimate: In {{ analysis }}, the {{ measure }} was {{ estimate }}{% if probability %}, with {{ probability }}{% endif %}{{ see }}.
    as_wide: This interval was about as wide as the conventional one.
    width: This interval was {{ ratio | num(2) }} times as wide as the conventional one{% if logged %} on the log scale{% endif %}.
    other_measure: The conventional analysis estimated a different measure, the {{ measure }}, so the two cannot be compared directly.
    another: In {{ analysis }}, the {{ measure }}{% if unlike %}, a different measure,{% endif %} was {{ estimate }}.
    others: >-
      With {{ n | n }} other methods, the {{ measure }}{% if unlike %}, a different measure,{% endif %}
      {% if not apart(low, high) %}was{% else %}ranged from {{ printed(low).value }} to{% endif %} {{ high | amount }},
      and {{ intervals }} excluded {{ low.null | n }}.
    unconfounded: The same regression without the confounder gave {{ estimate }}.
    secondary: The Bayesian {{ measure }} was {{ estimate }}{{ see }}.
    in_table: Bayesian estimates for {{ n | n }} other {{ plural(n, "outcome", "outcomes") }} are given in {{ where }}.
    sparse: One group had no events under some or all draws of the score, so the Bayesian results for {{ subject }} depend heavily on the prior.
    informative: For {{ o | end_point }}, the informative prior for the {{ measure }} ({{ prior }}) dominated the estimate.
    conflict: The data conflicted with {% if named %}this prior{% else %}the informative prior for {{ o | end_point }}{% endif %} ({{ p | p }}).
    moved: The choice of priors materially changed the result for {{ o | end_point }}.
    alone: With weakly informative priors, the {{ measure }} in {{ analysis }} was {{ estimate }}.
    checks: '{% if analysis %}In {{ analysis }}, {% endif %}the {{ measure }} was {{ estimates | series }}{{ see }}.'
    score_conflict: In the score model, the data conflicted with the {{ plural(n, "prior", "priors") }} for {{ priors | series }}.
    converged: The Markov chains met the criteria for convergence{{ see }}.
    unconverged: We report no estimate from {{ runs }} because the Markov chains did not converge{{ see }}.
    rough: >-
      In {{ n | n }} joint {{ plural(n, "model", "models") }}, the Markov chains converged for the effect but not for every coefficient of the score,
      so {{ plural(n, "that estimate", "those estimates") }} should be read with caution{{ see }}.
    failed: There was no estimate from {{ runs }} because of {{ why }}{% if drawn %} under at least 1 draw of the score{% endif %}.
    never_balanced: >-
      {{ plural(n, "The covariate", "At least 1 covariate") }} was imbalanced after {{ designs | series }}
      in each of the {{ checked | n }} posterior draws of the score that we checked{{ see }}.
    balance: >-
      {% if seldom %}Balance varied with the draw of the score:{% endif %}
      {{ plural(n, "the covariate was balanced", "all covariates met the threshold for balance") }} in {% if seldom %}only{% endif %} {{ shares | series }}{{ see }}.
  abstract:
    design: with {{ name }}, {{ whom }}
    found: In a Bayesian analysis{% if design %} {{ design }}{% endif %}, the {{ measure }} was {{ estimate }}
    alone: "{% if alone %}; with weakly informative priors, it was {{ alone }}{% endif %}"
    estimate: '{% include "bayesian.abstract.found" %}{% if probability %}, with {{ probability }}{% endif %}.'
    conflict: '{% include "bayesian.abstract.found" %} under an informative prior{% if prior %} ({{ prior }}){% endif %} that {% if dominated %}dominated it and {% endif %}conflicted with the data{% include "bayesian.abstract.alone" %}.'
    moved: '{% include "bayesian.abstract.found" %} under an informative prior{% if prior %} ({{ prior }}){% endif %} that {% if dominated %}dominated{% else %}materially changed{% endif %} it{% include "bayesian.abstract.alone" %}.'
    score_conflict: '{% include "bayesian.abstract.found" %} under a prior for the propensity score that conflicted with the data.'
    sparse: '{% include "bayesian.abstract.found" %}, but with so few events it depends heavily on the prior.'
    rough: '{% include "bayesian.abstract.found" %}, but the model did not fully converge, so it should be read with caution.'
    unconverged: The {% if several %}main{% endif %} Bayesian analysis of {{ o | end_point }} did not converge.
    failed: The {% if several %}main{% endif %} Bayesian analysis of {{ o | end_point }} gave no estimate.
caveats:
  prior_conflict:
    full: >-
      For {{ outcomes | map("end_point") | series }}, the prior conflicted with the data,
      {% if dominated %}and the Bayesian estimates that used it mainly reflect the prior
      {%- else %}so the Bayesian estimates that used it are a compromise that may fit neither{% endif %}.
  prior_moved:
    full: >-
      For {{ outcomes | map("end_point") | series }}, the Bayesian result
      {% if dominated %}mainly reflects the{% else %}changed materially with the choice of{% endif %} priors and is only as credible as they are.
  score_prior_conflict:
    full: Prior information on the propensity score conflicted with the data, which can leave the groups imbalanced and bias the Bayesian estimates.
  bayesian_sparse:
    full: With so few events, the Bayesian estimates for {{ outcomes | map("end_point") | series }} depend heavily on the prior.
  bayesian_unconverged:
    full: We could not report {{ counted(n, "Bayesian estimate") }} because the Markov chains did not converge.
  bayesian:
    full: >-
      The Bayesian estimates depend on their priors and on the form of the score model, and they are as open to unmeasured confounding as the conventional ones
      {%- if two_step %}. Intervals from a two-step analysis can also be wider than necessary{% endif %}.
  bayesian_imbalance:
    full: Most posterior draws of the score left at least 1 covariate imbalanced{% if designs %} after {{ designs | either }}{% endif %}.
  bayesian_feedback:
    full: In a joint model, the outcome feeds back into the score, which then need not balance the groups and can bias the estimate.{{ cite("zigler2013feedback") }}
  bayesian_confounder:
    full: The analysis of an unmeasured confounder shows only what follows from the priors chosen for it.
