//! The games that others are playing on a shogi-server.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch::Receiver;

use crate::account::{Account, Password, Server};
use crate::client::{Client, ClientEvent, CsaError};
use crate::connection::{Connection, LineListener};
use crate::series::{Host, Status, Wish, play_game, wished};

/// Anybody may watch. A name of its own keeps each connection from replacing another.
async fn log_in(server: &Server, lines: LineListener) -> Result<Connection, CsaError> {
    let account =
        Account::new(server.clone(), format!("komadai_{:08x}", fastrand::u32(..)), Password::new("watching"));
    let mut connection = Connection::open(&account, Client::watcher, lines).await?;
    connection.next().await?;
    Ok(connection)
}

/// Their ids.
pub async fn running_games(server: &Server) -> Result<Vec<String>, CsaError> {
    let mut connection = log_in(server, Arc::new(|_, _| {})).await?;
    connection.client.list(Instant::now());
    loop {
        if let ClientEvent::Listed(ids) = connection.next().await? {
            connection.log_out();
            return Ok(ids);
        }
    }
}

/// Follows one game from its first move to its end.
pub async fn watch(
    server: &Server,
    id: &str,
    host: &mut impl Host,
    mut wishes: Receiver<Wish>,
) -> Result<(), CsaError> {
    host.status(Status::Connecting);
    let lines = host.lines();
    let joining = async {
        let mut connection = log_in(server, lines).await?;
        connection.client.watch(id, Instant::now());
        loop {
            if let ClientEvent::Started(summary) = connection.next().await? {
                return Ok((summary, connection));
            }
        }
    };
    let (summary, connection) = tokio::select! {
        joined = joining => joined?,
        () = wished(&mut wishes, Wish::StopAfterGame) => return Ok(()),
    };
    play_game(&summary, connection, None, host).await;
    Ok(())
}
