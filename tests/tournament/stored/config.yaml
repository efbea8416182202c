engines:
  - {name: dev, engine: "builtin:random", options: {USI_Hash: 1}}
  - {name: base, engine: "builtin:1", options: {USI_Hash: 1}}
sprt: {max_games: 12, num_parallel: 1}
rules:
  time_control: {fixed_time_ms: 60, expiry_margin_ms: 60000}
  adjudication: {max_plies: 10}
