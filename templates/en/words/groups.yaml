# Further tables by group, further limits on matches, three-way matching, and tests that groups are alike.
describe:
  caption: '{{ title }}{% if d.balances %} before and after {{ say("tables.step") }}{% endif %}'
  methods: >-
    For description only, we summarized {{ titles | map("text") | series }} by group{% if design %}, before and after {{ design }}{% endif %}.
  missing: No {{ person }} was excluded for lacking these data.
  not_imputed: These data were not imputed, and no {{ person }} was excluded for lacking them.
  pointer: A summary of {{ title | text }} is given in {{ where }}.
  opening:
    after: After {{ say("tables.step") }}
    before: Without adjustment
  differed: >-
    {{ opening }}, {{ treated }} and {{ controls }} differed most in {{ terms | series }}.
  notes:
    unadjusted: The values are not adjusted.
    unrecorded: There is no summary or SMD where a group had no recorded value.
    averaged: >-
      These variables were not imputed. Because the {{ say("tables.step") }} was repeated in each of {{ n | n }} imputed data sets,
      the values after it are averages (medians and quartiles are the median across data sets), and the rounded counts may not add up.
pairwise:
  caption: Standardized differences between each pair of groups{% if d.balances %} before and after {{ say("tables.step") }}{% endif %}
  header: "{{ names[first] }} vs {{ names[second] }}"
  sign: A positive SMD indicates a higher value in the group named first.
  pointer: Pairwise standardized differences are given in {{ where }}.
  weighted: After {{ say("tables.step") }}, the SMDs are weighted.
  imputed: The SMDs are averages over {{ n | n }} imputed data sets.
  each_score: Each row shows the probability of being in one of the groups, for the members of every group.
  score: Probability of being among {{ names[arm] }}
strata_ends:
  below: Up to {{ stratum.high | sig(3) }}
  above: "{{ stratum.low | sig(3) }} or more"
  note: To protect privacy, the lowest and highest scores are not shown.
matched_on:
  limit: "{{ step(width, variables[name] | unit | trim) }} in {{ name | name }}"
  share:
    all: all the {{ names[arm] }}
    some: "{{ share | pct }}% of the {{ names[arm] }}"
    each: "{{ share | pct }}% of each group"
  combinations:
    all: Matches were found in all {{ of | n }} groups defined by {{ by | map("text") | series }}.
    some: Matches were found in {{ n | n }} of the {{ of | n }} groups defined by {{ by | map("text") | series }}.
  exact: '{{ ((covariates | map("name") | list) + (others | map("text") | list)) | series }}'
  abstract: >-
    Matches {% if covariates or others %}were exact on {% include "matched_on.exact" %}{% if limits %} and {% endif %}{% endif %}
    {% if limits %}could differ by at most {{ limits | series }}{% endif %}.
sensitivity:
  used:
    exact_others: within the same {{ others | map("text") | series }}
    algorithm: {three_way: "1:1:1 nearest-neighbor matching"}
  variant:
    algorithm: {three_way: "1:1:1 greedy nearest-neighbor matching"}
    setting:
      order: {triplets: closest triplets first}
      caliper: {sd_scores: "caliper of {{ width | exact }} SD of the score"}
      exact_others: exact on {% include "matched_on.exact" %}
      calipers: within {{ limits | series }}
methods:
  missing:
    triplets: '{% include "methods.missing.analysis" %} matched triplets in which any member was missing {% include "methods.missing.outcome" %}.'
  matching:
    exact_others: >-
      We required exact matches on {% if variables %}{{ variables | map("name") | series }} and on {% endif %}{{ others | map("text") | series }},
      which {{ was(others | map("text") | list) }} not in the propensity score.
    calipers: Matches were allowed to differ by no more than {{ limits | series }}.
    three_way:
      algorithm: >-
        We matched the 3 groups 1:1:1 by greedy nearest-neighbor matching on the generalized propensity score (each {{ person }}’s probabilities of belonging to the 3 groups),
        without replacement{% if not caliper %} and with no caliper{% endif %},{{ cite("rassen2013three") }} taking the closest remaining triplet first.
        {% if caliper %}The mean distance between the members of a triplet could not exceed a caliper of {{ caliper | exact }} SD of the score.{% endif %}
      distance: >-
        The distance between 2 {{ people }} was the Euclidean distance between their 3 probabilities, and the closest triplet was the one
        with the smallest sum of its 3 distances (the perimeter of its triangle).
      caliper: >-
        The caliper allowed a mean distance of {{ width | sig }}. Its SD was pooled over the 3 groups and over
        the 2 dimensions in which 3 probabilities can vary.
who:
  matched:
    all:
      triplets: All {{ people }} were matched, giving {{ counted(n, "triplet") }}.
    some:
      triplets: Matching gave {{ counted(n, "triplet") }}, which included {{ shares | series }}.
