# Figures, and the tables of sensitivity and subgroup analyses.
flow:
  caption: Flow of {{ people | title_case }} Through the Study
  read: "{{ counted(n) }} in the data set"
  excluded: "{{ n | n }} excluded"
  analysed: "{{ n | n }} in the cohort"
  variable: "{{ n | n }} {{ name | text }}"
  overlapping: (some lacked more than 1)
  group: "{{ n | n }} {{ name }}"
  reason:
    ineligible: '{{ step.n | n }} {{ "excluded as" if alone else "" }} ineligible (required: {{ say("criterion", c=step.criterion) }}{% if step.unknown %}; not recorded for {{ step.unknown | n }}{% endif %})'
    missing_treatment: "{{ step.n | n }} {{ 'excluded' if alone else '' }} with a missing exposure"
    other_treatment: "{{ step.n | n }} {{ 'excluded' if alone else '' }} with another treatment"
    landmark_event: '{{ step.n | n }} {{ "excluded" if alone else "" }} with {{ say("landmark.event", f=defs.landmark) }} by {{ say("landmark.name", f=defs.landmark) }}'
    landmark_censored: '{{ step.n | n }} {{ "excluded" if alone else "" }} with no follow-up beyond {{ say("landmark.name", f=defs.landmark) }}'
    landmark_unknown: '{{ step.n | n }} {{ "excluded" if alone else "" }} with unknown status at {{ say("landmark.name", f=defs.landmark) }}'
    missing_covariates: "{{ step.n | n }} {{ 'excluded' if alone else '' }} with 1 or more covariates missing"
  kept: '{{ n | n }} {{ "matched" if m else "kept" }}'
  all_outcomes: '{{ n | n }} analyzed for {{ r.outcomes[0] | text if r.outcomes | length == 1 else "all outcomes" }}'
  outcome: "{{ n | n }} analyzed for {{ o | text }}"
  no_outcome: "{{ n | n }} with no data on {{ o | text }}"
  not_analyzed: "{{ n | n }} not analyzed for {{ o | text }}"
  lacking:
    own: "{{ n | n }} with no data"
    set: '{{ n | n }} whose {{ "match had no data" if d.shape == "pairs" else "set lost a group" if m else "stratum lost a group" }}'
  lost:
    trimmed: "{{ n | n }} trimmed"
    either: '{{ n | n }} trimmed{{ " or not matched" if m else " or in a stratum with one group only" if d.strata | rejectattr("used") | list else "" }}'
    matching: "{{ n | n }} not matched"
    stratification: "{{ n | n }} in a stratum with one group only"
  note: >-
    {% if r.outcomes | selectattr("lost") | list %}Fewer were analyzed where the outcome was missing
    {{- ", in either member of the pair" if d.shape == "pairs" else ", or where a set or stratum thereby lost a whole group" if m or d.strata else "" }}.{% endif %}
    {% include "masking.note" %}
figure:
  cohort: Cohort
  before: Before
  after: After
  smd: Absolute standardized difference
  score: Propensity score
  share: Share of the group, %
  variable: '{{ name }}{{ ", " ~ v.unit if v.unit else "" }}'
  estimate: >-
    {% if q.analysis == "crude" %}{{ say("header.crude") }}{% else %}{{ say("header.adjusted") }}
    {% include "row.estimator" %}{% endif %}
    {% if arms | length > 2 %}({{ names[q.group] }}){% endif %}
  measure: >-
    {{ say("measure." ~ q.measure) | cap }}{% if q.is_ratio and q.time is not none %} at {{ duration(q.time, o.unit) }}{% endif %} (95% CI)
    {%- if q.measure == "risk_difference" %}, percentage points{% elif o.unit and not q.is_ratio %}, {{ o.unit }}{% endif %}
  time: >-
    Follow-up{{ " from the landmark" if defs.follow_up | selectattr("outcome", "eq", o.name) | selectattr("landmark") | list else "" }}
    {{- ", " ~ o.unit if o.unit else "" }}
  survival: >-
    {% if is_death(o.label) and not o.has_competing %}Survival
    {%- else %}{{ "Cumulative incidence" if o.has_competing else "Probability of remaining free" }} of {{ o | text }}{% endif %}, %
  at_risk: No. at risk
