//! What a save leaves on the disk.

use super::*;

#[test]
fn only_the_first_save_over_a_file_makes_a_backup() {
    let (folder, name) = (Folder::empty(), "mes pistes/Épée d’été.BL4");
    folder.write(name, &DEMO);
    let line = format!("edit '{name}' --move-prop 0 0 0 1 --out '{name}'");
    let (first, second) = (folder.json(&line), folder.json(&line));
    assert_eq!(first["backup"], format!("{name}.orig"));
    assert_eq!(first["edits"], json!(["Move prop:0"]));
    assert_eq!(second["backup"], Value::Null);
    let height = |name: &str| folder.scene(name).props[0].position.z;
    assert_eq!(height(name), height(&format!("{name}.orig")) + 2.0);
    assert!(folder.read(&format!("{name}.orig")) == *DEMO);
}

#[test]
fn any_file_in_the_way_is_backed_up() {
    for line in ["new old.bl4", "edit in.bl4 --out old.bl4"] {
        let folder = Folder::with_demo();
        folder.write("old.bl4", b"precious");
        assert_has(&folder.run(line).messages, &["old.bl4.orig"]);
        assert_eq!(folder.read("old.bl4.orig"), b"precious");
        assert_eq!(folder.json("info old.bl4")["format"], "BL4");
    }
}

#[test]
fn the_extension_does_not_convert() {
    let folder = Folder::with_demo();
    folder.refuses("edit in.bl4 --out out.bl3", &["out.bl3", ".BL4"]);
    folder.refuses("edit in.bl4 --out nowhere/out.bl4", &["nowhere/out.bl4"]);
    let printed = folder.run("edit in.bl4 --out out.obj");
    assert_has(&printed.messages, &["warning", "BL4"]);
}

/// A limit on the size of files makes a real write fail half way, or kills the writer there.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_killed_writer_leaves_the_old_file_whole() {
    for (signal, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        let folder = Folder::with_demo();
        let edit = "edit in.bl4 --move-prop 0 0 0 1 --out in.bl4";
        let script = format!("{signal}; ulimit -f 64; exec \"$0\" {edit}");
        let mut shell = Command::new("sh");
        shell.current_dir(&folder.0).args(["-c", &script, PROGRAM]);
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), status);
        assert!(folder.read("in.bl4") == *DEMO);
        if status.is_some() {
            assert_has(
                &String::from_utf8_lossy(&output.stderr),
                &["writing failed"],
            );
            assert_eq!(folder.names(), ["in.bl4"]);
        }
        folder.run(edit);
        assert!(folder.read("in.bl4.orig") == *DEMO);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_leaves_the_old_file_whole() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let folder = Folder::with_demo();
    let set_mode = |mode| fs::set_permissions(&folder.0, fs::Permissions::from_mode(mode));
    // Root may write anywhere, until it gives up that right.
    let mut command = match folder.path("in.bl4").metadata().unwrap().uid() {
        0 => Command::new("setpriv"),
        _ => Command::new(PROGRAM),
    };
    if command.get_program() != PROGRAM {
        command.args([
            "--bounding-set=-dac_override",
            "--inh-caps=-dac_override",
            PROGRAM,
        ]);
    }
    command.args("edit in.bl4 --move-prop 0 0 0 1 --out in.bl4".split(' '));
    set_mode(0o555).unwrap();
    let output = command.current_dir(&folder.0).output().unwrap();
    set_mode(0o755).unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert_has(&messages, &["in.bl4", "creating the file failed", "denied"]);
    assert_eq!(
        (output.status.code(), folder.names()),
        (Some(1), vec!["in.bl4".into()])
    );
    assert!(folder.read("in.bl4") == *DEMO);
}
