# Data: NHANES I Epidemiologic Follow-up Study (US CDC), as extracted by Hernán and Robins for
# Causal Inference: What If, from the causaldata package (MIT licence).
title: Smoking Cessation, Weight Change, and Death in Conventional and Bayesian Propensity Score Analyses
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
  death: {type: binary, label: death by 1992}

score:
  terms: [age^2, smokeintensity^2, smokeyrs^2, wt71^2]

# `bayesian: {}` would do. The priors here only show the form: they come from no earlier study.
bayesian:
  methods:
    - two_step
    - {method: two_step, design: stratification}
    - approximate
    - cut
    - joint
  priors:
    effect:
      death: {low: 0.25, high: 4}
  confounder:
    prevalence: {mean: 0.3, sd: 0.1}
    with_treatment: {low: 1, high: 3}
    with_outcome: {low: -1, high: 4}
