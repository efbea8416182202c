//! Writes the files that packages derive from the source: man pages, completions, icons and the records' extensions.
//!
//! `cargo run --example package_files FOLDER`. `packaging/build` runs it.

#[path = "../src/bin/komadai-engine/arguments.rs"]
mod engine;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use komadai::cli::Cli;
use komadai::i18n::{Language, set_language};
use komadai::record::Format;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

const ICON: &str = include_str!("../icons/komadai.svg");

/// The share of its canvas that an icon fills on macOS.
const MACOS_TILE: f32 = 824.0 / 1024.0;

/// Japanese has no spaces at which to break a line, or to stretch it.
const JAPANESE_ROFF: &str = ".ad l\n.mso ja.tmac\n";

fn main() -> Result<()> {
    let out = PathBuf::from(std::env::args_os().nth(1).context("name the folder to write to")?);
    let share = out.join("share");

    set_language(Language::English);
    for command in [komadai::gui::Arguments::command(), Cli::command(), engine::Arguments::command()] {
        write_man_pages(command.clone(), &share.join("man/man1"), "")?;
        write_completions(command, &share)?;
    }
    set_language(Language::Japanese);
    write_man_pages(Cli::command(), &share.join("man/ja/man1"), JAPANESE_ROFF)?;

    write_linux_icons(&share.join("icons/hicolor"))?;
    write_macos_icons(&out.join("komadai.iconset"))?;
    write_windows_icon(&out.join("komadai.ico"))?;
    let extensions = Format::ALL.map(|format| format!("{}\n", format.extension()));
    Ok(fs::write(out.join("extensions"), extensions.concat())?)
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create(path)
}

/// One page for the command, and one for each subcommand.
fn write_man_pages(command: Command, folder: &Path, preamble: &str) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut waiting = vec![&command];
    while let Some(command) = waiting.pop() {
        let page = Man::new(command.clone()).source(concat!("Komadai ", env!("CARGO_PKG_VERSION")));
        let mut file = create(&folder.join(page.get_filename()))?;
        file.write_all(preamble.as_bytes())?;
        page.render(&mut file)?;
        waiting.extend(command.get_subcommands().filter(|command| !command.is_hide_set()));
    }
    Ok(())
}

fn write_completions(mut command: Command, share: &Path) -> io::Result<()> {
    let name = command.get_name().to_owned();
    for (shell, path) in [
        (Shell::Bash, format!("bash-completion/completions/{name}")),
        (Shell::Fish, format!("fish/vendor_completions.d/{name}.fish")),
        (Shell::Zsh, format!("zsh/vendor-completions/_{name}")),
    ] {
        clap_complete::generate(shell, &mut command, &name, &mut create(&share.join(path))?);
    }
    Ok(())
}

/// The icon in the middle of a square of `side` pixels, of whose width it takes `fill`.
fn draw(side: u32, fill: f32) -> Result<image::RgbaImage> {
    let tree = usvg::Tree::from_str(ICON, &usvg::Options::default(), &usvg::Resolvers::default())?;
    let margin = (side as f32 * (1.0 - fill) / 2.0).round();
    let scale = (side as f32 - 2.0 * margin) / tree.size().width();
    let mut pixmap = Pixmap::new(side, side).context("an icon of no size")?;
    let placing = Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(&tree, placing, &mut pixmap.as_mut());
    image::RgbaImage::from_raw(side, side, pixmap.take_demultiplied()).context("too few pixels")
}

fn write_png(picture: &image::RgbaImage, path: &Path) -> Result<()> {
    Ok(picture.write_to(&mut create(path)?, image::ImageFormat::Png)?)
}

fn write_linux_icons(theme: &Path) -> Result<()> {
    for side in [16, 24, 32, 48, 64, 128, 256] {
        write_png(&draw(side, 1.0)?, &theme.join(format!("{side}x{side}/apps/komadai.png")))?;
    }
    Ok(create(&theme.join("scalable/apps/komadai.svg"))?.write_all(ICON.as_bytes())?)
}

fn write_macos_icons(iconset: &Path) -> Result<()> {
    for points in [16, 32, 128, 256, 512] {
        for (density, suffix) in [(1, ""), (2, "@2x")] {
            let path = iconset.join(format!("icon_{points}x{points}{suffix}.png"));
            write_png(&draw(points * density, MACOS_TILE)?, &path)?;
        }
    }
    Ok(())
}

fn write_windows_icon(path: &Path) -> Result<()> {
    let mut icon = ico::IconDir::new(ico::ResourceType::Icon);
    for side in [16, 20, 24, 32, 40, 48, 64, 256] {
        let picture = ico::IconImage::from_rgba_data(side, side, draw(side, 1.0)?.into_raw());
        icon.add_entry(ico::IconDirEntry::encode_as_png(&picture)?);
    }
    Ok(icon.write(create(path)?)?)
}
