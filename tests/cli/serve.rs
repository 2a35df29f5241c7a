//! `lexcat serve` on loopback. tests/oracles checks it with Annif's client and specification.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};
use std::sync::Barrier;

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, synthetic};

const SUGGEST: &str = "/v1/projects/model/suggest";

struct Server {
    child: Child,
    messages: BufReader<ChildStderr>,
    address: String,
}

impl Server {
    fn start(lab: &Lab, script: &str) -> Self {
        let mut command = lab.command(&format!("exec {script} --port 0"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap());
        let mut first = String::new();
        messages.read_line(&mut first).unwrap();
        has(&first, &["listening on http://127.0.0.1:"]);
        Self { child, messages, address: first.split('/').nth(2).unwrap().into() }
    }

    /// Sends a POST's head, and leaves its body to the caller.
    fn begin(&self, path: &str, framing: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head =
            format!("POST {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{framing}\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn post(&self, path: &str, body: &str) -> (u16, Value) {
        let mut stream = self.begin(path, &format!("Content-Length: {}", body.len()));
        stream.write_all(body.as_bytes()).unwrap();
        reply_on(stream)
    }

    fn results(&self, form: &str) -> Value {
        let (status, reply) = self.post(SUGGEST, form);
        assert_eq!(status, 200, "{reply}");
        reply["results"].clone()
    }

    fn signal(&self, lab: &Lab, name: &str) {
        lab.ok(&format!("kill -s {name} {}", self.child.id()));
    }

    /// All that it said after its first line.
    fn messages_at_end(mut self) -> String {
        assert!(self.child.wait().unwrap().success());
        std::io::read_to_string(&mut self.messages).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn reply_on(stream: TcpStream) -> (u16, Value) {
    let reply = std::io::read_to_string(stream).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), serde_json::from_str(body).unwrap())
}

/// With `model.bin` of four labels and `other.bin` of six, and a form with a text for both.
fn two_models() -> (Lab, String) {
    let lab = Lab::empty();
    lab.write("six.jsonl", jsonl(synthetic(120, 6, 1)));
    lab.train("six.jsonl", "");
    lab.ok("mv model.bin other.bin");
    lab.write("four.jsonl", jsonl(synthetic(120, 4, 1)));
    lab.train("four.jsonl", "");
    let form =
        format!("text={}", synthetic(1, 4, 2)[0]["text"].as_str().unwrap().replace(' ', "+"));
    (lab, form)
}

fn scores_of(results: &Value) -> Value {
    let pair = |it: &Value| (it["label"].as_str().unwrap().to_owned(), it["score"].clone());
    Value::Object(results.as_array().unwrap().iter().map(pair).collect())
}

#[test]
fn a_court_and_a_date_count_as_they_do_in_predict() {
    let lab = Lab::empty();
    let mut documents = synthetic(300, 4, 1);
    for document in &mut documents {
        document["Instantie"] = document["labels"][0].clone();
    }
    lab.write("train.jsonl", jsonl(documents));
    lab.train("train.jsonl", "--set ingest.group_field=Instantie");
    let server = Server::start(&lab, "lexcat serve --model model.bin");
    let text = synthetic(1, 4, 2)[0]["text"].clone();
    let metadata = json!({ "Instantie": "L2", "date": "2003-04-05" });
    let batch = json!({ "documents": [
        { "text": text },
        { "text": text, "metadata": metadata },
        { "text": text, "document_id": "ECLI:NL:L3:2020:1" },
    ]});
    lab.write(
        "new.jsonl",
        jsonl([
            json!({ "text": text }),
            json!({ "text": text, "Instantie": "L2", "date": "2003-04-05" }),
            json!({ "text": text, "id": "ECLI:NL:L3:2020:1" }),
        ]),
    );
    let predicted = lab.lines("lexcat-predict --model model.bin new.jsonl --top 3");
    let (_, served) = server.post(&format!("{SUGGEST}-batch?limit=3"), &batch.to_string());
    for (at, line) in predicted.iter().enumerate() {
        assert_eq!(scores_of(&served[at]["results"]), line["scores"]);
    }
    assert_ne!(served[0]["results"], served[1]["results"]);
    let form = format!(
        "limit=3&metadata_Instantie=L2&metadata_date=2003-04-05&text={}",
        text.as_str().unwrap()
    );
    assert_eq!(server.results(&form), served[1]["results"]);
}

#[test]
fn a_title_joins_the_text_and_a_text_that_cannot_be_judged_gets_nothing() {
    let lab = Lab::empty();
    let titled =
        |it: Value| json!({ "title": it["text"], "body": "de zaak", "labels": it["labels"] });
    lab.write("train.jsonl", jsonl(synthetic(120, 4, 1).into_iter().map(titled)));
    lab.train("train.jsonl", "--set ingest.text_field=title,body");
    let new = titled(synthetic(1, 4, 2).remove(0));
    lab.write("new.jsonl", jsonl([new.clone()]));
    let server = Server::start(&lab, "lexcat serve --model model.bin");
    let served =
        server.results(&format!("text=de+zaak&metadata_title={}", new["title"].as_str().unwrap()));
    assert_eq!(
        scores_of(&served),
        lab.json("lexcat-predict --model model.bin new.jsonl --top 9")["scores"]
    );
    assert_eq!(server.results("text=zzzqqq"), json!([]));
    has(&server.post(SUGGEST, "text=be%EBindigd").1.to_string(), &["400", "UTF-8"]);
}

#[test]
fn a_new_model_is_picked_up_and_a_damaged_one_is_not() {
    let (lab, form) = two_models();
    let server = Server::start(&lab, "lexcat serve --model model.bin --threads 1");
    let labels = || server.results(&form).as_array().unwrap().len();
    assert_eq!(labels(), 4);
    lab.ok("head -c 9000 other.bin > model.bin");
    assert_eq!([labels(), labels()], [4, 4]);
    lab.ok("rm model.bin");
    assert_eq!(labels(), 4);
    lab.train("six.jsonl", "");
    assert_eq!(labels(), 6);

    assert_eq!(server.post(&format!("{SUGGEST}-batch"), r#"{"documents": "geheim"}"#).0, 400);
    server.signal(&lab, "TERM");
    let messages = server.messages_at_end();
    assert_eq!(messages.matches("keeps its old model").count(), 2);
    assert_eq!(messages.lines().count(), 3, "{messages}");
}

#[test]
fn a_request_that_has_begun_is_finished_after_sigterm() {
    let (lab, form) = two_models();
    let server = Server::start(&lab, "env --ignore-signal=HUP lexcat serve --model model.bin");
    server.signal(&lab, "HUP");
    lab.ok("sleep 0.5");
    let expected = server.results(&form);

    let mut begun = server.begin(SUGGEST, &format!("Content-Length: {}", form.len()));
    let mut idle = TcpStream::connect(&server.address).unwrap();
    server.signal(&lab, "TERM");
    assert_eq!(idle.read(&mut [0]).unwrap(), 0);
    assert!(TcpStream::connect(&server.address).is_err());
    begun.write_all(form.as_bytes()).unwrap();
    assert_eq!(reply_on(begun).1["results"], expected);
    assert_eq!(server.messages_at_end(), "");
}

#[test]
fn no_good_request_fails_among_oversized_and_stalled_ones() {
    const GOOD_CLIENTS: usize = 160;
    let (lab, form) = two_models();
    let server = Server::start(&lab, "lexcat serve --model model.bin --model new=other.bin");
    let old = server.results(&form);
    let new = server.post("/v1/projects/new/suggest", &form).1["results"].clone();
    let long_form = format!("{form}&padding={}", "x".repeat(300 << 10));
    let chunk = format!("100000\r\n{}\r\n", "x".repeat(1 << 20));
    let midway = Barrier::new(GOOD_CLIENTS + 1);

    let good = |form: &str| {
        let before = server.post(SUGGEST, form);
        midway.wait();
        assert_eq!(before.1["results"], old);
        for _ in 0..3 {
            assert!([&old, &new].contains(&&server.results(form)));
        }
    };
    let oversized = |framing: &str| {
        let mut stream = server.begin(SUGGEST, framing);
        (0..17).for_each(|_| stream.write_all(chunk.as_bytes()).unwrap());
        stream.write_all(b"0\r\n\r\n").unwrap();
        assert_eq!(reply_on(stream).0, 413);
    };
    let stalled_in_body = || {
        let mut stream = server.begin(SUGGEST, "Content-Length: 16000000");
        stream.write_all(long_form.as_bytes()).unwrap();
        assert_eq!(reply_on(stream).0, 408);
    };
    let stalled_in_head = || {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(b"POST /v1").unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    };
    std::thread::scope(|clients| {
        for _ in 0..10 {
            clients.spawn(|| oversized(&format!("Content-Length: {}", 17 * chunk.len() + 5)));
            clients.spawn(|| oversized("Transfer-Encoding: chunked"));
            clients.spawn(stalled_in_body);
            clients.spawn(stalled_in_head);
        }
        for form in [&form, &long_form].repeat(GOOD_CLIENTS / 2) {
            clients.spawn(move || good(form));
        }
        midway.wait();
        lab.ok("cp other.bin next.bin; mv next.bin model.bin");
    });
    assert_eq!(server.results(&form), new);
}

#[test]
fn what_cannot_be_served_is_refused_at_the_start() {
    let (lab, _) = two_models();
    lab.refuses("lexcat serve --model model.bin --model model=other.bin", &["project 'model'"]);
    lab.fails("lexcat serve --model corpus.bin", &["corpus.bin"]);
    let server = Server::start(&lab, "lexcat serve --model model.bin");
    let port = server.address.rsplit(':').next().unwrap();
    lab.fails(&format!("lexcat serve --model model.bin --port {port}"), &["cannot listen"]);
}
