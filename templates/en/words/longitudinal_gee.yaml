# A repeated binary or count outcome, by generalized estimating equations. The names are those of longitudinal.yaml.
longitudinal:
  scale:
    binary:
      mean: probability of
      average: probability
      difference: odds ratio
      contrast: "{% if conditional %}conditional {% endif %}odds ratio"
      logged: the odds of {{ response }}
    count:
      mean: mean{{ plural(response, "", " number of") }}
      average: mean
      difference: rate ratio
      contrast: rate ratio
      logged: the mean{{ plural(response, "", " number of") }} {{ response }}
  kind:
    binary: population-averaged logistic model, fitted by generalized estimating equations
    count: population-averaged Poisson model, fitted by generalized estimating equations
  gee:
    model:
      binary: We analyzed {{ response }} by logistic regression with generalized estimating equations.{{ cite("liang1986gee") }}
      count: We analyzed {{ response }} by Poisson regression with generalized estimating equations.{{ cite("liang1986gee") }}
    why: >-
      We chose this model because it allows for repeated measurements and gives population-averaged estimates, which describe groups
      of {{ people }} rather than the change within any one {{ person }}.
    periods: The model had no offset, and thus assumed observation periods of equal length.
    working:
      compound_symmetry: We used an exchangeable working correlation for each {{ person }}’s measurements.
      none: We used an independence working correlation for each {{ person }}’s measurements.
    no_other: We fitted no other correlation structure, because robust standard errors remain valid even if the structure is misspecified.
    coding:
      group: The coefficient for group is the logarithm of the {{ contrast }} at {{ at(time) }}.
    inference:
      groups: From the model, we estimated the {{ mean }} {{ response }} in each group at {{ times }}, and the {{ contrast }} between the groups.
      mean: From the model, we estimated the {{ mean }} {{ response }} at {{ times }}.
    standardized: Each {{ average }} is the average of the model’s predictions over the covariate values of all {{ people }} analyzed.
    conditional: "The {{ difference }} is conditional on the covariates{% if binary %}, so it can lie further from 1 than one calculated from these probabilities{% endif %}."
    sandwich: >-
      Confidence intervals and tests used a robust (sandwich) variance clustered on the {{ person }}, with a correction for small
      samples.{{ cite("mancl2001covariance") }}
    df: Confidence intervals and tests were based on a t distribution with {{ df | n }} degrees of freedom (the number of {{ people }} less the number of coefficients).
    weights: Each {{ person }}’s contribution to the estimating equations was weighted as described above.
    together: That variance also allowed for the correlation between measurements on the same {{ person }}.
    missing:
      at_random: >-
        Missing outcomes were not imputed and were assumed to be missing completely at random, given the variables in the model.
        This assumes that missing a measurement did not depend on a {{ person }}’s outcomes, whether observed or not.
    meaning:
      named: >-
        These findings suggest a {{ direction }} {{ mean }} {{ response }} among {{ names[1] }} than among {{ names[0] }} {{ when }}, but they cannot establish causation.
    slopes:
      lower: '{{ logged }} fell in {{ plural(n, "both", "all") }} groups; the {{ contrast }} per {{ time_unit }} was {{ values | series }}.'
      higher: '{{ logged }} rose in {{ plural(n, "both", "all") }} groups; the {{ contrast }} per {{ time_unit }} was {{ values | series }}.'
      flat: '{{ logged }} did not change significantly over time in {{ plural(n, "either", "any") }} group; the {{ difference }} per {{ time_unit }} was {{ values | series }}.'
      unlike: With each additional {{ time_unit }}, {{ logged }} changed by a factor of {{ values | series }}.
    course:
      rate: The {{ contrast }} per {{ time_unit }} was {{ e | in_units }} ({{ e | its_ci }}; {{ e.p | p }}).
      common: >-
        For the trend over time, which was assumed to be the same in {{ plural(n, "both", "all") }} groups,
        the {{ contrast }} per additional {{ time_unit }} was {{ e | in_units }} ({{ e | its_ci }}; {{ e.p | p }}).
      coefficients: The {{ plural(values | length, contrast, contrast ~ "s") }} {{ was(values | length) }} {{ values | series }}.
    header:
      ratio: "{{ contrast | cap }} {{ ci }}"
      observed: "{{ response | cap }}, {{ no }} (%)"
    cell: "{{ events | n }} ({{ (mean / 100) | pct }})"
    correlation: Working correlation
    dispersion: Dispersion
    key: {observed_means: Observed percentages (open)}
    notes:
      minus: "{{ contrast }}s are for {{ names[1] }} vs {{ names[0] }}."
      each_minus: "{{ contrast }}s are for each group vs {{ names[0] }}."
      weighted: Percentages are weighted, and counts are not.
      weighted_means: Observed percentages are weighted.
      people: Percentages are based on the number of measurements.
      lines: Lines and filled points show the probabilities estimated by the model, and bars their 95% CIs. Open points show the observed percentages.
      coefficients:
        binary: Estimates are population-averaged coefficients on the log-odds scale, and odds ratios are their exponentials.
        count: Estimates are population-averaged coefficients on the log scale, and rate ratios are their exponentials. A dispersion above 1 means that counts varied more than Poisson counts, which the SEs allow for.
      model: '{% if adjusted %}Estimates are{% else %}Estimates are unadjusted and{% endif %} from a {{ kind }}, so they can differ from the observed values.'
      robust: SEs are robust.
