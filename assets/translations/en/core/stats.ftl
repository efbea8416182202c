## Sequential tests

sprt-hypotheses = elo1 must be above elo0, and both within ±{ $most } (±{ $normalized } in normalized Elo)
sprt-error-rates = alpha and beta must be above 0, and add up to less than 1
