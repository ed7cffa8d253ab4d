# Eligibility, derived variables and follow-up. Under `derive`, `a` and `parts` are the words of the steps that a step works on.
date:
  by: "{{ style.spelling }}"
  uk: "{{ day }} {{ month }} {{ year }}"
  other: "{{ month }} {{ day }}, {{ year }}"
months:
  {1: January, 2: February, 3: March, 4: April, 5: May, 6: June, 7: July, 8: August, 9: September, 10: October, 11: November, 12: December}
data_values:
  quoted: “{{ text }}”
  named: "{{ texts | either }}"
  unnamed: '{{ counted(n, "specified value") }}'
  any_unnamed: any of {{ counted(n, "specified value") }}
criteria:
  labeled: "{{ label | text | as_criterion }}"
  recorded: a recorded value of {{ variable | text }}
  tested: "{{ variable | text }} {{ tests | series }}"
  bound:
    min: at least {{ value | exact }}
    above: above {{ value | exact }}
    max: at most {{ value | exact }}
    below: below {{ value | exact }}
  aged:
    min: aged {{ limit | exact }}{{ c | unit }} or older
    above: older than {{ limit | exact }}{{ c | unit }}
    max: aged {{ limit | exact }}{{ c | unit }} or younger
    below: younger than {{ limit | exact }}{{ c | unit }}
  inclusive: of {{ bounds | series }}{{ c | unit }}
  strict: "{{ bounds | series }}{{ c | unit }}"
  day:
    min: on or after {{ day | date }}
    above: after {{ day | date }}
    max: on or before {{ day | date }}
    below: before {{ day | date }}
  period:
    by: "{{ style.spelling }}"
    uk: from {{ first | date }} to {{ last | date }}
    other: from {{ first | date }}, through {{ last | date }}
  one_of: recorded as {{ values }}
  none_of: other than {{ values }}
definitions:
  caption: Definitions of derived variables
  header: {variable: Variable, definition: Definition}
  variable: "{{ name }}{% if unit %}, {{ unit }}{% endif %}"
  condition: Yes for {{ words }}
  time: length of follow-up
  follow_up: "{{ parts | listed }}"
  cut_short: missing if follow-up ended earlier without {% if competing %}this or a competing event{% else %}it{% endif %}
  censored: "{{ people }} with no event were censored at {{ at }}"
  censor_at: censored at {{ duration(time, unit) }} at the latest
  landmark: analyzed from a landmark at {{ duration(time, unit) }}
  notes:
    missing: A derived variable was missing when the recorded values did not determine it.
    or: Of conditions joined by “or,” one that was met sufficed, even if others were unknown.
    and: Of conditions joined by “and,” one that was not met gave no, even if others were unknown.
    year: A year was taken as {{ 365.25 | exact }} days, and a month as a twelfth of that.
follow_up:
  # "the date of surgery", but "surgery" and "last contact".
  date: "{% if names_date(c | column) %}the {% endif %}{{ c | column }}"
  label: "{{ label | text }}"
  competing_date: "{{ date }} (a competing event)"
  earliest: "{{ dates | either }}, whichever came first"
  latest: "{{ dates | either }}, whichever came last"
  span: time from {{ start }} to {{ end }}
  start: the start of follow-up
  original_start: its original start
  after: "{{ duration(time, unit) }}{% if start %} after {{ start }}{% endif %}"
  within: >-
    an event{% if codes %} (recorded as {{ codes }}){% endif %} if it occurred no more than {{ limit }} after {{ start }}
    {% if competing %}and was not preceded by a competing event ({{ competing }}){% endif %}
  within_dates: >-
    an event if {{ dates | either }} fell no more than {{ limit }} after {{ start }}
    {% if competing %}and was not preceded by a competing event ({{ competing }}){% endif %}
