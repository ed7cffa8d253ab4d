# Data: LaLonde 1986; Dehejia and Wahba 1999; from the R package MatchIt (GPL >= 2).
# Matching does not balance these groups, and the manuscript says so. `reporter design` shows what does.
title: Job Training and Later Earnings
data: {path: lalonde.csv, id: id}
people: men
setting: >-
  We compared men who took part in the National Supported Work Demonstration with men from the
  Panel Study of Income Dynamics, using the sample of Dehejia and Wahba.

treatment:
  column: treat
  treated: 1
  label: job training
  treated_name: trainees
  control_name: nonparticipants

covariates:
  age: {label: Age, unit: years}
  educ: {label: Schooling, unit: years}
  race: {label: Race and ethnicity, levels: {black: Black, hispan: Hispanic, white: White}}
  married: {label: Married, in_text: marital status}
  nodegree: {label: No high school degree, in_text: lack of a high school degree}
  re74: {label: Earnings in 1974, unit: dollars}
  re75: {label: Earnings in 1975, unit: dollars}
rationale: {basis: all_measured}

outcomes:
  re78: {type: continuous, label: earnings in 1978, unit: dollars}
  employed78: {type: binary, label: employment in 1978, favorable: true}

candidates:
  - {label: Refined score, score: {refine: true}}
  - {label: Full matching, design: {method: full}}
  - {label: Overlap weights, design: {method: weighting, estimand: ato}}