love:
  caption: Standardized Differences{% if d.balances %} Before and After {{ family | cap }}{% endif %}
  note: >-
    The dashed line marks {{ r.balance_rule.threshold | exact }}, the threshold for meaningful imbalance.
    {% if m and d.weighted %}After matching, the differences are weighted{{ ", with the bias correction" if m.bias_corrected else "" }}.{% endif %}
    {% if shown < of %}The {{ shown | n }} least balanced of {{ of | n }} covariates are shown.{% endif %}
    {% if r.imbalanced("before") | selectattr("before.disjoint") | list or r.imbalanced("after") | selectattr("after.disjoint") | list %}A point at the right edge marks a covariate on which the groups did not overlap.{% endif %}
    {% if r.min_cell %}Where a difference is given as a range to protect small counts, a line spans the range; a masked difference is not drawn.{% endif %}
overlap:
  caption: Distribution of the Propensity Score
  note: >-
    {% if arms | length > 2 %}The score shown is the probability of being among the {{ treated }}.{% endif %}
    {% if d.weighted and d.balances %}After {{ family }}, the shares are weighted.{% endif %}
    {% include "masking.overlap" %}
qq:
  caption: Quantile-Quantile Plots of the Continuous Covariates
  note: >-
    Points are percentiles{{ "" if r.min_cell else ", from the 1st to the 99th" }}; they lie on the line where the groups have the same distribution.
    {% if r.min_cell %}{% include "masking.percentiles" %}{% endif %}
    {% if d.weighted and d.balances %}After {{ family }}, they are weighted.{% endif %}
    {% if shown < of %}The {{ shown | n }} least balanced of {{ of | n }} continuous covariates are shown.{% endif %}
box:
  caption: Box Plots of the Continuous Covariates
  note: >-
    Boxes show the median and quartiles, and whiskers the 5th and 95th percentiles
    {{- ", before and after " ~ family if d.balances else "" }}. The groups stand in the order of the key.
    {% if d.weighted and d.balances %}After {{ family }}, the percentiles are weighted.{% endif %}
    {% if r.min_cell %}{% include "masking.percentiles" %}{% endif %}
    {% if shown < of %}The {{ shown | n }} least balanced of {{ of | n }} continuous covariates are shown.{% endif %}
survival:
  caption: '{{ "Cumulative Incidence of" if o.has_competing else "Kaplan-Meier Curves for" }} {{ o | text | title_case }} in the {{ say("cohort." ~ family) | title_case }}'
  note: >-
    {% for e in r.headlines(o) if e.measure == "hazard_ratio" %}
    The {{ say("kind", q=e, o=o) }} hazard ratio for {{ names[e.group] }} vs {{ controls }}, over all follow-up, was {{ printed(e).value }} ({{ printed(e) | interval }}).{% endfor %}
    {% if o.after[0].curve.thins_at %}Each curve ends when fewer than {{ counted(few_at_risk) }}
    {{ "(or a tenth of the group, if that is fewer)" if o.after | map(attribute="n") | min < 10 * few_at_risk else "" }} remain at risk.{% endif %}
    {% if o.weighted %}The curves are weighted; the numbers at risk are not.{% endif %} {% include "masking.curves" %}
forest:
  caption: Crude and Adjusted Estimates
  note: >-
    Estimates compare {{ treated if arms | length == 2 else "each group" }} with {{ controls }}. Lines are 95% CIs, and the dashed line marks no difference.
    {% if shown < of %}The first {{ shown | n }} of {{ of | n }} outcomes are shown.{% endif %}
