## Sequential tests

sprt-hypotheses = elo1 は elo0 より大きくし、どちらも ±{ $most } 以内（正規化 Elo では ±{ $normalized } 以内）にしてください
sprt-error-rates = alpha と beta は 0 より大きくし、合計を 1 未満にしてください
