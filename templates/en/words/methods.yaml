variance:
  sets: a robust variance clustered on the matched {{ "pairs" if pairs else "sets" }}{{ cite("abadie2022robust") }}
  sets_and_people: a robust variance clustered on both the matched set and the {{ person }}
  strata: a variance pooled from the variation within each stratum{{ cite("lunceford2004stratification") }}
  stacked: a robust (sandwich) variance that accounts for the estimation of the propensity score{{ cite("stefanski2002mestimation") }}
  robust: a robust (sandwich) variance that treats the propensity score as known
