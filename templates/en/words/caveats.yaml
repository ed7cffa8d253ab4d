# Each caveat in `full`, for the Limitations, and in `brief`, for the abstract.
caveats:
  opening: This study has several limitations.
  unmeasured:
    full: >-
      {% if few %}We adjusted only for {{ few | map("text") | series }}{% else %}We could adjust only for measured characteristics{% endif %},
      and residual confounding cannot be excluded.
  score_gap:
    full: The groups still differed in their propensity scores, so the estimates may be biased and the confidence intervals are unreliable.
    brief: Residual differences in the propensity score make the estimates and their confidence intervals unreliable.
  small_score_gap:
    full: A small difference in the propensity score remained between the groups and may have biased the estimates.
  unsupported:
    full: Some kinds of {{ people }} were so rare in one of the groups that the estimates depend on very few of them, so the confidence intervals are unreliable.
    brief: The confidence intervals are unreliable, because some kinds of {{ people }} were rare in one group.
  unlike:
    full: The groups differed substantially in {{ what }} {{ after }}, which makes the estimates unreliable.
    brief: Adjustment did not make the groups comparable, and the estimate is unreliable.
  imbalance:
    full: Remaining differences between the groups in {{ what }}{% if sometimes %} (and, in some imputed data sets, in {{ sometimes }}){% endif %} may have biased the estimates.
    brief: Remaining differences between the groups in {{ what }} may have biased the estimates.
  made_worse:
    full: >-
      Differences between the groups in {{ what }}{% if sometimes %} (and, in some imputed data sets, in {{ sometimes }}){% endif %}
      {% if worse %}{{ after }}{% else %}were larger {{ after }} than before and{% endif %} may have biased the estimates.
    brief: Differences in {{ worse or what }} were larger {{ after }} than before and may have biased the estimates.
  excluded:
    whom: "{{ n | n }} of {{ eligible | n }} {% if all_randomized %}randomized{% else %}otherwise eligible{% endif %} {{ people }}"
    full: Excluding {% include "caveats.excluded.whom" %} ({{ share | pct }}%) because of missing data{% if what %} on {{ what | text }}{% endif %} may have introduced selection bias.
    brief: Missing data{% if what %} on {{ what | text }}{% endif %} led to the exclusion of {% include "caveats.excluded.whom" %}, which may have introduced selection bias.
  excluded_unjudged:
    full: The exclusion of {{ counted(n, "screened") }} with missing data{% if lacked %} on {{ lacked | map("text") | either }}{% endif %} may have introduced selection bias.
    brief: Missing data{% if lacked %} on {{ lacked | map("text") | either }}{% endif %} led to the exclusion of {{ n | n }} of the {{ counted(of, "screened") }} in the source data, which may have introduced selection bias.
  some_excluded:
    full: Excluding {{ counted(n) }} from the cohort because of missing data may have introduced selection bias.
    brief: Missing data led to the exclusion of {{ counted(n) }}, which may have introduced selection bias.
  particularly: several secondary outcomes, particularly {{ what }}
  unmatched:
    full: The findings may not apply to the {{ n | n }} unmatched {{ plural(n, treated | singular, treated) }} ({{ share | pct }}%){% if unlike %}, who differed from those who were matched{% endif %}.
    brief: No match was found for {{ n | n }} of {{ of | n }} {{ treated }}, and the findings may not apply to these {{ people }}{% if aged %}, who tended to be {{ aged }}{% endif %}.
  unmatched_risk:
    full: The findings may not apply to the {{ n | n }} unmatched {{ plural(n, treated | singular, treated) }} ({{ share | pct }}%), {% include "caveats.unmatched_risk.whose" %}.
    brief: No match was found for {{ n | n }} of {{ of | n }} {{ treated }}, and the findings may not apply to these {{ people }}, {% include "caveats.unmatched_risk.whose" %}.
    whose: among whom {{ quantity }} {{ was(quantity) }} {{ more }}
  some_unmatched:
    full: The findings may not apply to the unmatched {{ treated }}{% if unlike %}, who differed from those who were matched{% endif %}.
    brief: Many {{ treated }} could not be matched, and the findings may not apply to them.
  target:
    full: The estimates apply to {{ whom }} and may not generalize to other {{ people }}.
    brief: The estimates apply to {{ whom }}.
  restricted:
    full: The findings may not apply to the {% if n %}{{ counted(n) }}{% else %}{{ people }}{% endif %} who {{ was(n or 2) }} excluded on the basis of the propensity score.
    brief: '{% include "caveats.restricted.full" %}'
  target_overlap:
    full: Overlap weighting emphasizes {% include "target.ato" %}, and the findings may not generalize to others.
  uncovered:
    full: >-
      {% if end %}{{ end }}
      {%- else %}The groups did not fully overlap in {{ what }}, so some {{ people }} had no comparable counterparts{% endif %}.
    brief: >-
      {% if end %}{{ end }}
      {%- else %}The groups overlapped only partly in {{ what }}, so the findings may not apply to all {{ people }}{% endif %}.
    above: >-
      {% if age %}The {{ names[gap.other] }} included no one older than {% include "caveats.uncovered.limit" %}
      {%- else %}Among {{ names[gap.other] }}, {{ v | text }} did not exceed {% include "caveats.uncovered.limit" %}{% endif %},
      so the findings may not apply to {% if age %}older {{ people }}{% else %}{{ people }} with higher values{% endif %}
    below: >-
      {% if age %}The {{ names[gap.other] }} included no one younger than {% include "caveats.uncovered.limit" %}
      {%- else %}Among {{ names[gap.other] }}, {{ v | text }} was never below {% include "caveats.uncovered.limit" %}{% endif %},
      so the findings may not apply to {% if age %}younger {{ people }}{% else %}{{ people }} with lower values{% endif %}
    limit: "{{ gap.limit | at_most(digits(v)) }}{{ v | unit }}"
  overlap:
    full: The propensity scores overlapped only in part, which left some {{ people }} with few comparable counterparts.
  weights:
    full: The effective sample size of the {{ names[arm] }} was only {{ group.effective_size | n }}, because a {% if few %}few{% else %}minority{% endif %} of these {{ people }} had large weights in the analysis and strongly influenced the estimates.
    brief: Weighting {% if m %}of the matched sets {% endif %}reduced the effective sample size of the {{ names[arm] }} to {{ group.effective_size | n }}.
  regression:
    full: Regression on the propensity score assumes that the model’s form was correct and that the association was the same at every score, and it allows no check of balance.
  strata:
    full: Differences within individual strata of the propensity score, largest for {{ what }}, may have left some confounding.
  within_strata:
    full: Some confounding can remain within the strata of the propensity score.
  selection:
    full: The covariates were selected with the same outcome data that gave the estimates, which the confidence intervals do not reflect.
  not_proportional:
    full: The hazards{% if r.outcomes[1:] %} for {{ o | end_point }}{% endif %} did not appear to be proportional{% if groups %} when {{ groups | series }} were compared with {{ controls }}{% endif %}, so the hazard ratio depends on the length of follow-up.
    brief:
      by: "{{ how }}"
      weaker: The association{% if groups %} for {{ groups | series }}{% endif %} was strongest early in follow-up.
      stronger: The association{% if groups %} for {{ groups | series }}{% endif %} was stronger later in follow-up.
      other: The hazard {{ plural(groups | length or 1, "ratio", "ratios") }}{% if groups %} for {{ groups | series }}{% endif %} varied during follow-up.
  few_at_risk:
    full: Only {{ counted(n, many=names[arm]) if arm is defined else counted(n) }} remained at risk at {{ duration(time, o.unit) }}, which makes the estimates at that time uncertain.
    brief: Estimates at {{ duration(time, o.unit) }} are uncertain, because only {{ counted(n, many=names[arm]) if arm is defined else counted(n) }} remained at risk.
  crossing:
    full: The curves for {{ o | end_point }} crossed, so no single hazard ratio describes the association well.
    brief: >-
      {% if turn %}The risk of {{ o | event(true) }} appeared {{ first }} among {{ names[arm] }}{% if names[2:] %} than among {{ controls }}{% endif %} early in follow-up and {{ later }} later
      {%- else %}The direction of the difference between {{ names[arm] }} and {{ controls }} changed during follow-up{% endif %}.
  imprecise:
    reach: "{{ measure }} as {{ say('caveats.imprecise.' ~ side) }} as {{ limit | amount }}"
    high: high
    low: low
    full: >-
      {% if others %}The estimates for {% if every %}{{ plural(others, "both", "all") }} outcomes{% else %}{{ outcomes | map("end_point") | series }}{% endif %} were{% else %}The estimate for {{ o | end_point }} was{% endif %} imprecise,
      and the lack of statistical significance does not rule out {{ plural(others + 1, "a meaningful association", "meaningful associations") }}.
    article: {by: "{{ limit.measure }}", odds_ratio: an, other: a}
    brief: The estimate was imprecise and compatible with {{ say("caveats.imprecise.article", limit=limit) }} {{ measure }} anywhere from {{ like(e, e.ci[0]) }} to {{ like(e, e.ci[1]) }}.
  imprecise_either_way:
    full: '{% include "caveats.imprecise.full" %}'
    brief: The confidence interval was wide and did not exclude a meaningful association in either direction.
  not_excluded:
    full: An association{% if of %} with {{ of | end_point }}{% endif %} cannot be ruled out, because the confidence interval was compatible with {% include "caveats.not_excluded.what" %}.
    brief: The confidence interval did not exclude {% include "caveats.not_excluded.what" %}.
    what: >-
      {% if limit.is_ratio and other %}{{ say("caveats.imprecise.article", limit=limit) }} {{ measure }} as low as {{ other[0] | amount }} or as high as {{ other[1] | amount }}
      {%- elif limit.is_ratio %}{{ say("caveats.imprecise.article", limit=limit) }} {% include "caveats.imprecise.reach" %}
      {%- elif other %}{{ value }} from {{ other[0] | amount }} lower to {{ other[1] | amount }} higher among {{ treated }} than among {{ controls }}
      {%- else %}{{ value }} up to {{ limit | amount }} {{ more }} among {{ treated }} than among {{ controls }}{% endif %}
    value:
      by: "{{ e.measure }}"
      mean_difference: a mean
      median_difference: a median
      risk_difference: a percentage
      other: values
  some_imprecise:
    full: The {% if r.outcomes[1:] %}primary {% endif %}estimate for {{ names[arm] }} was imprecise and does not rule out a meaningful difference.
    brief: The estimate for {{ names[arm] }} was imprecise.
  overall_differs:
    full: The overall test showed that the {{ n | n }} groups were not all alike, which the comparisons with {{ controls }} alone do not convey.
    brief: The overall difference among the {{ n | n }} groups was significant ({{ p | p }}).
  overall_unclear:
    which: the {{ plural(groups | length, "difference", "differences") }} for {{ groups | series }} may have arisen by chance
    full: The overall test across the {{ n | n }} groups was not significant, so {% include "caveats.overall_unclear.which" %}.
    brief: Because the overall test across the {{ n | n }} groups was not significant ({{ p | p }}), {% include "caveats.overall_unclear.which" %}.
  all_imprecise:
    full: The estimates for {% if r.outcomes[1:] %}the primary outcome{% else %}each group{% endif %} were imprecise and do not rule out meaningful differences.
    brief: The confidence intervals were wide and did not exclude meaningful differences.
  tie_range: the {{ measure }} {% if names[2:] %}for {{ names[e.group] }} {% endif %}ranged from {{ like(e, spread.low) }} to {{ like(e, spread.high) }}
  ties:
    count: "{% if every %}all {% elif never %}none of {% else %}{% if significant %}only {% endif %}{{ spread.significant | n }} of {% endif %}{{ spread.seeds | n }}"
    full: >-
      The result depended on the choice among equally close matches
      {%- if spread.significant is not none %}: the association was {% if not significant %}not {% endif %}statistically significant in the primary matching
      but was significant in {% include "caveats.ties.count" %} repeat matchings{% endif %}.
    brief: >-
      {% if spread.significant is none %}Statistical significance depended on the choice among equally close matches
      {%- else %}When matching was repeated with ties broken at random, the association was statistically significant in {% include "caveats.ties.count" %} repeats{% endif %}.
  ties_seldom:
    full: The {% if names[2:] %}estimate for {{ names[e.group] }}{% else %}primary estimate{% endif %} depended in part on which of several equally close matches were chosen.
  subdistribution:
    full: The subdistribution hazards of {{ o | event }} were not proportional, so their ratio depends on the length of follow-up.
    brief: The association varied over time.
  unequal_odds:
    full: The odds for {{ o | end_point }} were not proportional, so the common odds ratio does not hold at every cut point of the scale.
    brief: "The assumption of proportional odds was not met{% if cuts %}: {{ cuts }}{% endif %}."
  opposed_odds:
    full: The odds ratios for {{ o | end_point }} pointed in opposite directions at different cut points of the scale, so the common odds ratio does not describe the association well.
    brief: The association {% if r.outcomes[1:] %}with {{ o | end_point }} {% endif %}had opposite directions at different cut points of the scale.
  ties_move:
    full: The size of the primary estimate depended on which of several equally close matches were chosen.
    brief: In {{ spread.seeds | n }} repeat matchings with ties broken at random, {% include "caveats.tie_range" %}.
  ties_overstate:
    full: The primary estimate may overstate the association, because the association was weaker in all {{ spread.seeds | n }} repeat matchings with ties broken at random.
    brief: '{% include "caveats.ties_move.brief" %}'
  few_in_group:
    full: There were very few events among {{ names[arm] }}, so the size of the primary estimate is uncertain.
    brief: With very few events among {{ names[arm] }}, the size of the association is uncertain.
  follow_up:
    full: Median follow-up differed between the groups, and differences in the dates of enrollment or in loss to follow-up could bias the comparison.
  incidence_alike:
    full: >-
      Although the rate of {{ o | event }} differed between {% include "caveats.incidence_alike.between" %},
      the difference in cumulative incidence {% include "caveats.incidence_alike.at" %} was not statistically significant.
    at: "{% if time %}at {{ duration(time, o.unit) }}{% endif %}"
    between: "{% if names[2:] %}{{ groups | either }} and {{ names[0] }}{% else %}the groups{% endif %}"
    brief: >-
      The difference in cumulative incidence {% include "caveats.incidence_alike.at" %}
      {% if names[2:] %}between {% include "caveats.incidence_alike.between" %}{% endif %} was not statistically significant.
  cross_sectional:
    full: "{% if innate %}The {{ plural(r.outcomes | length, 'outcome was', 'outcomes were') }} assessed at a single time, so we could not examine changes over time.{% else %}The cross-sectional design cannot establish the sequence of events or show changes over time.{% endif %}"
    brief: The cross-sectional design precludes causal inference.
  unrandomized:
    full: Although the data came from a trial, this was an observational comparison that did not rely on randomization.
    brief: This comparison was observational and cannot establish causation.
  earlier_controls:
    full: The groups came from different periods, and other changes over time may have affected the comparison.
    brief: Other changes over time may have affected this historical comparison.
  correction:
    full: The statistical significance of the primary estimate depended on whether the bias correction was applied.
    brief: The statistical significance of this result depended on the bias correction.
  others_few_events:
    full: The {{ plural(n, "association", "associations") }} with {{ what }} rested on few events.
  others_imprecise:
    full: >-
      The {{ plural(n, "estimate", "estimates") }} for {% if what %}{{ what }}{% else %}several secondary outcomes{% endif %} {{ was(n) }} {% if also %}also {% endif %}imprecise,
      so {{ plural(n, "its", "their") }} lack of statistical significance should not be taken as evidence of no difference.
  spread:
    what: '{{ after }}, {{ what }} had {{ plural(n, "a similar mean", "similar means") }} in the groups but differed in {{ "spread" if spread else "distribution" }}'
    full: '{% include "caveats.spread.what" %}, so some confounding may remain.'
    brief: '{{ after }}, the {{ "spread" if spread else plural(n, "distribution", "distributions") }} of {{ what }} also differed between the groups.'
  others_doubtful:
    full: The estimates for {{ what }} were imprecise and may have been biased by missing data.
  differed_at:
    full: >-
      The risk of {{ o | event(true) }} at {{ durations(times, o.unit) }} was significantly {{ more }} among {{ names[e.group] }}{% if names[2:] %} than among {{ controls }}{% endif %},
      but this finding should be interpreted with caution because {% if others or names[2:] or (varied and times[1:]) %}several comparisons were made{% elif varied %}it rests on a single time point{% else %}the hazard ratio was not statistically significant{% endif %}.
    brief: >-
      {% if varied %}At {{ durations(times, o.unit) }}, however, the risk of {{ o | event(true) }} was significantly {{ more }} among {{ names[e.group] }}{% if names[2:] %} than among {{ controls }}{% endif %}
      {%- else %}The risk of {{ o | event(true) }} at {{ duration(e.time, o.unit) }} was {{ more }} among {{ names[e.group] }} than among {{ controls }} (difference{{ sep }}{{ e | amount }}; {{ e | ci }}), in 1 of several such comparisons{% endif %}.
  competing_death:
    full: Because death was not treated as a competing event, the cumulative incidence of {{ outcomes | map("event") | series }} may overestimate the actual risk.
    brief: Death was not treated as a competing event, so the cumulative incidence of {{ outcomes | map("event") | series }} may overestimate the actual risk.
  no_competing:
    full: We did not treat death as a competing event, so the cumulative incidence of {{ outcomes | map("event") | series }} may be overestimated.
  cut_short:
    full: The {{ plural(outcomes | length, "analysis", "analyses") }} of {{ outcomes | map("end_point") | series }} did not account for deaths, which can shorten the observed duration.
  others_much_missing:
    full: >-
      The {{ plural(n, "analysis", "analyses") }} of {{ what }} excluded {{ plural(n, "", "up to ") }}{{ share | pct }}% of the {% if m %}matched {% endif %}{{ people }}
      because {% if m %}they or their matches had {% else %}of {% endif %}missing data, which may have introduced bias.
    brief: Because of missing data, {{ plural(n, "", "up to ") }}{{ share | pct }}% of {% if m %}matched {% endif %}{{ people }} were excluded from the {{ plural(n, "analysis", "analyses") }} of {{ what }}.
  few_events:
    full: '{% include "caveats.few_events.brief" %}'
    brief: The {% if r.outcomes[1:] %}primary {% endif %}comparison was based on {% if n %}only {{ counted(n, "death" if died else "event") }}{% else %}few {% if died %}deaths{% else %}events{% endif %}{% endif %}.
  missing:
    full: Data on {{ o | end_point }} were missing for {{ share | pct }}% of the {% if m %}matched {% endif %}{{ people }}, which may have biased the estimate.
    brief: Data on {{ o | end_point }} were missing for {{ share | pct }}% of {{ people }}.
  some_missing:
    full: Data on {{ o | end_point }} were incomplete, and the estimate may be biased if those without data differed from those with data.
    brief: Data on {{ o | end_point }} were missing for many {{ people }}.
  unsettled:
    full: >-
      {% if share %}Data on {{ o | end_point }} were missing for {{ share | pct }}% of the {% if m %}matched {% endif %}{{ people }}, and among those analyzed
      {%- else %}Among those with data on {{ o | end_point }}{% endif %}, the groups differed in {{ what }}, which may have biased the estimate.
    brief: Among those with outcome data, the groups differed in {{ what }}.
  others_missing:
    full: Missing data may {% if also %}also {% endif %}have biased the {{ plural(n, "comparison", "comparisons") }} of {{ what }}.
  others_with_primary:
    full: Data on {{ what }} were missing mainly for {{ people }} who {% include "found.missing.had" %}, so {{ plural(n, "that comparison applies", "those comparisons apply") }} to a selected group and may be biased.
    brief: '{% if lacking %}Data on {{ what }} were missing for {{ counted(lacking) }}, nearly all of whom{% else %}Nearly all {{ people }} with missing data on {{ what }}{% endif %} {% include "found.missing.had" %}.'
  others_unsettled:
    full: >-
      Among those with data on {{ what }}, the groups differed in {{ variables }} {{ after }}
      {%- if smd %} ({% if several_smds %}largest {% endif %}standardized difference{{ sep }}{{ smd | smd(false) }}){% endif %}, which may have confounded {{ plural(n, "that comparison", "those comparisons") }}.
  lost_within:
    full: Leaving out {{ people }} whose follow-up ended early tends to overstate the frequency of {{ what }}.
  censoring:
    full: The time-to-event analysis assumes that censoring was unrelated to the risk of the event.
nouns:
  screened: {one: person, many: people}
