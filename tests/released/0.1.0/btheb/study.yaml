# Data: the Beat the Blues trial (Proudfoot et al. 2003), as given by Everitt and Hothorn in the
# R package HSAUR (GPL-2 or GPL-3).
title: "Computerized Cognitive Behavioral Therapy and Depression: A Mixed-Model Analysis of the Beat the Blues Trial"
data: btheb.csv
people: patients
setting: >-
  We used the data on 100 patients from the Beat the Blues trial that Everitt and Hothorn distribute. The trial
  compared a computer-delivered program of cognitive behavioral therapy with usual care for depression.

treatment:
  column: treatment
  treated: BtheB
  label: computerized cognitive behavioral therapy
  treated_name: therapy recipients
  control_name: usual care recipients

covariates:
  bdi_pre: {label: Baseline depression score, unit: points}
  drug: {label: Antidepressant use}
  length: {label: Length of the current episode, levels: {"<6m": Under 6 months, ">6m": Over 6 months}}

longitudinal:
  outcome: {column: bdi, label: Beck Depression Inventory score, unit: points}
  subject: subject
  wide: {bdi_2m: 2, bdi_4m: 4, bdi_6m: 6, bdi_8m: 8}
  time: {unit: months}
  randomized: true
  fixed: [bdi_pre, time, treatment, drug, length]
  random: [intercept]
  fit: ml
  compare:
    - random: [intercept, time]
    - fixed: [bdi_pre, treatment*time, drug, length]
