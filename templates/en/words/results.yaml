# The Results on outcomes. `quantity` is what differs, and `level` is what the treatment is associated with.
more: {
  higher: higher, lower: lower, longer: longer, shorter: shorter, earlier: earlier, later: later, larger: larger, smaller: smaller,
  better: better, worse: worse, more_severe: more severe, less_severe: less severe, more_frequent: more frequent, less_frequent: less frequent,
}
quantity:
  topic: "{% if time %}{{ o | event(true) }} by {{ duration(time, o.unit) }}{% else %}{{ o | outcome_name }}{% endif %}"
  mean: '{% if o.traits.counted %}{{ plural(o | end_point, "mean", "mean number of") }}{% else %}mean{% endif %} {{ o | end_point }}'
  value: "{{ o | outcome_name }}"
  change: "{{ o | end_point }}"
  median: median {{ o | end_point }}
  shift: "{{ o | end_point }}"
  distribution: the distribution of {{ o | end_point }}
  incidence: the cumulative incidence of {{ o | event }}
  sized_change: mean {{ o | end_point }}
  survival: "{{ o | survival }}"
  risk: the risk of {{ o | end_point }}
  risk_at: the risk of {{ o | event(true) }} at {{ duration(time, o.unit) }}
  probability: the probability of {{ o | end_point }}
  prevalence: the prevalence of {{ o | end_point }}
  odds: the odds of {{ o | end_point }}
  rate: the rate of {{ o | end_point }}
  timing: "{{ o | event }}"
  hazard: the rate of {{ o | event }}
  cause_hazard: the rate of {{ o | event }}
  free_time: the mean time free of {{ o | event(true) }} over {{ duration(time, o.unit) }}
  survival_time: restricted mean {{ o | survival }} over {{ duration(time, o.unit) }}
level:
  mean: '{{ more }} {% include "quantity.mean" %}'
  value: '{{ more }} {% if o.traits.counted %}{{ plural(o | end_point, "", "numbers of") }}{% endif %} {{ o | end_point }}'
  change: a difference in {{ o | end_point }}
  median: "{{ more }} median {{ o | end_point }}"
  shift: a shift in {{ o | end_point }} toward “{{ end }}”
  distribution: a different distribution of {{ o | end_point }}
  incidence: a {{ more }} cumulative incidence of {{ o | event }}
  sized_change: a {{ more }} mean {{ o | end_point }}
  survival: "{{ more }} {{ o | survival }}"
  risk: a {{ more }} risk of {{ o | end_point }}
  risk_at: a {{ more }} risk of {{ o | event(true) }} at {{ duration(time, o.unit) }}
  probability: a {{ more }} probability of {{ o | end_point }}
  prevalence: a {{ more }} prevalence of {{ o | end_point }}
  odds: "{{ more }} odds of {{ o | end_point }}"
  rate: a {{ more }} rate of {{ o | end_point }}
  timing: "{{ more }} {{ o | event }}"
  hazard: a {{ more }} rate of {{ o | event }}
  cause_hazard: a {{ more }} rate of {{ o | event }}
  free_time: a {{ more }} mean time free of {{ o | event(true) }} over {{ duration(time, o.unit) }}
  survival_time: "{{ more }} restricted mean {{ o | survival }} over {{ duration(time, o.unit) }}"
