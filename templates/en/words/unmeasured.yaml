# E-values, Rosenbaum bounds and negative-control outcomes.
unmeasured:
  heading: Unmeasured confounding
  more_than: more than {{ limit | n }}
  group: "{{ names[group] }}"
  test: {signed_rank: signed rank test, sign: sign test, mcnemar: exact McNemar test}
  risk: {by: "{{ o.traits.summary }}", curve: the estimated risk by the end of follow-up, other: the risk}
  control: "{{ o | end_point }} {% if group %}for {{ names[group] }} vs {{ controls }}{% endif %} ({{ numbers | listed }})"
  methods:
    e_value: >-
      To assess sensitivity to unmeasured confounding, we computed the E-value for {{ o | end_point }}: the minimum strength of association, on the risk ratio scale,
      that an unmeasured confounder would need with both the exposure and the outcome, beyond the measured covariates, to explain away the estimate.{{ cite("vanderweele2017evalue") }}
    e_value_used: >-
      We calculated the E-value to assess the sensitivity of the {% if r.outcomes[1:] %}primary {% endif %}result to unmeasured confounding
      {%- if measure %}, after converting the {{ measure }} to an approximate risk ratio{% endif %}.{{ cite("vanderweele2017evalue") }}
    rosenbaum: >-
      We used Rosenbaum bounds to determine how strongly an unmeasured confounder would have to change the odds of exposure within matched pairs
      to alter the statistical significance of the primary result.{{ cite("rosenbaum2002observational") }}
    based: The Rosenbaum bounds were based on the {{ test }}
    plain: "{% if uncorrected %}, without the bias correction{% endif %}"
    rosenbaum_test:
      by: "{{ o.traits.summary }}"
      curve: '{% include "unmeasured.methods.based" %} of which member of a pair had the event while the other was still at risk{% include "unmeasured.methods.plain" %}.'
      rate: '{% include "unmeasured.methods.based" %} of the differences in rates{% include "unmeasured.methods.plain" %}.'
      other: '{% include "unmeasured.methods.based" %}{% include "unmeasured.methods.plain" %}.'
    negative_control: >-
      Because the exposure is not expected to affect a negative-control outcome, we took an association with
      {{ outcomes | map("end_point") | either }} as a sign of residual confounding or other bias.{{ cite("lipsitch2010negative") }}
  conversion:
    opening: For the E-value{% if groups %} of {{ groups | series }}{% endif %}, we
    common: >-
      {% include "unmeasured.conversion.opening" %} converted the {{ measure }} to an approximate relative risk,
      because the outcome was common ({{ risk }} was 15% or more in at least 1 group).
    rare: >-
      {% include "unmeasured.conversion.opening" %} took the {{ measure }} as a relative risk,
      because the outcome was rare ({{ risk }} was below 15% in both groups).
    standardized: >-
      {% include "unmeasured.conversion.opening" %} converted the {{ measure }} to an approximate relative risk, exp({{ 0.91 | exact }} × *d*),
      where *d* is the estimate divided by the pooled SD of the outcome in the unadjusted groups{% if sd %} ({{ sd | num(digits(o)) }}{{ o | unit }}){% endif %}.
    baseline_risk: >-
      {% include "unmeasured.conversion.opening" %} converted the {{ measure }} to a relative risk, treating the risk among {{ controls }} as known.
  results:
    e_value: >-
      {% include "repeat.for_group" %} the E-value for {{ o | end_point }} {% include "repeat.time" %} was {{ e.estimate | strength }}
      ({{ e.interval | strength }} for the confidence limit nearer the null), meaning that, to explain away the association, an unmeasured confounder would have to be
      associated with both the exposure and the outcome by a risk ratio of at least {{ e.estimate | strength }} each.
    of_group: "{{ e.estimate | strength }} for {{ names[e.effect.group] }} ({{ e.interval | strength }} for the confidence limit nearer the null)"
    e_values: The E-values for {{ o | end_point }} {% include "repeat.time" %} were {{ terms | series }}.
    e_value_null: >-
      {% include "repeat.for_group" %} the E-value for {{ o | end_point }} {% include "repeat.time" %} was {{ e.estimate | strength }} for the point estimate
      and 1 for the confidence interval, which included the null.
    rosenbaum:
      no_pairs: Rosenbaum bounds could not be computed because no pair was known to differ in {{ o | end_point }}.
      significant: >-
        Rosenbaum bounds showed that the result could lose statistical significance if an unmeasured confounder changed the odds of exposure
        within pairs by a factor (Γ) of more than {{ gamma | strength }}{{ see }}.
      inconclusive: Rosenbaum bounds were not informative, because the association was not statistically significant by the {{ test }} even when no unmeasured confounding was assumed{{ see }}.
      opposite: The {{ test }} used for the Rosenbaum bounds was not significant in the direction of the estimate, even without hidden bias{{ see }}.
    negative_control:
      named: the negative-control {{ plural(n, "outcome", "outcomes") }} of {{ estimates | series }}
      failed: >-
        {{ treatment }} {{ was(treatment) }} associated with {% include "unmeasured.results.negative_control.named" %},
        which suggests residual confounding or other bias that may also affect the primary estimate{{ see }}.
      borderline: >-
        The association with {% include "unmeasured.results.negative_control.named" %} was at the margin of statistical significance,
        so residual bias remains possible{{ see }}.
      others: There was no significant association with {% include "unmeasured.results.negative_control.named" %}.
      passed: >-
        {{ treatment }} {{ was(treatment) }} not significantly associated with {% include "unmeasured.results.negative_control.named" %},
        although this does not exclude residual bias{{ see }}.
  abstract:
    e_value: >-
      {% if names[2:] %}{% include "repeat.for_group" %}{% elif r.outcomes[1:] or r.sensitivity or r.g_methods or r.subgroups %}For the primary estimate,{% endif %}
      the E-value for unmeasured confounding {% if names[2:] and r.outcomes[1:] %}of the primary outcome{% endif %} was {{ e.estimate | strength }} ({{ e.interval | strength }} for the confidence limit nearer the null).
    e_values: The E-values for the primary estimates were {{ terms | series }}.
    negative_control: >-
      {{ treatment }} {{ was(treatment) }} associated with
      {% if of %}{{ n | n }} of {{ of | n }} negative-control outcomes{% else %}the negative-control {{ plural(n, "outcome", "outcomes") }}{% endif %}
      ({{ outcomes | map("end_point") | series }}).
  bounds:
    caption: Rosenbaum bounds for {{ o | end_point }}
    header:
      gamma: Hidden bias (Γ)
      bounds: 1-sided {{ P }} value
      lower: Lower bound
      upper: Upper bound
    gamma: The factor Γ is the most by which the odds of exposure could differ between the 2 members of a pair; 1 means no hidden bias.
    higher: higher
    lower: lower
    test: >-
      The {{ P }} values are from the {{ test }} on the {{ counted(pairs, "pair") if pairs else "pairs" }} whose members differed,
      for a {{ direction }} {{ quantity }} among {{ treated }}; double them for a 2-sided test.
    doubled: When doubled, the upper bound gives {{ alpha | p_below }} up to a Γ of {{ gamma | strength }}.
caveats:
  slight_bias:
    full: Even a weak unmeasured confounder could render the primary result nonsignificant.
    brief: Even weak unmeasured confounding could render this result nonsignificant.
  negative_control:
    full: >-
      The association with {{ outcomes | map("end_point") | series }}, which the exposure was not expected to affect,
      suggests that bias remained and may account for some or all of the other findings.
    brief: An association with {{ plural(n, "a negative-control outcome", "negative-control outcomes") }} suggests residual bias.
  negative_control_borderline:
    full: >-
      The association with {{ outcomes | map("end_point") | series }}, which the exposure was not expected to affect,
      was at the margin of statistical significance, so some bias may have remained.
    brief: A negative-control analysis left residual bias possible.
