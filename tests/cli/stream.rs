//! `lexcat-predict --stream -` as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Lab, has, jsonl, synthetic};

#[test]
fn every_line_is_answered_before_the_next_is_sent() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(synthetic(120, 4, 1)));
    lab.write("new.jsonl", jsonl(synthetic(2, 4, 2)));
    lab.train("train.jsonl", "");
    let predict = "lexcat-predict --model model.bin --top 3 --explain";
    let in_batch = lab.ok(&format!("{predict} new.jsonl"));
    let too_long = vec![b'x'; 65 << 20];
    let faulty: [(&[u8], &str); 7] = [
        (b"id,text", "line 1: it is not a JSON object"),
        (b"", "line 2: it is not a JSON object"),
        (b"[1]", "not a JSON object"),
        (br#"{"id": "a", "text": " "}"#, "a has no text"),
        (br#"{"id": "a"}"#, "no field for the text"),
        (b"{\"text\": \"\xe9\"}", "UTF-8"),
        (&too_long, "line 7: it is over the limit"),
    ];

    for threads in [1, 2] {
        let mut command = lab.command(&format!("exec {predict} --threads {threads} --stream -"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut ask = |line: &[u8]| {
            input.write_all(&[line, b"\r\n"].concat()).unwrap();
            answers.next().unwrap().unwrap()
        };
        for (line, cause) in faulty {
            let answer: Value = serde_json::from_str(&ask(line)).unwrap();
            has(answer["error"].as_str().unwrap(), &[cause]);
        }
        for (line, answer) in lab.text("new.jsonl").lines().zip(in_batch.lines()) {
            assert_eq!(ask(line.as_bytes()), answer);
        }
        drop(input);
        assert!(answers.next().is_none() && child.wait().unwrap().success());
    }
    lab.refuses(&format!("{predict} --stream new.jsonl"), &["give - as the only input"]);
    lab.refuses(&format!("{predict} --stream --csv -"), &["--csv"]);
}
