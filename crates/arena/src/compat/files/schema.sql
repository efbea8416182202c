-- ShogiArena's tables. It compares types, keys and index names exactly, and refuses an extra column.
CREATE TABLE player (
    id INTEGER NOT NULL PRIMARY KEY, game_type VARCHAR(16) NOT NULL, player_name VARCHAR(64) NOT NULL
);
CREATE TABLE game (
    id INTEGER NOT NULL PRIMARY KEY, game_type VARCHAR(16) NOT NULL, game_name VARCHAR(128) NOT NULL,
    start_date DATETIME, end_date DATETIME, game_result VARCHAR(64) NOT NULL, num_moves SMALLINT NOT NULL,
    black_player_id INTEGER NOT NULL, white_player_id INTEGER NOT NULL,
    time_control_black VARCHAR(128), time_control_white VARCHAR(128),
    initial_position_sfen VARCHAR(144) NOT NULL, end_time_ms INTEGER, end_comment TEXT,
    updated_date DATETIME NOT NULL, metadata_attributes_json TEXT,
    FOREIGN KEY (black_player_id) REFERENCES player (id) ON DELETE RESTRICT ON UPDATE RESTRICT,
    FOREIGN KEY (white_player_id) REFERENCES player (id) ON DELETE RESTRICT ON UPDATE RESTRICT
);
CREATE UNIQUE INDEX game_name_index ON game (game_name);
CREATE TABLE game_move (
    id INTEGER NOT NULL PRIMARY KEY, game_id INTEGER NOT NULL, ply SMALLINT NOT NULL,
    next_move SMALLINT NOT NULL, next_move_time_ms INTEGER, wall_time_ms INTEGER, engine_wall_time_ms INTEGER,
    latency_delta_ms INTEGER, next_move_comment TEXT, eval SMALLINT, depth SMALLINT, seldepth SMALLINT,
    nodes INTEGER, move_source VARCHAR(16), book_hit SMALLINT,
    FOREIGN KEY (game_id) REFERENCES game (id) ON DELETE CASCADE ON UPDATE RESTRICT
);
CREATE INDEX game_id_index ON game_move (game_id);
CREATE TABLE game_timeout_attribution (
    id INTEGER NOT NULL PRIMARY KEY, game_id INTEGER NOT NULL, origin VARCHAR(32) NOT NULL,
    FOREIGN KEY (game_id) REFERENCES game (id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX game_timeout_attribution_game_idx ON game_timeout_attribution (game_id);
CREATE TABLE engine_artifact (
    id INTEGER NOT NULL PRIMARY KEY, logical_name VARCHAR(128) NOT NULL, artifact VARCHAR(256),
    binary_path VARCHAR(512), build_flags JSON, metadata_json JSON,
    created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP, updated_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (logical_name)
);
CREATE TABLE instance_spec (
    id INTEGER NOT NULL PRIMARY KEY, instance_id VARCHAR(128) NOT NULL, display_name VARCHAR(128),
    host_label VARCHAR(128), cpu_model VARCHAR(256), cpu_arch VARCHAR(64), cpu_cores SMALLINT,
    cpu_threads SMALLINT, memory_total_mb INTEGER, os_info VARCHAR(128), gpu_model VARCHAR(128),
    gpu_vendor VARCHAR(64), gpu_vram_mb INTEGER, gpu_count SMALLINT, tags JSON, instance_type VARCHAR(16),
    extra JSON,
    created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP, updated_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (instance_id)
);
CREATE TABLE game_instance_participation (
    id INTEGER NOT NULL PRIMARY KEY, game_id INTEGER NOT NULL, role VARCHAR(16) NOT NULL,
    engine_name VARCHAR(128) NOT NULL, engine_display_name VARCHAR(128), engine_artifact_id INTEGER,
    instance_id VARCHAR(128), instance_name VARCHAR(128), binary_path VARCHAR(512), build_flags JSON,
    started_at DATETIME, completed_at DATETIME, run_id VARCHAR(128), extra JSON,
    FOREIGN KEY (game_id) REFERENCES game (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (engine_artifact_id) REFERENCES engine_artifact (id) ON DELETE SET NULL ON UPDATE SET NULL,
    FOREIGN KEY (instance_id) REFERENCES instance_spec (instance_id) ON DELETE SET NULL ON UPDATE SET NULL
);
CREATE UNIQUE INDEX gip_game_role_idx ON game_instance_participation (game_id, role);
PRAGMA user_version = 1;
