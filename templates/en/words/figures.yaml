# Figures, and the tables of sensitivity and subgroup analyses.
figure:
  cohort: Cohort
  before: Before
  after: After
  stage:
    before: {matching: Before matching, weighting: Before weighting, stratification: Before stratification}
    after: {corrected: After matching and weighting, matching: After matching, weighting: After weighting, stratification: After stratification}
  design: {matching: matching, weighting: weighting, stratification: stratification}
  smd: Absolute standardized difference
  score: Propensity score
  score_of: Probability of being among {{ names[1] }}
  share: Share of the group, %
  variable: '{{ name }}{% if v.unit %}, {{ v.unit }}{% endif %}'
flow:
  caption: Study flow diagram
  read: "{% if others %}{{ n | n }} people{% else %}{{ counted(n) }}{% endif %} {% if all_randomized %}randomized{% else %}in the data set{% endif %}"
  excluded: "{{ n | n }} excluded"
  analysed: "{{ n | n }} {% if all_randomized %}with complete baseline data{% else %}in the cohort{% endif %}"
  variable: "{{ n | n }} with no data on {{ name | text }}"
  overlapping: (some lacked more than 1 value)
  group: "{{ counted(n, many=name) }}"
  # The only reason has no line above it to say that they were excluded.
  count: "{{ n | n }}{% if alone %} excluded{% endif %}"
  landmark: the landmark at {{ duration(f.landmark, f.unit) }}
  reason:
    ineligible: >-
      {% if required | lacking %}{{ n | n }} {% if alone %}excluded ({{ (required | lacking).removeprefix("who were ") }}){% else %}{{ required | lacking }}{% endif %}
      {%- else %}{{ n | n }}{% if alone %} excluded for{% endif %} not meeting the criterion of {{ required }}{% endif %}
    beyond:
      by: "{{ side }}"
      min: '{% include "flow.count" %} with {{ c.variable | text }} below {{ limit | exact }}{{ c | unit }}'
      above: '{% include "flow.count" %} with {{ c.variable | text }} of {{ limit | exact }}{{ c | unit }} or less'
      max: '{% include "flow.count" %} with {{ c.variable | text }} above {{ limit | exact }}{{ c | unit }}'
      below: '{% include "flow.count" %} with {{ c.variable | text }} of {{ limit | exact }}{{ c | unit }} or more'
    unknown: '{% include "flow.count" %} with no data on {{ c.variable | text }}'
    ineligible_or_unknown: '{% include "flow.count" %} not known to meet the criterion of {{ required }}'
    missing_treatment: '{% include "flow.count" %} with no data on {{ exposure_source }}'
    other_treatment: "{{ n | n }}{% if alone %} excluded for being{% endif %} in {% if names[2:] %}none of the groups{% else %}neither of the groups{% endif %} compared{% if values %} ({{ values }}){% endif %}"
    named: "{{ n | n }} {{ plural(n, name | singular, name) }}{% if alone %} excluded{% endif %}"
    landmark_event: >-
      {% include "flow.count" %} with {{ f.label | as_event }}{% if f.competing_label %} or {{ f.competing_label | text }}
      {%- elif f.has_competing %} or a competing event{% endif %} by {% include "flow.landmark" %}
    landmark_censored: '{% include "flow.count" %} with no follow-up beyond {% include "flow.landmark" %}'
    landmark_unknown: '{% include "flow.count" %} with unknown status at {% include "flow.landmark" %}'
    lacking: '{% include "flow.count" %} with no data on {{ name | text }}'
    missing_covariates: '{% include "flow.count" %} with 1 or more covariates missing'
  matched: "{{ n | n }} matched"
  reused: "{{ n | n }} matched, with replacement"
  replacement: Matching was with replacement, so {{ controls }} could be matched more than once; each is counted once.
  kept: "{{ n | n }} retained"
  lost:
    trimmed: "{{ n | n }} excluded by trimming"
    matching: "{{ n | n }} not matched"
    stratification: "{{ n | n }} excluded (no one from the other group in their stratum)"
    trimmed_or:
      matching: "{{ n | n }} trimmed or not matched"
      stratification: "{{ n | n }} trimmed or in a stratum that lacked a group"
  all: "{{ n | n }} analyzed"
  all_outcomes: "{{ n | n }} analyzed for all outcomes"
  outcome: "{{ n | n }} analyzed for {{ o | end_point }}"
  other_outcomes: "{{ n | n }} analyzed for each of the {{ outcomes | n }} other outcomes"
  elsewhere: The numbers analyzed are for the primary outcome; those for the others are given in {{ where }}.
  no_outcome: "{{ n | n }} with no data on {{ o | end_point }}"
  not_at_risk: "{{ n | n }} not at risk of {{ o | event }} at the landmark, or with no data"
  not_analyzed: "{{ n | n }} not analyzed for {{ o | end_point }}"
  lacking:
    own: "{{ n | n }} with no data"
    own_early: "{{ n | n }} not at risk at the landmark, or with no data"
    pair: "{{ n | n }} whose match had no data"
    pair_early: "{{ n | n }} left without a match"
    set: "{{ n | n }} left without a match"
    stratum: "{{ n | n }} left without a comparison group"
  imputed: The numbers {% if matched %}matched{% else %}retained{% endif %} and analyzed are averages over {{ n | n }} imputed data sets, rounded down, and may not sum exactly.
  fewer:
    people: "{{ people }} with missing outcome data were excluded from the {% if r.outcomes[1:] %}corresponding {% endif %}analysis."
    predicted: The outcome models were fitted to the {{ people }} with outcome data; the adjusted estimates also apply to those without.
    pairs: Pairs with missing outcome data for either member were excluded from the {% if r.outcomes[1:] %}corresponding {% endif %}analysis.
    sets: "{{ people }} with missing outcome data were excluded from the {% if r.outcomes[1:] %}corresponding {% endif %}analysis, along with any then left without a match."
    strata: "{{ people }} with missing outcome data were excluded from the {% if r.outcomes[1:] %}corresponding {% endif %}analysis, along with any stratum that then lacked a group."