survival_word: survival
values:
  numbers: '{{ values | map("num", digits(o)) | versus(o) }}'
  shares: '{{ values | map("pct") | join("% vs ") }}%'
  rates: '{{ values | map("rate", o) | join(" vs ") }} {{ say("per_time", o=o) }}'
  event_counts: '{{ values | map("n") | join(" vs ") }} events'
  mean:
    named: '{% include "values.numbers" %}'
    plain: mean, {% include "values.numbers" %}
    weighted: weighted mean, {% include "values.numbers" %}
    standardized: adjusted mean, {% include "values.numbers" %}
  median:
    named: '{{ values | map("num", median_digits(o)) | versus(o) }}'
    plain: median, {{ values | map("num", median_digits(o)) | versus(o) }}
    weighted: weighted {% include "values.median.plain" %}
  risk:
    plain: '{% include "values.shares" %}'
    weighted: weighted {{ say("found.share", o=o) }}, {% include "values.shares" %}
    standardized: adjusted {{ say("found.share", o=o) }}, {% include "values.shares" %}
  events:
    plain: "{{ arms[0].events | n }} [{{ values[0] | pct }}%] vs {{ arms[1].events | n }} [{{ values[1] | pct }}%]"
  rate:
    plain: '{% include "values.rates" %}'
    weighted: weighted rates, {% include "values.rates" %}
