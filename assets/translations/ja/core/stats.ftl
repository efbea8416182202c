## Sequential tests

sprt-hypotheses = elo1 は elo0 より大きくし、どちらも ±{ $most } 以内（正規化Eloでは ±{ $normalized } 以内）にしてください
sprt-error-rates = alpha と beta は0より大きくし、合計を1未満にしてください
