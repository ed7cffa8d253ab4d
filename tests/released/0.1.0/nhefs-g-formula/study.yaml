# Data: NHANES I Epidemiologic Follow-up Study (US CDC), as extracted by Hernán and Robins for
# Causal Inference: What If, from the causaldata package (MIT licence).
title: Smoking Cessation and Weight Change, Estimated by the Parametric G-Formula
data: {path: ../nhefs/nhefs.csv, id: seqn}
people: participants
setting: >-
  We used the extract of the NHANES I Epidemiologic Follow-up Study prepared by Hernán and Robins. It holds adult
  cigarette smokers in the United States who were examined from 1971 to 1975 and seen again around 1982.

treatment:
  column: qsmk
  treated: 1
  label: smoking cessation
  treated_name: quitters
  control_name: continuing smokers

covariates:
  age: {label: Age, unit: years}
  sex: {label: Sex, levels: {0: Male, 1: Female}}
  race: {label: Race, levels: {0: White, 1: Black or other}}
  education:
    label: Education
    levels: {1: 8th grade or less, 2: Some high school, 3: High school, 4: Some college, 5: College or more}
  smokeintensity: {label: Smoking intensity, unit: cigarettes/day}
  smokeyrs: {label: Duration of smoking, unit: years}
  exercise: {label: Recreational exercise, levels: {0: Much, 1: Moderate, 2: Little or none}}
  active: {label: Daily activity, levels: {0: Very active, 1: Moderately active, 2: Inactive}}
  wt71: {label: Body weight, unit: kg}
rationale: {basis: clinical_knowledge}

outcomes:
  wt82_71: {type: continuous, label: weight change, unit: kg}

score:
  terms: [age^2, smokeintensity^2, smokeyrs^2, wt71^2]

# The models of chapters 12 and 13 of the book.
design:
  method: standardization
  outcome_model:
    by_arm: false
    terms: [age^2, smokeintensity^2, smokeyrs^2, wt71^2, qsmk*smokeintensity]
