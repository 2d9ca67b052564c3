//! The embedded database, in memory and behind TLS, with players to settle.

use std::{path::Path, sync::Arc};

use maeul_data::Files;
use maeul_functions::{player::Record, store::Item, system_time};
use maeul_tests::{Guest, World, players};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ServerConfig,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

/// How long before the benchmark its players last collected. The whole run
/// then falls within the half hour that their shortest buffs last.
const AWAY: u64 = 15 * 60_000;

/// Timed missions, which the shipped tables lack, as rows up to `Start`.
const EVENT: [&str; 3] = [
    "901,event_harvest,행사 수확,Event Harvest,ResourcesGathered,1000000000,100,1,,,",
    "902,event_feast,행사 잔치,Event Feast,FoodEaten,1000000000,100,1,,,",
    "903,event_trade,행사 장사,Event Trade,GoldEarned,1000000000,100,1,,,",
];

/// Not the very tables that are built in, so a function must fetch and read them.
pub fn tables_with_an_event() -> Files {
    let mut files = maeul_data::embedded_files();
    let missions = files.get_mut("missions.csv").expect("every edition has missions");
    let (header, rows) = missions.split_once('\n').expect("a table has a header");
    let rows = rows.lines().map(|row| format!("{row},\n"));
    let event = EVENT.map(|row| format!("{row},2020-01-01T00:00:00Z\n"));
    *missions = format!("{header},Start\n{}{}", String::from_iter(rows), event.concat());
    files
}

pub struct Database {
    /// Reaches the same table without TLS, for setting up.
    pub world: World,
    /// What a function needs to reach it.
    pub env: Vec<(&'static str, String)>,
}

/// A player, and the item that they are put back to before each call.
pub struct Subject {
    pub guest: Guest,
    pub item: Item,
}

/// A stage of the game.
pub struct Stage {
    pub name: &'static str,
    /// On a published edition of the shipped tables, using every system.
    pub subject: Subject,
}

impl Database {
    pub async fn start(tls: &Path) -> anyhow::Result<Self> {
        let plain = maeul::serve::start_database().await?;
        let world = World::on(&plain).await.with_shipped_tables();
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, which loopback can spare"
        )]
        let config = ServerConfig::builder().with_no_client_auth().with_single_cert(
            vec![CertificateDer::from_pem_file(tls.join("cert.pem"))?],
            PrivateKeyDer::from_pem_file(tls.join("key.pem"))?,
        )?;
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let env = vec![
            ("AWS_ENDPOINT_URL", format!("https://{}", listener.local_addr()?)),
            ("SSL_CERT_FILE", tls.join("roots.pem").display().to_string()),
            ("MAEUL_TABLE", world.app.store.table.clone()),
        ];
        let (acceptor, behind) =
            (TlsAcceptor::from(Arc::new(config)), plain.replace("http://", ""));
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(relay(acceptor.clone(), stream, behind.clone()));
            }
        });
        Ok(Self { world, env })
    }

    /// The mid-game player and the late-game player. This publishes an edition.
    pub async fn stages(&self) -> [Stage; 2] {
        self.publish(&tables_with_an_event()).await;

        self.rewind();
        let mid = Subject::using_every_system(players::mid_game(&self.world).await).await;
        self.rewind();
        let late = Subject::using_every_system(players::late_game(&self.world).await).await;
        for subject in [&mid, &late] {
            assert_eq!(subject.guest.record().await.player.baselines.len(), EVENT.len());
        }
        [Stage { name: "mid", subject: mid }, Stage { name: "late", subject: late }]
    }

    /// A mid-game player, on a published edition that equals the functions' built-in tables.
    pub async fn on_built_in_tables(&self) -> Subject {
        self.publish(&maeul_data::embedded_files()).await;
        self.rewind();
        Subject::using_every_system(players::mid_game(&self.world).await).await
    }

    /// It has started by the time that any player is made.
    pub async fn publish(&self, files: &Files) {
        self.rewind();
        self.world.advance(-120_000);
        self.world.operate("editions", json!({"files": files, "basedOn": 0})).await.ok();
        self.world.set_clock(system_time().0 - AWAY);
    }

    /// The functions use the system's clock, so a player's history must end just before it.
    fn rewind(&self) {
        self.world.set_clock(system_time().0 - players::AGE - AWAY);
    }
}

impl Subject {
    pub async fn of(guest: Guest) -> Self {
        Self { item: guest.item().await, guest }
    }

    async fn using_every_system(guest: Guest) -> Self {
        let catalog = guest.world.catalog();
        let mut random = fastrand::Rng::with_seed(4);
        let small_number = |most: u64| random.u64(1..most.min(999));
        guest
            .edit(|record| players::use_every_system(&mut record.player, catalog, small_number))
            .await;
        Self::of(guest).await
    }

    /// The same player, with a change.
    pub async fn edited(&self, edit: impl FnOnce(&mut Record)) -> Self {
        self.reset().await;
        self.guest.edit(edit).await;
        Self::of(self.guest.clone()).await
    }

    pub async fn reset(&self) {
        self.guest.world.put_item(self.item.clone()).await;
    }
}

async fn relay(acceptor: TlsAcceptor, stream: TcpStream, behind: String) -> std::io::Result<()> {
    stream.set_nodelay(true)?;
    let (mut front, mut back) = (acceptor.accept(stream).await?, TcpStream::connect(behind).await?);
    back.set_nodelay(true)?;
    tokio::io::copy_bidirectional(&mut front, &mut back).await.map(drop)
}
