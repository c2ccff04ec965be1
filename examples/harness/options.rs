//! The command line of every example.

use std::path::PathBuf;

const USAGE: &str = "usage: [--png FILE] [--seconds S]
  --png FILE   write a picture, and open no window
  --seconds S  how long to run before taking the picture or closing the window, up to 3600";

#[derive(Default)]
pub struct Options {
    pub png: Option<PathBuf>,
    pub seconds: Option<f32>,
    /// Those of the example's own switches that were given.
    pub switched: Vec<String>,
}

impl Options {
    /// Each of `switches` is a flag that only some examples take, and what it does.
    pub fn from_args(switches: &[(&str, &str)]) -> Result<Self, String> {
        let usage =
            switches.iter().fold(USAGE.to_owned(), |usage, (flag, help)| format!("{usage}\n  {flag:12} {help}"));
        let (mut options, mut args) = (Self::default(), std::env::args_os().skip(1));
        while let Some(flag) = args.next() {
            let mut value = || args.next().ok_or_else(|| format!("{flag:?} needs a value\n{usage}"));
            match flag.to_str() {
                Some("--png") => options.png = Some(value()?.into()),
                Some("--seconds") => {
                    let text = value()?;
                    let seconds =
                        text.to_str().and_then(|text| text.parse().ok()).filter(|s| (0.0..=3600.0).contains(s));
                    options.seconds = Some(seconds.ok_or_else(|| format!("{text:?} is not a valid time\n{usage}"))?);
                }
                Some("--help" | "-h") => {
                    println!("{usage}");
                    std::process::exit(0);
                }
                Some(flag) if switches.iter().any(|switch| switch.0 == flag) => options.switched.push(flag.into()),
                _ => return Err(format!("unknown argument {flag:?}\n{usage}")),
            }
        }
        Ok(options)
    }
}
