# Writes the R files beside it from cohort.csv: Rscript make.R
cohort <- read.csv("cohort.csv", encoding = "UTF-8", na.strings = "")
cohort$site <- factor(cohort$site, levels = rev(sort(unique(cohort$site))))
cohort$smoker <- as.logical(cohort$smoker)
cohort$start <- as.Date(cohort$start)
cohort$end <- as.POSIXct(cohort$end, tz = "Asia/Tokyo")
cohort$id <- as.character(cohort$id)
saveRDS(cohort, "cohort.rds")

sites <- data.frame(site = levels(cohort$site))
helper <- function(x) x + 1
save(sites, helper, cohort, file = "cohort.RData", compress = "xz", version = 2)

# The attributes that haven gives to a column from SPSS.
labelled <- data.frame(arm = c(0, 0, 0, 1, 1, 1))
labelled$sex <- structure(
  c(1, 2, 9, 2, 1, 98),
  label = "Sex at birth", labels = c(Male = 1, Female = 2, Refused = 9), na_values = 9, na_range = c(90, 99),
  class = c("haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double")
)
labelled$visits <- as.list(1:6)
saveRDS(labelled, "labelled.rds")

# Lengths of time, and dates as R holds them for someone in Tokyo: with the zone, and without.
Sys.setenv(TZ = "Asia/Tokyo")
timed <- data.frame(arm = c(0, 0, 1, 1), died = c(0, 1, 0, 1), start = as.Date("2020-03-01"))
timed$zoned <- as.POSIXct("2020-03-01", tz = "Asia/Tokyo") + 86400 * c(10, 200, 400, 800)
timed$local <- as.POSIXct(format(timed$zoned))
timed$seconds <- difftime(timed$zoned, as.POSIXct("2020-03-01"), units = "secs")
timed$divided <- difftime(timed$zoned, as.POSIXct("2020-03-01"), units = "days") / 365.25
saveRDS(timed, "timed.rds")