love:
  caption:
    by: "{{ design }}"
    matching: Standardized differences before and after matching
    weighting: Standardized differences before and after weighting
    stratification: Standardized differences before and after stratification
    other: Standardized differences between the groups
  threshold: The dashed line marks {{ threshold | smd_limit }}, the threshold for meaningful imbalance.
  largest: Each difference is the largest between any 2 groups.
  weighted: After matching, the differences are weighted.
  corrected: After matching, the differences are weighted and include the bias correction.
  imputed: The differences are averages over {{ n | n }} imputed data sets, shown without their sign.
  range: "{{ stage }} (range)"
  some: The {{ shown | n }} least balanced of {{ of | n }} covariates are shown.
  disjoint: A point at the right edge marks a covariate on which the groups did not overlap.
  ranges: Where a difference is given as a range to protect small counts, a line spans the range.
  masked: A difference that is masked to protect small counts is not drawn.
overlap:
  caption: Distribution of the propensity score
  which: Each group has a propensity score of its own; only that for {{ names[1] }} is shown, for the members of every group.
  mirrored: Bars above the line show {{ names[1] }}, and bars below it {{ names[0] }}.
  imputed: Shares are averages over {{ n | n }} imputed data sets.
  weighted: After {{ say("figure.design." ~ design) }}, the shares are weighted.
  masked: To protect privacy, each bar is rounded to a multiple of {{ counted(n) }}, and smaller bars are not drawn.
qq:
  caption: Quantile-quantile plots of {% if v %}{{ v | text }}{% else %}the continuous covariates{% endif %}
  marks: Points are percentiles, from the 1st to the 99th; they lie on the line where the groups have the same distribution.
  some_points: Points are percentiles; they lie on the line where the groups have the same distribution.
box:
  caption: Box plots of {% if v %}{{ v | text }}{% else %}the continuous covariates{% endif %}
  marks: Thick lines show the median{% if whiskers %},{% else %} and{% endif %} boxes the quartiles{% if whiskers %}, and whiskers the 5th and 95th percentiles{% endif %}.
  order: The groups stand in the order of the key.
percentiles:
  imputed: Each percentile is the middle value across the {{ n | n }} imputed data sets.
  weighted: After {{ say("figure.design." ~ design) }}, the percentiles are weighted.
  masked: To protect privacy, a percentile is drawn only if the share of the group on each side of it amounts to at least {{ counted(n) }}.
  some: The {{ shown | n }} least balanced of {{ of | n }} continuous covariates are shown.
survival:
  caption:
    by: "{{ design }}"
    matching: "{{ shown }} in the matched cohort"
    weighting: "{{ shown }} in the weighted cohort"
    stratification: "{{ shown }} in the stratified cohort"
    standardization: Standardized {{ shown }}
crude_curves:
  caption:
    by: "{{ design }}"
    matching: "{{ shown }} before matching"
    weighting: "{{ shown }} before weighting"
    stratification: "{{ shown }} before stratification"
    other: "Unadjusted {{ shown }}"
