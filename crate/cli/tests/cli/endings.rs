//! Runs that cannot finish: too large an archive, too little memory, and Ctrl-C.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

/// One file of a few bytes, whose size the zip states as it is told to.
fn zip_stating(size: u32) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("main.py", SimpleFileOptions::default()).unwrap();
    archive.write_all(b"print('a program')\n").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let header = bytes.windows(4).position(|window| window == signature).unwrap();
        bytes[header + offset..][..4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn a_zip_is_refused_by_the_sizes_that_it_states_and_cannot_pass_them() {
    let folder = Folder::with(&[]);
    for (size, message) in [(780 << 20, "app.zip unpacks to more than 500 MB"), (5, "misstates the size of main.py")] {
        folder.write("app.zip", &zip_stating(size));
        let outcome = folder.pipe("", "analyze app.zip");
        assert!(outcome.code == 2 && outcome.stderr.contains(message), "{}", outcome.stderr);
    }
    folder.write("app.zip", &zip_stating(19));
    assert_eq!(folder.pipe("", "analyze app.zip").code, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_names_the_ways_out() {
    let line = "x = [[], [], [], [], [], [], [], [], [], [], [], [], [], [], [], []]\n";
    let folder = Folder::with(&[("small/main.py", line), ("large/main.py", &line.repeat(140_000))]);
    let run = |project| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -d 300000 && exec \"$0\" analyze $1", env!("CARGO_BIN_EXE_callscope")]);
        shell.arg(folder.path(project)).env("RAYON_NUM_THREADS", "1").output().unwrap()
    };
    assert_eq!(run("small").status.code(), Some(0));
    let output = run("large");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(["out of memory", "--exclude", "--entry"].iter().all(|word| message.contains(word)), "{message}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let names = Vec::from_iter((0..20_000).map(|index| format!("app/m{index}.py")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), "def f(): pass\nf()\n")));
    let folder = Folder::with(&[("temporary/kept", "")]);
    folder.write("app.zip", &crate::suites::zipped(&files));
    let left = || std::fs::read_dir(folder.path("temporary")).unwrap().count() - 1;
    let mut command = Command::new(env!("CARGO_BIN_EXE_callscope"));
    command.arg("analyze").arg(folder.path("app.zip")).env("TMPDIR", folder.path("temporary"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while left() == 0 {
        assert!(child.try_wait().unwrap().is_none(), "it made no temporary folder");
        std::thread::sleep(Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((child.wait().unwrap().signal(), left()), (Some(Signal::INT.as_raw()), 0));
}
