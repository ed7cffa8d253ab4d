# Derived variables and follow-up. Under `derive`, `parts` are the words of the steps that a step works on.
date: >-
  {% set month = "January February March April May June July August September October November December".split()[day.month - 1] %}
  {% if style.spelling == "uk" %}{{ day.day }} {{ month }} {{ day.year }}{% else %}{{ month }} {{ day.day }}, {{ day.year }}{% endif %}
definitions:
  caption: Definitions of Derived Variables
  header: {variable: Variable, definition: Definition}
  variable: '{{ (r.treatment if v.name == defs.exposure else v.label) | cap }}{{ ", " ~ v.unit if v.unit else "" }}'
  cell: >-
    {% set words = in_words(v) %}
    {% if v.steps[-1].kind == "yes_no" and v.steps[-1].op not in ("first", "if") %}Yes for {{ words }}
    {% else %}{{ words | cap }}{% endif %}
  outcome: "{{ (f.end_point or f.label) | cap }}"
  follow_up: >-
    {% if f.within %}{{ say("follow_up.within", f=f) | cap }}; missing if follow-up ended earlier without {{ "this or a competing event" if f.competing else "it" }}
    {% else %}{{ say("follow_up.span", f=f) | cap }}{{ say("follow_up.censoring", f=f) }}
    {%- if f.censor_at %}; censored at {{ duration(f.censor_at, f.unit) }} at the latest{% endif %}
    {%- if f.landmark %}; analyzed from a landmark at {{ duration(f.landmark, f.unit) }}{% endif %}{% endif %}
  note: >-
    {% set ops = defs.derived | map(attribute="steps") | sum(start=[]) | map(attribute="op") | list %}
    A derived variable was missing when the recorded values did not determine it.
    {% if "or" in ops %}Of conditions joined by “or,” one that was met sufficed, even if others were unknown.{% endif %}
    {% if "and" in ops %}Of conditions joined by “and,” one that was not met gave no, even if others were unknown.{% endif %}
    {% if "months" in ops or "years" in ops %}A year was taken as {{ 365.25 | exact }} days, and a month as a twelfth of that.{% endif %}
landmark:
  abstract: >-
    {% set others = [] %}
    {% for f in defs.follow_up if not f.landmark %}{{ collect(others, (f.end_point or f.label) | text) }}{% endfor %}
    The cohort was limited to those at risk at a landmark of {{ say("landmark.time", f=defs.landmark) }}, from which times are counted
    {%- if others %}, except that {{ others | series }} {{ was(others) }} counted from the original start{% endif %}.
  name: the landmark at {{ duration(f.landmark, f.unit) }}
  time: '{{ duration(f.landmark, f.unit) }}{% if f.start %} after {{ say("follow_up.date", c=f.start) }}{% endif %}'
  event: '{{ f.label | text }}{% if f.has_competing %} or {{ f.competing_label | text if f.competing_label else "a competing event" }}{% endif %}'
follow_up:
  # "the date of surgery", but "surgery" and "last_contact".
  date: >-
    {% set name = c.in_text or c.label | text %}{{ "the " if name.startswith("date ") or name.endswith(" date") else "" }}{{ name }}
  among: >-
    {% set parts = [] %}{% for c in dates %}
    {{ collect(parts, say("follow_up.date", c=c) ~ (" (a competing event)" if c in competing | default([]) else "")) }}{% endfor %}
    {{ parts | either }}{% if dates | length > 1 %}, whichever came {{ which }}{% endif %}
  span: >-
    time from {{ say("follow_up.date", c=f.start) }} to
    {% if f.end %}{{ say("follow_up.date", c=f.end) }}
    {%- else %}{{ say("follow_up.among", dates=f.events + f.competing, which="first", competing=f.competing) }}{% endif %}
  censoring: >-
    {% if f.events %}; {{ people }} with {{ ("no event", "neither")[(f.events + f.competing) | length == 2] }} were censored at
    {{ say("follow_up.among", dates=f.last_seen, which="last") }}{% endif %}
  within: >-
    {% if f.events %}an event if {{ say("follow_up.among", dates=f.events, which="first") }}{{ "," if f.events | length > 1 else "" }} fell
    {% else %}an event{% if f.event_values | length > 1 %} (recorded as {{ say("derive.values", values=f.event_values) }}){% endif %} if it occurred{% endif %}
    no more than {{ duration(f.within, f.unit) }} after {{ say("follow_up.date", c=f.start) if f.start else "the start of follow-up" }}
    {%- if f.has_competing %} and was not preceded by a competing event ({{ say("follow_up.competing", f=f) }}){% endif %}
  competing: >-
    {% if f.competing_label %}{{ f.competing_label | text }}{% elif f.competing %}{{ f.competing | map("text") | either }}
    {% else %}{{ say("derive.values", values=f.competing_values) }}{% endif %}
  values: we counted {{ say("derive.values", values=f.event_values) }} as the event