curves:
  survival: survival
  incidence: cumulative incidence
  end_point: "{{ o | end_point }}"
  incidence_of: cumulative incidence of {{ o | event(true) }}
  incidence_in: cumulative incidence of {{ o | end_point }} events
  by_end_point: "{{ scales | series }} curves"
  percent: "{{ name | cap }}, %"
  time: Follow-up{% if unit %}, {{ unit }}{% endif %}
  from_landmark: Follow-up from the landmark{% if unit %}, {{ unit }}{% endif %}
  at_risk: "{{ Number }} at risk"
  difference: difference in survival
  unadjusted: unadjusted {{ measure }}
  not_adjusted: The curves are not adjusted for any covariate.
  axis:
    one: The vertical axis {% if survival %}is shortened to show {% else %}runs from {% endif %}{{ low | exact }}% to {{ high | exact }}%.
    alike: The vertical axes {% if survival %}are shortened to show {% else %}run from {% endif %}{{ low | exact }}% to {{ high | exact }}%.
    unlike: The vertical axes differ in range.
  group_measure: "{{ names[arm] }}: {{ measure }}"
  estimate: '{{ name | cap }}{{ sep }}{{ amount }} ({{ interval }}){% if tests %}; {{ tests | listed }}{% endif %}'
  p: "{{ p }}"
  holm: Holm-adjusted {{ p }}
  kaplan_meier: Curves are based on Kaplan-Meier estimates.
  kaplan_meier_mostly: The curves for {{ outcomes | map("end_point") | series }} are based on Kaplan-Meier estimates.
  competing: "{% if named %}For {{ o | end_point }}, {% endif %}the cumulative incidence accounts for {{ event | text }} as a competing risk."
  cause_specific: The cause-specific hazard ratio compares event rates among those still at risk and is not a ratio of cumulative incidences.
  other_event: another event
  standardized: Each curve is the mean of the curves predicted for {{ whom }} had they all been in that group; confidence intervals at the reported times are given with the estimates.
  observed_at_risk: The numbers at risk are those observed in the whole cohort.
  weighted: The curves are weighted; the numbers at risk are not.
  imputed: Curves and numbers at risk are averages over the imputed data sets.
  marks:
    both: Shaded bands are 95% CIs, and tick marks show censoring (one mark may stand for several {{ people }}).
    bands: Shaded bands are 95% CIs.
    censoring: Tick marks show censoring (one mark may stand for several {{ people }}).
    no_bands: Confidence bands are omitted for legibility.
    neither: Confidence bands and censoring marks are omitted for legibility.
    too_many: Censoring marks are omitted for legibility.
  tail: The curves {% if named %}for {{ o | end_point }} {% endif %}are shown up to {{ duration(time, o.unit) }}{% if sooner %}; a curve may end earlier if few {{ people }} remain at risk{% endif %}.
  flat: The curves {% if named %}for {{ o | end_point }} {% endif %}are shown up to {{ duration(time, o.unit) }}, by which time most events had occurred.
  withheld: Curves {% if timed %}and estimates at fixed times {% endif %}for {{ outcomes | map("end_point") | series }} are not shown, because they could reveal small counts.
  cut: >-
    Each curve ends when fewer than {{ counted(n) }} remain at risk.
  cut_short: Curves are truncated when few {{ people }} remain at risk.
  ratios: The{% if crude %} unadjusted{% endif %} hazard {{ plural(n, "ratio is", "ratios are") }} for
  ratio: '{% include "curves.ratios" %} {{ names[1] }} vs {{ names[0] }} over all follow-up.'
  ratio_each: '{% include "curves.ratios" %} each group vs {{ names[0] }} over all follow-up.'
  masked: >-
    To protect privacy, each curve is estimated only at the points shown, which are rounded and joined by straight lines.
    The curves may therefore end before follow-up does.
  masked_at_risk: A number at risk is given as a range if fewer than {{ counted(limit) }} remained, or if fewer than {{ limit | n }} had left follow-up since the last exact count.
