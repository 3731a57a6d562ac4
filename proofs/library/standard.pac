version 1

# `use standard` brings in the whole library.
use elementary
use inversion
use counting
use concentration
use finite_classes
use srm
use online
use boosting
use rademacher
use no_free_lunch
use sharper
use learnability
use promises