found:
  heading:
    only: "{% if mortality %}Mortality{% else %}{{ o | end_point }}{% endif %}"
    primary: Primary outcome
    secondary: Secondary {{ plural(n, "outcome", "outcomes") }}
  opening:
    matching: in the matched cohort
    these_pairs: in these pairs
    weighting: in the weighted cohort
    stratification: in the stratified analysis
    adjustment: after adjustment for the propensity score
    standardization: after standardization
    doubly_robust: in the doubly robust analysis
    overlap: with overlap weights, which describe {{ people }} who could plausibly have been in either group
  share: {by: "{{ 'prevalence' if prevalence else o | is_no_risk }}", prevalence: prevalence, "true": probability, other: risk}
  start: "{% if opening %}{{ opening }}, {% endif %}"
  end: "{% if closing is defined and closing %} {{ closing }}{% endif %}{% if numbers %} ({{ numbers | listed }}{{ and_see }}){% else %}{{ see }}{% endif %}."
  treatment:
    associated: '{% include "found.start" %}{{ treatment }} {{ was(treatment) }} associated with {{ level }}{% include "found.end" %}'
    inconclusive: '{% include "found.start" %}{{ treatment }} {{ was(treatment) }} not significantly associated with {{ topic }}{% include "found.end" %}'
    mixed: '{% include "found.start" %}the association of {{ treatment }} with {{ topic }} was of borderline statistical significance{% include "found.end" %}'
    nominal: '{% include "found.start" %}the association of {{ treatment }} with {{ topic }} was not significant after adjustment for multiple comparisons{% include "found.end" %}'
    inestimable: '{% include "found.start" %}the association of {{ treatment }} with {{ topic }} could not be estimated{% include "found.end" %}'
    masked: '{% include "found.start" %}the association of {{ treatment }} with {{ topic }} cannot be reported without revealing a small count{% include "found.end" %}'
  groups:
    compared: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ names[group] }} than among {{ controls }}{% include "found.end" %}'
    shifted: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ names[group] }} compared with {{ controls }}{% include "found.end" %}'
    differed: '{% include "found.start" %}{{ quantity }} differed significantly between {{ names[group] }} and {{ controls }}{% include "found.end" %}'
    inconclusive: '{% include "found.start" %}{{ quantity }} did not differ significantly between {{ names[group] }} and {{ controls }}{% include "found.end" %}'
    mixed: '{% include "found.start" %}the difference in {{ topic }} between {{ names[group] }} and {{ controls }} was of borderline statistical significance{% include "found.end" %}'
    leaning: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} {{ more }} among {{ names[group] }} than among {{ controls }}, but the evidence for a difference was inconclusive{% include "found.end" %}'
    logrank_apart: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} {{ more }} among {{ names[group] }} than among {{ controls }}, although the log-rank test did not reach statistical significance{% include "found.end" %}'
    nominal: '{% include "found.start" %}the difference in {{ topic }} between {{ names[group] }} and {{ controls }} was not significant after adjustment for multiple comparisons{% include "found.end" %}'
    inestimable: '{% include "found.start" %}{{ names[group] }} could not be compared with {{ controls }} on {{ topic }}{% include "found.end" %}'
    masked: '{% include "found.start" %}the comparison of {{ names[group] }} with {{ controls }} cannot be reported without revealing a small count{% include "found.end" %}'
  again:
    compared: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ names[group] }}{% include "found.end" %}'
    differed: '{% include "found.start" %}{{ quantity }} differed significantly between the groups{% include "found.end" %}'
    inconclusive: '{% include "found.start" %}{{ quantity }} did not differ significantly between the groups{% include "found.end" %}'
    mixed: '{% include "found.start" %}the difference in {{ topic }} was of borderline statistical significance{% include "found.end" %}'
  merged:
    first: '{% if first %} ({{ first | listed }}){% endif %}'
    start: '{% include "found.start" %}{{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ names[group] }} than among {{ controls }}{% include "found.merged.first" %}'
    alike: >-
      {% include "found.start" %}{{ quantity }} {{ was(quantity) }} significantly {{ more }} among {{ names[group] }}{% include "found.merged.first" %}
      and {{ names[second] }}{% if numbers %} ({{ numbers | listed }}){% endif %} than among {{ controls }}{{ see }}.
    opposite: '{% include "found.merged.start" %} but significantly {{ other }} among {{ names[second] }}{% include "found.end" %}'
    one: '{% include "found.merged.start" %} but did not differ significantly between {{ names[second] }} and {{ controls }}{% include "found.end" %}'
    leaning: '{% include "found.merged.start" %}; the difference for {{ names[second] }} was not significant{% include "found.end" %}'
    neither: >-
      {% include "found.start" %}neither {{ names[group] }}{% include "found.merged.first" %} nor {{ names[second] }}
      {% if numbers %}({{ numbers | listed }}){% endif %} differed significantly from {{ controls }} in {{ quantity }}{{ see }}.
  mean_difference: difference in means{{ sep }}{{ e | amount }}; {{ e | ci }}
  hazard_ratio_for: '{{ kinds | join(" ") }} {{ abbr("hr") }} for {{ o | event }}{{ sep }}{{ e | amount }}; {{ e | ci }}'
  exact_logrank: exact log-rank {{ p | p }}
  logrank_p: log-rank {{ p | p }}
  of: "{{ g.events | n_in_words }} of {{ g.n | n }} {{ names[arm] }}"
  of_with_share: "{{ g.events | n_in_words }} of {{ g.n | n }} {{ names[arm] }} ({{ (g.events / g.n) | pct }}%)"
  events:
    died: >-
      {% include "found.start" %}{% if long_names and groups[2:] %}death occurred in {{ groups | series }}{% else %}{% if not opening %}in all, {% endif %}
      {% if long_names %}{{ groups[0] }} died, as did {{ groups[1] }}{% else %}{{ groups | series }} died{% endif %}{% endif %}{% include "found.end" %}
    occurred: '{% include "found.start" %}{{ o | event }} occurred in {{ groups | series }}{% include "found.end" %}'
    observed: '{{ o | end_point }} {{ was(o | end_point) }} documented in {{ groups | series }}{% include "found.end" %}'
    unnamed: The event occurred in {{ groups | series }}.
  missing:
    plain: >-
      {% if matched %}In the matched cohort, data{% else %}Data{% endif %} on {{ outcomes | map("end_point") | series }} were {% if vague %}incomplete{% else %}missing for {{ groups | series }}{% endif %}
      {%- if pairs %}; the analysis used the {{ counted(pairs, "pair") }} in which both members had data{% elif left and matched %}; after they and any left without a match were excluded, {{ counted(left) }} remained{% endif %}.
    had: "{% if died %}died{% else %}had {{ o | event }}{% endif %}"
    with_primary: Nearly all {{ people }} without data on {{ what }} {% include "found.missing.had" %}.
    within: For {{ groups | series }}, {{ o | end_point }} could not be determined because {% if not all_short %}data were missing or {% endif %}follow-up ended before {{ duration(f.within, f.unit) }}.
    landmark: For {{ groups | series }}, {{ o | end_point }} could not be analyzed because data were missing or they were no longer at risk at the landmark.
  left:
    pairs: The analysis used the {{ counted(n, "pair") }} in which both members had data.
    people: This left {{ groups | series }}.
    matching: After these {{ people }} and any left without a match were excluded, {{ groups | series }} remained.
    stratification: After these {{ people }} and any strata left with only one group were excluded, {{ groups | series }} remained.
  less_alike: Among those with outcome data, the largest standardized difference was {{ smd | smd(false) }}.
  unsettled: After those without outcome data were excluded, the groups differed in {{ what }}{% if smd %} ({{ plural(n, "", "largest ") }}standardized difference{{ sep }}{{ smd | smd(false) }}){% endif %}.
  median: "{{ q[1] | num(median_digits(o)) }}{{ o | unit }} (IQR, {{ span(q[0] | num(median_digits(o)), q[2] | num(median_digits(o))) }}) among {{ names[arm] }}"
  medians: The {% if weighted %}weighted {% endif %}median was {{ terms | series }}.
  pointer: The data are shown in {{ where }}.
  unmatched: Among {{ treated }}, {{ quantity }} {{ was(quantity) }} {{ values[0] | pct }}% in those who could not be matched and {{ values[1] | pct }}% in those who were.
  estimate: "{{ e | amount }} ({{ e | ci }}{% if e.p is not none %}; {{ e.p | p }}{% endif %})"
  further_alike: The conclusion was the same with {{ estimators | series }}{{ see }}.
  further: With {{ estimator }}, the {{ measure }}{% if group %} for {{ names[group] }}{% endif %} was {% include "found.estimate" %}.
  further_uncorrected: With {{ estimator }} and no bias correction, the {{ measure }} was {% include "found.estimate" %}.
  uncorrected: Without the bias correction, the {{ measure }} was {% include "found.estimate" %}.
  crude: >-
    The unadjusted {{ measure }}{% if whole %} {{ whole }}{% endif %} was {{ e | amount }} ({{ e | ci }}{{ and_see }}).
  crude_for: >-
    {{ before }}, the {{ measure }}{% if named %} for {{ o | event if o.traits.has_events else o | end_point }}{% endif %}
    was {{ e | amount }} ({{ e | ci }}).
  whole: {cohort: in the whole cohort, with_data: "among all {{ people }} with data on this outcome"}
  crude_of: "{{ e | amount }} ({{ e | ci }}) for {{ names[e.group] }}"
  crude_each: The unadjusted {{ measure }} was {{ each | series }}{{ see }}.
  crude_pointer: Unadjusted estimates are given in {{ where }}.
  crude_masked: The unadjusted estimate is not shown because it could reveal a small count.
  ties: >-
    {% if not again %}When matching was repeated {{ spread.seeds | n }} times with ties broken at random,{% endif %}
    the {{ measure }} {% if o %}for {{ o | end_point }} {% endif %}{% if names[2:] %}for {{ names[e.group] }} {% endif %}
    {% if apart(low, high) %}ranged from {{ printed(low).value }} to{% else %}was consistently{% endif %} {{ high | amount }}
    {%- if beyond %} (vs {{ e | amount }} in the main analysis){% endif %}
    {%- if decisive and spread.significant is none %}, enough that its statistical significance could change
    {%- elif decisive %} and was statistically significant in {% if every %}all{% elif spread.significant %}{{ spread.significant | n }}{% else %}none{% endif %} of these repeats
    {%- if e.p_adjusted is not none %} before adjustment for multiple comparisons{% endif %}{% endif %}.
  needed:
    for: "{% if group %} among {{ names[group] }}{% endif %}{% if x.time %} over {{ duration(x.time, o.unit) }}{% endif %}"
    interval: '({{ namespace(low=ends[0] | n, high=ends[1] | n) | interval }})'
    fewer: For {{ o | end_point }}, the number needed to treat for 1 fewer event{% include "found.needed.for" %} was {{ n | n }} {% include "found.needed.interval" %}.
    more: For {{ o | end_point }}, the number needed to treat for 1 additional event{% include "found.needed.for" %} was {{ n | n }} {% include "found.needed.interval" %}.
    unbounded: For {{ o | end_point }}, no number needed to treat{% include "found.needed.for" %} is given because the confidence interval of the risk difference included zero.
  name: "{{ names[arm] }}"
  level: "{{ level }}{% if numbers %} ({{ numbers | listed }}){% endif %}"
  topic: "{{ topic }}{% if numbers %} ({{ numbers | listed }}){% endif %}"
  quantity: "{{ quantity }}{% if numbers %} ({{ numbers | listed }}){% endif %}"
  list:
    treatment:
      first: "{{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}{{ see }}."
      also: '{{ plural(treatment, "It was", "They were") }} also associated with {{ terms | series }}{{ see }}.'
      further: In addition, {{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}{{ see }}.
    groups:
      first: Compared with {{ controls }}, {{ names[group] }} had {{ terms | series }}{{ see }}.
      also: They also had {{ terms | series }}{{ see }}.
      further: In addition, {{ names[group] }} had {{ terms | series }}{{ see }}.
    nominal: "{{ treatment }} {{ was(treatment) }} associated with {{ terms | series }}, but these differences were not significant after adjustment for multiple comparisons."
    together: '{% include "found.start" %}{{ groups | series }} each had {{ level }} compared with {{ controls }}.'
    none_together: '{% include "found.start" %}{{ treatment }} {{ was(treatment) }} not significantly associated with {{ topic }}{% if closing is defined and closing %} {{ closing }}{% endif %}.'
    none:
      treatment: "{{ treatment }} {{ was(treatment) }} not significantly associated with {{ terms | either }}{{ see }}."
      also: "{{ treatment }} {{ was(treatment) }} also not significantly associated with {{ terms | either }}{{ see }}."
      again: '{{ plural(treatment, "It was", "They were") }} not significantly associated with {{ terms | either }}{{ see }}.'
      groups: "{{ names[group] }} did not differ significantly from {{ controls }} in {{ terms | either }}{{ see }}."
      two: The groups did not differ significantly in {{ terms | either }}{{ see }}.
  named: '{{ outcomes | map("end_point") | series }}'
  counted: "{{ n | n }} {% if secondary %}secondary {% endif %}outcomes"
  all_secondary: all {{ n | n }} secondary outcomes
  seldom_repeated: The association with {{ o | end_point }} was significant in {% if spread.significant %}only {{ spread.significant | n }}{% else %}none{% endif %} of {{ spread.seeds | n }} repeat matchings with ties broken at random.
  rest:
    which:
      named: '{{ outcomes | map("outcome_name") | either }}'
      all: any of the {{ n | n }} secondary outcomes
      others: the other {{ n | n }} secondary outcomes
    none:
      treatment: "{{ treatment }} {{ was(treatment) }} not significantly associated with {{ what }}{% if wide %}, but {{ wide }}{% endif %}{{ see }}."
      also: "{{ treatment }} {{ was(treatment) }} also not significantly associated with {{ what }}{% if wide %}, but {{ wide }}{% endif %}{{ see }}."
      groups: '{% if names[3:] %}No group{% else %}Neither {{ names[1] }} nor {{ names[2] }}{% endif %} differed significantly from {{ controls }} in {{ what }}{% if wide %}, but {{ wide }}{% endif %}{{ see }}.'
      two: The groups did not differ significantly in {{ what }}{% if wide %}, but {{ wide }}{% endif %}{{ see }}.
    wide:
      all: the {{ plural(n, "estimate was", "estimates were") }} imprecise
      some: several confidence intervals were wide
      named: the {{ plural(n, "estimate", "estimates") }} for {{ outcomes | map("end_point") | series }} {{ was(n) }} imprecise
    inestimable: Not every comparison could be estimated for {{ outcomes | map("end_point") | series }}.
    masked: Estimates for {{ outcomes | map("end_point") | series }} are not shown because they could reveal small counts{{ see }}.
    incomplete: >-
      {% if each and not most %}Data on {% if every %}each of the {{ every | n }} secondary outcomes were{% else %}{{ what }} were each{% endif %} missing for {{ n | n }} of {{ of | n }} {% if m %}matched {% endif %}{{ people }}.
      {%- else %}Data were incomplete for {{ what }}{% if most %}, most often for {{ most }}{% endif %} ({% if each %}each {% endif %}missing for {{ n | n }} of {{ of | n }} {% if m %}matched {% endif %}{{ people }}{% if pairs %}, which left {{ counted(pairs, "pair") }} for analysis{% endif %}).{% endif %}
    not_proportional: For {{ what }}, the hazards were not proportional, so {{ plural(n, "the", "each") }} hazard ratio is an average over follow-up.
    pointer: The secondary {{ plural(n, "outcome is", "outcomes are") }} summarized in {{ where }}.
over_time:
  follow_up:
    alone: >-
      {{ o.median_follow_up | time(o) }}{{ o | unit }}
    over: over a median {% if potential %}potential {% endif %}follow-up of {{ length }}{% if o %} for this outcome{% endif %}
    other: Median potential follow-up for {{ o | end_point }} was {% include "over_time.follow_up.alone" %}.
    longest: over a maximum follow-up of {{ time | time(o) }}{{ o | unit }}
    of: "{{ time | time(o) }}{{ o | unit }} among {{ names[arm] }}"
    unequal: >-
      Median {% if potential %}potential {% endif %}follow-up was {% if overall %}{{ overall }} overall: {% endif %}{{ each | series }}.
    with_range: >-
      {{ o.median_follow_up | time(o) }}{{ o | unit }} (IQR, {{ span(quartiles[0] | time(o), quartiles[1] | time(o)) }})
  competing: '{% if o.competing_label %}{% include "over_time.competitor" %}, a competing event,{% else %}The competing event{% endif %} occurred in {{ groups | series }}.'
  competitor: "{{ o.competing_label | text }}{% if o | passes_for_all_deaths %} without prior {{ o | event }}{% endif %}"
  unreached: not reached
  origin: after the landmark
  median_of:
    end_point: '{% include "over_time.share.basis" %} median {{ o | end_point }}'
    survival: '{% include "over_time.share.basis" %} median survival'
    time_to: the {% include "over_time.share.basis" %} median time to {{ o | event }}
  median:
    reached: "{{ m.time | time(o) }}{{ o | unit }} ({{ namespace(low=m.ci[0] | time(o), high=m.ci[1] | time(o)) | interval }}) among {{ names[arm] }}"
    late: "{{ names[arm] }}"
    unreached: "{{ names[arm] }}"
  medians: >-
    {{ what }}{{ o | origin }} was {{ terms | series }}{% if rest %} and was not reached among {{ rest | either }}{% endif %}
    {%- if late %}; among {{ late | series }}, too few remained at risk for a reliable estimate{% endif %}.
  no_median: '{{ what }} was not reached in {{ plural(names[1:] | length, "either", "any") }} group.'
  no_reliable_median: '{{ what }} could not be reliably estimated in {{ plural(names[1:] | length, "either", "any") }} group.'
  medians_in_brief: '{% if weighted %}weighted {% endif %}median, {{ values | map("time", o) | join(" vs ") }}{{ o | unit }}{{ o | origin }}'
  share:
    basis: "{% if weighted %}weighted{% endif %}"
    end_point: '{% include "over_time.share.basis" %} {{ o | end_point }}'
    survival: '{% include "over_time.share.basis" %} survival'
    value: '{% include "over_time.share.basis" %} cumulative {{ o | end_point | timeless }}'
    incidence: the {% include "over_time.share.basis" %} cumulative incidence of {{ o | event(true) }}
  at:
    difference: "{% if e %} (difference{{ sep }}{{ e | amount }}; {{ e | ci }}){% endif %}"
    named: '{{ values[0] | pct }}% among {{ treated }} and {{ values[1] | pct }}% among {{ controls }}{% include "over_time.at.difference" %}'
    later: '{% include "over_time.risks_at" %}{% include "over_time.at.difference" %}'
  at_times: "{% if time %}at {{ duration(time, o.unit) }}{{ o | origin }}, {% endif %}{{ what }} was {{ terms | series }}."
  at_each_time: At {{ duration(time, o.unit) }}{{ o | origin }}, {{ what }} was {{ terms[0] }}. The corresponding values were {{ terms[1:] | series }}.
  in_group: '{{ value | pct }}% among {{ names[arm] }}{% include "over_time.at.difference" %}'
  at_time_by_group: At {{ duration(time, o.unit) }}{{ o | origin }}, {{ what }} was {{ terms | series }}.
  risks_at: '{% include "values.shares" %} at {{ duration(time, o.unit) }}{{ o | origin }}'
  incidence_alike: however, the difference in the cumulative incidence of {{ o | event(true) }}{% if time %} at {{ duration(time, o.unit) }}{% endif %} was not statistically significant{% if numbers %} ({{ numbers | listed }}){% endif %}.
  stratified_logrank: The stratified log-rank test{% if uncorrected %}, without the bias correction,{% endif %} gave {{ p | p }}.
  proportional: There was no evidence of nonproportional hazards ({{ tests | listed }}).
  nearly_varied: There was weak evidence of nonproportional hazards ({{ tests | listed }}), so the hazard ratio is best interpreted as an average over follow-up.
  how:
    weaker: The associations were strongest early in follow-up
    stronger: The associations were stronger later in follow-up
    changed: The associations varied during follow-up
    rose: The ratios rose during follow-up
    fell: The ratios fell during follow-up
  crossing: >-
    {% if turn %}the cumulative incidence of {{ o | event(true) }} was {{ first }} among {{ names[arm] }} than among {{ controls }} for about the first {{ duration(turn, o.unit) }} and {{ later }} thereafter
    {%- else %}the direction of the difference between {{ names[arm] }} and {{ controls }} changed during follow-up{% endif %}
  periods: >-
    In a post hoc analysis, the {{ kinds | join(" ") }} {{ abbr("hr") }}{% if group %} for {{ names[group] }}{% endif %} was {{ early | amount }} ({{ early | ci }}) in the first
    {% if one %}{{ o.unit | singular }}{% elif months %}{{ duration(months, say("derive.units.months")) }}{% else %}{{ duration(early.time, o.unit) }}{% endif %} and {{ late | amount }} ({{ late | ci }}) thereafter.
  not_proportional:
    whose: "{% if group %} for {{ names[group] }}{% endif %}"
    start: There was evidence of nonproportional hazards{% include "over_time.not_proportional.whose" %} ({{ p | p }})
    split: '{% include "over_time.not_proportional.start" %}, so the overall hazard ratio is an average over follow-up.'
    weaker: '{% include "over_time.not_proportional.start" %}: the association was strongest early in follow-up, and the overall hazard ratio is an average over time.'
    stronger: '{% include "over_time.not_proportional.start" %}: the association was stronger later in follow-up, and the overall hazard ratio is an average over time.'
    changed: '{% include "over_time.not_proportional.start" %}: the association varied during follow-up, and the overall hazard ratio is an average over time.'
    rose: '{% include "over_time.not_proportional.start" %}: the hazard ratio was lower early in follow-up than later, and the overall value is an average.'
    fell: '{% include "over_time.not_proportional.start" %}: the hazard ratio was higher early in follow-up than later, and the overall value is an average.'
    crossed: "The hazards were not proportional ({{ p | p }}), so the hazard ratio is an average over follow-up. {{ course | cap }}."
    together: "{{ how }} (tests of proportional hazards: {{ tests | listed }}), so the hazard ratios are averages over time."