forest:
  caption: Adjusted estimates by outcome{% if continued %} (continued){% endif %}
  stub: {outcome: Outcome, analysis: Analysis, subgroup: Subgroup}
  role:
    by: "{{ role }}"
    primary: "{{ name }} (primary)"
    secondary: "{{ name }}"
    negative_control: "{{ name }} (negative control)"
  contrast: "{{ names[arm] | cap }} vs {{ names[0] }}"
  events: Events/total, {{ no }}
  unweighted_events: Unweighted events/total, {{ no }}
  events_of: "{{ events | n }}/{{ n | n }}"
  analyzed: "{{ Number }} analyzed"
  timed: "{{ measure }} at {{ duration(time, unit) }}"
  for_event: "{{ measure }} for {{ event }}"
  event: "{{ o | event }}"
  unnamed_event: "{{ o | end_point }} events"
  points: percentage points
  measure: "{{ measure | cap }} {{ ci | replace(' ', '\u00a0') }}{% if unit %}, {{ unit }}{% endif %}"
  bare_measure: "{{ measure | cap }}{% if unit %}, {{ unit }}{% endif %}"
  interaction: "{{ P }} value for interaction"
  favors: Favors {{ names[arm] }}
  lower: Lower {% if risk %}risk {% endif %}in {{ names[arm] }}
  higher: Higher {% if risk %}risk {% endif %}in {{ names[arm] }}
  compared: Estimates are for {{ names[1] }} vs {{ names[0] }}.
  compared_each: Estimates are for each group vs {{ names[0] }}.
  diamond:
    outcome: A diamond marks the primary outcome.
    sensitivity: A diamond marks the primary analysis.
    subgroups: A diamond marks the overall estimate.
  marks: Horizontal lines are 95% CIs, and the dashed line marks no difference.
  arrows: An arrow marks an interval that extends beyond the axis.
  unweighted: Counts are not weighted{% if corrected %}, whereas the estimates include the bias correction{% endif %}.
  imputed: Counts are averages over the imputed data sets, and estimates are pooled.
  not_estimable: NE indicates not estimable.
  continues: This figure continues {{ where }}.
  continued: The remaining estimates are in {{ where }}.
repeats:
  sensitivity:
    caption: Primary and sensitivity analyses of {{ o | end_point }}{% if continued %} (continued){% endif %}
  subgroups:
    caption: Subgroup analyses of {{ o | end_point }}{% if continued %} (continued){% endif %}
  primary: Primary analysis
  overall: Overall
  sex: {heading: Sex, female: Female, male: Male}
  too_small: Too small
  group: Group
  eligible: "{{ Number }} eligible"
  estimand: Estimand
  smd: Largest absolute SMD
  measure: Measure
  estimate: Estimate {{ ci }}
  p: "{{ P }} value"
  abbreviations: '{{ plural(entries | length, "Abbreviation", "Abbreviations") }}: {{ entries | listed }}.'
  abbreviation: '{{ say("repeats.short." ~ key) }}, {{ say("repeats.long." ~ key) }}'
  short: {ate: ATE, ato: ATO, att: ATT, na: NA, ne: NE, smd: SMD}
  long:
    ate: average treatment effect among all {{ people }}
    ato: average treatment effect in the overlap population
    att: average treatment effect among {{ names[1] }}
    na: not applicable
    ne: not estimable
    smd: standardized mean difference
  measure_of: For {{ names[arm] }}, the estimate is the {{ measure | text }}.
  largest: >-
    The largest absolute SMD is over all covariates, before any exclusion for a missing outcome; {{ threshold | smd_limit }} or more was regarded as imbalance.
  no_sample: It is not applicable where the design gives no balanced sample to inspect.
  balance_in: Covariate balance is given in {{ where }}.
  rematched: Matching was repeated within each subgroup{% if uneven %} and formed different sets, so the subgroups’ counts need not sum to the overall counts{% endif %}.
  apart: The analysis was repeated within each subgroup{% if uneven %}, so subgroup totals may not sum to the overall total{% endif %}.
  no_level: "{{ people }} with no data on {{ variables | map('name') | either }} are in no subgroup of that variable."
  too_small_note: A subgroup with fewer than {{ counted(n) }} to compare in a group was too small to analyze.
  fewer: The analyses excluded {{ reasons | series }}.
  lost:
    unmatched: "{{ people }} who were not matched"
    trimmed: "{{ people }} removed by trimming"
    stratum: any {{ people }} whose propensity score stratum included no one from the other group
    unshared: "{% if first %}{{ people }}{% else %}those{% endif %} with a covariate value that did not occur in the other group"
    subset: "{{ people }} outside the subset for which the estimates were made"
    no_outcome: "{% if first %}{{ people }}{% else %}those{% endif %} with no data on the outcome"
    partners: any left without a match as a result
  by_chance: In a small subgroup, large SMDs can arise by chance.
  estimand_cell: '{{ say("cell.estimand", estimand=estimand) }}{% if subset %} in a subset{% endif %}'