masking:
  curves: >-
    {% if r.min_cell %}To protect privacy, the curves join rounded estimates at times that are at least {{ r.min_cell | n }} events apart,
    and a number at risk is given as a range if it, or its fall from the last exact number, is below {{ r.min_cell | n }}.{% endif %}
  overlap: >-
    {% if r.min_cell %}To protect privacy, each bar is rounded to a multiple of {{ counted(r.min_cell) }}, and smaller bars are not drawn.{% endif %}
  percentiles: >-
    To protect privacy, a percentile is drawn only if the share of the group on each side of it amounts to at least {{ counted(r.min_cell) }}.
g:
  curves:
    caption: Standardized Curves for {{ o | text | title_case }}
    note: >-
      Each curve is the mean of the curves predicted for {{ say("g.target") }} had they all been in that group.
      The numbers at risk are those observed in the whole cohort.
landmark:
  flow:
    all: "{{ n | n }} not at risk of {{ o | text }} at the landmark, or with no data"
    own: "{{ n | n }} not at risk at the landmark, or with no data"
    set: '{{ n | n }} left without a {{ "match" if m else "comparison group" }}'
robustness:
  overall: Overall
  too_small: Too small
  interaction: '{{ p | p | replace("*", "") }} for interaction'
  panel: '{{ say("robustness.contrast", group=group) if arms | length > 2 else "" }}'
  axis: '{{ say("robustness.measure", q=q) | cap }} (95% CI){{ say("robustness.unit", q=q) }}'
  estimand: '{{ say("cell.estimand", estimand=estimand) }}{{ " in a subset" if subset else "" }}'
  balance_note: >-
    {% if r.imputation %}Numbers analyzed and SMDs are averages over the imputed data sets, and estimates are pooled.{% endif %}
    The largest absolute SMD is over all covariates, after the design was applied;
    {{ r.balance_rule.threshold | exact }} or more was regarded as imbalance.
    {% if table.mentions("NA") %}It is not applicable where the design gives no balanced sample to inspect.{% endif %}
  forest_note: >-
    {% include "robustness.compared" %} Lines are 95% CIs, and the dashed line marks no difference.
    {% if shown < of %}The first {{ shown | n }} of {{ of | n }} estimates are shown.{% endif %}
  sensitivity:
    caption: Sensitivity Analyses of {{ primary_outcome | text | title_case }}
    note: |
      {% include "notes.abbreviations" %}

      {% include "robustness.compared" %}
      {% for short, whom in (("ATE", "among all " ~ people), ("ATT", "among " ~ treated), ("ATO", "in the overlap population")) if table.mentions(short) %}
      {{- "The estimand is the average treatment effect" if loop.first else "or" }} {{ whom }} ({{ short }}){{ "." if loop.last else "" }}
      {% endfor %}
      {% include "robustness.balance_note" %}
  sensitivity_forest:
    caption: Sensitivity Analyses of {{ primary_outcome | text | title_case }}
    note: >-
      {% include "robustness.forest_note" %}
      {% if left_out %}Analyses that gave no estimate are listed in {{ ref("sensitivity") }}.{% endif %}
  subgroups:
    caption: Subgroup Analyses of {{ primary_outcome | text | title_case }}
    note: |
      {% include "notes.abbreviations" %}

      {% include "robustness.compared" %}
      {% if not one_scale %}{% for c in contrasts %}For {{ names[c.group] }}, they are the {{ say("robustness.measure", q=c.lead) }}{{ say("robustness.unit", q=c.lead) }}. {% endfor %}{% endif %}
      Each subgroup was analyzed on its own, so its numbers need not add up to the overall ones.
      {% include "robustness.balance_note" %}
      {% if d.balances %}In a small subgroup, large differences can arise by chance.{% endif %}
  subgroups_forest:
    caption: Subgroup Analyses of {{ primary_outcome | text | title_case }}
    note: >-
      {% include "robustness.forest_note" %}
      The numbers analyzed{{ ", and the subgroups that gave no estimate," if left_out else "" }} are in {{ ref("subgroups") }}.