derive:
  defined: '{{ "calculated" if v.steps[-1].kind == "number" else "defined" }} as {{ in_words(v) }}'
  sentence: '{{ "calculated" if v.steps[-1].kind == "number" else "defined" }} {{ say("follow_up.date", c=v) }} as {{ in_words(v) }}'
  enclosed: "({{ a }})"
  in_unit: "{{ a }} in {{ unit }}"
  counted: (1 for {{ a }}, otherwise 0)
  values: >-
    {% set quoted = [] %}{% for value in values %}{{ collect(quoted, "“" ~ value ~ "”") }}{% endfor %}
    {% if values[0] %}{{ quoted | either }}
    {% else %}{{ "any of" if values | length > 1 else "" }} {{ counted(values | length, "specified value") }}{% endif %}
  column: '{{ say("follow_up.date", c=s.column) }}'
  number: "{{ s.numbers[0] | exact }}"
  text: “{{ s.texts[0] }}”
  date: "{{ s.texts[0] | date }}"
  "true": '{{ "1" if s.kind == "number" else "yes" }}'
  "false": '{{ "0" if s.kind == "number" else "no" }}'
  missing: missing
  plus: >-
    {% if s.kind != "date" %}{{ parts[0] }} plus {{ parts[1] }}
    {% else %}{% set days = 0 if of[1].kind == "date" else 1 %}
    {{ duration(of[days].numbers[0], "days") if of[days].op == "number" else parts[days] ~ " (in days)" }} after {{ parts[1 - days] }}{% endif %}
  minus: >-
    {% if s.kind != "date" %}{{ parts[0] }} minus {{ parts[1] }}
    {% else %}{{ duration(of[1].numbers[0], "days") if of[1].op == "number" else parts[1] ~ " (in days)" }} before {{ parts[0] }}{% endif %}
  times: "{{ parts[0] }} multiplied by {{ parts[1] }}"
  over: "{{ parts[0] }} divided by {{ parts[1] }}"
  power: >-
    {% if of[1].op == "number" and of[1].numbers == [2] %}the square of {{ parts[0] }}
    {% else %}({{ parts[0] }} to the power of {{ parts[1] }}){% endif %}
  negative: the negative of {{ parts[0] }}
  log: the natural logarithm of {{ parts[0] }}
  log10: the base-10 logarithm of {{ parts[0] }}
  log2: the base-2 logarithm of {{ parts[0] }}
  exp: the exponential of {{ parts[0] }}
  sqrt: the square root of {{ parts[0] }}
  abs: the absolute value of {{ parts[0] }}
  floor: "{{ parts[0] }}, rounded down to a whole number"
  round: >-
    {% set decimals = of[1].numbers[0] | int if of | length > 1 else 0 %}
    {{ parts[0] }}, rounded to
    {% if decimals > 0 %}{{ counted(decimals, "decimal place") }}{% elif decimals %}the nearest {{ (10 ** -decimals) | n }}{% else %}a whole number{% endif %}
  min: the {{ "lower" if parts | length == 2 else "lowest" }} of {{ parts | series }}
  max: the {{ "higher" if parts | length == 2 else "highest" }} of {{ parts | series }}
  earliest: the {{ "earlier" if parts | length == 2 else "earliest" }} of {{ parts | series }}, among those recorded
  latest: the {{ "later" if parts | length == 2 else "latest" }} of {{ parts | series }}, among those recorded
  days: the number of days from {{ parts[0] }} to {{ parts[1] }}
  signed_days: the number of days from {{ parts[1] }} to {{ parts[0] }}
  months: the number of months from {{ parts[0] }} to {{ parts[1] }}
  years: the number of years from {{ parts[0] }} to {{ parts[1] }}
  age: the number of completed years from {{ parts[0] }} to {{ parts[1] }}
  year: the calendar year of {{ parts[0] }}
  compared: >-
    {% set constant = of[1].op == "number" %}
    {{ parts[0] }}
    {% if of[0].kind == "date" %}{{ {"below": "before", "at_most": "on or before", "above": "after", "at_least": "on or after", "equal": "on", "unequal": "other than"}[relation] }}
    {% else %}{{ {"below": "below", "at_most": "of at most", "above": "above", "at_least": "of at least", "equal": "equal to", "unequal": "other than"}[relation] }}{% endif %}
    {{ parts[1] }}{% if constant and of[0].column %}{{ of[0].column | unit }}{% endif %}
  in: >-
    {{ parts[0] }}
    {% if s.values %}recorded as {{ say("derive.values", values=s.values[0]) }}
    {% else %}equal to {{ s.numbers | map("exact") | either }}{% if of[0].column %}{{ of[0].column | unit }}{% endif %}{% endif %}
  not_in: >-
    {{ parts[0] }} other than
    {% if s.values %}{{ say("derive.values", values=s.values[0]) }}
    {% else %}{{ s.numbers | map("exact") | either }}{% if of[0].column %}{{ of[0].column | unit }}{% endif %}{% endif %}
  starts_with: '{{ parts[0] }} beginning with {{ say("derive.values", values=s.values[0]) }}'
  and: "{{ parts | series }}"
  or: '{{ parts | either }}'
  not: '{{ "no" if of[0].op == "column" else "the absence of" }} {{ parts[0] }}'
  recorded: >-
    {% if of[0].kind == "date" and of[0].column %}a recorded {{ parts[0] | replace("the ", "", 1) if parts[0].startswith("the ") else "date of " ~ parts[0] }}
    {% else %}a recorded value of {{ parts[0] }}{% endif %}
  span_compared: >-
    {{ {"below": "less than", "at_most": "at most", "above": "more than", "at_least": "at least", "equal": "exactly", "unequal": "other than"}[relation] }}
    {{ duration(of[1].numbers[0], of[0].op) }} from {{ ends[0] }} to {{ ends[1] }}
  first: >-
    {% if parts | length == 2 %}{{ parts[0] }} or, where that was missing, {{ parts[1] }}
    {% else %}the first that was recorded of {{ parts | series }}{% endif %}
  if: >-
    {% for i in range(0, parts | length - 1, 2) %}{{ "otherwise" if i else "" }} {{ parts[i + 1] }} for {{ parts[i] }}; {% endfor %}
    otherwise {{ parts[-1] }}
  cut: >-
    {% set points, groups = s.numbers | map("exact") | list, [] %}
    {% for i in range(points | length + 1) %}
    {% set span = "<" ~ points[0] if i == 0 else "≥" ~ points[-1] if loop.last else points[i - 1] ~ " to <" ~ points[i] %}
    {{ collect(groups, "“" ~ s.texts[i] ~ "” (" ~ span ~ ")" if s.texts else span) }}{% endfor %}
    {{ parts[0] }}{{ " in " ~ of[0].column.unit if of[0].column and of[0].column.unit else "" }}, grouped as {{ groups | series }}
  merge: >-
    {% set groups = [] %}
    {% for values in s.values %}{{ collect(groups, "“" ~ s.texts[loop.index0] ~ "” (" ~ say("derive.values", values=values) ~ ")") }}{% endfor %}
    {% if s.texts | length > s.values | length %}{{ collect(groups, "“" ~ s.texts[-1] ~ "” (any other value)") }}{% endif %}
    {{ parts[0] }}, grouped as {{ groups | series }}{{ ", with any other value unchanged" if s.others else "" }}
