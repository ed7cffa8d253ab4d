# Outcomes that have levels. The paper calls them categories.
levels:
  one: “{{ level }}”
  grade: "{{ level | text }}"
  or_higher: "{% if graded %}grade {% endif %}{{ level | text }} or higher"
  or_beyond: "{{ level | text }} or {{ more }}"
  graded: '{{ levels | map("text") | either }}'
  span: any category from “{{ level }}” to “{{ last }}”
  direction: values above 1 indicate a shift toward “{{ level }}”
  either: “{{ level }}” or “{{ last }}”
  shifted: shifted toward “{{ level }}”
  shares: '{{ which }}, {% include "values.shares" %}{% if weighted %} after weighting{% endif %}'
  estimate: "{{ name }} for {{ which }}"
  at_cut: "{{ e | amount }} ({{ e | ci }}) for {{ which }}{% if graded %} {{ graded | end_point | graded_thing }}{% endif %}"
  with_cuts: common or cut-point odds ratio
  cut_heading: Adjusted odds ratio at each cut point
  cut_row: "{{ which }}"
  cuts: the odds ratio {% if ranged %}ranged across the cut points from {{ cuts[0] }} to {{ cuts[1] }}{% else %}was {{ cuts | series }}{% endif %}
  step:
    by: "{{ more }}"
    better: result
    worse: result
    other: grade
  difference: difference
  side:
    worded: "{{ more }} in {{ names[arm] }}"
    first: Toward {% if level %}“{{ level }}”{% else %}the first category{% endif %} in {{ names[arm] }}
    last: Toward {% if level %}“{{ level }}”{% else %}the last category{% endif %} in {{ names[arm] }}
  assumption:
    p: "{{ p | p }}{% if group %} for {{ names[group] }}{% endif %}"
    holds: The test of proportional odds was not significant ({{ tests | listed }}).
    fails: >-
      The assumption of proportional odds was not met{% if group %} for {{ names[group] }}{% endif %} ({{ p | p }}{{ and_see }})
      {%- if cuts %}: {{ cuts }}{% endif %}.
    untested: The categories held too few {{ people }} to test the assumption of proportional odds{% if partly %} in every comparison{% endif %}.
    others: For {{ outcomes | map("end_point") | series }}, the odds were not proportional, so {{ plural(outcomes | length, "the", "each") }} common odds ratio is an average over the cut points of the scale{{ see }}.
  methods:
    order: >-
      The categories of {{ o | end_point }} were ordered as {{ levels | series }},
      and an odds ratio above 1 indicates a shift toward {% if last %}“{{ last }}”{% else %}the later categories{% endif %}.
    graded: '{{ o | end_point }} {{ was(o | end_point) }} recorded as {{ o.levels | map("text") | either }}; an odds ratio above 1 indicates a {{ more }} {{ step }} {% if names[2:] %}than in the reference group{% else %}among {{ treated }}{% endif %}.'
    range: >-
      {% if graded %}{{ o | end_point | graded_thing }} was graded{% else %}{{ o | end_point }} ranged{% endif %} from {{ o.levels[0] | text }} to {{ o.levels[-1] | text }};
      an odds ratio above 1 indicates higher {% if graded %}grades{% else %}values{% endif %} {% if names[2:] %}than in the reference group{% else %}among {{ treated }}{% endif %}.
    test: We tested the assumption of proportional odds with a Brant-type Wald test,{{ cite("brant1990proportionality") }} using the same variance estimator.
    joined: >-
      The test of proportional odds compared the odds ratios at the cut points of the scale{% if sparse %},
      with adjacent categories combined where needed to give at least 5 {{ people }} of each group{% endif %}.
    untested: The assumption of proportional odds was not tested.
  notes:
    direction: >-
      For {{ o | end_point }}, a common odds ratio above 1 indicates {% if numbered %}higher values{% elif more %}a {{ more }} {{ step }}{% else %}a shift toward {% if last %}“{{ last }}”{% else %}the categories listed later{% endif %}{% endif %}
      {% if not names[2:] %}among {{ treated }}{% endif %}.
    directions: A common odds ratio above 1 indicates a shift toward the last category listed.
    unequal: The assumption of proportional odds was not met{% if r.outcomes[1:] %} for {{ outcomes | map("end_point") | series }}{% endif %}, so the common odds ratio does not hold at every cut point.
    overall: For {{ x }}, the {{ P }} value tests all categories together, and the confidence intervals of single categories are not adjusted for their number.
shift:
  caption: Distribution of {{ o | end_point }} after {{ say("tables.step") }}
  axis: "{{ people }}, {% if weighted %}weighted {% endif %}%"
  bars: >-
    Numbers in the bars are {% if weighted %}weighted {% endif %}percentages.
    Lines between the bars join the same cut points.
  imputed: Percentages and numbers of {{ people }} are averages over the imputed data sets.
