//! The time that the interface's thread takes for a frame, apart from painting. This only prints.
//!
//! Run it with `cargo test --lib frame_times -- --ignored --nocapture`.

use eframe::App as _;
use eframe::egui::{Context, RawInput};

use super::*;
use crate::app::model::Method;
use crate::puzzle::Algorithm::{AStar, Bfs, Dfs, IdaStar, Rbfs, Ucs};

/// The window with no test harness, whose tree for screen readers would be timed too.
struct Timed {
    context: Context,
    app: App,
    time: f64,
}

impl Timed {
    fn frame(&mut self, pressed: Option<Key>) -> Duration {
        let pointer = Event::PointerMoved(Pos2::new(300.0, 300.0));
        self.time += 1.0 / 60.0;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0))),
            time: Some(self.time),
            events: pressed.map(key).into_iter().chain([pointer]).collect(),
            ..RawInput::default()
        };
        let frame = &mut eframe::Frame::_new_kittest();
        let started = Instant::now();
        let mut output = self.context.run_ui(input, |ui| {
            self.app.logic(ui.ctx(), frame);
            self.app.ui(ui, frame);
        });
        output.textures_delta.clear();
        started.elapsed()
    }

    fn settle(&mut self) {
        while (0..5).map(|_| self.frame(None)).count() > 0
            && (self.app.activity().is_some() || self.app.loading.is_running())
        {
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn report(&mut self, what: &str, key: Option<Key>) {
        let mut times: Vec<_> = (0..400).map(|_| self.frame(key)).collect();
        times.sort();
        println!(
            "{what}: median {:.2?}, 99th percentile {:.2?}, slowest {:.2?}",
            times[200], times[395], times[399]
        );
    }
}

#[test]
#[ignore = "a measurement"]
fn frame_times() {
    let context = Context::default();
    let app = App::new(
        &context,
        None,
        vec!["builtin:board-07-four-robots-hard".into()],
    );
    let mut window = Timed {
        context,
        app,
        time: 0.0,
    };
    window.settle();
    let turn_to =
        |app: &mut App, title| app.page = PAGES.iter().position(|row| row.id.0 == title).unwrap();
    window.app.workspace.limit_choice.counted = true;
    window.app.workspace.lanes = [AStar, Rbfs, IdaStar, Dfs, Ucs, Bfs].map(Method::of).into();
    turn_to(&mut window.app, "Race");
    window.app.command(crate::app::model::Command::Run);
    window.settle();
    let lanes = window
        .app
        .pages
        .iter()
        .find_map(|page| <dyn std::any::Any>::downcast_ref::<Race>(&**page));
    for lane in &lanes.unwrap().lanes {
        assert_eq!(
            lane.search.as_ref().unwrap().progress.counters.expanded,
            20_000
        );
    }
    window.report("Race, six lanes, playing", None);
    window.report("Race, six lanes, at the end", Some(Key::End));

    turn_to(&mut window.app, "Look inside");
    window.frame(Some(Key::B));
    window.settle();
    window.report("Two trees, stepping on", Some(Key::ArrowRight));
    window.report("Two trees, jumping to the end", Some(Key::End));
    window.report(
        "Two trees, stepping back from the end",
        Some(Key::ArrowLeft),
    );
    window.report("Two trees, zooming out to the whole", Some(Key::Minus));
}
