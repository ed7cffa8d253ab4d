# Estimates, as they stand in parentheses, and the lack of one.
qualifier: {conditional: conditional, adjusted: adjusted, marginal: marginal, cause_specific: cause-specific, common: common}
measure:
  qualified: '{{ kinds | join(" ") }} {{ measure }}'
estimate:
  mean_difference: '{{ kinds | join(" ") }} difference{{ sep }}{{ e | amount }}; {{ e | ci }}'
  rmst_difference: difference{{ sep }}{{ e | amount }}; {{ e | ci }}
  location_shift: Hodges-Lehmann difference{{ sep }}{{ e | amount }}; {{ e | ci }}
  median_difference: difference in medians{{ sep }}{{ e | amount }}; {{ e | ci }}
  subdistribution_hazard_ratio: '{{ kinds | join(" ") }} subdistribution {{ abbr("hr") }}{{ sep }}{{ e | amount }}; {{ e | ci }}'
  risk_difference: risk difference{{ sep }}{{ e | amount }}; {{ e | ci }}
  risk_ratio: '{{ abbr("rr") }}{{ sep }}{{ e | amount }}; {{ e | ci }}'
  rate_ratio: '{{ kinds | join(" ") }} rate ratio{{ sep }}{{ e | amount }}; {{ e | ci }}'
  mean_ratio: '{{ kinds | join(" ") }} ratio of means{{ sep }}{{ e | amount }}; {{ e | ci }}'
  odds_ratio: '{{ kinds | join(" ") }} {{ abbr("or") }}{{ sep }}{{ e | amount }}; {{ e | ci }}'
  hazard_ratio: '{{ kinds | join(" ") }} {{ abbr("hr") }}{{ sep }}{{ e | amount }}; {{ e | ci }}'
test:
  p: "{{ p | p }}"
  holm: Holm-adjusted {{ p | p }}
failed:
  which: >-
    the {{ measures | series }} for {{ o | end_point }}{% if time %} at {{ duration(time, o.unit) }}{% endif %}
    {%- if group %} among {{ names[group] }}{% endif %}{% if estimator %} from {{ estimator }}{% endif %}
  estimate: '{% include "failed.which" %} could not be estimated.'
  masked: '{% include "failed.which" %} {{ plural(measures, "is", "are") }} not shown because a small count could be derived from {{ plural(measures, "it", "them") }}.'
  in_some: In at least 1 imputed data set, {{ why | text }}
  because:
    by: "{{ reason }}"
    no_events: There were no events.
    no_events_in_arm: One group had no events.
    all_events: The event occurred in all {{ people }} of at least one group.
    one_level: All {{ people }} were in the same category.
    unbounded: The effective number of {{ people }} was too small to give it confidence limits.
    tied_medians: So many {{ people }} had the same value that the medians could not show whether the groups differed.
    no_discordant: The outcome did not differ within any matched set.
    no_variation: The data gave no estimate of its variance.
    too_few: Too few {{ people }} remained.
    one_cluster: One group came from a single cluster.
    beyond_follow_up: Follow-up in one group or both ended earlier.
    not_identified: Some covariate values were absent from a group, so its outcomes could not be predicted for them.
    overfitted: The outcome model fitted the data perfectly, with too few events for its terms.
    out_of_range: An estimated risk fell outside the range from 0% to 100%.
    masked: It could reveal a small count.
    bootstrap_failed: Half or more of the bootstrap replicates failed.
    other: The model had no finite solution.
