//! `nqueens completions` and `nqueens man`.

use crate::cli::args::Cli;
use crate::cli::{Outcome, console};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(shell: Shell) -> anyhow::Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "nqueens", &mut script);
    console::write(&script).map(|()| Outcome::Done)
}

/// One page for all commands, where clap's own would point to a page for each.
pub fn man() -> anyhow::Result<Outcome> {
    let (mut page, mut cli) = (Vec::new(), Cli::command().disable_help_subcommand(true));
    cli.build();
    let top = Man::new(cli.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_extra_section(&mut page)?;
    let mut page = String::from_utf8(page)?.replace(".SH EXTRA", ".SH DESCRIPTION");
    for command in cli.get_subcommands() {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut section)?;
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        page += &format!(".SH \"NQUEENS {}\"\n", command.get_name().to_uppercase());
        page += &String::from_utf8(section)?
            .replace(".SH DESCRIPTION\n", "")
            .replace(".SH ", ".SS ");
    }
    console::write(page.as_bytes()).map(|()| Outcome::Done)
}
