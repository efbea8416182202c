engines:
- name: dev
  engine: builtin:random
  options:
    USI_Hash: 1
  isready_sync_strategy: direct
  name_style: hash
- name: base
  engine: builtin:1
  options:
    USI_Hash: 1
  isready_sync_strategy: direct
  name_style: hash
sprt:
  max_games: 12
  num_parallel: 1
  tested_engine: dev
  elo0: 0.0
  elo1: 5.0
  alpha: 0.05
  beta: 0.05
  model: gsprt-trinomial-v1
  min_games: 0
rules:
  time_control:
    fixed_time_ms: 60
    expiry_margin_ms: 60000
  adjudication:
    max_plies: 10
    sync_max_plies_with_engine: true
    resign_move_count: 8
    resign_two_sided: true
    enable_max_plies: true
  impasse: points27
  repetition_occurrences_to_draw: 4
  initial_positions:
    type: startpos
    flip_policy: pair_both
    sync_scope: game
    selection_policy: with_replacement
    source_format: auto
    preserve_line_metadata: false
system:
  path_preflight: "off"
  resource_capacity_preflight: error
  instance_scheduling:
    policy: local
tournament:
  baseline_count: 1
  scheduler: round_robin
  game_order: auto
  seed: 42
  games_per_pair: 12
  num_parallel: 1
  engine_lifecycle: reuse
rating:
  initial: 1500.0
  k_factor: 16.0
logging:
  usi_transcript: false
  usi_transcript_detail: commands
  usi_transcript_max_bytes: 8388608
log_level: INFO
experiment_name: config
output_dir: home
