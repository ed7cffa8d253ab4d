# What the texts on sensitivity, subgroup and Bayesian analyses share.
repeat:
  # Opens a sentence where several groups are compared.
  for_group: "{% if group %}for {{ names[group] }} vs {{ controls }},{% endif %}"
  time: '{% if q.time %}{{ say("repeat.preposition", q=q) }} {{ duration(q.time, o.unit) }}{% endif %}'
  preposition: {by: "{{ q.measure }}", rmst_difference: over, other: at}
  measure: '{{ name }} {% include "repeat.time" %}'
  measure_of:
    by: "{{ form }}"
    mean_difference: "{{ name }} in {{ o | end_point }}"
    location_shift: Hodges-Lehmann difference in {{ o | end_point }}
    event: '{{ name }} for {{ o | event(q.time, "forest.unnamed_event") }} {% include "repeat.time" %}'
    other: '{{ name }} for {{ o | end_point }} {% include "repeat.time" %}'
  estimate: "{{ measure }}{{ sep }}{{ e | amount }}; {{ e | ci }}"
  with_numbers: "{{ name }} ({{ numbers | listed }})"
  because: "{{ which }} because of {{ why }}"
  since:
    by: "{{ reason }}"
    no_events: "{{ which }} because there were no events"
    one_cluster: "{{ which }} because one of the groups came from a single cluster"
    no_events_in_arm: "{{ which }} because one of the groups compared had no events"
    other: '{% include "repeat.because" %}'
  no_estimate: '{% include "repeat.for_group" %} no estimate is given for {{ parts | join(", or for ") }}{{ see }}.'
  reason:
    by: "{{ reason }}"
    too_small: small numbers
    too_few: small numbers
    cohort: the lack of a usable cohort
    design: a failure to fit the models or apply the design
    no_design: a failure to apply the design
    no_events: a lack of events
    one_cluster: a group that came from a single cluster
    no_events_in_arm: a lack of events in one group
    all_events: events in all {{ people }} of at least one group
    no_discordant: identical outcomes within every matched set
    tied_medians: too many tied values
    no_variation: a variance that could not be estimated
    beyond_follow_up: insufficient follow-up
    not_identified: covariate values that were absent from a group
    overfitted: too few events for the outcome model
    out_of_range: an estimated risk outside the range from 0% to 100%
    masked: the risk of revealing a small count
    bootstrap_failed: the failure of half or more of the bootstrap replicates
    other: a model with no finite solution
  category: “{{ level }}” for {{ variable | name }}
  left_out: >-
    From {{ analysis }}, we left out {{ counted(n) if n else people }} in {{ plural(categories, "a category", "categories") }}
    that {{ plural(others, "the other", "another") }} group lacked{% if levels %} ({{ levels | series }}){% endif %}.
  firth: In {{ analysis }}, the covariates separated the groups, so the score came from logistic regression with Firth’s penalty.{{ cite("firth1993bias") }}
  compared: {mean: mean, risk: "{% if o | is_no_risk %}proportion with the outcome{% else %}risk{% endif %}", rate: rate, curve: hazard, grades: category (in the order listed)}