caveats:
  longitudinal:
    gee:
      averaged:
        full: We report odds ratios, which overstate the corresponding relative risks when the outcome is common.
      periods:
        full: The analysis assumed that all counts covered observation periods of equal length.
      few:
        binary:
          full: The confidence intervals are approximate, because fewer than {{ counted(n) }}{% if compared %} in at least 1 group{% endif %} were ever {% if common %}free of{% else %}found to have{% endif %} {{ response }}.
          brief: The confidence intervals are approximate because the data were sparse.
        count:
          full: Fewer than {{ counted(n) }}{% if compared %} in at least 1 group{% endif %} ever had a count above 0, so the confidence intervals are approximate.
          brief: The confidence intervals are approximate, because few {{ people }} had any event.
      astray:
        full: >-
          The model’s estimate at {{ at(time) }}{% if groups %} for {{ groups | join(" and for ") }}{% endif %} was {{ more }} than the observed percentage, which may reflect
          {% if adjusted %}covariate adjustment, {% endif %}selective loss to follow-up{% if adjusted %},{% endif %} or poor model fit.
        brief: Among those assessed at {{ at(time) }}, the observed percentage was {{ means | series }}.
      missed_visits:
        full: The estimates may be biased if missed visits were related to the outcome, either at that visit or at earlier visits.
      dropout:
        full: >-
          The last measurement was missing for {{ share | pct }}% of the {{ people }} analyzed, and the estimates may be biased if
          missed visits were related to the outcome, either at that visit or at earlier visits.
        brief: Incomplete follow-up of {{ share | pct }}% of {{ people }} may have biased the estimates.
      timing:
        full: >-
          {% if share %}Only {{ share | pct }}% of the {{ people }} had a measurement at about {{ at(time) }}, and the{% else %}The{% endif %}
          estimates may be biased if the number or timing of a {{ person }}’s measurements was related to the outcome.
      straight:
        full: The model assumed that {{ logged }} changed by the same factor in each {{ time_unit }}.
      curved:
        full: The model assumed that {{ logged }} followed the type of curve that we chose for time.
      level:
        full: The model had no term for a change in {{ logged }} over time.
      misfit:
        straight:
          full: >-
            The model assumed that {{ logged }} changed by the same factor in each {{ time_unit }}, but the observed values departed from its
            estimates at {% include "longitudinal.times" %}, which suggests that this assumption did not hold.
        curved:
          full: The observed values departed from the model’s estimates at {% include "longitudinal.times" %}, so the curve that we chose may describe the course poorly.
