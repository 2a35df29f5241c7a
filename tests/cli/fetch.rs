//! `lexcat fetch` against a mock of the service on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use crate::support::{Lab, has, need, ruling};

#[derive(Default)]
struct State {
    /// An Atom page up to its first entry, with `10778` for the total.
    head: String,
    /// Each ECLI's entry, in the order of modification.
    entries: Vec<(String, String)>,
    law_areas: String,
    /// Announced beyond those that are listed.
    phantoms: usize,
    /// A status to answer with, in place of the n-th request's answer.
    faults: BTreeMap<usize, u16>,
    requests: Vec<String>,
}

impl State {
    fn answer(&mut self, target: &str) -> (u16, String) {
        self.requests.push(target.to_owned());
        let parameter = |key: &str| {
            target.split(['?', '&']).find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
        };
        if let Some(status) = self.faults.remove(&self.requests.len()) {
            return (status, "sorry".into());
        }
        if let Some(ecli) = parameter("id") {
            let body = format!("<para>versie {}</para>", self.requests.len());
            return (
                200,
                ruling("", "2020", "Strafrecht", &body)
                    .replace("ECLI:NL:XXX:", &ecli.replace("%3A", ":")),
            );
        }
        if target.starts_with("/Waardelijst/Rechtsgebieden") {
            return (200, self.law_areas.clone());
        }
        let since = parameter("modified").map_or("", |time| &time[..10]);
        let matching: Vec<&str> = self
            .entries
            .iter()
            .map(|entry| entry.1.as_str())
            .filter(|entry| {
                entry.split("<updated>").nth(1).unwrap() >= since
                    && (parameter("return").is_none() || !entry.contains("deleted="))
            })
            .collect();
        let page = matching
            .iter()
            .copied()
            .skip(parameter("from").unwrap().parse().unwrap())
            .take(1000)
            .collect::<String>();
        (
            200,
            format!(
                "{}{page}</feed>",
                self.head.replace("10778", &(matching.len() + self.phantoms).to_string())
            ),
        )
    }
}

fn entry(ecli: &str, day: &str, attribute: &str) -> (String, String) {
    (
        ecli.to_owned(),
        format!(
            "<entry{attribute}><id>{ecli}</id><title>t</title><updated>{day}T10:00:00Z</updated></entry>"
        ),
    )
}

/// Serves one request at a time until the test ends, and returns the command that uses it.
fn serve(state: State) -> (Arc<Mutex<State>>, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let state = Arc::new(Mutex::new(state));
    let command = format!(
        "lexcat fetch --service http://{} --pause 0 -o rulings --from 2021-01-01 --to 2021-01-31",
        listener.local_addr().unwrap()
    );
    let shared = state.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let (status, body) =
                shared.lock().unwrap().answer(request[0].split(' ').nth(1).unwrap());
            stream.write_all(format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
        }
    });
    (state, command)
}

fn pages_resumes_updates_and_withdraws(state: State) {
    let lab = Lab::empty();
    let total = state.entries.len();
    let (state, fetch) =
        serve(State { faults: [(2, 429), (3, 503), (20, 500), (106, 403)].into(), ..state });
    lab.fails(&format!("{fetch} --law-area strafrecht"), &["status 403"]);
    lab.says(
        &format!("{fetch} --law-area strafrecht"),
        &[&format!(
            "of {total} rulings announced, {} were downloaded, 99 were unchanged",
            total - 99
        )],
    );
    has(
        &state.lock().unwrap().requests[4],
        &["date=2021-01-01&date=2021-01-31", "rechtsgebied%23strafrecht", "from=1000"],
    );
    assert_eq!(lab.ingested("rulings --strict").len(), total);

    let mut held = state.lock().unwrap();
    let [changed, withdrawn] = [0, 1].map(|_| held.entries.remove(0).0);
    held.entries.extend([
        entry(&changed, "2026-05-01", ""),
        entry(&withdrawn, "2026-05-02", " deleted=\"doc\""),
    ]);
    drop(held);
    let file = format!("rulings/{}.xml", changed.replace(':', "_"));
    let before = lab.text(&file);
    lab.says(&format!("{fetch} --law-area strafrecht"), &["1 were downloaded", "1 were withdrawn"]);
    has(
        state.lock().unwrap().requests.iter().rfind(|request| request.contains("zoeken")).unwrap(),
        &["modified="],
    );
    assert!(lab.text(&file) != before && lab.ingested("rulings").len() == total - 1);

    lab.ok(&format!("echo '<!-- mine -->' >> {file}"));
    let mut held = state.lock().unwrap();
    held.entries.retain(|(ecli, _)| *ecli != changed);
    held.entries.push(entry(&changed, "2026-05-03", ""));
    drop(held);
    lab.fails(&format!("{fetch} --law-area strafrecht"), &[&format!("kept {file}"), "--force"]);
    has(&lab.text(&file), &["mine"]);
    lab.says(&format!("{fetch} --law-area strafrecht --force"), &["1 were downloaded"]);

    state.lock().unwrap().phantoms = 3;
    lab.fails(&format!("{fetch} --law-area strafrecht"), &["a shortfall of 3"]);
    lab.fails(&format!("{fetch} --law-area ruimterecht"), &["does not know 'ruimterecht'"]);
    state.lock().unwrap().entries.push(entry("../outside", "2026-06-01", ""));
    lab.fails(&fetch, &["not an ECLI"]);
}

#[test]
fn with_invented_pages() {
    pages_resumes_updates_and_withdraws(State {
        head: "<feed><subtitle type=\"text\">Aantal gevonden ECLI’s: 10778</subtitle><id>x</id><updated>y</updated>".into(),
        entries: (0..1100).map(|at| entry(&format!("ECLI:NL:XXX:2021:{at}"), "2021-02-01", "")).collect(),
        law_areas: "<Rechtsgebied><Identifier>http://psi.rechtspraak.nl/rechtsgebied#strafrecht</Identifier><Naam>Strafrecht</Naam></Rechtsgebied>".into(),
        ..State::default()
    });
}

#[test]
fn with_the_services_real_pages() {
    let Some(data) = need("LEXCAT_DATA", "the fetch from real pages") else { return };
    let read =
        |name: &str| std::fs::read_to_string(data.join("rechtspraak/api").join(name)).unwrap();
    let pages = ["results_from_1.atom", "results_from_10000.atom"].map(read);
    let parts = pages
        .iter()
        .flat_map(|page| page.split("<entry>").skip(1))
        .map(|rest| rest.split("</entry>").next().unwrap());
    let entry = |inner: &str| {
        (inner.split(['<', '>']).nth(2).unwrap().to_owned(), format!("<entry>{inner}</entry>"))
    };
    let head = pages[0].split("<entry>").next().unwrap().to_owned();
    pages_resumes_updates_and_withdraws(State {
        head,
        entries: parts.map(entry).collect(),
        law_areas: read("rechtsgebieden.xml"),
        ..State::default()
    });
}
