//! The files of a run directory, written and read. `game.db` alone says which games have been played.

mod continuation;
mod count;
mod database;
mod details;
mod game;
mod incidents;
mod layout;
mod manifest;
mod moves;
mod past;
mod provenance;
mod rated;
mod result_names;
mod settings;
mod state;
mod summary;
mod training;
mod transcript;

pub use self::continuation::{begun_run, experiment_folder, related_runs};
pub use self::count::GameCount;
pub use self::database::Database;
pub use self::details::Details;
pub use self::game::{StoredGame, game_files, game_name, kif_format, open_game};
pub use self::layout::{
    COMPLETION, CONFIG, DATABASE, FAILURES, FLAG, LOCK, MANIFEST, RECORDS, SPSA, STATE, TRANSCRIPTS, now,
    run_mode, write_json,
};
pub use self::manifest::{
    FilePaths, Hashes, Input, Manifest, PROGRAM, SCHEMA_VERSION, SEALED, TournamentBlock, recorded,
    schedule_hash,
};
pub use self::moves::fingerprint;
pub use self::past::{PastRun, open_run, past_runs, read_run, read_status};
pub use self::provenance::verify_provenance;
pub use self::rated::runs_in;
pub use self::result_names::result_name;
pub use self::state::{completion_json, write_state_files};
pub use self::summary::Summary;
pub use self::training::TrainingFiles;
pub use self::transcript::{Search, TranscriptReading};
