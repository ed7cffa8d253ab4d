# Data: Ovary, from the R package nlme (GPL >= 2); Pinheiro and Bates, Mixed-Effects Models in S and S-PLUS, 2000.
title: Ovarian Follicles Over the Estrous Cycle in Mares
data: ovary.csv
people: mares
setting: >-
  We used the counts of ovarian follicles in 11 mares that Pinheiro and Bates distribute. Time is scaled so that
  successive ovulations fall at 0 and 1.

longitudinal:
  outcome: {column: follicles, label: Follicle count}
  subject: Mare
  time: {column: Time, unit: cycles}
  fixed:
    - {cycle: time, period: 1}
  random: [intercept]
  correlation: exponential
  nugget: true
  compare:
    - correlation: none
    - correlation: exponential
    - {correlation: gaussian, nugget: true}
