# Data: a trial of adjuvant therapy for colon cancer (Laurie et al. 1989; Moertel et al. 1990), from the
# R package survival (LGPL >= 2). Its calendar dates are made up, to agree with the published ages and
# numbers of days: see make_spreadsheet.py.
title: Adjuvant Fluorouracil and Survival After Resection of Colon Cancer
data: {path: colon.xlsx, id: Patient no.}
people: patients
setting: >-
  We used the public data of a randomized trial of adjuvant therapy after resection of colon cancer, and analyzed them as a
  cohort for illustration. The data give ages and numbers of days; all calendar dates were made up to agree with them.

columns:
  Date of birth: {label: Birth}
  Registered: {label: Registration}
  Recurrence: {missing: ["-"]}
  Died: {label: Death}
  Last seen: {label: Last contact}
  Positive nodes: {label: Number of positive nodes, missing: [99]}
  Spread: {label: Extent of local spread}
  Differentiation: {missing: [not stated]}

derive:
  age: age(`Date of birth`, Registered)
  nodes: cut(`Positive nodes`, [2, 5], ["0-1", "2-4", "5 or more"])
  complicated: Obstruction or Perforation
  depth: merge(Spread, ["submucosa", "muscle"], "Within the wall", ["serosa"], "Serosa", ["contiguous structures"], "Adjacent structures")
  poor: Differentiation == "poor"

treatment:
  column: Adjuvant
  treated: Levamisole + 5-FU
  control: [Observation, Levamisole]
  label: adjuvant fluorouracil
  treated_name: treated patients
  control_name: controls

covariates:
  age: {label: Age, unit: years}
  Sex: {in_text: sex, levels: {F: Female, M: Male}}
  nodes: {label: Positive lymph nodes}
  depth: {label: Depth of invasion}
  poor: {label: Poor differentiation}
  complicated: {label: Complicated presentation}
  Adherent: {label: Adherence to nearby organs}
  Wait after surgery: {label: Time from surgery to registration, levels: {short: Short, long: Long}}
rationale: {basis: clinical_knowledge}
design: {method: weighting}

outcomes:
  os:
    type: survival
    label: overall survival
    event_label: death
    time: {start: Registered, events: [Died], last_seen: Last seen}
    report_in: years
    times: [5]
  dfs:
    type: survival
    label: disease-free survival
    event_label: recurrence or death
    time: {start: Registered, events: [Recurrence, Died], last_seen: Last seen}
    report_in: years
    times: [5]
