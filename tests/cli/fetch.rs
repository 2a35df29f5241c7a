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
    courts: String,
    /// Announced beyond those that are listed.
    phantoms: usize,
    /// A status to answer with, in place of the n-th request's answer.
    faults: BTreeMap<usize, u16>,
    /// By ECLI, the answer that it always gets.
    documents: BTreeMap<String, (u16, String)>,
    /// After this many requests it is down.
    last_answer: Option<usize>,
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
        if self.last_answer.is_some_and(|last| self.requests.len() > last) {
            return (503, "down".into());
        }
        if target.starts_with("/Waardelijst/Instanties") {
            return (200, self.courts.clone());
        }
        if let Some(ecli) = parameter("id") {
            if let Some(answer) = self.documents.get(&ecli.replace("%3A", ":")) {
                return answer.clone();
            }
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
    let (state, fetch) = serve(State {
        faults: [(2, 429), (3, 503), (20, 500)].into(),
        last_answer: Some(105),
        ..state
    });
    lab.fails(
        &format!("{fetch} --law-area strafrecht"),
        &["status 503", "what was fetched is kept"],
    );
    // It does not try each of the other rulings in vain.
    assert!(state.lock().unwrap().requests.len() < 120);
    state.lock().unwrap().last_answer = None;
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

fn ecli(number: usize) -> String {
    format!("ECLI:NL:XXX:2021:{number}")
}

fn invented(rulings: usize) -> State {
    State {
        head: "<feed><subtitle type=\"text\">Aantal gevonden ECLI’s: 10778</subtitle><id>x</id><updated>y</updated>".into(),
        entries: (0..rulings).map(|at| entry(&ecli(at), "2021-02-01", "")).collect(),
        ..State::default()
    }
}

fn numbers_saved(lab: &Lab) -> String {
    lab.ok("ls rulings | sed 's/.*_//; s/.xml//' | xargs")
}

#[test]
fn status_403_means_slow_down() {
    let lab = Lab::empty();
    let faults = [1, 4, 5, 6, 7, 8, 9].map(|request| (request, 403)).into();
    let (_, fetch) = serve(State { faults, ..invented(3) });
    lab.says(&fetch, &["status 403; trying again", "3 were downloaded"]);
}

#[test]
fn a_ruling_that_always_fails_is_named_and_blocks_no_other() {
    let lab = Lab::empty();
    let failing = [(0, 500), (1, 400), (2, 403), (3, 404), (4, 200)];
    let documents = failing.map(|(number, status)| (ecli(number), (status, "<html/>".into())));
    let (state, fetch) = serve(State { documents: documents.into(), ..invented(7) });
    for _ in 0..2 {
        let named = failing.map(|(number, _)| format!("{} was not fetched", ecli(number)));
        lab.fails(&fetch, &named.each_ref().map(String::as_str));
        assert_eq!(numbers_saved(&lab), "5 6\n");
    }
    state.lock().unwrap().documents.clear();
    lab.says(&fetch, &["5 were downloaded"]);
}

#[test]
fn a_replaced_ecli_is_followed() {
    let lab = Lab::empty();
    let replaced = |old: usize, new: usize| {
        let pointer = format!("<dcterms:isReplacedBy>{}</dcterms:isReplacedBy>", ecli(new));
        (ecli(old), (200, format!("<open-rechtspraak>{pointer}</open-rechtspraak>")))
    };
    let documents = [replaced(0, 5), replaced(5, 6), replaced(2, 7), replaced(7, 2)].into();
    let (state, fetch) = serve(State { documents, ..invented(3) });
    lab.says(&fetch, &["2021:0 was replaced by ECLI:NL:XXX:2021:5"]);
    assert_eq!(numbers_saved(&lab), "1 6\n");

    let mut held = state.lock().unwrap();
    held.entries[1] = entry(&ecli(1), "2022-01-01", " deleted=\"ecli\"");
    held.documents.extend([replaced(1, 8)]);
    drop(held);
    lab.says(&fetch, &["1 were downloaded", "1 were withdrawn"]);
    assert_eq!(numbers_saved(&lab), "6 8\n");
}

#[test]
fn a_courts_predecessors_are_named() {
    let lab = Lab::empty();
    let court = |code: &str, since: &str| {
        format!(
            "<Instantie><Identifier>http://courts/{code}</Identifier><Naam>Hof {code}</Naam><Afkorting>{code}</Afkorting><BeginDate>{since}</BeginDate></Instantie>"
        )
    };
    let courts =
        [court("GHARL", "2013-01-01"), court("GHLEE", "1913-01-01"), court("NEW", "2021-01-15")];
    let (_, fetch) = serve(State { courts: courts.concat(), ..invented(1) });
    let early = fetch.replace("--from 2021", "--from 2012");
    lab.says(&format!("{early} --court gharl"), &["add --court GHARN --court GHLEE"]);
    lab.says(
        &format!("{early} --court http://courts/GHARL --court GHLEE"),
        &["add --court GHARN\n"],
    );
    lab.says(&format!("{fetch} --court NEW"), &["Hof NEW began on 2021-01-15"]);
    assert_eq!(lab.ok(&format!("{fetch} --court GHARL -q 2>&1")), "");
}

#[test]
fn with_invented_pages() {
    pages_resumes_updates_and_withdraws(State {
        law_areas: "<Rechtsgebied><Identifier>http://psi.rechtspraak.nl/rechtsgebied#strafrecht</Identifier><Naam>Strafrecht</Naam></Rechtsgebied>".into(),
        ..invented(1100)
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