front:
  matched:
    all:
      triplets: All were matched, yielding {{ counted(n, "triplet") }}.
    some:
      triplets: Matching yielded {{ counted(n, "triplet") }} ({{ shares | series }}).
  design:
    triplets: The 3 groups were matched 1:1:1 on a generalized propensity score based on {% include "front.on" %}.
found:
  left:
    triplets: The analysis used the {{ counted(n, "triplet") }} in which all 3 members had data.
flow:
  fewer:
    triplets: Each outcome was analyzed in the triplets in which it was known for all 3 members.
nouns:
  triplet: {one: triplet, many: triplets}
group_tests:
  name:
    welch: "{% if two %}Welch *t* test{% else %}Welch analysis of variance{% endif %}"
    rank_sum: "{% if two %}Wilcoxon rank sum test{% else %}Kruskal-Wallis test{% endif %}"
    chi_square: χ² test
    fisher: Fisher exact test
    paired_t: paired *t* test
    signed_rank: Wilcoxon signed rank test
    mcnemar: McNemar test
    stuart_maxwell: Stuart-Maxwell test
  familiar: the {{ tests | either }}
  of: {robust_means: means, robust_ranks: mean ranks, robust_shares: proportions, robust_rates: rates}
  one_robust: a Wald test of equal {{ kinds | either }}
  robust: Wald tests of equal {{ kinds | either }}
  logrank: a log-rank test{% if competing %} (cause specific for outcomes with a competing event){% endif %}
  note:
    only: "{{ P }} values are from {{ tests }}."
    before: Before {{ say("tables.step") }}, {{ P }} values are from {{ tests }}.
    after: After {{ say("tables.step") }}, {{ P }} values are from {{ tests }} and account for the {{ say("tables.step") }}.
    incomplete: "{% if pairs %}A pair with a missing value{% else %}A matched set that missing values left without one of the groups{% endif %} is left out of that row’s test. The row’s summaries and SMD include everyone with a value, so the {{ P }} value can rest on far fewer {{ people }} and disagree with them."
  methods:
    descriptive: >-
      The descriptive tables also give {{ P }} values, which we did not use to judge balance
      because they depend on the sample size.{{ cite("imai2008misunderstandings") }}
    only: In the descriptive tables, we used {{ tests }}.
    before: In the descriptive tables, we used {{ tests }} before {{ say("tables.step") }}.
    after: After {{ say("tables.step") }}, we used {{ tests }}, to account for the {{ say("tables.step") }}.
    variance: The Wald tests in the descriptive tables used {{ variance }}.
    ranks: Tests of ranks were used for variables that are summarized by their median.
    fisher_simulated: For tables larger than 2 × 2, the {{ P }} value of the Fisher test was estimated from 20,000 simulated tables.
    exact_mcnemar: The McNemar test was exact where fewer than 25 pairs were discordant.
    robust_shares: >-
      Where an expected count was below 5, a Wald test of proportions gave way to a χ² test at the groups’ effective sample sizes
      if that gave the larger {{ P }} value.
    pooled: These tests were combined over the imputed data sets by the D2 method.{{ cite("li1991significance") }}
  overall:
    methods: The overall difference among the {{ n | n }} groups was assessed with {{ tests | join(" and ") }} that accounted for the {{ design }}.
    variance: The overall tests used {{ variance }}.
    sparse: >-
      Where an expected count was below 5, the overall Wald test of proportions gave way to a χ² test at the groups’ effective sample sizes
      if that gave the larger {{ P }} value.
    pooled: The overall tests were combined over the imputed data sets by the D2 method.{{ cite("li1991significance") }}
    differed: The overall difference among the {{ n | n }} groups was statistically significant ({{ p | p }}).
    unclear: The overall difference among the {{ n | n }} groups was not statistically significant ({{ p | p }}).
    label: Overall test
    crude_note: The overall tests compare all {{ n | n }} groups at once; the crude one is the same test in the whole cohort, without the {{ say("tables.step") }}.
    note: The overall {{ P }} value is from a global {% if logrank %}log-rank {% endif %}test of all {{ n | n }} groups{% if holm %} and is not adjusted for multiplicity{% endif %}.
  c:
    methods: The c statistic served only to describe how well the score separated the groups, and not to choose the model or to judge balance.
    one: The c statistic of the propensity score was {{ c | num(2) }}{% if averaged %}, on average over the imputed data sets{% endif %}.
    masked: The c statistic of the propensity score is not shown because it could help to reveal a small count in a covariate.
    of_group: "{{ c | num(2) }} for {{ names[arm] }}"
    several: Against {{ controls }}, the c statistic of the propensity score was {{ each | series }}{% if averaged %}, on average over the imputed data sets{% endif %}.
