# Sensitivity analyses that change the covariates, the handling of missing data, or the outcome.
changes:
  both: "{{ parts[0] }} together with {{ parts[1] }}"
  using: using {{ used }}
  named: '{{ names | map("name") | series }}'
  counted: '{{ counted(n, "covariate") }}'
  label: "{{ label | text }}"
  added: further adjustment for {{ covariates }}
  dropped: adjustment for all covariates except {{ covariates }}
  swapped: adjustment for {{ added }} in place of {{ dropped }}
  only: adjustment for {{ covariates }} only
  imputed: multiple imputation of missing covariates
  complete: complete cases only
  outcome: "{{ o }} as the outcome"
  redefined: another definition of {{ o }}
  landmark: a landmark at {{ time }}
  no_landmark: follow-up without a landmark
  censored: follow-up censored at {{ at }}
  uncensored: all available follow-up
  regression: further regression adjustment for {{ covariates }}
  # In full, in the supplement. `analysis` is its name, and then "it".
  step:
    landmark: >-
      {{ analysis }} was limited, before any adjustment, to {{ people }} who were still in follow-up and at risk of {{ label | as_event }}
      at {{ time }}, and counted time from that landmark.
    no_landmark: "{{ analysis }} had no landmark, and counted time from the start of follow-up."
    only: '{{ analysis }} had only {{ names | map("name") | series }} as {{ plural(names | length, "a covariate", "covariates") }}.'
    covariates: >-
      {{ analysis }} {% if added %}added {{ added | map("name") | series }} to the covariates{% if dropped %} and{% endif %}{% endif %}
      {% if dropped %}left {{ dropped | map("name") | series }} out of {{ "them" if added else "the covariates" }}{% endif %}
      {%- if terms %}, with any term that involved {{ plural(dropped | length, "it", "them") }}{% endif %}.
    imputed: >-
      {{ analysis }} handled missing data on {{ names | map("name") | series }} by multiple imputation{% if names[1:] %} with chained equations{% endif %}
      ({{ n | n }} data sets),{{ cite("white2011chained") }} assuming that they were missing at random.
    predictors: >-
      {{ analysis }} imputed them from the other covariates{% if outcomes %}, the exposure, and the {{ plural(outcomes, "outcome", "outcomes") }}{% else %} and the exposure{% endif %},
      repeated every later step within each data set, and combined the estimates by Rubin’s rules.{{ cite("rubin1987imputation") }}
    complete: "{{ analysis }} excluded {{ people }} with a missing value for any of its covariates{% if instead %}, rather than imputing it{% endif %}."
    none_missing: "{{ analysis }} left nobody out for a missing covariate, since its own had no missing values."
    outcome: "{{ analysis }} took {{ o }} as the outcome{% if event %}, with {{ event | text }} as the event{% endif %}."
    within: >-
      {{ analysis }} counted {{ events }}, and left out {{ people }} whose follow-up ended before {{ duration(time, unit) }} without any event.
    span: "{{ analysis }} measured the {{ span }}{% if at %}, and censored {{ people }} with no event at {{ at }}{% endif %}."
    codes: "{{ analysis }} counted {{ event }} as the event."
    competing: "{{ analysis }} treated {{ event | text }} as a competing event."
    no_competing: "{{ analysis }} had no competing event."
    censored: "{{ analysis }} censored follow-up at {{ at }}."
    uncensored: "{{ analysis }} used all available follow-up."
    regression: '{{ analysis }} also adjusted for {{ names | map("name") | series }} in a regression of the outcome in the adjusted sample.'
ladder:
  caption: Unadjusted, primary, and sensitivity analyses of {{ o | end_point }}{% if continued %} (continued){% endif %}
  event: Hazard ratios are for {{ event }}.
  crude: Unadjusted
  adjusted: Primary analysis with regression adjustment
  regressed: The regression adjustment was for {{ names | map("name") | series }}.
  used: The analysis “{{ label }}” used {{ used }}.
  each_used: "The labels stand for these changes: {{ parts | join('; ') }}."
  part: “{{ label }},” {{ used }}
  imputed: Where covariates were imputed, counts are averages over the data sets, and estimates are pooled.