derive:
  own: "{{ words }}"
  enclosed: "({{ a }})"
  in_unit: "{{ a }} in {{ unit }}"
  in_days: "{{ a }} (in days)"
  measured: "{{ a }}{{ column | unit }}"
  length: "{{ duration(time, unit) }}"
  units: {days: days, months: months, years: years}
  counted: (1 for {{ a }}, otherwise 0)
  column: '{% if names_date(s.column | column) %}the {% endif %}{{ s.column | column }}'
  number: "{{ s.numbers[0] | exact }}"
  text: “{{ s.texts[0] }}”
  date: "{{ s.texts[0] | date }}"
  "true": {by: "{{ s.kind }}", number: "1", other: "yes"}
  "false": {by: "{{ s.kind }}", number: "0", other: "no"}
  missing: missing
  plus: "{{ parts[0] }} plus {{ parts[1] }}"
  sum: a sum of {{ parts | series }}
  difference: a difference ({{ parts[0] }} minus {{ parts[1] }})
  exceeding:
    above: "{{ parts[0] }} exceeding {{ parts[1] }} by more than {{ by }}"
    at_least: "{{ parts[0] }} exceeding {{ parts[1] }} by at least {{ by }}"
  minus: "{{ parts[0] }} minus {{ parts[1] }}"
  after: "{{ length }} after {{ date }}"
  before: "{{ length }} before {{ date }}"
  times: "{{ parts[0] }} multiplied by {{ parts[1] }}"
  over: "{{ parts[0] }} divided by {{ parts[1] }}"
  square: the square of {{ parts[0] }}
  power: ({{ parts[0] }} to the power of {{ parts[1] }})
  negative: the negative of {{ parts[0] }}
  log: the natural logarithm of {{ parts[0] }}
  log10: the base-10 logarithm of {{ parts[0] }}
  log2: the base-2 logarithm of {{ parts[0] }}
  exp: the exponential of {{ parts[0] }}
  sqrt: the square root of {{ parts[0] }}
  abs: the absolute value of {{ parts[0] }}
  floor: "{{ parts[0] }}, rounded down to a whole number"
  round:
    whole: "{{ a }}, rounded to a whole number"
    decimals: '{{ a }}, rounded to {{ counted(n, "decimal place") }}'
    nearest: "{{ a }}, rounded to the nearest {{ n | n }}"
  # Of the first and the others, so that 2 take the comparative.
  min: the {{ plural(parts[1:] | length, "lower", "lowest") }} of {{ parts | series }}
  max: the {{ plural(parts[1:] | length, "higher", "highest") }} of {{ parts | series }}
  earliest: the {{ plural(parts[1:] | length, "earlier", "earliest") }} of {{ parts | series }}, among those recorded
  latest: the {{ plural(parts[1:] | length, "later", "latest") }} of {{ parts | series }}, among those recorded
  days: the number of days from {{ parts[0] }} to {{ parts[1] }}
  signed_days: the number of days from {{ parts[1] }} to {{ parts[0] }}
  months: the number of months from {{ parts[0] }} to {{ parts[1] }}
  years: the number of years from {{ parts[0] }} to {{ parts[1] }}
  age: the number of completed years from {{ parts[0] }} to {{ parts[1] }}
  year: the calendar year of {{ parts[0] }}
  compared:
    below: "{{ a }} below {{ b }}"
    at_most: "{{ a }} of at most {{ b }}"
    above: "{{ a }} above {{ b }}"
    at_least: "{{ a }} of at least {{ b }}"
    equal: "{{ a }} equal to {{ b }}"
    unequal: "{{ a }} other than {{ b }}"
    coded: "{{ a }} recorded as {{ b }}"
    grade_at_most: "{{ a }} {{ b }} or lower"
    grade_at_least: "{{ a }} {{ b }} or higher"
  number_compared:
    below: fewer than {{ things }}
    at_most: at most {{ things }}
    above: more than {{ things }}
    at_least: at least {{ things }}
    equal: exactly {{ things }}
  things: "{{ counted(n, many=c | column | counted_thing) }}"
  date_compared:
    below: "{{ parts[0] }} before {{ parts[1] }}"
    at_most: "{{ parts[0] }} on or before {{ parts[1] }}"
    above: "{{ parts[0] }} after {{ parts[1] }}"
    at_least: "{{ parts[0] }} on or after {{ parts[1] }}"
    equal: "{{ parts[0] }} on {{ parts[1] }}"
    unequal: "{{ parts[0] }} other than {{ parts[1] }}"
  span_compared:
    below: less than {{ length }} from {{ ends[0] }} to {{ ends[1] }}
    at_most: at most {{ length }} from {{ ends[0] }} to {{ ends[1] }}
    above: more than {{ length }} from {{ ends[0] }} to {{ ends[1] }}
    at_least: at least {{ length }} from {{ ends[0] }} to {{ ends[1] }}
    equal: exactly {{ length }} from {{ ends[0] }} to {{ ends[1] }}
    unequal: other than {{ length }} from {{ ends[0] }} to {{ ends[1] }}
  in:
    texts: "{{ a }} recorded as {{ values }}"
    numbers: '{{ a }} equal to {{ numbers | map("exact") | either }}{% if column %}{{ column | unit }}{% endif %}'
  not_in:
    texts: "{{ a }} other than {{ values }}"
    numbers: '{{ a }} other than {{ numbers | map("exact") | either }}{% if column %}{{ column | unit }}{% endif %}'
  starts_with: {texts: "{{ a }} beginning with {{ values }}"}
  and: "{{ parts | series }}"
  or: "{{ parts | either }}"
  "no": no {{ a }}
  not: the absence of {{ a }}
  recorded: a recorded value of {{ a }}
  recorded_date: a recorded {% if not names_date(c | column) %}date of {% endif %}{{ c | column }}
  first_of_two: "{{ parts[0] }} or, where that was missing, {{ parts[1] }}"
  first: the first that was recorded of {{ parts | series }}
  case: "{{ value }} for {{ condition }}"
  else_case: otherwise {{ value }} for {{ condition }}
  if: "{{ cases | listed }}; otherwise {{ otherwise }}"
  band:
    lowest: '{{ "<" }}{{ high | exact }}'
    middle: '{{ low | exact }} to {{ "<" }}{{ high | exact }}'
    through: "{{ low | exact }} to {{ high | exact }}"
    from_above: '{{ ">" }}{{ low | exact }} to {{ "<" }}{{ high | exact }}'
    highest: ≥{{ low | exact }}
  level: “{{ name }}” ({{ held }})
  named_band: "{{ name | text }} ({{ held }}{% if column %}{{ column | unit }}{% endif %})"
  any_other: any other value
  grouped: "{{ a }}, grouped as {{ groups | series }}"
  classified: "{{ a }}, classified as {{ groups | either }}"
  partly_grouped: "{{ a }}, grouped as {{ groups | series }}, with any other value unchanged"
