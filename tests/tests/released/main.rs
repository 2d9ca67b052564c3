//! What the first release promised, held against today's code.
//! `tests/released/README.md` says what the fixtures are.

#[path = "../../released/program.rs"]
mod program;

mod client;
mod recording;
mod replies;
mod requests;
mod stored;

#[tokio::test]
async fn a_program_written_against_the_released_crates_builds_and_runs() {
    program::run(&maeul_tests::tables::frozen_folder()).await.unwrap();
}
