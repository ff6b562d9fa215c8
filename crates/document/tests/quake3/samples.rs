use super::openarena::*;

#[test]
#[ignore = "needs OpenArena's maps"]
fn some_of_openarenas_levels_import() {
    let levels = levels();
    assert_eq!(levels.len(), 113);
    levels.iter().step_by(12).for_each(check_level);
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn some_of_its_sources_import_as_pieces() {
    let sources = sources();
    assert_eq!(sources.len(), 13);
    sources.iter().step_by(6).for_each(check_source);
}
