# Outcomes and estimates.
measure:
  mean_difference: mean difference
  location_shift: Hodges-Lehmann estimate
  risk_difference: risk difference
  risk_ratio: relative risk
  odds_ratio: odds ratio
  hazard_ratio: hazard ratio
  rate_ratio: rate ratio
  rmst_difference: difference in restricted mean time
