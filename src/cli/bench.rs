//! `ledge bench`.

use super::terminal::{ms, say};
use super::{Failure, open_game};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Xy;
use crate::draw::{DrawList, Image, Placed};
use crate::game::Game;
use crate::platform::{RendererChoice, with_unseen_gpu};
use crate::saves::{Disk, Saves};
use crate::sim::input::InputFrame;
use crate::state::Profile;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const HANDLERS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ledge bench                                    Time the first level of the game in this folder
  ledge bench my-game --level cave --ticks 3600  Time a minute of another
  ledge bench --frames                           Time its drawing")]
pub struct Options {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The level to run, in place of the game's first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// How many ticks to time
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    ticks: u32,
    /// How many ticks to run first, untimed
    #[arg(long, value_name = "N", default_value_t = 0)]
    warm_up: u32,
    /// Play this many times and count each tick's quickest, which leaves out a busy machine's hiccups
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Time recording, scrubbing and resuming instead
    #[arg(long, conflicts_with_all = ["warm_up", "runs", "frames"])]
    time_travel: bool,
    /// Time the drawing of each tick's frame, down to its pixels, in place of the tick
    #[arg(long)]
    frames: bool,
    /// What draws them. The GPU is timed until its driver has been given the frame [default: software]
    #[arg(long, value_name = "NAME", requires = "frames")]
    renderer: Option<RendererChoice>,
}

/// Does with a frame what is to be timed.
type Render<'a> = &'a mut dyn FnMut(&DrawList) -> Result<(), String>;

/// The times by handler come from one more run, since timing each handler slows the tick that is being timed.
pub fn run(options: &Options) -> Result<(), Failure> {
    let files = open_game(&options.dir)?;
    if options.time_travel {
        return Ok(super::bench_travel::run(&|| start(&files, options), options.ticks)?);
    }
    if options.renderer != Some(RendererChoice::Gpu) {
        let mut pixels = Image::default();
        return measure(&files, options, &mut |list| {
            list.render(&mut pixels, 1.0);
            Ok(())
        });
    }
    let mut most_calls = 0;
    let measured = with_unseen_gpu(|gpu| {
        measure(&files, options, &mut |list| {
            let size = list.size().map(|px| px as u32);
            let calls = gpu.show(size, [Placed { list, progress: 1.0, corner: Xy::default(), size }]);
            calls.map(|calls| most_calls = calls.max(most_calls))
        })
    });
    measured.map_err(|cause| Failure::Call(format!("there is no OpenGL 3.3 ({cause})")))??;
    say(format_args!("draw calls: at most {most_calls}"));
    Ok(())
}

fn measure(files: &Files, options: &Options, render: Render) -> Result<(), Failure> {
    let (mut game, mut times) = play(files, options, None, render)?;
    for _ in 1..options.runs {
        drop(game);
        let again;
        (game, again) = play(files, options, None, render)?;
        times.iter_mut().zip(again).for_each(|(quickest, took)| *quickest = took.min(*quickest));
    }
    times.sort_unstable();
    let at = |percent: usize| ms(times[(times.len() * percent).div_ceil(100) - 1]);
    let mean = ms(times.iter().sum::<Duration>()) / times.len() as f64;
    say(format_args!("{} ticks, {} entities at the end", times.len(), game.world().oldest_first().len()));
    let unit = if options.frames { "frame" } else { "tick" };
    say(format_args!("ms/{unit}: mean {mean:.4}, median {:.4}, p99 {:.4}, worst {:.4}\n", at(50), at(99), at(100)));
    if options.frames {
        return Ok(());
    }
    drop(game);

    let (game, _) = play(files, options, Some(Profile::default()), render)?;
    for [name, time, calls] in game.profile().clone().unwrap_or_default().rows(HANDLERS_SHOWN) {
        say(format!("{name:<32}{time:>10}{calls:>12}").trim_end());
    }
    Ok(())
}

fn start(files: &Files, options: &Options) -> Result<Game, Problem> {
    let mut game = Game::new(files.clone(), Saves::new(), 0)?;
    game.begin(options.level.clone(), 0, &Disk::default()).map(|()| game)
}

fn play(
    files: &Files,
    options: &Options,
    profile: Option<Profile>,
    render: Render,
) -> Result<(Game, Vec<Duration>), Problem> {
    let mut game = start(files, options)?;
    let mut tick = |game: &mut Game| {
        game.take_output();
        let began = Instant::now();
        game.tick(InputFrame::default(), &Disk::default())?;
        if !options.frames {
            return Ok(began.elapsed());
        }
        let (began, frame) = (Instant::now(), game.draw(false));
        render(&frame.list).map_err(Problem::new)?;
        frame.error.map_or(Ok(began.elapsed()), Err)
    };
    (0..options.warm_up).try_for_each(|_| tick(&mut game).map(drop))?;
    game.set_profile(profile);
    let times = (0..options.ticks).map(|_| tick(&mut game)).collect::<Result<_, _>>()?;
    Ok((game, times))
}
