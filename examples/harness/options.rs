//! The command line of every example.

use std::path::PathBuf;

const USAGE: &str = "usage: [--png FILE] [--seconds S]
  --png FILE   write a picture, and open no window
  --seconds S  how long to run before taking the picture or closing the window, up to 3600";

#[derive(Default)]
pub struct Options {
    pub png: Option<PathBuf>,
    pub seconds: Option<f32>,
}

impl Options {
    pub fn from_args() -> Result<Self, String> {
        let (mut options, mut args) = (Self::default(), std::env::args_os().skip(1));
        while let Some(flag) = args.next() {
            let mut value = || args.next().ok_or_else(|| format!("{flag:?} needs a value\n{USAGE}"));
            match flag.to_str() {
                Some("--png") => options.png = Some(value()?.into()),
                Some("--seconds") => {
                    let text = value()?;
                    let seconds =
                        text.to_str().and_then(|text| text.parse().ok()).filter(|s| (0.0..=3600.0).contains(s));
                    options.seconds = Some(seconds.ok_or_else(|| format!("{text:?} is not a valid time\n{USAGE}"))?);
                }
                Some("--help" | "-h") => {
                    println!("{USAGE}");
                    std::process::exit(0);
                }
                _ => return Err(format!("unknown argument {flag:?}\n{USAGE}")),
            }
        }
        Ok(options)
    }
}
