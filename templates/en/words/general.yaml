# Words for tables, figures and short slots. Each entry is a template.
proper_nouns: >-
  African Alaska Alzheimer American Apgar Asian Barrett Barthel Beck Black Braden Breslow Canadian Caucasian Charlson
  Child Chinese Clavien Crohn Cushing Down Duke Dukes Elixhauser English European Framingham Fuhrman German Glasgow
  Gleason Graves Hamilton Hispanic Hodgkin Indian Japanese Karnofsky Killip Korean Latino Medicaid Medicare
  Mallampati Mayo Mediterranean Montreal Native Non Nottingham Pacific Parkinson Rankin Spanish Townsend Western White Wilms
  North South East West Northeast Northwest Southeast Southwest Midwest
time_units: time units
groups:
  "0": control {{ people }}
  "1": treated {{ people }}
main: {table: Table, figure: Figure}
supplement:
  title: Supplement
  table: {by: "{{ style.supplement_labels }}", etable: eTable, other: Table S}
  figure: {by: "{{ style.supplement_labels }}", etable: eFigure, other: Figure S}
elsewhere:
  main: "{{ names | series }} of the main text"
  supplement: "{{ names | series }} in the Supplement"
  # In a sentence, after others of this document.
  main_too: the main text ({{ names | series }})
  supplement_too: the Supplement ({{ names | series }})
abbreviations:
  rr: {short: RR, long: relative risk}
  hr: {short: HR, long: hazard ratio}
  or: {short: OR, long: odds ratio}
gaps:
  title: Give the paper a title.
  importance: Say in a sentence or two why the question matters.
  abstract_setting: Add the setting and dates.
  introduction: Write the introduction.
  setting: Describe the study design, the setting, the dates, and the source of the data.
  ethics: State the ethics approval and consent, or why none was needed.
  definitions: Say how and when the exposure, outcomes, and covariates were measured, and whether the covariates preceded the exposure.
  follow_up: With the definitions, say when follow-up began and ended, and whether the exposure was known at its start.
  exposure_known: With the definitions, say whether the exposure was known when follow-up began.
  discussion: Write the discussion.
  adults: The study file calls them adults, but some were younger than {{ age | n }} years. Change the description, or add an eligibility criterion.
  period: Say over what period {{ o | text }} was counted, as in the label “30-day mortality”.
  declarations: State the funding, the funders’ role, and any conflicts of interest.
  competing: Name the event that competes with {{ o | text }}.
  time_unit: Give the unit of follow-up time for {{ o | text }}.
status: {reported: Reported, missing: Missing, not_applicable: Not applicable}
header:
  item: Item
  status: Status
  where: Where
