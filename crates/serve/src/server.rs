//! Taking connections, and finishing their requests before it stops.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use crate::error::{Error, Result};
use crate::problem::{Problem, Reply};
use crate::project::Project;
use crate::{api, body, limits};

/// How soon a wish to stop is noticed.
const TICK: Duration = Duration::from_millis(50);
/// A request that was sent just before the stop may not have been read yet.
const LAST_CALL: Duration = Duration::from_millis(100);

/// Listens from the moment that it is made, and answers once it [runs](Self::run).
pub struct Server {
    /// With the port that the system chose, if 0 was asked for.
    pub address: SocketAddr,
    listener: TcpListener,
    runtime: Runtime,
    desk: Arc<Desk>,
}

/// What all connections share.
struct Desk {
    projects: Arc<[Project]>,
    workers: ThreadPool,
    large_bodies: Arc<Semaphore>,
}

impl Server {
    /// It labels on as many threads as the caller's rayon pool has.
    pub fn listen(projects: Vec<Project>, address: SocketAddr) -> Result<Self> {
        for (at, project) in projects.iter().enumerate() {
            if projects[..at].iter().any(|earlier| earlier.id == project.id) {
                return Err(Error::SameProject { id: project.id.clone() });
            }
        }
        // Without a handler, one request's panic would end the process.
        let workers = ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .panic_handler(drop)
            .build()?;
        let large_bodies = Arc::new(Semaphore::new(limits::LARGE_BODIES));
        let desk = Desk { projects: projects.into(), workers, large_bodies };
        Self::bind(desk, address).map_err(|source| Error::CannotListen { address, source })
    }

    fn bind(desk: Desk, address: SocketAddr) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        let listener = runtime.block_on(async { socket.listen(limits::WAITING_CONNECTIONS) })?;
        Ok(Self { address: listener.local_addr()?, listener, runtime, desk: desk.into() })
    }

    /// Returns when `stop` is set and the requests that had begun are answered.
    pub fn run(self, stop: &AtomicBool) {
        let Self { listener, runtime, desk, .. } = self;
        let (stopping, _) = watch::channel(());
        runtime.block_on(async {
            tokio::select! {
                () = accept_all(&listener, &desk, &stopping) => {}
                () = last_call_after(stop) => {}
            }
            drop(listener);
            stopping.send_replace(());
            // Each connection holds a receiver.
            stopping.closed().await;
        });
    }
}

async fn last_call_after(stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        sleep(TICK).await;
    }
    sleep(LAST_CALL).await;
}

async fn accept_all(listener: &TcpListener, desk: &Arc<Desk>, stopping: &watch::Sender<()>) {
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // The client has gone, or too many files are open for now.
            sleep(TICK).await;
            continue;
        };
        let conversation = converse(stream, desk.clone(), stopping.subscribe());
        tokio::spawn(async move {
            conversation.await;
            drop(place);
        });
    }
}

/// A connection that fails is the client's affair, and is not logged.
async fn converse(stream: TcpStream, desk: Arc<Desk>, mut stopping: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(limits::SILENCE));
    let service = service_fn(|request| {
        let desk = desk.clone();
        async move { Ok::<_, !>(desk.answer(request).await.unwrap_or_else(Problem::into_reply)) }
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits::SILENCE)
            .max_buf_size(limits::HEAD_BYTES)
            .max_header_size(limits::HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
    );
    tokio::select! {
        _ = &mut connection => return,
        _ = stopping.changed() => {}
    }
    if timeout(LAST_CALL, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(limits::BODY_TIME, connection).await;
    }
}

impl Desk {
    async fn answer(&self, request: Request<Incoming>) -> std::result::Result<Reply, Problem> {
        let (head, body) = request.into_parts();
        let body = body::read(body, self.large_bodies.clone()).await?;
        let (sender, reply) = oneshot::channel();
        let projects = self.projects.clone();
        self.workers.spawn_fifo(move || {
            let _ = sender.send(api::answer(&projects, &head, &body.bytes));
            drop(body);
        });
        let failed = "the request could not be answered";
        reply.await.map_err(|_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, failed))
    }
}
