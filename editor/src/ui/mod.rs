//! The widgets. They read the workspace, and change its document only through [`Action`](action::Action)s.

mod action;
pub mod app;
pub mod controls;
mod curves;
mod dialogs;
mod export;
mod inspector;
mod menu;
mod outline;
mod shortcuts;
mod theme;
mod timeline;
mod viewport;
mod widgets;
