# Medians, bands, follow-up and robust log-rank tests of time to death in the Rotterdam data.
# It reads the saved scores and sets, and so needs no other topic.

local({
  d <- read.csv("data/rotterdam.csv")
  d$z <- d$hormon
  saved <- function(topic) jsonlite::read_json(paste0("values/", topic, ".json"), simplifyVector = TRUE)$rotterdam
  e <- plogis(saved("scores")$logistic$logit)
  in_sets <- function(design) {
    members <- saved("matching")$designs[[design]]$members
    m <- data.frame(set = members$set, d[members$row, ])
    transform(m, w = ifelse(z == 1, 1, ave(z, set, FUN = sum) / ave(1 - z, set, FUN = sum)))
  }
  people <- function(w) data.frame(set = seq_along(e), d, w = w)
  frames <- list(
    crude = people(1), ATE = people(ifelse(d$z == 1, 1 / e, 1 / (1 - e))),
    caliper_pooled = in_sets("caliper_pooled"), caliper_pooled_3to1 = in_sets("caliper_pooled_3to1"),
    full = in_sets("full"))
  frames$whole_years <- transform(frames$ATE, dtime = ceiling(dtime / 365.25))

  arm <- function(a) {
    fit <- survfit(Surv(dtime, death) ~ 1, a, weights = w, cluster = set, robust = TRUE, conf.type = "log-log")
    at <- summary(fit, times = unname(quantile(a$dtime[a$death == 1], 1:9 / 10, type = 1)))
    list(median = unname(summary(fit)$table[c("median", "0.95LCL", "0.95UCL")]),
         times = at$time, low = 1 - at$upper, high = 1 - at$lower,
         rate = sum(a$w * a$death) / sum(a$w * a$dtime))
  }
  found <- lapply(frames, function(m) {
    fit <- coxph(Surv(dtime, death) ~ z + cluster(set), m, weights = w)
    pooled <- survfit(Surv(dtime, death) ~ 1, m)
    km_time <- function(t) 1 - c(1, pooled$surv)[findInterval(t, pooled$time, left.open = TRUE) + 1]
    split <- survSplit(Surv(dtime, death) ~ z + w, m, cut = unique(m$dtime[m$death == 1]))
    step <- suppressWarnings(coxph(Surv(tstart, dtime, death) ~ z + I(z * km_time(dtime)), split, weights = w,
                                   init = c(coef(fit), 0), iter.max = 1, robust = FALSE))
    list(arms = list(arm(m[m$z == 0, ]), arm(m[m$z == 1, ])),
         logrank_p = pchisq(drop(fit$rscore), 1, lower.tail = FALSE), slope = unname(coef(step)[2]),
         follow_up = unname(quantile(survfit(Surv(dtime, 1 - death) ~ 1, m), conf.int = FALSE)))
  })
  save_values("medians", "survival", found)
})
